"""`competition.ranking.rank` for thousands of seasons at once. A test holds the two together.

Players are numbered from 0, and every array's last axis is the simulated season.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from competition.records import Result, TableRules
from stats.score_model import Floats, Ints

_HEAD_TO_HEAD = "head_to_head_"


@dataclass(frozen=True)
class _Lines:
    """Each match twice, once from each side. `sums` holds (line, season) arrays to add up."""

    player: Ints
    opponent: Ints
    sums: dict[str, Ints]
    # Whether each line's match was forfeited, and whether by its own player.
    forfeited: NDArray[np.bool_]
    gave_up: NDArray[np.bool_]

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
    if any(key.startswith("buchholz") for key in rules.tiebreaks):
        overall |= _buchholz(parts, overall["points"])
    for among_level, run in groupby(rules.tiebreaks, key=lambda key: key.startswith(_HEAD_TO_HEAD)):
        keys = [key.removeprefix(_HEAD_TO_HEAD) for key in run]
        while True:
            before, totals = above, overall
            if among_level:
                tied = [above[part.player] == above[part.opponent] for part in parts]
                totals = _added(*map(_Lines.add_up, parts, (players, players), tied))
            for key in keys:
                above = split(above, _measure(key, totals))
            if not (among_level and rules.head_to_head_again) or (above == before).all():
                break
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
    worth, rows = rules.points, list[tuple[int, ...]]()
    for home, away, home_points, away_points, forfeit, shootout, _ in results:
        margin = home_points - away_points
        if forfeit:
            rows.append((home, away, *awarded[forfeit], *outcomes[forfeit], 0, 0, 1, 1))
            continue
        won = (shootout == "home", shootout == "away") if shootout and not margin else (None, None)
        extra = (worth.for_draw(each) - worth.draw for each in won)
        rows.append((home, away, home_points, away_points, margin, -margin, *extra, 0, 0))
    columns = np.array(rows, dtype=np.int64).T.reshape(5, 2, len(rows))
    pairs, scores, margins, for_shootouts, forfeited = columns
    lines = _lines(rules, pairs, scores[..., None], margins[..., None])
    lines.sums["points"] += for_shootouts.reshape(-1, 1)
    unplayed = forfeited.ravel() > 0
    return replace(lines, forfeited=unplayed, gave_up=unplayed & (margins.ravel() < 0))


def _lines(rules: TableRules, pairs: Ints, scores: Ints, margins: Ints | None = None) -> _Lines:
    if margins is None:
        margins = scores - scores[::-1]
    if (cap := rules.margin_cap) and rules.cap_to_nil:
        lead = scores - scores[::-1]
        scores = np.where(abs(lead) >= cap, cap * (lead > 0), scores)
    elif cap:
        scores = np.minimum(scores, scores[::-1] + cap)
    worth = np.array([rules.points.loss, rules.points.draw, rules.points.win])
    sums = {
        "points": worth[np.sign(margins) + 1],
        "wins": margins > 0,
        "scored": scores,
        "conceded": scores[::-1],
        "played": np.ones((*pairs.shape, 1), dtype=np.int64),
    }
    flat = {name: np.concatenate(tuple(values)) for name, values in sums.items()}
    none = np.zeros(pairs.size, dtype=np.bool_)
    return _Lines(pairs.ravel(), pairs[::-1].ravel(), flat, none, none)


def _buchholz(parts: Sequence[_Lines], points: Ints) -> dict[str, Ints]:
    """As `competition.buchholz`, for a table in which every round is paired."""
    player, opponent, forfeited, gave_up = (
        np.concatenate([getattr(part, name) for part in parts])
        for name in ("player", "opponent", "forfeited", "gave_up")
    )
    worth = points[np.where(forfeited, player, opponent)]
    total, cut = np.zeros_like(points), np.zeros_like(points)
    for each in np.unique(player):
        own = player == each
        total[each] = worth[own].sum(axis=0)
        cut[each] = points[each] if gave_up[own].any() else worth[own].min(axis=0)
    return {"buchholz": total, "buchholz_cut_1": total - cut}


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
    return {**totals, "difference": scored - conceded, "conceded": -conceded}[key]
