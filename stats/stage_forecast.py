"""The forecast of any list of stages. Slower than a league's, so it is run fewer times. Pure."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

import numpy as np
from msgspec import UNSET

from competition.formats import FORMATS, TABLES
from competition.season import title_stage, winner_of
from competition.stage import Progress
from stats import score_model
from stats.giving_way import give_way
from stats.playing_out import StagesSoFar, play_out
from stats.proofs import StageProof, stage_ranges
from stats.values.season import Forecast, ForecastRow, StageChances

MOST_RUNS, FEWEST_RUNS = 1000, 100
# In matches and players: what is worked through before runs are cut.
_MOST_WORK = 30_000


def forecast_stages(so_far: StagesSoFar, most_runs: int = MOST_RUNS) -> Forecast:
    """Each entry's chances, group by group in today's order. The same on every call."""
    reached, won = Counter[tuple[int, int]](), Counter[tuple[int, int]]()
    positions, runs, left = Counter[tuple[int, int]](), 0, 0
    first, counted = so_far.stages[0], _results_in(so_far.stages)
    for ended in _endings(so_far, most_runs):
        give_way()
        runs += 1
        left = left or _results_in(list(ended.values())) - counted
        for number, stage in ended.items():
            placings = stage.remembered(FORMATS[stage.rules.format].placings)
            reached.update((number, slot.player) for slot in stage.slots)
            if (winner := winner_of(placings)) and winner not in stage.passed_over:
                won[number, winner] += 1
        if _has_table(so_far):
            tables = ended[1].remembered(TABLES[first.rules.format].tables)
            positions.update((row.player, row.position) for rows in tables.values() for row in rows)

    proof, title = StageProof(so_far), title_stage([stage.rules for stage in so_far.stages])
    title = title if title and so_far.stages[title - 1].rules.group_count == 1 else None
    groups = _groups_today(so_far)
    sizes = Counter(groups.values())
    placed_last = first.passed_over if first.rules.zones else ()
    ranges = stage_ranges(first, placed_last) if 1 in so_far.drawn else {}

    def chances(player: int, stage: Progress) -> StageChances:
        number, one_winner = stage.number, stage.rules.group_count == 1
        return StageChances(
            stage=number,
            reach=reached[number, player] / runs,
            reach_status=proof.reaches(player, number),
            win=won[number, player] / runs if one_winner else None,
            win_status=proof.wins(player, number) if one_winner else None,
        )

    rows = []
    for player, group in groups.items():
        stages = [chances(player, stage) for stage in so_far.stages]
        at_title = stages[title - 1] if title else None
        finals = at_title if title != 1 else None
        best, worst = ranges.get(player, (1, len(groups)))
        places = range(1, sizes[group] + 1) if group else ()
        rows.append(
            ForecastRow(
                player=player,
                title=(at_title.win or 0.0) if at_title else 0.0,
                title_status=at_title.win_status if at_title else None,
                finals=finals.reach if finals else None,
                finals_status=finals.reach_status if finals else None,
                positions=[positions[player, place] / runs for place in places],
                best_position=best,
                worst_position=worst,
                group=group if group and first.rules.group_count > 1 else UNSET,
                stages=stages,
            )
        )
    results = (each.result for stage in so_far.stages for each in stage.meetings)
    played = sum(not result.forfeit for result in results if result)
    return Forecast(runs, played, left, rows, has_title=title is not None)


def _endings(so_far: StagesSoFar, most_runs: int) -> Iterator[dict[int, Progress]]:
    """As many as the work allows. That is counted, not timed, so a rebuild gives the same."""
    number = {player: index for index, player in enumerate(sorted(so_far.clubs))}
    results = sorted(
        (
            each.result._replace(home=number[each.home], away=number[each.away])
            for stage in so_far.stages
            for each in stage.meetings
            if each.result and each.home in number and each.away in number
        ),
        key=lambda result: result[:4],
    )
    model = score_model.fit(len(number), results, so_far.stages[0].table_rules.forfeit_score[0])
    generator, rng, work = np.random.default_rng(0), Random(0), 0

    def scores(form: score_model.Form, pairs: Sequence[tuple[int, int]]) -> list[list[int]]:
        if not pairs:
            return []
        sides = np.array([(number[home], number[away]) for home, away in pairs])
        attack, leakiness = form.attack[sides, 0], form.leakiness[sides[:, ::-1], 0]
        return list(model.draw_scores(attack, leakiness, generator).tolist())

    for run in range(1, most_runs + 1):
        ended = play_out(so_far, partial(scores, model.draw_form(1, generator)), rng)
        yield ended
        replayed = [new for old in so_far.stages if (new := ended[old.number]) is not old]
        work += sum(len(stage.meetings) + len(stage.slots) for stage in replayed)
        if not replayed or (run >= FEWEST_RUNS and work >= _MOST_WORK):
            return


def _results_in(stages: Sequence[Progress]) -> int:
    return sum(each.result is not None for stage in stages for each in stage.meetings)


def _has_table(so_far: StagesSoFar) -> bool:
    return 1 in so_far.drawn and so_far.stages[0].rules.format in TABLES


def _groups_today(so_far: StagesSoFar) -> dict[int, str]:
    """Everyone's group in the first stage, in the order of its tables. Empty if they have none."""
    first, found = so_far.stages[0], {}
    if _has_table(so_far):
        tables = first.remembered(TABLES[first.rules.format].tables)
        found = {row.player: name for name, rows in tables.items() for row in rows}
    drawn = (slot.player for stage in so_far.stages for slot in stage.slots)
    return found | {player: "" for player in (*so_far.everyone, *drawn) if player not in found}
