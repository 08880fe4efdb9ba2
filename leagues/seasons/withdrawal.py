"""Withdrawing a player in mid-season: previewing it, doing it, and reinstating them."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from basics.refusal import Conflict
from basics.sides import Side
from clubs.access import Visitor, require_organiser
from competition.records import Result
from games.events import Event, Forfeit, Note, Undo
from leagues import limits
from leagues.changing import changing, changing_by_plan
from leagues.fixtures import State, revise_all
from leagues.models import Entry, Fixture
from leagues.results.in_bulk import record_results
from leagues.seasons.schedule import catch_up
from leagues.seating.waves import plan_night_without
from leagues.settling import settle_at_end
from leagues.stages.loading import Stages
from leagues.stages.outcome import fixed_until, is_decided_for
from leagues.standings import Standings, load_standings
from matches.replays import events_by_match

Policy = Entry.Withdrawal


@dataclass(frozen=True)
class Preview:
    """What one policy does to the leaver's regular-season matches, and the season it leaves."""

    policy: Policy
    awarded: list[Fixture]
    cancelled: list[Fixture]
    wiped: list[Fixture]
    standings: Standings


def preview(user: Visitor, entry: Entry) -> list[Preview]:
    """What each policy would do. Nothing is changed."""
    require_organiser(user, entry.season.league.club_id)
    _refuse_twice(entry)
    now = load_standings(entry.season)
    outcomes = []
    for policy in Policy:
        fixed = _keeps_place(entry, policy)
        awarded, cancelled, wiped = _affected(entry, policy, fixed)
        forfeits = {fixture.match_id: _as_forfeit(fixture, entry) for fixture in awarded}
        gone = entry.player_id if policy == Policy.WIPE and not fixed else None
        progress = replace(
            now.progress,
            passed_over={*now.progress.passed_over, *[entry.player_id] * (not fixed)},
            slots=[slot for slot in now.progress.slots if slot.player != gone],
            meetings=[
                m._replace(result=forfeits.get(m.id, m.result)) for m in now.progress.meetings
            ],
        )
        after = replace(now, progress=progress)
        outcomes.append(Preview(policy, awarded, cancelled, wiped, after))
    return outcomes


def withdraw(user: Visitor, entry: Entry, policy: str) -> None:
    def plan() -> Callable[[], None]:
        _refuse_twice(entry)
        return plan_night_without(entry.season, entry.player_id)

    with changing_by_plan(user, entry.season, plan, entry) as store_night:
        store_night()
        entry.withdrawn = Policy(policy)
        entry.keeps_place_until = _keeps_place(entry, Policy(policy))
        entry.save(update_fields=["withdrawn", "keeps_place_until"])
        _apply(user, entry, Policy(policy))


def reinstate(user: Visitor, entry: Entry) -> None:
    """Take a withdrawal back. A result that was entered over an awarded match stays."""
    season = entry.season
    with changing(user, season, entry):
        if not entry.withdrawn:
            raise Conflict(f"{entry.player} has not withdrawn.")
        entry.withdrawn, entry.keeps_place_until = None, 0
        entry.save(update_fields=["withdrawn", "keeps_place_until"])
        settled = list(season.fixtures.filter(settled_by=entry).select_related("match"))
        awarded = [each for each in settled if each.is_active and each.match.forfeit]
        events = events_by_match([each.match for each in awarded])
        undos = [(each, _undo_of_award(events[each.match_id])) for each in awarded]
        record_results(user, season, [(each, [undo], None) for each, undo in undos if undo])
        called_off = (f for f in settled if not f.is_active and f.stage == Fixture.Stage.REGULAR)
        back_on = ((each, {"state": State.PLANNED}) for each in called_off)
        revise_all(back_on, reason=f"A {season.entrant} was reinstated.")
        revise_all((each, {"settled_by_id": None}) for each in settled)
        # A match that has come back may be against someone who has left since.
        for other in season.entries.exclude(withdrawn=None):
            _apply(user, other, Policy(other.withdrawn or ""))
        catch_up(season)


def _undo_of_award(events: list[Event]) -> Undo | None:
    """What takes back a forfeit after which there are only notes, such as of a corrected date."""
    seq, last = [each for each in enumerate(events, 1) if not isinstance(each[1], Note)][-1]
    if not isinstance(last, Forfeit):
        return None
    return Undo() if seq == len(events) else Undo(back_to=seq - 1)


def _refuse_twice(entry: Entry) -> None:
    if entry.withdrawn:
        raise Conflict(f"{entry.player} has withdrawn already. Reinstate them to choose again.")


def _keeps_place(entry: Entry, policy: Policy) -> int:
    """The last stage whose outcome must not change for their leaving now."""
    stages = Stages(entry.season)
    is_over = entry.season.closed or is_decided_for(stages, entry.player_id)
    if is_over and policy != Policy.WIPE:
        return limits.STAGES
    return fixed_until(stages, entry.player_id)


def _affected(
    entry: Entry, policy: Policy, fixed: int
) -> tuple[list[Fixture], list[Fixture], list[Fixture]]:
    """The matches to be awarded, those to be cancelled, and those to be wiped."""
    own = entry.season.fixtures.filter(stage=Fixture.Stage.REGULAR).involving(entry.player_id)
    own = own.select_related("match")
    rest = list(own.outstanding())
    # A closed season's table is final: awarding what was left unplayed could change its champion.
    if policy == Policy.AWARD and not entry.season.closed:
        return rest, [], []
    if policy != Policy.WIPE:
        return [], rest, []
    played = own.active().filter(match__status="finished", stage_number__gt=fixed)
    return [], rest, list(played)


def _apply(user: Visitor, entry: Entry, policy: Policy) -> None:
    awarded, cancelled, wiped = _affected(entry, policy, entry.keeps_place_until)
    theirs = {"settled_by_id": entry.id}
    revise_all((each, theirs) for each in awarded)
    record_results(user, entry.season, [(f, [Forfeit(by=_side(f, entry))], None) for f in awarded])
    revise_all((each, {"state": State.CANCELLED, **theirs}) for each in cancelled)
    void = ((each, {"state": State.VOID, **theirs}) for each in wiped)
    revise_all(void, reason=f"A {entry.season.entrant} withdrew.")
    # Finals that have not begun are drawn again without them, and then nothing is forfeited.
    settle_at_end(entry.season).forfeit_begun = True


def _side(fixture: Fixture, entry: Entry) -> Side:
    return "home" if fixture.match.home_id == entry.player_id else "away"


def _as_forfeit(fixture: Fixture, entry: Entry) -> Result:
    return Result(fixture.match.home_id, fixture.match.away_id, forfeit=_side(fixture, entry))
