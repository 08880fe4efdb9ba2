"""`competition.ranking.rank` for thousands of seasons at once. A test holds the two together.

Players are numbered from 0, and every array's last axis is the simulated season.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from competition.ranking import Result, TableRules
from stats.score_model import Floats, Ints

_HEAD_TO_HEAD = "head_to_head_"


@dataclass(frozen=True)
class _Lines:
    """Each match twice, once from each side. `sums` holds (line, season) arrays to add up."""

    player: Ints
    opponent: Ints
    sums: dict[str, Ints]

    def add_up(self, players: int, counted: NDArray[np.bool_] | None = None) -> dict[str, Ints]:
        own = [self.player == player for player in range(players)]
        return {
            name: np.array([kept[lines].sum(axis=0) for lines in own])
            for name, values in self.sums.items()
            for kept in [values if counted is None else values * counted]
        }


def places(
    rules: TableRules,
    results: Sequence[Result],
    remaining: Ints,
    scores: Ints,
    adjustments: Ints,
    deciders: Sequence[Sequence[int]] = (),
) -> Ints:
    """How many players finish above each one in each season; those level on everything tie.

    `remaining` is (side, match) and `scores` is (side, match, season), the home side first.
    """
    players = len(adjustments)
    parts = _played_lines(rules, results), _lines(rules, remaining, scores)
    overall = _added(*(part.add_up(players) for part in parts))
    overall["points"] += adjustments[:, None]
    first = "points_per_game" if rules.points_per_game else "points"
    above = split(np.zeros_like(overall["points"]), _measure(first, overall))
    mini_tables = None
    for key in rules.tiebreaks:
        if not key.startswith(_HEAD_TO_HEAD):
            mini_tables = None
        elif mini_tables is None:
            mini_tables = _added(
                *(
                    part.add_up(players, above[part.player] == above[part.opponent])
                    for part in parts
                )
            )
        above = split(above, _measure(key.removeprefix(_HEAD_TO_HEAD), mini_tables or overall))
    for decider in reversed(deciders):
        named = np.isin(np.arange(players), decider)
        tied_with_unnamed = (above[:, None] == above[~named][None]).any(axis=1)
        merit = np.zeros(players)
        merit[list(decider)] = -np.arange(len(decider))
        above = split(above, np.where(tied_with_unnamed, 0, merit[:, None]))
    return above


def split(above: Ints, merit: Floats | Ints) -> Ints:
    """Part the players who are still level, the one with more `merit` going above."""
    ahead = (above[:, None] == above[None]) & (merit[:, None] < merit[None])
    return np.asarray(above + ahead.sum(axis=1))


def _played_lines(rules: TableRules, results: Sequence[Result]) -> _Lines:
    high, low = rules.forfeit_score
    awarded = {"home": (low, high), "away": (high, low), "both": (0, 0)}
    outcomes = {"home": (-1, 1), "away": (1, -1), "both": (-1, -1)}
    rows = []
    for home, away, home_points, away_points, forfeit in results:
        if forfeit:
            rows.append((home, away, *awarded[forfeit], *outcomes[forfeit]))
        else:
            margin = home_points - away_points
            rows.append((home, away, home_points, away_points, margin, -margin))
    pairs, scores, margins = np.array(rows, dtype=np.int64).T.reshape(3, 2, len(rows))
    return _lines(rules, pairs, scores[..., None], margins[..., None])


def _lines(rules: TableRules, pairs: Ints, scores: Ints, margins: Ints | None = None) -> _Lines:
    if margins is None:
        margins = scores - scores[::-1]
    if rules.margin_cap is not None:
        scores = np.minimum(scores, scores[::-1] + rules.margin_cap)
    worth = np.array([rules.points.loss, rules.points.draw, rules.points.win])
    sums = {
        "points": worth[np.sign(margins) + 1],
        "wins": margins > 0,
        "scored": scores,
        "conceded": scores[::-1],
        "played": np.ones((*pairs.shape, 1), dtype=np.int64),
    }
    flat = {name: np.concatenate(tuple(values)) for name, values in sums.items()}
    return _Lines(pairs.ravel(), pairs[::-1].ravel(), flat)


def _added(played: dict[str, Ints], simulated: dict[str, Ints]) -> dict[str, Ints]:
    return {name: played[name] + simulated[name] for name in played}


def _measure(key: str, totals: dict[str, Ints]) -> Floats | Ints:
    # Division rounds correctly, so equal fractions give equal floats and ties stay ties.
    scored, conceded = totals["scored"], totals["conceded"]
    if key == "percentage":
        nothing_against = np.where(scored > 0, np.inf, 1.0)
        return np.where(conceded > 0, scored / np.maximum(conceded, 1), nothing_against)
    if key == "points_per_game":
        played = totals["played"]
        return np.where(played > 0, totals["points"] / np.maximum(played, 1), 0)
    return scored - conceded if key == "difference" else totals[key]
