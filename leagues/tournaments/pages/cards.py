"""What the Stages tab says and offers about each stage."""

from typing import NamedTuple

from leagues.models import Stage
from leagues.results.queries import MatchResult, results_of
from leagues.seasons.pages.settings_form import in_words
from leagues.seasons.pages.tournament import winner_in
from leagues.stages.loading import Stages
from leagues.stages.views import GroupView, StageView, stage_view
from leagues.stages.wording import entrants_in_words, group_title


class SwissRound(NamedTuple):
    """The last round that was paired: its `number` is 0 before the first."""

    number: int
    results: list[MatchResult]
    can_take_back: bool
    can_pair_next: bool


class Card(NamedTuple):
    view: StageView
    entrants: str
    winner: str
    can_rearrange: bool
    groups: list[tuple[str, GroupView]]
    ranking: str
    tiebreaks: tuple[str, ...]
    round: SwissRound | None


def card_of(stages: Stages, stage: Stage) -> Card:
    view, rules = stage_view(stages, stage), stages.progress(stage).table_rules
    is_open = not (stages.season.closed or stages.has_begun(stage))
    can_swap = stage.drawn and (not stage.is_table or stage.rules.group_count > 1)
    return Card(
        view=view,
        entrants=entrants_in_words(stages, stage),
        winner=winner_in(stages, stage),
        can_rearrange=is_open and (stage.number == 1 or can_swap),
        groups=[(group_title(g.name) if len(view.groups) > 1 else "Table", g) for g in view.groups],
        ranking=in_words(rules.points, rules.tiebreaks, rules.team_games),
        tiebreaks=rules.tiebreaks,
        round=swiss_round(stages, stage, view),
    )


def swiss_round(stages: Stages, stage: Stage, view: StageView) -> SwissRound | None:
    """`None` unless the stage is a Swiss."""
    if stage.rules.format != "swiss":
        return None
    number, matches, is_open = stage.rounds_paired, stages.matches(stage), not stages.season.closed
    begun = any(each.has_begun for each in matches if each.meeting.round == number)
    in_play = any(each.meeting.outstanding for each in matches)
    more = view.status != "finished" and len(view.entrants) > 1
    return SwissRound(
        number=number,
        results=results_of(stage.fixtures.active().filter(round=number)),
        can_take_back=is_open and number > 0 and not begun,
        can_pair_next=is_open and more and not in_play,
    )
