"""All that a scorer's phone needs in order to catch up with a match, in one answer."""

from typing import Any

from django.core.exceptions import PermissionDenied
from msgspec import json

from basics.refusal import Refusal
from basics.sides import Pair
from clubs.models import Membership
from events import store
from games.events import Amend, Event, Forfeit, Note, ShootoutTaken, Undo
from matches import clock
from matches.models import Match
from matches.policy import policy, second_thoughts_until
from matches.recorders import Recorder
from matches.replays import replay_of
from matches.summary import Summary, summary_of

# One of each kind that the policy tells apart. They are only asked about, never stored.
_SAMPLES: dict[str, Event] = {
    "undo": Undo(),
    "amend": Amend(target=1, events=()),
    "note": Note(text=""),
    "result": Forfeit(by="both"),
    "shootout": ShootoutTaken(score=Pair(1, 0)),
}
_NOT_ACCOUNTS = {"link": "Another phone", "withdrawal": "A withdrawal"}


def catch_up(match: Match, recorder: Recorder, after: int = 0) -> dict[str, Any]:
    """Return the events after `after`, the state, the clock, and what `recorder` may still do."""
    rows = store.rows(match.id, after=after, up_to=match.version)
    events = [json.decode(row.body) for row in rows]
    cancellers = {
        str(row.seq): row.recorded_by
        for row, event in zip(rows, events, strict=True)
        if event["type"] in ("undo", "amend")
    }
    names = _names_of(set(cancellers.values()), match, recorder)
    return {
        "version": match.version,
        "events": events,
        "cancelled_by": {seq: names[label] for seq, label in cancellers.items()},
        "state": replay_of(match).state(),
        "names": {"home": match.home.name, "away": match.away.name},
        "rules": match.rules,
        "result": policy().fate_of(match)._asdict(),
        **_rights(match, recorder),
        "clock": match.clock,
        "now": clock.now(),
    }


def _rights(match: Match, recorder: Recorder) -> dict[str, Any]:
    summary = summary_of(match)

    def objection(event: Event, after: Summary) -> str | None:
        try:
            policy().check(match, recorder, [event], after)
        except (PermissionDenied, Refusal) as refusal:
            return str(refusal)
        return None

    at_full_time = summary._replace(status="finished")
    finished = match.status == "finished"
    end = second_thoughts_until(match, recorder) if finished and not recorder.organiser else None
    return {
        "organiser": recorder.organiser,
        "may": [kind for kind, event in _SAMPLES.items() if not objection(event, summary)],
        "may_until": end.timestamp() if end and end.timestamp() > clock.now() else None,
        "cannot_finish": None if finished else objection(_SAMPLES["result"], at_full_time),
    }


def _names_of(labels: set[str], match: Match, recorder: Recorder) -> dict[str, str]:
    """Name recorders by their players, as a link's holder is not to learn accounts' names."""
    users = [int(label[5:]) for label in labels if label.startswith("user:")]
    members = Membership.objects.filter(club=match.club_id, user__in=users, player__isnull=False)
    players = {f"user:{user}": name for user, name in members.values_list("user", "player__name")}

    def name(label: str) -> str:
        if label == recorder.label:
            return "Another phone"
        return players.get(label) or _NOT_ACCOUNTS.get(label.partition(":")[0], "An organiser")

    return {label: name(label) for label in labels}
