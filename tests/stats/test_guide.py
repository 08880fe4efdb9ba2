import pytest

pytestmark = pytest.mark.django_db


def test_a_footy_season_has_a_guide_for_its_own_dice(api, make_season):
    season, _ = make_season("footy", rules={"dice": {"forward": {"goal": 6}}})
    assert api.get(f"/api/v1/seasons/{season.pk}/guide/").json()["equity"]["forward"][0] == 6


def test_dice_with_no_goal_are_refused_a_guide(api, make_season):
    season, _ = make_season("footy", rules={"dice": {"midfield": {"run_bounce": 6}}})
    answer = api.get(f"/api/v1/seasons/{season.pk}/guide/")
    assert answer.status_code == 422
    assert "No goal can come" in answer.json()["error"]["message"]
