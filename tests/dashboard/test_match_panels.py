import pytest

from dashboard.panels.match_panels import last_lead
from stats.values.match import WormPoint


def point(home, away):
    return WormPoint(1, 1, 1, None, home, away)


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ([], None),
        ([(1, 0), (1, 1)], None),
        ([(1, 0), (2, 0)], ("home", point(1, 0))),
        ([(1, 0), (1, 1), (2, 1), (3, 1)], ("home", point(2, 1))),
        ([(1, 0), (1, 6), (2, 6)], ("away", point(1, 6))),
    ],
)
def test_the_last_lead_starts_after_the_scores_were_last_level_or_reversed(scores, expected):
    assert last_lead([point(home, away) for home, away in scores]) == expected
