import sys
from itertools import combinations
from random import Random

import pytest

from competition.matching import cheapest_matching


@pytest.mark.parametrize("size", [0, 5, 12])
def test_without_rustworkx_the_pairs_are_as_many_and_as_cheap(monkeypatch, size):
    rng = Random(size)
    costs = {pair: rng.randrange(9) for pair in combinations(range(size), 2) if rng.random() < 0.6}

    def measure():
        pairs = cheapest_matching(size, costs)
        return len(pairs), sum(costs[pair] for pair in pairs)

    usual = measure()
    monkeypatch.setitem(sys.modules, "rustworkx", None)
    assert measure() == usual
