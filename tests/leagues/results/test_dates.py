"""When a result was played: its default by each route, its correction, and what follows."""

from datetime import timedelta

import pytest
from django.utils import timezone

from clubs.services import change_club, create_club
from leagues.models import Fixture, Night
from leagues.results.queries import result_history
from matches.models import Match
from stats.worker import settle
from tests.imports.sheets import send
from tests.leagues.running import Running
from tests.support.seasons import season_of

ROUNDS = {1: "Ada Dov", 2: "Ada Cleo", 3: "Ada Bram"}


@pytest.fixture
def run(api, club):
    """Ada's rounds are on 3, 10 and 17 November 2020."""
    run = Running(api, club)
    run.make(f"seasons/{run.id}/schedule/", starts_at="2020-11-03T19:30")
    assert {n: run.match(pair).fixture.round for n, pair in ROUNDS.items()} == {1: 1, 2: 2, 3: 3}
    return run


def form_of(run, name="Ada"):
    settle()
    rows = run.get(f"seasons/{run.id}/table/")["rows"]
    return "".join(next(row["form"] for row in rows if row["name"] == name))


def ratings(api, club):
    settle()
    game = api.get(f"/api/v1/clubs/{club.id}/stats/").json()
    return {row["name"]: row["rating"] for row in game["ratings"]}


def played(run, pair):
    answer = run.get(f"matches/{run.match(pair).id}/result/")
    return answer["played_on"], answer["played_time"]


def is_now(match):
    return match.played.timed and timezone.now() - match.played.at < timedelta(minutes=5)


def change(run, pair, **body):
    return run.api.patch(f"/api/v1/seasons/{run.id}/matches/{run.match(pair).id}/", body)


def enter_late(run):
    for number, score in ((2, (2, 0)), (3, (3, 1)), (1, (0, 1))):
        assert run.report(ROUNDS[number], *score).status_code == 201


def test_cards_typed_late_keep_their_rounds_dates(run, api, organiser, club):
    enter_late(run)
    assert [played(run, pair) for pair in ROUNDS.values()] == [
        (f"2020-11-{day}", "19:30:00") for day in ("03", "10", "17")
    ]
    assert form_of(run) == "LWW"
    exported = api.get(f"/api/v1/seasons/{run.id}/export.csv").content.decode().splitlines()
    assert [line[:10] for line in exported if "Ada" in line] == [
        "2020-11-03",
        "2020-11-10",
        "2020-11-17",
    ]
    other = create_club(organiser, "Quay")
    lines = "2020-11-17 Ada 3-1 Bram\n2020-11-03 Ada 0-1 Dov\n2020-11-10 Ada 2-0 Cleo"
    send(api, season_of(organiser, other, []), lines)
    assert ratings(api, club) == ratings(api, other)


@pytest.mark.parametrize("route", ["starts_at", "alone", "with the score", "page", "fixture page"])
def test_a_date_is_corrected_and_the_form_follows(run, client, organiser, route):
    enter_late(run)
    assert form_of(run) == "LWW"
    match, day = run.match("Ada Dov"), "2020-11-20"
    home, away = run.sides("Ada Dov", 0, 1)
    client.force_login(organiser)
    page = f"/organise/matches/{match.id}"
    send_it = {
        "starts_at": lambda: change(run, "Ada Dov", starts_at=day),
        "alone": lambda: run.post(f"matches/{match.id}/result/", played_at=day),
        "with the score": lambda: run.report("Ada Dov", 0, 1, played_at=day),
        "page": lambda: client.post(
            f"{page}/result/", {"home": home, "away": away, "played_on": day}
        ),
        "fixture page": lambda: client.post(f"{page}/fixture/", {"date": day, "round": 1}),
    }[route]
    for _ in range(2):
        assert send_it().status_code < 400
    assert (played(run, "Ada Dov"), form_of(run)) == ((day, None), "WWL")
    events = run.get(f"matches/{match.id}/events/")["results"]
    assert [each["event"].get("text") for each in events] == [
        None,
        "Date corrected from Tue 3 Nov 2020, 19:30 to Fri 20 Nov 2020.",
    ]
    latest = result_history(run.match("Ada Dov"))[0]
    assert (latest["who"], latest["what"]) == ("organiser", events[-1]["event"]["text"])


def test_a_bare_result_or_a_log_gets_the_fixtures_date_and_live_play_gets_now(run):
    run.send("Ada Dov", 1, 0)
    log = "game: hockey\n\nresult 1-0\n"
    sent = run.api.post(
        f"/api/v1/matches/{run.match('Ada Cleo').id}/log/", log, content_type="text/plain"
    )
    assert sent.status_code == 201, sent.text
    send(run.api, run.season, "Bram 2-1 Cleo")
    assert [played(run, pair)[0] for pair in ("Ada Dov", "Ada Cleo", "Bram Cleo")] == [
        "2020-11-03",
        "2020-11-10",
        "2020-11-03",
    ]
    run.append("Ada Bram", {"type": "period_start"})
    run.report("Ada Bram", 1, 0)
    assert is_now(run.match("Ada Bram"))


@pytest.mark.parametrize("body", [{"state": "postponed"}, {"starts_at": "2190-01-01"}])
def test_a_match_that_was_postponed_or_is_played_early_gets_now(run, body):
    change(run, "Ada Dov", **body)
    run.report("Ada Dov", 1, 0)
    assert is_now(run.match("Ada Dov"))


def test_a_club_night_gives_now_and_a_card_typed_after_it_gets_its_day(run):
    run.make(f"seasons/{run.id}/night/", present=run.ids("Ada Bram Cleo"), tables=1)
    run.report("Ada Bram", 1, 0)
    assert is_now(run.match("Ada Bram"))
    Night.objects.update(started_at="2020-12-01T19:00Z")
    run.report("Ada Cleo", 1, 0)
    assert played(run, "Ada Cleo") == ("2020-12-01", None)


