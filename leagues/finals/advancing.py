"""Keeps a season's finals and its champion in step with its results."""

from collections.abc import Sequence

from django.db.models import Q

from basics.refusal import Conflict
from competition.bracket import FINAL, TieState, resolve, ties_of
from games.events import Forfeit
from leagues.finals.reading import decided, tie_rows
from leagues.finals.seeding import seeding_at_end, seeding_now
from leagues.models import FinalsPlan, FinalsSeed, FinalsTie, Fixture, FixtureQuerySet, Season
from leagues.seasons.fixtures import revise
from matches.recorders import Recorder
from matches.recording import record
from matches.services import new_match


class WouldVoid(Conflict):
    """A change that would undo finals which have been played, or begun."""

    def __init__(self, ties: Sequence[FinalsTie]) -> None:
        self.ties = ties
        named = "; ".join(f"{tie.fixture.label}, {tie.fixture.match}" for tie in ties)
        super().__init__(
            f"That would void finals that have already begun: {named}. Nothing has been changed. "
            "It waits until an organiser agrees to void them.",
            would_void=[tie.fixture.match_id for tie in ties],
        )


def advance(season: Season) -> None:
    """Draw, fill and crown as far as the results allow. Call it inside the club's transaction."""
    season.refresh_from_db(fields=["closed"])
    plan = FinalsPlan.objects.filter(season=season).first()
    if plan:
        crown(season, _advance_bracket(season, plan))
        # Only new ties: one with events may be the very match that is being recorded.
        forfeit_leavers(season, Fixture.objects.filter(match__version=0))
    elif season.closed:
        crown(season, winner_without_bracket(season))


def forfeit_leavers(season: Season, among: FixtureQuerySet) -> None:
    """Give each open tie of someone who has withdrawn to their opponent."""
    leavers = {entry.player_id: entry for entry in season.entries.exclude(withdrawn=None)}
    ties = among.outstanding().filter(tie__season=season).select_related("match")
    theirs = ties.filter(Q(match__home__in=leavers) | Q(match__away__in=leavers))
    # Read afresh each time, as a forfeit moves the bracket on.
    while leavers and (fixture := theirs.first()):
        match = fixture.match
        home, away = leavers.get(match.home_id), leavers.get(match.away_id)
        revise(fixture, settled_by=home or away)
        forfeit = Forfeit(by="both" if home and away else "home" if home else "away")
        record(match, Recorder(f"withdrawal:{fixture.settled_by_id}", organiser=True), [forfeit])


def crown(season: Season, champion: int | None) -> None:
    season.refresh_from_db(fields=["champion"])
    if season.champion_id != champion:
        season.champion_id = champion
        season.save(update_fields=["champion"])


def winner_without_bracket(season: Season) -> int | None:
    """The top of the table, unless finals came in with a results file: then their last winner."""
    finals = season.fixtures.counted().filter(stage=Fixture.Stage.FINALS).select_related("match")
    last = finals.order_by("match__played_at", "id").last()
    if last and last.match.winner in ("home", "away"):
        return last.match.home_id if last.match.winner == "home" else last.match.away_id
    return next(iter(seeding_now(season, 1).seeds), None)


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
        revise(fixture, state=Fixture.State.VOID)


def _advance_bracket(season: Season, plan: FinalsPlan) -> int | None:
    rows = tie_rows(season)
    seeds = list(plan.seeds.values_list("player_id", flat=True))
    if not plan.fixed_seeds and not any(map(has_begun, rows.values())):
        by_table = seeding_at_end(season, plan.size).seeds
        if by_table != seeds:
            store_seeds(plan, seeds := by_table)
    standings = resolve(ties_of(plan.system, plan.size), seeds, decided(rows)) if seeds else {}

    def fits(tie: FinalsTie) -> bool:
        match, standing = tie.fixture.match, standings.get(tie.key)
        players = standing and standing.players
        return tie.fixture.is_active and players == (match.home_id, match.away_id)

    misfits = [tie for tie in rows.values() if not fits(tie)]
    if begun := [tie for tie in misfits if has_begun(tie) and not _given_away(tie)]:
        raise WouldVoid(begun)
    for tie in misfits:
        retire(rows.pop(tie.key))
    for key, standing in standings.items():
        if standing.players and key not in rows:
            _make_match(season, plan, standing)
    champion = standings[FINAL].winner if standings else None
    return champion if isinstance(champion, int) else None


def _given_away(tie: FinalsTie) -> bool:
    """A withdrawal's forfeit follows from the bracket, so nobody need agree to undo it."""
    return bool(tie.fixture.settled_by_id and tie.fixture.match.forfeit)


def _make_match(season: Season, plan: FinalsPlan, standing: TieState) -> None:
    league = season.league
    home, away = (league.club.players.get(pk=player) for player in standing.players or ())
    rules = season.rules | {"extra_time": plan.extra_time}
    match = new_match(league.club, league.game, home, away, rules)
    match.save()
    fixture = Fixture.objects.create(
        season=season, match=match, stage=Fixture.Stage.FINALS, label=standing.tie.name
    )
    FinalsTie.objects.create(season=season, key=standing.tie.key, fixture=fixture)
