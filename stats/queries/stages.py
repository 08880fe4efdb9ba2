"""A season's stages, read from the results themselves."""

from msgspec import Struct

from competition.records import TableRules
from competition.season import is_league
from competition.stage import StageRules
from leagues.models import Fixture, Season
from leagues.stages.loading import Stages, table_rules
from leagues.stages.views import StageView, stage_view
from leagues.stages.wording import lines_to_come, stage_name


class Outline(Struct, frozen=True):
    """A season's stages by number, with the first one's `rules`."""

    is_league: bool
    stages: dict[int, str]
    rules: TableRules
    # Of a league. `qualifiers` is 0 without a plan, as when its finals were imported.
    has_finals: bool
    qualifiers: int
    has_day: bool


class StageDetails(Struct, frozen=True):
    """`later` has the stages that it feeds, by number; `to_come`, an undrawn table's entrants."""

    view: StageView
    rules: TableRules
    later: dict[int, StageRules]
    to_come: list[str]


def outline_of(season_id: int) -> Outline:
    season = Season.objects.select_related("night").get(pk=season_id)
    rules = [stage.rules for stage in season.stages.all()]
    league = is_league(rules)
    places = len(rules[1].sources or ()) if league and len(rules) > 1 else 0
    finals = Fixture.objects.filter(season=season_id, stage=Fixture.Stage.FINALS)
    return Outline(
        is_league=league,
        stages={number: stage_name(each) for number, each in enumerate(rules, 1)},
        rules=table_rules(season, rules[0]),
        has_finals=league and (bool(places) or finals.exists()),
        qualifiers=places,
        has_day=hasattr(season, "night") and not season.night.is_over and not _is_done(season),
    )


def _is_done(season: Season) -> bool:
    """A plate may still be in play when the title is won."""
    return bool(season.champion_id) and not season.fixtures.outstanding().exists()


def stage_details(season_id: int, number: int) -> StageDetails | None:
    """`None` if the season has no such stage. The queries do not grow with its size."""
    stages = Stages(Season.objects.select_related("league").get(pk=season_id))
    if number > len(stages.rows):
        return None
    stage = stages[number]
    view = stage_view(stages, stage)
    to_come = []
    if stage.is_table and not view.groups:
        named = [stages.entries[player].name for player in view.entrants]
        to_come = named or lines_to_come(stages, stage)
    later = {each.number: each.rules for each in stages.fed_from(number)}
    return StageDetails(view, stages.progress(stage).table_rules, later, to_come)
