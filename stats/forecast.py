"""A league's forecast: chances by simulation, and what is clinched by proof. Pure."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from competition.bracket import FINAL, Feed, Seed, Winner, resolve
from competition.finals import Finals, ties_of
from competition.ranking import rank
from competition.records import Result, TableRules
from stats import many_tables, score_model
from stats.giving_way import give_way
from stats.proofs import table_ranges
from stats.score_model import Form, Ints, ScoreModel
from stats.values.season import Forecast, ForecastRow, Proved

SEASONS = 10_000
_FEWEST_SEASONS = 200
# In array cells: the most held at once, and the most worked through before seasons are cut.
_BATCH_CELLS = 250_000
_MOST_CELLS = 12_000_000
_NOBODY = -1


@dataclass(frozen=True)
class SeasonSoFar:
    """A season as it stands. `remaining` holds the home and away player of each match to come.

    The `withdrawn` keep their row in the table, but take no title and no place in the finals.
    """

    entrants: Sequence[int]
    results: Sequence[Result]
    remaining: Sequence[tuple[int, int]]
    rules: TableRules
    adjustments: Mapping[int, int] = field(default_factory=dict)
    deciders: Sequence[Sequence[int]] = ()
    withdrawn: Collection[int] = ()
    finals: Finals | None = None


def forecast(so_far: SeasonSoFar, seasons: int = SEASONS) -> Forecast:
    """Each entrant's chances, in the order of today's table. The same on every call."""
    numbered = _numbered(so_far)
    players = sorted(so_far.entrants)
    cells = len(numbered.remaining) + len(numbered.results) + len(players) ** 2 + 1
    seasons = min(seasons, max(_MOST_CELLS // cells, _FEWEST_SEASONS))
    model = score_model.fit(len(players), numbered.results, so_far.rules.forfeit_score[0])
    positions = np.zeros((len(players), len(players)), dtype=np.int64)
    finalists, champions = Counter[int](), Counter[int]()
    rng = np.random.default_rng(0)
    batch = max(_BATCH_CELLS // cells, 1)
    for done in range(0, seasons if players else 0, batch):
        give_way()
        form = model.draw_form(min(batch, seasons - done), rng)
        above = _play_season(numbered, model, form, rng)
        positions += [np.bincount(row, minlength=len(players)) for row in above]
        seeds = _seeds(numbered, above)
        finalists.update(seeds.ravel().tolist())
        winners = _play_finals(numbered.finals, seeds, model, form, rng)
        champions.update(winners.tolist())

    proof = _Proof(numbered)
    today = rank(so_far.entrants, so_far.results, so_far.rules, so_far.adjustments, so_far.deciders)
    rows = []
    for row in today:
        number = players.index(row.player)
        best, worst = proof.positions[number]
        rows.append(
            ForecastRow(
                player=row.player,
                title=champions[number] / seasons,
                title_status=proof.title(number),
                finals=finalists[number] / seasons if so_far.finals else None,
                finals_status=proof.finals(number) if so_far.finals else None,
                positions=(positions[number] / seasons).tolist(),
                best_position=best,
                worst_position=worst,
            )
        )
    return Forecast(
        simulated_seasons=seasons,
        matches_played=sum(not result.forfeit for result in numbered.results),
        matches_left=len(numbered.remaining),
        rows=rows,
    )


def _numbered(so_far: SeasonSoFar) -> SeasonSoFar:
    """The same season with players numbered from 0, in an order that the caller's cannot sway."""
    number = {player: index for index, player in enumerate(sorted(so_far.entrants))}
    results = [
        result._replace(home=number[result.home], away=number[result.away])
        for result in so_far.results
        if result.home in number and result.away in number
    ]
    return SeasonSoFar(
        range(len(number)),
        sorted(results, key=lambda result: result[:4]),
        sorted((number[h], number[a]) for h, a in so_far.remaining if h in number and a in number),
        so_far.rules,
        {number[p]: points for p, points in so_far.adjustments.items() if p in number},
        [[number[p] for p in decider if p in number] for decider in so_far.deciders],
        {number[p] for p in so_far.withdrawn if p in number},
        so_far.finals and so_far.finals.renumbered(number),
    )


