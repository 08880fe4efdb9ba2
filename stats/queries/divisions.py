"""A season's divisions, read from the results themselves, and a player's path through them."""

from collections.abc import Sequence

from msgspec import convert

from leagues.divisions.views import DivisionsView, divisions_view
from leagues.models import Season
from leagues.stages.loading import Stages
from stats.models import SeasonStats
from stats.values.divisions import DivisionSummary, Outcome, Step


def divisions_in(season_id: int) -> DivisionsView:
    return divisions_view(Stages(Season.objects.select_related("league").get(pk=season_id)))


def path_of(player_id: int, game: str | None = None) -> list[Step]:
    """Each season in which they were in a division, earliest first, in one query."""
    stored = SeasonStats.current("table").filter(
        season__entries__player=player_id, table__divisions__0__isnull=False
    )
    stored = stored.filter(season__league__game=game) if game else stored
    columns = ("season", "season__name", "season__league", "season__league__name")
    rows = stored.order_by("season__position").values_list(*columns, "table__divisions")
    steps, latest = [], dict[int, Step]()
    for season, season_name, league, league_name, summaries in rows:
        divisions = convert(summaries, list[DivisionSummary])
        for rank, division in enumerate(divisions, start=1):
            for place in (each for each in division.places if each.player == player_id):
                if before := latest.get(league):
                    before.outcome = _moved(before, rank, divisions)
                latest[league] = Step(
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
                steps.append(latest[league])
    return steps


def _moved(before: Step, rank: int, divisions: Sequence[DivisionSummary]) -> Outcome:
    # By name where it can be, as a division may have been added above.
    ranks = {each.name: own for own, each in enumerate(divisions, start=1)}
    was = ranks.get(before.division, min(before.rank, len(divisions)))
    return "promoted" if rank < was else "relegated" if rank > was else "stays"
