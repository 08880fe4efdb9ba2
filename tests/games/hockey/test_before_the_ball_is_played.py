"""On-side flicks while a restart is due, and a wrong line-up at the bully."""

import pytest

from games.hockey.events import RESTARTS
from tests.games.hockey.table import PLAY_ON, event, foul, refusal, restart, ruling, state, up_next


@pytest.mark.parametrize("kind", RESTARTS)
def test_an_on_side_flick_before_a_restart_earns_the_defence_a_block(kind):
    events = [ruling(kind, at=[60, 0]), event("onside", figure=9)]
    assert (state(*events)["due"], state(*events)["blocks_left"]) == (kind, 1)
    assert state(*events, event("block"), restart(kind, figure=8))["box"]["away"]["blocks"] == 1
    assert "no blocking flick" in refusal(*events, event("block"), event("block")).message


def test_the_figure_that_was_flicked_on_side_may_not_take_the_restart():
    events = [ruling("free_hit", at=[90, 30]), event("onside", figure=9)]
    taken = restart("free_hit", "goal", figure=9)
    assert up_next(*events, taken) == ("free_hit", "away", [90, 30])
    box = state(*events, taken)["box"]["home"]
    assert (box["goals"], box["flicks"], box["fouls"], box["shots"]) == (0, 1, 1, 0)


def test_nobody_flicks_on_side_before_the_bully():
    assert "A bully is due" in refusal(event("onside")).message


def test_a_wrong_line_up_at_the_bully_is_a_foul_and_no_other_is():
    breach = foul("home", "encroachment")
    assert up_next(breach) == ("free_hit", "away", [50, 30])
    assert up_next(breach, PLAY_ON) == ("bully", None, [50, 30])
    assert "`encroachment`" in refusal(foul("home", "contact")).message