def _play_season(
    so_far: SeasonSoFar, model: ScoreModel, form: Form, rng: np.random.Generator
) -> Ints:
    """How many players finish above each one, as (player, season)."""
    pairs = np.array(so_far.remaining, dtype=np.int64).reshape(-1, 2).T
    scores = model.draw_scores(form.attack[pairs], form.leakiness[pairs[::-1]], rng)
    adjustments = np.array([so_far.adjustments.get(player, 0) for player in so_far.entrants])
    above = many_tables.places(
        so_far.rules, so_far.results, pairs, scores, adjustments, so_far.deciders
    )
    # A decider still to be recorded could go either way.
    return many_tables.split(above, rng.random(above.shape))


def _seeds(so_far: SeasonSoFar, above: Ints) -> Ints:
    """Who takes each place in the finals, as (seed, season). Without finals, just the leader."""
    finals = so_far.finals
    if finals and finals.seeds:
        drawn = [seed if isinstance(seed, int) else _NOBODY for seed in finals.seeds]
        return np.repeat(np.array(drawn)[:, None], above.shape[1], axis=1)
    eligible = np.array([p for p in so_far.entrants if p not in so_far.withdrawn], dtype=np.int64)
    seeds = np.full((finals.size if finals else 1, above.shape[1]), _NOBODY)
    in_order = eligible[above[eligible].argsort(axis=0)][: len(seeds)]
    seeds[: len(in_order)] = in_order
    return seeds


def _play_finals(
    finals: Finals | None, seeds: Ints, model: ScoreModel, form: Form, rng: np.random.Generator
) -> Ints:
    """Each season's champion. A drawn tie is settled by the toss of a coin."""
    if finals is None:
        return np.asarray(seeds[0])
    ties = ties_of(finals.system, finals.size)
    resolved = resolve(ties, finals.seeds, finals.played) if finals.seeds else {}
    season = np.arange(seeds.shape[1])
    outcomes: dict[str, Ints] = {}

    def filling(source: Feed) -> Any:
        if isinstance(source, Seed):
            return seeds[source.number - 1]
        return outcomes[source.tie][0 if isinstance(source, Winner) else 1]

    for tie in ties:
        known = resolved.get(tie.key)
        if known and known.winner != "undecided":
            pair = [p if isinstance(p, int) else _NOBODY for p in (known.winner, known.loser)]
            outcomes[tie.key] = np.repeat(np.array(pair)[:, None], len(season), axis=1)
            continue
        sides = np.array([filling(tie.home), filling(tie.away)])
        attack, leakiness = form.attack[sides, season], form.leakiness[sides[::-1], season]
        scores = model.draw_scores(attack, leakiness, rng) + rng.random(sides.shape)
        scores[sides == _NOBODY] = -1
        outcomes[tie.key] = np.where(scores[0] > scores[1], sides, sides[::-1])
    return np.asarray(outcomes[FINAL][0])


class _Proof:
    """What is clinched or out of reach in a league."""

    def __init__(self, so_far: SeasonSoFar) -> None:
        self.so_far = so_far
        rules, left = so_far.rules, Counter(player for pair in so_far.remaining for player in pair)
        rows = rank(so_far.entrants, so_far.results, rules, so_far.adjustments, so_far.deciders)
        self.positions = table_ranges(rows, left, rules)
        self.among_eligible = table_ranges(rows, left, rules, so_far.withdrawn)

    def finals(self, player: int) -> Proved | None:
        finals = self.so_far.finals
        if finals and finals.seeds:
            return "clinched" if player in finals.seeds else "eliminated"
        places = finals.size if finals else 1
        best, worst = self.among_eligible.get(player, (places + 1, places + 1))
        if best > places:
            return "eliminated"
        return "clinched" if worst <= places else None

    def title(self, player: int) -> Proved | None:
        finals, qualifying = self.so_far.finals, self.finals(player)
        if finals is None or qualifying == "eliminated":
            return qualifying
        if not finals.seeds:
            return None
        standings = resolve(ties_of(finals.system, finals.size), finals.seeds, finals.played)
        if standings[FINAL].winner == player:
            return "clinched"
        to_play = (each for each in standings.values() if each.winner == "undecided")
        return None if any(player in (tie.home, tie.away) for tie in to_play) else "eliminated"
