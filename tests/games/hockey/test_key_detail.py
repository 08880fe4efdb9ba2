import pytest

from tests.games.hockey.table import bully, event, flick, foul, refusal, restart, state, up_next

CORNER_WON = flick("goal_line", side="home", to=[100, 10], last_touch="away")


@pytest.mark.parametrize(
    ("events", "expected"),
    [
        ([flick("goal", side="away", at=[10, 30])], ("bully", None, [50, 30])),
        ([foul("away", at=[90, 30])], ("penalty_corner", "home", [100, 15.5])),
        ([event("offside", side="away", at=[30, 5])], ("free_hit", "home", [30, 5])),
        ([restart("penalty_stroke", "goal", side="home")], ("bully", None, [50, 30])),
        ([CORNER_WON, restart("corner", "miss", side="home")], ("flick", "away", [100, 0])),
        ([CORNER_WON, restart("corner", "miss", side="away")], ("flick", "home", None)),
        ([CORNER_WON, flick("miss", side="home")], ("flick", "away", None)),
        ([bully(to=[40, 30]), flick("miss", side="home")], ("flick", "away", None)),
        ([flick(side="home", figure=9)] * 4, ("flick", "home", None)),
    ],
)
def test_key_moments_are_legal_whatever_is_due(events, expected):
    assert up_next(*events, detail="key") == expected


@pytest.mark.parametrize(
    "events",
    [
        [bully(), flick()],
        [bully(), event("offside", at=[80, 30])],
        [event("offside", side="away", at=[80, 30])],
        [flick(side="home", to=[90, 30]), flick("goal", side="home")],
        [flick(side="home", to=[90, 30]), foul("away")],
        [CORNER_WON, restart("corner", side="home", at=[100, 60])],
    ],
)
def test_a_key_moment_names_its_side_and_its_own_place(events):
    assert refusal(*events, detail="key").code == "illegal"


def test_a_rolling_ball_from_a_corner_still_cannot_score():
    shot = flick("goal", side="home", at=[90, 30], rolling=True)
    now = state(restart("corner", side="home"), shot, detail="key")
    assert now["box"]["home"]["disallowed_goals"] == 1
