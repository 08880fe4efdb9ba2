import csv
import io

import pytest

from games.footy.game import Footy
from leagues.seasons.setup import update_season
from stats import worker

pytestmark = pytest.mark.django_db

ALL_GOALS = {"dice": {"forward": {"goal": 6}}}


def guide_of(api, season):
    return api.get(f"/api/v1/seasons/{season.pk}/guide/").json()


def sheet_of(api, season):
    answer = api.get(f"/api/v1/seasons/{season.pk}/guide/rows.csv")
    return list(csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig"))))


def test_a_worker_solves_the_guide_for_the_seasons_own_dice(api, make_season, monkeypatch):
    season, _ = make_season("footy", rules=ALL_GOALS)
    assert guide_of(api, season) == {"up_to_date": False, "guide": None, "unavailable": None}
    worker.settle()
    monkeypatch.setattr(Footy, "guide", lambda *_: pytest.fail("solved in the web process"))
    found = guide_of(api, season)
    assert (found["up_to_date"], found["guide"]["equity"]["forward"][0]) == (True, 6)
    assert "guide" not in api.get(f"/api/v1/seasons/{season.pk}/stats/").json()


def test_the_guide_and_its_sheet_follow_a_change_of_dice(api, organiser, make_season):
    season, _ = make_season("footy", rules=ALL_GOALS)
    worker.settle()
    update_season(organiser, season, rules={})
    assert not guide_of(api, season)["up_to_date"]
    worker.settle()
    points = {
        (row["figure"], row["zone"], row["face"], row["stars"]): float(row["points"])
        for row in sheet_of(api, season)
    }
    assert points["equity", "forward", "", "0"] == pytest.approx(2.39, abs=0.005)
    lost_ball = 2 * points["equity", "wing", "", "0"]
    assert points["reroll", "wing", "fumble", "1"] == pytest.approx(lost_ball, abs=1e-5)
    assert points["nominate", "forward", "out_of_bounds", "3"] > 0


def test_dice_with_no_goal_are_refused_a_guide(api, make_season):
    season, _ = make_season("footy", rules={"dice": {"midfield": {"run_bounce": 6}}})
    worker.settle()
    found = guide_of(api, season)
    assert (found["up_to_date"], found["guide"]) == (True, None)
    assert "No goal can come" in found["unavailable"]


def test_a_game_with_no_guide_has_an_empty_one(api, make_season):
    season, _ = make_season("hockey")
    worker.settle()
    assert guide_of(api, season) == {"up_to_date": True, "guide": None, "unavailable": None}
    assert sheet_of(api, season) == []


def test_the_dashboard_shows_the_stored_guide(client, club, make_season):
    season, _ = make_season("footy")
    worker.settle()
    for address in (f"/seasons/{season.pk}/", f"/clubs/{club.pk}/games/footy/"):
        assert "When to reroll" in client.get(address, {"tab": "guide"}).text