def test_the_form_shows_the_date_and_leaving_it_changes_nothing(run, client, organiser):
    client.force_login(organiser)
    change(run, "Ada Cleo", state="postponed")
    assert (
        'value="2020-11-03"'
        in client.get(f"/organise/matches/{run.match('Ada Dov').id}/result/").text
    )
    page = f"/organise/matches/{run.match('Ada Cleo').id}/result/"
    for goals in (1, 2):
        shown = {
            name: value or "" for name, value in client.get(page).context["form"].initial.items()
        }
        hidden = {f"initial-{name}": value for name, value in shown.items()}
        client.post(page, shown | hidden | {"home": goals, "away": 0})
        assert is_now(run.match("Ada Cleo"))
    assert run.match("Ada Cleo").version == 2


def test_a_dated_result_between_two_players_goes_to_that_days_leg(run, client, organiser):
    run.make(f"seasons/{run.id}/schedule/", legs=2, starts_at="2020-11-03T19:30")
    leg = Fixture.objects.get(match=run.match("Ada Dov"))
    ada, dov = run.ids("Ada Dov")
    client.force_login(organiser)
    typed = {"home_player": ada, "away_player": dov, "home": 1, "away": 0}
    client.post(f"/organise/seasons/{run.id}/results/", typed | {"played_on": leg.starts_at.date()})
    assert leg.round > 3
    assert Match.objects.get(status="finished") == leg.match


def test_an_awarded_forfeit_whose_date_was_corrected_is_still_taken_back(run, client, organiser):
    entry = run.season.entries.get(player=run.players["Dov"])
    withdrawal = f"seasons/{run.id}/entries/{entry.id}/withdrawal/"
    run.make(withdrawal, policy="award")
    client.force_login(organiser)
    typed = {"action": "date", "played_on": "2020-12-01"}
    client.post(f"/organise/matches/{run.match('Ada Dov').id}/result/", typed)
    assert played(run, "Ada Dov") == ("2020-12-01", None)
    run.api.delete(f"/api/v1/{withdrawal}")
    assert (run.status("Ada Dov"), played(run, "Ada Dov")) == ("none", (None, None))


def test_a_player_dates_their_own_result_until_it_is_settled(run):
    run.report("Ada Dov", 1, 0, by="Ada", played_at="2020-11-05T20:00")
    assert run.report("Ada Dov", 1, 0, by="Dov", played_at="2020-11-05").status_code == 201
    assert run.report("Ada Dov", 1, 0, by="Dov", played_at="2020-11-06").status_code == 403
    assert played(run, "Ada Dov") == ("2020-11-05", "20:00:00")


@pytest.mark.parametrize(
    ("given", "status"),
    [("2190-01-01", 422), ("0001-01-01T00:00+14:00", 400), ("soon", 400), (5, 400)],
)
def test_a_date_that_cannot_be_right_is_refused_with_its_result(run, given, status):
    assert run.report("Ada Dov", 1, 0, played_at=given).status_code == status
    assert (
        run.post(f"matches/{run.match('Ada Dov').id}/result/", played_at="2020-11-03").status_code
        == 409
    )
    assert run.status("Ada Dov") == "none"


@pytest.mark.parametrize(
    ("zone", "midnight"),
    [("Europe/London", "2020-04-02T23:00:00Z"), ("Pacific/Auckland", "2020-04-02T11:00:00Z")],
)
def test_a_day_stays_that_day_when_the_club_moves(api, organiser, club, zone, midnight):
    change_club(organiser, club, time_zone="Europe/Berlin")
    season = season_of(organiser, club, [])
    lines = "date,home,away,home_score,away_score\n2020-04-03,Ada,Bram,2,1\n2020-04-10,Bram,Ada,,\n"
    send(api, season, lines)
    change_club(organiser, club, time_zone=zone)
    send(api, season, lines)
    first, second = api.get(f"/api/v1/seasons/{season.id}/matches/").json()["results"]
    assert (first["played_on"], first["played_time"], first["played_at"]) == (
        "2020-04-03",
        None,
        midnight,
    )
    assert (second["starts_on"], second["starts_time"]) == ("2020-04-10", None)


@pytest.mark.parametrize("step", [1, -1])
def test_finals_of_one_day_are_in_the_order_of_their_names(api, organiser, club, step):
    season = season_of(organiser, club, [])
    rows = ["Quarter-final,Ada,Dov,5,0", "Semi-final,Ada,Cleo,3,0", "Final,Ada,Bram,1,0"]
    lines = [f"2020-04-03,{row}" for row in rows[::step]]
    send(api, season, "\n".join(["date,round,home,away,home_score,away_score", *lines]))
    exported = api.get(f"/api/v1/seasons/{season.id}/export.csv").content.decode().splitlines()
    assert [line.split(",")[5] for line in exported[1:]] == ["Dov", "Cleo", "Bram"]


def test_the_table_and_the_ratings_put_one_days_results_in_the_same_order(api, organiser, club):
    season = season_of(organiser, club, [])
    send(
        api,
        season,
        "\n".join(f"2020-04-03 Ada {rest}" for rest in ("10-2 Bram", "2-2 Cleo", "0-3 Dov")),
    )
    settle()
    table = api.get(f"/api/v1/seasons/{season.id}/table/").json()["rows"]
    rated = api.get(f"/api/v1/clubs/{club.id}/stats/").json()["ratings"]
    assert [row["form"] for row in table + rated if row["name"] == "Ada"] == [["D", "L", "W"]] * 2
