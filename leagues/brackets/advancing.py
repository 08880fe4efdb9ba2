"""Keeps the matches of a season's bracket in step with its results."""

from collections.abc import Sequence

from django.db.models import Q

from competition.bracket import FINAL, TieState, resolve, ties_of
from games.events import Forfeit
from leagues.agreements import check_voiding
from leagues.brackets.seeding import seeding_at_end
from leagues.brackets.ties import decided, tie_rows
from leagues.fixtures import revise
from leagues.models import FinalsPlan, FinalsSeed, FinalsTie, Fixture, Season
from matches.recorders import Recorder
from matches.recording import record
from matches.services import new_match


def forfeit_leavers(season: Season, *, begun_too: bool) -> bool:
    """Give each open tie of someone who has withdrawn to their opponent. Says if there was any.

    A tie with events is left alone unless `begun_too`: an organiser may have undone its forfeit.
    """
    leavers = {entry.player_id: entry for entry in season.entries.exclude(withdrawn=None)}
    if not leavers:
        return False
    ties = Fixture.objects.outstanding().filter(tie__season=season).select_related("match")
    ties = ties.filter(Q(match__home__in=leavers) | Q(match__away__in=leavers))
    theirs = list(ties if begun_too else ties.filter(match__version=0))
    for fixture in theirs:
        match = fixture.match
        home, away = leavers.get(match.home_id), leavers.get(match.away_id)
        revise(fixture, settled_by=home or away)
        forfeit = Forfeit(by="both" if home and away else "home" if home else "away")
        record(match, Recorder(f"withdrawal:{fixture.settled_by_id}", organiser=True), [forfeit])
    return bool(theirs)


def store_seeds(plan: FinalsPlan, seeds: Sequence[int]) -> None:
    plan.seeds.all().delete()
    FinalsSeed.objects.bulk_create(
        FinalsSeed(plan=plan, number=number, player_id=player)
        for number, player in enumerate(seeds, start=1)
    )


def has_begun(tie: FinalsTie) -> bool:
    return tie.fixture.is_active and tie.fixture.match.status != "scheduled"


def retire(tie: FinalsTie) -> None:
    """Take a match out of the bracket. One with any events is kept, as void, for its history."""
    fixture = tie.fixture
    tie.delete()
    if not fixture.match.version:
        fixture.match.delete()
    elif fixture.is_active:
        revise(fixture, state=Fixture.State.VOID, reason="The draw of the finals changed.")


def advance_bracket(season: Season, plan: FinalsPlan, *, void_finals: bool) -> int | None:
    """Seed the bracket and make its matches as far as the results allow. Gives the champion.

    Asks for agreement if a tie that has begun no longer fits, unless `void_finals`.
    """
    rows = tie_rows(season)
    seeds = list(plan.seeds.values_list("player_id", flat=True))
    if not plan.fixed_seeds and not any(map(has_begun, rows.values())):
        by_table = seeding_at_end(season, plan.size).seeds
        if by_table != seeds:
            store_seeds(plan, seeds := by_table)
    states = resolve(ties_of(plan.system, plan.size), seeds, decided(rows)) if seeds else {}

    def fits(tie: FinalsTie) -> bool:
        match, state = tie.fixture.match, states.get(tie.key)
        players = state and state.players
        return tie.fixture.is_active and players == (match.home_id, match.away_id)

    misfits = [tie for tie in rows.values() if not fits(tie)]
    begun = [tie for tie in misfits if has_begun(tie) and not _given_away(tie)]
    if begun and not void_finals:
        check_voiding(season, [tie.fixture for tie in begun])
    for tie in misfits:
        retire(rows.pop(tie.key))
    if begun:  # with those gone, the seeds may be free to follow the table again
        return advance_bracket(season, plan, void_finals=False)
    for key, state in states.items():
        if state.players and key not in rows:
            _make_match(season, plan, state)
    champion = states[FINAL].winner if states else None
    return champion if isinstance(champion, int) else None


def _given_away(tie: FinalsTie) -> bool:
    """A withdrawal's forfeit follows from the bracket, so nobody need agree to undo it."""
    return bool(tie.fixture.settled_by_id and tie.fixture.match.forfeit)


def _make_match(season: Season, plan: FinalsPlan, state: TieState) -> None:
    league = season.league
    home, away = (league.club.players.get(pk=player) for player in state.players or ())
    rules = season.rules | {"extra_time": plan.extra_time}
    match = new_match(league.club, league.game, home, away, rules)
    match.save()
    fixture = Fixture.objects.create(
        season=season, match=match, stage=Fixture.Stage.FINALS, label=state.tie.name
    )
    FinalsTie.objects.create(season=season, key=state.tie.key, fixture=fixture)
