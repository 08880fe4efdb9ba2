from datetime import date, datetime

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from icalendar import Calendar

from clubs.services import create_player
from leagues.calendars import ical
from leagues.seasons.entries import enter
from leagues.seasons.fixtures import add_fixture, change_fixture
from leagues.seasons.schedule import schedule
from tests.imports.sheets import send
from tests.support.club import account_for, api_as, result
from tests.support.seasons import season_of

TUESDAY = datetime.fromisoformat("2027-03-23 19:30")


@pytest.fixture
def season(organiser, club, players):
    club.time_zone = "Europe/London"
    club.save()
    season = season_of(organiser, club, players[:2])
    schedule(organiser, season, 2, TUESDAY)
    return season


def feed(kind, thing):
    return api_as().get(f"/api/v1/{kind}/{thing.id}/calendar.ics")


def events(response):
    return Calendar.from_ical(response.content).walk("VEVENT")


def test_the_clocks_go_forward_between_two_tuesdays(season):
    starts = [line for line in feed("seasons", season).text.split("\r\n") if "DTSTART" in line]
    assert starts == ["DTSTART:20270323T193000Z", "DTSTART:20270330T183000Z"]


def test_a_match_that_is_moved_and_then_cancelled_stays_one_event(organiser, season):
    fixture, seen = season.fixtures.first(), []
    for change in ({}, {"starts_at": TUESDAY.replace(day=24)}, {"state": "cancelled"}):
        change_fixture(organiser, fixture, **change)
        (event,) = (e for e in events(feed("seasons", season)) if e["uid"] == str(fixture.uid))
        seen.append((event["sequence"], event.start.day, event["status"]))
    assert seen == [(0, 23, "CONFIRMED"), (1, 24, "CONFIRMED"), (2, 24, "CANCELLED")]


def test_the_matches_that_a_leaver_forfeits_keep_their_dates(api, organiser, club, players):
    season = season_of(organiser, club, players[:3])
    schedule(organiser, season, 1, TUESDAY.replace(year=2090))
    planned = {each["uid"]: each.start for each in events(feed("seasons", season))}
    leaver = f"/api/v1/seasons/{season.id}/entries/{season.entries.first().id}/withdrawal/"
    api.post(leaver, {"policy": "award"}, format="json")
    after = events(feed("seasons", season))
    assert sum("forfeit" in each["summary"] for each in after) == 2
    assert {each["uid"]: each.start for each in after} == planned


def test_a_players_feed_has_their_matches_and_a_day_with_no_time_is_all_day(api, season, players):
    send(api, season, "2027-04-06 Cleo 2-1 Ada")
    (event,) = (e for e in events(feed("players", players[2])) if "2 - 1" in e["summary"])
    assert (event.start, event["summary"]) == (date(2027, 4, 6), "Cleo 2 - 1 Ada")
    assert events(feed("players", players[3])) == []


def test_a_name_stays_text(organiser, club, season, players):
    odd = create_player(organiser, club, "X;Y, END:VEVENT")
    enter(organiser, season, odd, schedule=False)
    add_fixture(organiser, season, odd.id, players[0].id, starts_at=TUESDAY)
    assert [event["summary"] for event in events(feed("players", odd))] == [f"{odd} v Ada"]


@given(st.text(st.characters(exclude_categories=("C", "Zl", "Zp")), min_size=1, max_size=200))
@example("é" * 100 + ";,\\")
def test_any_text_is_read_back_from_lines_of_75_bytes(text):
    written = ical.calendar("League", [[f"SUMMARY:{ical.text(text)}"]])
    assert max(len(line.decode().encode()) for line in written.split(b"\r\n")) <= 75
    assert Calendar.from_ical(written).walk("VEVENT")[0]["summary"] == text


def test_a_private_feed_opens_only_with_a_members_key(client, club, season, players):
    club.public = False
    club.save()
    member = account_for(players[0])
    asking = f"/api/v1/seasons/{season.id}/calendar/"
    address = api_as(member).get(asking).json()["url"]
    key = address.partition("?")[2]
    path = f"/api/v1/seasons/{season.id}/calendar.ics"
    assert len(events(client.get(f"{path}?{key}"))) == 2
    for closed in (
        path,
        f"{path}?{key}0",
        f"{path}?key=²-",
        asking,
        asking.removeprefix("/api/v1"),
    ):
        assert client.get(closed).status_code == 404
    assert client.get(f"/api/v1/players/{players[0].id}/calendar.ics?{key}").status_code == 404
    member.memberships.all().delete()
    assert client.get(f"{path}?{key}").status_code == 404


def test_a_feeds_queries_do_not_grow_with_it(organiser, season, django_assert_max_num_queries):
    schedule(organiser, season, 20, TUESDAY)
    with django_assert_max_num_queries(3):
        assert len(events(feed("seasons", season))) == 20


def test_a_calendar_with_no_dates_still_has_a_component(organiser, club, players):
    calendar = Calendar.from_ical(feed("seasons", season_of(organiser, club, players)).content)
    assert [part.name for part in calendar.walk()] == ["VCALENDAR", "VTIMEZONE", "STANDARD"]


def test_an_event_moves_to_the_day_on_which_it_was_played(api, season):
    fixture, seen = season.fixtures.first(), []
    for body in (
        {"score": result(1, 0)["score"], "played_at": "2020-03-03"},
        {"played_at": "2020-03-04"},
    ):
        api.post(f"/api/v1/matches/{fixture.match_id}/result/", body)
        (event,) = (e for e in events(feed("seasons", season)) if e["uid"] == str(fixture.uid))
        seen.append((event["sequence"], event.start))
    assert seen == [(1, date(2020, 3, 3)), (2, date(2020, 3, 4))]
