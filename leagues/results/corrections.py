"""What changed after a match first had a result, when and why. For fans, so it names no account."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from msgspec import Struct

from clubs.models import Membership
from events import store
from games.events import Note
from games.replay import Replay
from leagues.models import Fixture
from leagues.results.dating import DATE_MARK
from leagues.results.outcome import Outcome
from matches.models import Match
from matches.replays import stored_events
from matches.summary import summarise

_MOMENT = timedelta(seconds=2)
# The release kept a shoot-out as a note, which is no reason.
_SHOOTOUT_NOTE = "Shoot-out: "


class Correction(Struct):
    """One change, as a sentence. `at` is `None` for a void from before their times were kept."""

    what: str
    at: datetime | None
    reason: str = ""


def corrections_of(match: Match, fixture: Fixture | None, replay: Replay) -> list[Correction]:
    """Every change to the match's result or date, and every void, newest first."""
    steps = replay.steps()
    # Most matches have no event after their end and none taken back, and need no second replay.
    untouched = len(steps) == replay.version and not any(step.before.over for step in steps)
    found = [*(() if untouched else _in_events(match)), *voids_of(fixture)]
    return sorted(found, key=lambda each: (each.at is None, each.at))[::-1]


def voids_of(fixture: Fixture | None) -> list[Correction]:
    """Each time that the match was voided or restored, oldest first."""
    if fixture is None:
        return []
    found = [
        Correction(
            "Restored, so it counts again." if row.restored else "Voided.", row.at, row.reason
        )
        for row in fixture.voidings.all()
    ]
    return found or [Correction("Voided.", None)] * (fixture.state == Fixture.State.VOID)


class _Request(Struct):
    """The events that one request recorded, as far as they matter here."""

    by: str
    at: datetime
    # The first result that stood during it, and the one that it left.
    first: Outcome | None = None
    last: Outcome | None = None
    notes: list[str] = []
    dates: list[str] = []
    only_date: bool = False

    def includes(self, by: str, at: datetime) -> bool:
        # A new date is appended by itself, a moment before the score or reason sent with it.
        return by == self.by and (at == self.at or (self.only_date and at - self.at < _MOMENT))


def _in_events(match: Match) -> Iterator[Correction]:
    players = Membership.objects.filter(club=match.club_id, role=Membership.Role.PLAYER)
    own = players.filter(player__in=(match.home_id, match.away_id)).values_list("user", flat=True)
    by_players = {f"user:{pk}" for pk in own}
    held: Outcome | None = None
    taken_back: Correction | None = None
    for request in _requests(match):
        held = held or request.first
        if held is None:
            continue
        is_report = request.by in by_players or request.by.startswith("link")
        reason, changes = " ".join(request.notes), request.dates
        if request.last is None:
            what = f"Result taken back. It was {held.write(match)}."
            taken_back = taken_back or Correction(what, request.at, reason)
        else:
            # A result that is taken back and given again is one change, or none.
            reason = reason or (taken_back.reason if taken_back else "")
            changes = [*_say_change(match, held, request.last, is_report), *request.dates]
            held, taken_back = request.last, None
        if changes:
            yield Correction(" ".join(changes), request.at, reason)
    if taken_back:
        yield taken_back


def _requests(match: Match) -> list[_Request]:
    found: list[_Request] = []
    replay = Replay.start(match.rulebook, match.read_rules())
    rows = store.rows(match.id, up_to=match.version)
    for row, event in zip(rows, stored_events(match), strict=True):
        replay = replay.then([event])
        by, at = row.recorded_by.removeprefix(DATE_MARK), store.recorded_at(row)
        is_date = by != row.recorded_by
        if is_date or not found or not found[-1].includes(by, at):
            found.append(_Request(by, at))
        request = found[-1]
        request.at, request.only_date = at, is_date
        request.last = _outcome(replay)
        request.first = request.first or request.last
        if request.first and isinstance(event, Note) and not event.text.startswith(_SHOOTOUT_NOTE):
            (request.dates if is_date else request.notes).append(event.text)
    return found


def _outcome(replay: Replay) -> Outcome | None:
    if replay.lifecycle.status != "finished":
        return None
    summary = summarise(replay)
    return Outcome(None if summary.forfeit else summary.score, summary.forfeit, summary.shootout)


def _say_change(match: Match, before: Outcome, after: Outcome, is_report: bool) -> list[str]:
    same_score = (before.score, before.forfeit) == (after.score, after.forfeit)
    # A tie's first shoot-out completes its result, and corrects nothing.
    if same_score and before.shootout in (None, after.shootout):
        return []
    old, new = (
        f"“{each.write(match)}”" if each.forfeit else each.write(match) for each in (before, after)
    )
    if is_report:
        return [f"Reported again, as {new} instead of {old}."]
    return [f"Result corrected from {old} to {new}."]
