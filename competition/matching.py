"""Cheapest pairings and rearrangements, by rustworkx's weighted matching."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations, islice, permutations
from typing import TypeVar

T = TypeVar("T")
# Given who stays where they are, says how many rules an item would break at a place.
Clashes = Callable[[Mapping[int, T]], Callable[[T, int], int]]

_MOST_PASSES = 4
_MOST_ORDERS = 24


def cheapest_matching(size: int, costs: Mapping[tuple[int, int], int]) -> list[tuple[int, int]]:
    """As many pairs of `range(size)` as `costs` allows, at the least total cost. Lower first."""
    ceiling = max(costs.values(), default=0) + 1
    edges = [(one, other, ceiling - cost) for (one, other), cost in costs.items()]
    return sorted((min(pair), max(pair)) for pair in _heaviest_matching(size, edges))


def _heaviest_matching(size: int, edges: list[tuple[int, int, int]]) -> set[tuple[int, int]]:
    try:
        import rustworkx  # it loads NumPy, which most requests never need
    except ImportError:  # it has no wheel for Windows on ARM, which gets the slower networkx
        import networkx

        slower = networkx.Graph()
        slower.add_weighted_edges_from(edges)
        return networkx.max_weight_matching(slower, maxcardinality=True)
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    graph.add_edges_from(edges)
    return rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)


def cheapest_pairs(size: int, cost: Callable[[int, int], int]) -> list[tuple[int, int]]:
    """Pair all of `range(size)`, of which any two may meet."""
    return cheapest_matching(size, {pair: cost(*pair) for pair in combinations(range(size), 2)})


def rearranged(
    places: Mapping[int, T], blocks: Sequence[Sequence[int]], clashes: Clashes[T]
) -> dict[int, T]:
    """Move items within their blocks of places, as little as need be, to break the fewest rules.

    Each block is fitted to those before it, and then to all the others. Where that leaves a rule
    broken, the blocks are tried in other orders.
    """
    began, tried = {item: place for place, item in places.items()}, []
    for order in islice(permutations(blocks), _MOST_ORDERS):
        now = dict(places)
        for number, block in enumerate(order):
            _refit(now, began, block, clashes, {place for each in order[number:] for place in each})
        for _ in range(_MOST_PASSES):
            moved = [_refit(now, began, block, clashes, set(block)) for block in reversed(order)]
            if not any(moved):
                break
        left = sum(_broken_in(now, block, clashes, set(block))[0] for block in blocks)
        if not left:
            return now
        tried.append((left, sum(now.get(place) != item for place, item in places.items()), now))
    return min(tried, key=lambda each: each[:2])[2]


def _broken_in(
    now: Mapping[int, T], block: Sequence[int], clashes: Clashes[T], ignored: set[int]
) -> tuple[int, Callable[[T, int], int]]:
    broken = clashes({place: item for place, item in now.items() if place not in ignored})
    return sum(broken(now[place], place) for place in block if place in now), broken


def _refit(
    now: dict[int, T],
    began: Mapping[T, int],
    block: Sequence[int],
    clashes: Clashes[T],
    ignored: set[int],
) -> bool:
    """Assign one block afresh, if that breaks fewer rules. Says whether it did."""
    before, broken = _broken_in(now, block, clashes, ignored)
    items = [now[place] for place in block if place in now]
    if not before:
        return False
    # Breaking a rule outweighs any number of moves, and a move any distance.
    move = len(block) * (max(block) - min(block) + 1)
    rule = 2 * len(block) * move
    costs = {
        (row, len(items) + column): rule * broken(item, place)
        + move * (place != began[item])
        + abs(place - began[item])
        for row, item in enumerate(items)
        for column, place in enumerate(block)
    }
    pairs = cheapest_matching(len(items) + len(block), costs)
    chosen = {block[column - len(items)]: items[row] for row, column in pairs}
    if sum(broken(item, place) for place, item in chosen.items()) >= before:
        return False
    for place in block:
        now.pop(place, None)
    now.update(chosen)
    return True
