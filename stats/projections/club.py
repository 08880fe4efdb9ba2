"""Everything that spans a club's seasons: careers, ratings, records and all-time totals."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from zoneinfo import ZoneInfo

from django.db.models import Q, QuerySet
from msgspec import convert, to_builtins

from games.game import AnyGame
from games.registry import all_games
from games.tally import Tally
from leagues.models import Fixture, Season
from leagues.ordering import order_of_play
from matches.models import Match
from matches.when import When
from stats import careers, versions
from stats.giving_way import giving_way, pausing_for_writes
from stats.models import Career, ClubStats, SeasonStats, Totals
from stats.projections import Projected
from stats.projections.totals import by_player, sides_of, totals_rows
from stats.sums import combine, leaders
from stats.values.career import ClubSummary, Honour
from stats.values.season import TableRow
from stats.values.totals import Sums
from stats.values.tournament import Winner


def project(club_id: int) -> Projected:
    """Compute a club's summary, careers and all-time totals, for each game it has played."""
    summaries: list[ClubStats] = []
    career_rows: list[Career] = []
    totals: list[Totals] = []
    revised: list[Totals] = []
    for game in all_games().values():
        finished = Match.objects.filter(club=club_id, game=game.key, status="finished")
        if not finished.exists():
            continue
        seasonal = Totals.objects.filter(club=club_id, game=game.key).exclude(season=None)
        seasonal = seasonal.filter(projection_version=versions.SEASON)
        friendlies = sides_of(game, finished.filter(fixture=None))
        players = by_player(game, chain(_stored_sums(seasonal), friendlies))
        everybody = combine(game, players.values())
        totals += totals_rows(game, players, everybody, everybody.tally, club_id)
        revised += _revised_insights(game, seasonal, everybody.tally)

        results, honours = _results(finished), _honours(club_id, game)
        found = careers.careers(giving_way(results))
        common = {"game": game.key, "projection_version": versions.CLUB}
        for player, career in giving_way(found.items()):
            career.honours = honours.get(player, [])
            earlier = careers.take_earlier(career)
            career_rows.append(
                Career(player_id=player, summary=to_builtins(career), earlier=earlier, **common)
            )
        summary = ClubSummary(
            matches=len(results),
            ratings=careers.ratings(found),
            records=careers.records(results, found),
            bests=everybody.bests,
            leaders=leaders(game, players),
        )
        summaries.append(ClubStats(club_id=club_id, summary=to_builtins(summary), **common))

    def save() -> None:
        ClubStats.objects.filter(club=club_id).delete()
        Career.objects.filter(player__club=club_id).delete()
        Totals.objects.filter(club=club_id, season=None).delete()
        ClubStats.objects.bulk_create(summaries)
        Career.objects.bulk_create(career_rows)
        Totals.objects.bulk_create(totals)
        for row in revised:
            Totals.objects.filter(pk=row.pk).update(insights=row.insights)

    return Projected(save)


def _stored_sums(seasonal: QuerySet[Totals]) -> Iterator[tuple[int, Sums]]:
    rows = seasonal.exclude(player=None).values_list("player", "sums").iterator(chunk_size=50)
    return ((player, convert(sums, Sums)) for player, sums in rows)


def _revised_insights(game: AnyGame, seasonal: QuerySet[Totals], club: Tally) -> Iterator[Totals]:
    """A season's insights lean on all of the club's play, so new play can change old seasons'."""
    for row in seasonal.iterator(chunk_size=50):
        insights = to_builtins(game.insights(convert(row.sums, Sums).tally, club))
        if insights != row.insights:
            yield Totals(pk=row.pk, insights=insights)


def _results(finished: QuerySet[Match]) -> list[careers.Played]:
    counts = Q(fixture=None) | Q(fixture__in=Fixture.objects.counted())
    found = finished.filter(counts, forfeit=None).order_by(*order_of_play())
    rows = found.values_list(
        "id", "played_at", "played_timed", "club__time_zone", "home", "away", "score"
    )
    return [
        careers.Played(
            match,
            When(at, timed).instant(ZoneInfo(zone)).isoformat() if at else None,
            home,
            away,
            score["home"]["points"],
            score["away"]["points"],
        )
        for match, at, timed, zone, home, away, score in pausing_for_writes(
            rows.iterator(chunk_size=200)
        )
        if score
    ]


def _honours(club_id: int, game: AnyGame) -> dict[int, list[Honour]]:
    seasons = Season.objects.filter(league__club=club_id, league__game=game.key)
    stored = SeasonStats.current("table").filter(season__in=seasons)
    # Only the parts that are needed: a large open's whole summary is long to decode.
    parts = stored.values_list("season", "table__rows", "table__tournament__winners")
    tables = {season: (rows, winners) for season, rows, winners in parts}
    found = defaultdict(list)
    for season, champion in seasons.values_list("id", "champion"):
        rows, winners = tables.get(season, (None, None))
        if champion:
            found[champion].append(Honour(season, "champion"))
        for winner in convert(winners or [], list[Winner]):
            found[winner.player].append(Honour(season, "winner", of=winner.of))
        for row in convert(rows or [], list[TableRow]) if champion and winners is None else ():
            # A cup's table is empty, so everybody in it is level in first place.
            if row.position == 1 and row.played and row.player != champion:
                found[row.player].append(Honour(season, "top_of_table"))
    return found
