"""What a player can type, and what their opponent is then shown."""

import pytest

from games.registry import get_game
from leagues.finals.services import close_season
from leagues.results.forms import ScoreForm
from tests.leagues.running import Running
from tests.support.forms import Forms, post_form, signed_in

MINE = "/account/matches/"


@pytest.mark.parametrize("typed", ["12,10", "12, 10", "12.10", "12,10 (82)"])
def test_a_keypads_comma_parts_goals_from_behinds(typed):
    form = ScoreForm(get_game("footy"), {"home": typed, "away": "7"})
    assert form.is_valid()
    assert form.cleaned_data["home"] == {"goals": 12, "behinds": 10, "points": 82}


def test_a_refused_score_is_quoted_as_it_was_typed():
    form = ScoreForm(get_game("hockey"), {"home": "2,1", "away": "7"})
    assert "“2,1”" in form.errors["home"][0]


def test_a_score_that_needs_no_confirmation_is_shown_to_the_opponent(api, club, organiser):
    run = Running(api, club, 3)
    ada, bram = signed_in(run.account("Ada")), signed_in(run.account("Bram"))
    run.report("Ada Bram", 2, 2, by="Ada")
    assert "Ada says" not in ada.get(MINE).text
    assert "Ada says" in bram.get(f"/organise/matches/{run.match('Ada Bram').id}/result/").text
    page = bram.get(MINE).text
    assert "Reported for you" in page and "Ada says" in page

    action, fields = Forms(MINE, page).posts[0]
    assert "Reported for you" not in post_form(bram, fields, action).text
    assert run.match("Ada Bram").fixture.reports.count() == 2

    run.report("Cleo Bram", 1, 0, by="Cleo")
    assert "Cleo says" in bram.get(MINE).text
    close_season(organiser, run.season, early=True)
    assert "Cleo says" not in bram.get(MINE).text
