"""A season's divisions, read from the results themselves, and a player's path through them."""

from django.db.models import OuterRef, Subquery
from msgspec import convert

from leagues.divisions.models import Succession
from leagues.divisions.views import DivisionsView, divisions_view, moved
from leagues.models import Season
from leagues.stages.loading import Stages
from stats.models import SeasonStats
from stats.values.divisions import DivisionSummary, Step


def divisions_in(season_id: int) -> DivisionsView:
    return divisions_view(Stages(Season.objects.select_related("league").get(pk=season_id)))


def path_of(player_id: int, game: str | None = None) -> list[Step]:
    """Each season in which they were in a division, earliest first, in one query."""
    stored = SeasonStats.current("table").filter(
        season__entries__player=player_id, table__divisions__0__isnull=False
    )
    stored = stored.filter(season__league__game=game) if game else stored
    last = Succession.objects.filter(season=OuterRef("season")).values("last")
    columns = ("season", "season__name", Subquery(last), "season__league__name")
    rows = stored.order_by("season__position").values_list(*columns, "table__divisions")
    steps, links = dict[int, Step](), []
    for season, season_name, last_season, league_name, summaries in rows:
        divisions = convert(summaries, list[DivisionSummary])
        for rank, division in enumerate(divisions, start=1):
            for place in (each for each in division.places if each.player == player_id):
                links.append((last_season, [each.name for each in divisions], rank - 1))
                steps[season] = Step(
                    season=season,
                    season_name=season_name,
                    league_name=league_name,
                    division=division.name,
                    rank=rank,
                    position=place.position,
                    size=len(division.places),
                    champion=division.champion == player_id,
                    withdrawn=place.withdrawn,
                    outcome=place.outcome,
                )
    for last_season, names, index in links:
        if before := steps.get(last_season):
            before.outcome = moved(before.division, before.rank - 1, names, index)
    return list(steps.values())
