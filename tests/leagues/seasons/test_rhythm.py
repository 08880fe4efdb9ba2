"""A season remembers its weekday, time, interval and holidays."""

import pytest

from clubs.services import create_player
from leagues.models import Season
from tests.support.club import play, result

FORTNIGHTLY = {
    "starts_at": "2127-03-04T19:30",
    "every_days": 14,
    "skip": ["2127-03-18", "2127-04-29"],
}


def dates(season):
    """Each round's starts, such as "03-04 19:30"."""
    found = {}
    for fixture in season.fixtures.all():
        found.setdefault(fixture.round, set()).add(f"{fixture.starts_at:%m-%d %H:%M}")
    return [", ".join(sorted(found[number])) for number in sorted(found)]


@pytest.fixture
def update(client, organiser, season):
    """Send the schedule's form as it opens, but for some changes."""
    client.force_login(organiser)

    def send(season=season, **changes):
        page = f"/organise/seasons/{season.id}/schedule/"
        shown = client.get(page).context["form"].initial
        typed = {name: "" if value is None else value for name, value in shown.items()}
        assert client.post(page, typed | changes).status_code == 302

    return send


def test_the_next_rounds_date_passes_over_a_leftover_match(api, url, season, update):
    api.post(f"{url}schedule/", {"legs": 2, **FORTNIGHTLY, "skip": ["2127-06-17"]})
    for fixture in season.fixtures.filter(round__lte=3)[1:]:
        play(fixture.match, result(1, 0))
    before = dates(season)
    update(date="2127-06-03")
    assert dates(season) == [*before[:3], "06-03 19:30", "07-01 19:30", "07-15 19:30"]


def test_the_last_leftover_can_still_be_given_a_date(api, url, season):
    api.post(f"{url}schedule/", FORTNIGHTLY)
    for fixture in season.fixtures.all()[1:]:
        play(fixture.match, result(1, 0))
    api.post(f"{url}schedule/", {"starts_at": "2127-06-03T20:00"})
    assert dates(season)[0] == "03-04 19:30, 06-03 20:00"


def test_a_late_joiner_keeps_the_rhythm_past_a_moved_round_and_a_holiday(
    api, url, organiser, club, season
):
    api.post(f"{url}schedule/", FORTNIGHTLY)
    api.patch(f"{url}rounds/3/", {"starts_at": "2127-04-14T18:00"})
    api.post(f"{url}entries/", {"player": create_player(organiser, club, "Esme").id})
    assert dates(season)[2:5] == ["04-14 18:00", "05-13 19:30", "05-27 19:30"]
    assert {
        key: api.get(url).json()[key] for key in ("every_days", "skip")
    }.items() <= FORTNIGHTLY.items()


def test_the_form_moves_nothing_until_the_rhythm_is_changed(api, url, season, update):
    api.post(f"{url}schedule/", FORTNIGHTLY)
    api.patch(f"{url}rounds/1/", {"starts_at": "2127-03-06T18:00"})
    update(legs=2)
    assert dates(season)[:4] == ["03-06 18:00", "04-01 19:30", "04-15 19:30", "05-13 19:30"]
    update(break_3="2127-04-01", time="20:00")
    assert dates(season)[:3] == ["03-04 20:00", "04-15 20:00", "05-13 20:00"]


def test_a_season_that_was_never_given_a_rhythm_has_that_of_its_rounds(api, url, season, update):
    api.post(f"{url}schedule/", {"legs": 2})
    for number, day in enumerate(("03-04", "03-18", "04-15", "04-29", "05-13", "05-27"), 1):
        api.patch(f"{url}rounds/{number}/", {"starts_at": f"2127-{day}T19:30"})
    update(date="2127-03-18")
    assert dates(season)[:3] == ["03-18 19:30", "04-15 19:30", "04-29 19:30"]


def test_the_next_season_keeps_the_time_and_interval(api, url, update):
    api.post(f"{url}schedule/", FORTNIGHTLY)
    following = Season.objects.get(pk=api.post(f"{url}next/").json()["id"])
    update(following)
    assert not following.fixtures.exclude(starts_at=None)
    update(following, date="2127-03-04")
    assert dates(following) == ["03-04 19:30", "03-18 19:30", "04-01 19:30"]
