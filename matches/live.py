"""A match's stream: a message after each append, and its details whenever they change."""

from itertools import pairwise
from typing import Any

from django.http import Http404, HttpResponse
from rest_framework.request import Request

from events import store
from matches.models import Match
from matches.policy import policy
from matches.scorer.access import ScorerView, requested_match
from streams.hints import Subject
from streams.views import News, cursor_of, describe_stream, digest, message, respond
from web import rows

# A client that is more events behind than this is told only of the newest append.
_MOST_RETOLD = 1000
_BESIDE = ("club__public", "home__name", "away__name")


def details(match: Match) -> dict[str, Any]:
    """Return what can change without an append, apart from the players' names."""
    return {"rules": match.rules, "clock": match.clock, "result": policy().fate_of(match)._asdict()}


class Live(ScorerView):
    @describe_stream(
        "After each append, a message whose `id` is the match's version, with the data "
        '`{"version": 7}`. The newest also has `status`, `period`, `score` and `winner`. '
        "An event named `details` brings what changes without an append, such as the `clock`."
    )
    def get(self, request: Request, pk: int) -> HttpResponse:
        """Follow the match, as server-sent events."""
        match, beside = rows.fetch(Match, "id = %s", pk), rows.listed(Match, pk, _BESIDE)
        if match is None or beside is None:
            raise Http404(f"There is no match {pk}.")
        public, home, away = beside
        if not public:
            requested_match(request, pk)
        version, _, details_held = cursor_of(request).partition(" ")
        messages = _appends(match, version)
        present = {"home": home, "away": away, **details(match)}
        stamp = digest(present)
        if stamp != details_held:
            messages += message(present, name="details")
        subject = Subject(match.club_id, pk)
        return respond(request, News(subject, messages, f"{match.version} {stamp}", bool(public)))


def _appends(match: Match, held: str) -> bytes:
    """Return a message for each append after the version `held`; if that is none, the newest."""
    if held == str(match.version):
        return b""
    earlier = []
    if held.isdecimal() and len(held) < 10 and 1 < match.version - int(held) <= _MOST_RETOLD:
        missed = store.rows(match.id, after=int(held), up_to=match.version)
        # The events of one append share their time.
        earlier = [a.seq for a, b in pairwise(missed) if a.recorded_at != b.recorded_at]
    newest = {
        name: getattr(match, name) for name in ("version", "status", "period", "score", "winner")
    }
    messages = [message({"version": version}, id=version) for version in earlier]
    return b"".join([*messages, message(newest, id=match.version)])
