"""Everything that spans a club's seasons: careers, ratings, records and all-time totals."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import Any

from django.db.models import Q, QuerySet

from games.game import AnyGame
from games.registry import all_games
from games.tally import Tally
from leagues.models import Fixture, Season
from matches.models import Match
from stats import careers
from stats.models import Career, ClubStats, Totals
from stats.projections import Projected
from stats.projections.totals import by_player, sides_of, totals_rows
from stats.sums import Sums, leaders


def project(club_id: int) -> Projected:
    stories: list[ClubStats] = []
    lives: list[Career] = []
    totals: list[Totals] = []
    revised: list[Totals] = []
    for game in all_games().values():
        finished = Match.objects.filter(club=club_id, game=game.key, status="finished")
        if not finished.exists():
            continue
        seasonal = Totals.objects.filter(club=club_id, game=game.key).exclude(season=None)
        friendlies = sides_of(game, finished.filter(fixture=None))
        players = by_player(game, chain(_stored_sums(seasonal), friendlies))
        totals += totals_rows(game, players, None, club_id=club_id)
        everybody = totals[-1].sums
        revised += _revised_insights(game, seasonal, everybody["tally"])

        results, honours = _results(finished), _honours(club_id, game)
        found = careers.careers(results)
        for player, career in found.items():
            career["honours"] = honours.get(player, [])
            lives.append(Career(player_id=player, game=game.key, story=career))
        story = {
            "matches": len(results),
            "ratings": careers.ratings(found),
            "records": careers.records(results, found),
            "bests": everybody["bests"],
            "leaders": leaders(game, players),
        }
        stories.append(ClubStats(club_id=club_id, game=game.key, story=story))

    def save() -> None:
        ClubStats.objects.filter(club=club_id).delete()
        Career.objects.filter(player__club=club_id).delete()
        Totals.objects.filter(club=club_id, season=None).delete()
        ClubStats.objects.bulk_create(stories)
        Career.objects.bulk_create(lives)
        Totals.objects.bulk_create(totals)
        for row in revised:
            Totals.objects.filter(pk=row.pk).update(insights=row.insights)

    return Projected(save)


def _stored_sums(seasonal: QuerySet[Totals]) -> Iterator[tuple[int, Sums]]:
    return seasonal.exclude(player=None).values_list("player", "sums").iterator(chunk_size=50)


def _revised_insights(game: AnyGame, seasonal: QuerySet[Totals], club: Tally) -> Iterator[Totals]:
    """A season's insights lean on all of the club's play, so new play can change old seasons'."""
    for row in seasonal.iterator(chunk_size=50):
        if (insights := game.insights(row.sums["tally"], club)) != row.insights:
            yield Totals(pk=row.pk, insights=insights)


def _results(finished: QuerySet[Match]) -> list[careers.Played]:
    counts = Q(fixture=None) | Q(fixture__in=Fixture.objects.counted())
    found = finished.filter(counts, forfeit=None).order_by("played_at", "id")
    rows = found.values_list("id", "played_at", "home", "away", "score")
    return [
        careers.Played(
            match,
            at.isoformat() if at else None,
            home,
            away,
            score["home"]["points"],
            score["away"]["points"],
        )
        for match, at, home, away, score in rows
        if score
    ]


def _honours(club_id: int, game: AnyGame) -> dict[int, list[dict[str, Any]]]:
    ended = Season.objects.filter(league__club=club_id, league__game=game.key).exclude(
        champion=None
    )
    found = defaultdict(list)
    for season, champion, table in ended.values_list("id", "champion", "stats__table"):
        found[champion].append({"season": season, "honour": "champion"})
        for row in table["rows"] if table else ():
            # A cup's table is empty, so everybody in it is level in first place.
            if row["position"] == 1 and row["played"] and row["player"] != champion:
                found[row["player"]].append({"season": season, "honour": "top_of_table"})
    return found
