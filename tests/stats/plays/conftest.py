import io

import pandas as pd
import pytest

from stats.worker import settle
from tests.support.club import play
from tests.support.statistics import simulated


def content_of(answer):
    assert answer.status_code == 200, answer.content
    return io.BytesIO(answer.getvalue())


def frame(api, path):
    return pd.read_csv(content_of(api.get(f"/api/v1/{path}")))


@pytest.fixture
def played_season(make_season):
    """A season whose first `count` matches are simulated, and short."""

    def make(game, count=3, **rules):
        minutes = {"footy": 2, "hockey": 8}[game]
        season, matches = make_season(game, rules={"period_minutes": minutes, **rules})
        for seed, match in enumerate(matches[:count]):
            play(match, *simulated(match, seed))
        settle()
        return season, matches

    return make
