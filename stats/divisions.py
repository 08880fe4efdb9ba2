"""Sums up a season's divisions, to be stored with its table."""

from leagues.divisions.views import outcomes_of
from leagues.stages.loading import Stages
from leagues.stages.outcome import champion_in, divisions_of
from stats.values.divisions import DivisionPlace, DivisionSummary


def summaries_of(stages: Stages) -> list[DivisionSummary]:
    """Empty for a season without divisions."""
    if not (divisions := divisions_of(stages)):
        return []
    outcomes, meetings = outcomes_of(stages), stages.progress(stages[1]).meetings
    played = {player for each in meetings if each.result for player in (each.home, each.away)}
    return [
        DivisionSummary(
            division.name,
            champion_in(stages, division),
            [
                DivisionPlace(
                    each.player,
                    each.position if each.player in played else None,
                    outcomes.get(each.player),
                    each.left,
                )
                for each in division.standings
            ],
        )
        for division in divisions
    ]
