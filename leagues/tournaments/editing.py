"""Adding, changing and removing one stage, with the others left as they are."""

from collections.abc import Sequence

from msgspec.structs import replace

from basics.refusal import Conflict
from clubs.access import Visitor
from competition.stage import GroupRules, Source, StageRules
from leagues.changing import changing
from leagues.models import Season, Stage
from leagues.stages.loading import Stages
from leagues.stages.wording import stage_name
from leagues.tournaments.services import set_stages, stage_in


def save_stage(user: Visitor, season: Season, number: int | None, rules: StageRules) -> int:
    """Change stage `number`, or with `None` add one at the end. Gives its number.

    If it is to give the title, it takes that from any other.
    """
    with changing(user, season):
        stages = Stages(season)
        wanted = [
            replace(each.rules, title=None) if rules.title and each.rules.title else each.rules
            for each in stages.rows
        ]
        number = stage_in(stages, number).number if number else len(wanted) + 1
        wanted[number - 1 : number] = [rules]
        set_stages(user, season, wanted)
    return number


def remove_stage(user: Visitor, season: Season, number: int) -> None:
    """Those after it move up. Raises `Conflict` with what `why_it_stays` says."""
    with changing(user, season):
        stages = Stages(season)
        if reason := why_it_stays(stages, stage_in(stages, number)):
            raise Conflict(reason)
        kept = [_moved_up(each.rules, number) for each in stages.rows if each.number != number]
        set_stages(user, season, kept)


def why_it_stays(stages: Stages, stage: Stage) -> str:
    """Why a stage cannot be removed. Empty if it can."""
    if stage.number == 1:
        return "The first stage can be changed, but not removed."
    if fed := stages.fed_from(stage.number):
        return f"“{stage_name(fed[0].rules)}” takes its {stages.season.entrant}s from this stage."
    for each in stages.rows[stage.number - 1 :]:
        if stages.has_begun(each):
            return f"“{stage_name(each.rules)}” has begun."
    return ""


def _moved_up(rules: StageRules, removed: int) -> StageRules:
    def moved(sources: Sequence[Source]) -> list[Source]:
        return [
            replace(each, stage=each.stage - 1) if each.stage and each.stage > removed else each
            for each in sources
        ]

    groups = rules.groups
    if isinstance(groups, list):
        groups = [GroupRules(group.name, moved(group.entrants)) for group in groups]
    return replace(rules, entrants=rules.entrants and moved(rules.entrants), groups=groups)
