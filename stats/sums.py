"""Adding matches up, while keeping count of how many each figure rests on. Pure."""

from collections.abc import Collection, Iterable, Mapping

from games.game import AnyGame
from games.tally import Counter, Tally, add_up, counter_value
from stats.values.totals import SCORES, Best, BoxLine, Leader, Sums

_LEADERS = 10


def of_one_side(
    game: AnyGame, tally: Tally, scores: dict[str, int], match_id: int, player_id: int
) -> Sums:
    """One player's match, ready to be added to others. Its `tally` is empty if no log counts."""
    kept = {name: cells for name, cells in tally.items() if not name.startswith("period.")}
    box = kept.get("box", {})
    counted: dict[str, Collection[str]] = {"sections": kept, "box": box, SCORES: scores}
    figures = box | scores
    return Sums(
        matches=int(bool(tally)),
        tally=kept,
        scores=scores,
        rests_on={name: dict.fromkeys(keys, 1) for name, keys in counted.items() if keys},
        bests={
            counter.key: Best(value=figures[counter.key], match=match_id, player=player_id)
            for counter in game.counters
            if counter.headline and counter.kind != "ratio" and figures.get(counter.key)
        },
    )


def combine(game: AnyGame, parts: Iterable[Sums]) -> Sums:
    """The sum of `parts`, which is the same in any order."""
    parts = list(parts)
    bests: dict[str, Best] = {}
    for part in parts:
        for key, best in part.bests.items():
            bests[key] = max(bests.get(key, best), best, key=_strength)
    maxima = {counter.key for counter in game.counters if counter.kind == "max"}
    return Sums(
        matches=sum(part.matches for part in parts),
        tally=add_up((part.tally for part in parts), maxima),
        rests_on=add_up(part.rests_on for part in parts),
        bests=bests,
        scores=add_up({SCORES: part.scores} for part in parts).get(SCORES, {}),
    )


def box_lines(game: AnyGame, sums: Sums) -> dict[str, BoxLine]:
    """Each counter's `total`, `per_match` and `matches`. `None` is "not recorded"."""
    return {counter.key: _line(counter, sums) for counter in game.counters}


def leaders(game: AnyGame, players: Mapping[int, Sums]) -> dict[str, list[Leader]]:
    """For each headline counter, the best players by their average in a match."""
    found = {}
    for counter in (counter for counter in game.counters if counter.headline):
        lines = []
        for player, sums in players.items():
            line = _line(counter, sums)
            value = line.per_match if counter.kind == "sum" else line.total
            if value is not None:
                lines.append(Leader(player, line.total, line.per_match, line.matches, value))
        sign = 1 if counter.better == "fewer" else -1
        if lines:
            lines.sort(key=lambda line: (sign * line.value, line.player))
            found[counter.key] = lines[:_LEADERS]
    return found


def _line(counter: Counter, sums: Sums) -> BoxLine:
    made_of = {counter.of, counter.per} if counter.kind == "ratio" else {counter.key}
    source = SCORES if made_of <= sums.scores.keys() else "box"
    total = counter_value(counter, sums.scores if source == SCORES else sums.tally.get("box", {}))
    matches = sums.rests_on.get(source, {}).get(counter.per or counter.key, 0)
    average = round(total / matches, 2) if total is not None and counter.kind == "sum" else None
    return BoxLine(total=total and round(total, 1), per_match=average, matches=matches)


def _strength(best: Best) -> tuple[int, int, int]:
    # A record stays with the earlier match, whatever order the parts come in.
    return best.value, -best.match, -best.player
