import pytest

from dashboard.panels.match_panels import last_lead


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ([], None),
        ([(1, 0), (1, 1)], None),
        ([(1, 0), (2, 0)], ("home", {"home": 1, "away": 0})),
        ([(1, 0), (1, 1), (2, 1), (3, 1)], ("home", {"home": 2, "away": 1})),
        ([(1, 0), (1, 6), (2, 6)], ("away", {"home": 1, "away": 6})),
    ],
)
def test_the_last_lead_starts_after_the_scores_were_last_level_or_reversed(scores, expected):
    assert last_lead([{"home": home, "away": away} for home, away in scores]) == expected
