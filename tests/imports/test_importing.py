import io
from dataclasses import replace
from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from clubs.models import Player
from imports.matching import Meeting, pair_up
from leagues.finals.services import set_finals
from leagues.results.services import void_result
from leagues.seasons.entries import name_team
from leagues.seasons.schedule import schedule
from leagues.seasons.setup import create_season
from leagues.seasons.withdrawal import withdraw
from leagues.stages.brackets import bracket_of
from tests.imports.sheets import PLAIN, bad_lines, done, send, table
from tests.support.club import account_for, api_as, play
from tests.support.needs import ROOT
from tests.support.seasons import beat, fixture_between, points_by_name, season_of

HOCKEY = (ROOT / "fixtures" / "hockey-results-simulated.csv").read_text("utf-8")
FOOTY = (ROOT / "fixtures" / "footy-results-simulated.csv").read_text("utf-8")


@pytest.fixture
def empty(organiser, club):
    return season_of(organiser, club, [])


@pytest.fixture
def scheduled(organiser, club, players):
    season = season_of(organiser, club, players)
    schedule(organiser, season, 1, datetime.fromisoformat("2026-03-03 19:30"))
    return season


def test_an_import_makes_players_entries_and_matches_once(api, club, empty):
    preview = send(api, empty, HOCKEY, dry_run="true")
    assert (preview.status_code, preview.json()["changed"], done(preview)) == (
        200,
        False,
        {"add": 11},
    )
    assert preview.json()["date_order"] == "day_first"
    assert not club.players.exists()

    assert send(api, empty, HOCKEY).status_code == 201
    assert points_by_name(empty) == {"Ada": 9, "Cleo": 5, "Zoë": 4, "Bram": 3, "Dov": 1}
    again = send(api, empty, HOCKEY.upper().replace(",", ";").encode("cp1252"))
    assert (again.status_code, done(again)) == (200, {"unchanged": 11})
    assert again.json()["message"].startswith("Nothing to import")
    assert (club.players.count(), empty.fixtures.count()) == (5, 11)


@pytest.mark.parametrize("dry_run", ["false", "true"])
def test_one_bad_date_imports_nothing(api, club, empty, dry_run):
    text = f"{PLAIN}\n03.04.2027,Ada,Bram,2,1\n31.02.2027,Ada,Cleo,2,1\n,ada,ADA,1,1"
    assert list(bad_lines(send(api, empty, text, dry_run=dry_run))) == [3, 4]
    assert not club.players.exists()


@pytest.mark.parametrize("text", ["", PLAIN, "Dear all", "Ada,,Bye", "home,away,score\nA,B,void"])
def test_a_file_with_nothing_to_import_is_never_a_success(api, empty, text):
    assert send(api, empty, text).status_code == 400


def test_the_same_line_twice_is_two_matches_and_a_growing_file_adds_only_the_new(api, empty):
    assert done(send(api, empty, "Ada 1-1 Bram\n" * 2)) == {"add": 2}
    assert done(send(api, empty, "Ada 1-1 Bram\n" * 3)) == {"add": 1, "unchanged": 2}
    assert done(send(api, empty, "Bram 1-1 Ada")) == {"add": 1}


@pytest.mark.parametrize("day", ["", "2026-03-04 "])
def test_results_fill_the_schedule_whichever_way_round_they_are(api, scheduled, day):
    ids = set(scheduled.fixtures.values_list("match", flat=True))
    text = f"{day}Ada 2-0 Bram\n{day}Cleo 1-0 Ada\n{day}Ada 3-0 Dov\n{day}Dov 0-1 Bram"
    assert done(send(api, scheduled, text)) == {"fill": 4}
    assert done(send(api, scheduled, text)) == {"unchanged": 4}
    assert set(scheduled.fixtures.values_list("match", flat=True)) == ids
    assert points_by_name(scheduled) == {"Ada": 6, "Bram": 3, "Cleo": 3, "Dov": 0}


def test_a_late_joiner_in_a_file_gets_the_rest_of_their_fixtures(api, scheduled):
    assert done(send(api, scheduled, "Esme 1-0 Ada")) == {"add": 1}
    assert scheduled.fixtures.count() == 10


def test_a_fixture_list_is_later_filled_in_and_then_takes_nothing_away(api, empty):
    fixtures = f"{PLAIN}\n2027-03-23,Ada,Bram,,\n2027-03-30,Ada,Bram,,"
    assert done(send(api, empty, fixtures)) == {"add": 2}
    moved = fixtures.replace("03-30", "03-31")
    assert done(send(api, empty, moved)) == {"unchanged": 1, "reschedule": 1}
    assert done(send(api, empty, moved.replace(",,", ",2,1", 1))) == {"fill": 1, "unchanged": 1}
    assert done(send(api, empty, moved)) == {"unchanged": 2}
    assert points_by_name(empty) == {"Ada": 3, "Bram": 0}


def test_another_score_for_a_held_result_needs_the_organisers_word(api, empty):
    send(api, empty, "2027-03-23 Ada 2-1 Bram")
    other = "2027-03-23 Ada 1-2 Bram"
    assert "has this match as 2 - 1" in bad_lines(send(api, empty, other))[1]
    assert done(send(api, empty, other, correct="true")) == {"correct": 1}
    assert points_by_name(empty) == {"Bram": 3, "Ada": 0}
    assert empty.fixtures.get().match.version == 2


def test_a_result_entered_after_its_day_or_voided_since_is_not_added_again(
    api, organiser, scheduled, players
):
    match = beat(scheduled, players[0], 1, 1, players[1])
    text = f"2026-03-25 {match.home} 1-1 {match.away}"
    assert done(send(api, scheduled, text)) == {"unchanged": 1}
    void_result(organiser, match)
    assert done(send(api, scheduled, text)) == {"unchanged": 1}


def test_a_live_match_and_a_wiped_player_are_named(api, organiser, scheduled, players):
    match = fixture_between(scheduled, *players[:2]).match
    play(match, {"type": "period_start"})
    withdraw(organiser, scheduled.entries.get(player=players[3]), "wipe")
    found = bad_lines(send(api, scheduled, f"{match.home} 1-0 {match.away}\nDov 1-0 Cleo"))
    assert ("being scored" in found[1], "withdrawn" in found[2]) == (True, True)


def test_finals_in_a_file_play_through_the_seasons_bracket(api, organiser, scheduled):
    set_finals(organiser, scheduled, "knockout", 4)
    text = (
        "Ada 1-0 Bram\nAda 1-0 Cleo\nAda 1-0 Dov\nBram 1-0 Cleo\nBram 1-0 Dov\nCleo 1-0 Dov\n"
        "Semi-finals\nDov 0-2 Ada\nCleo 2-2 Bram (4-3 pens)\nFinal\nCleo 1-0 Ada"
    )
    send(api, scheduled, text)
    assert bracket_of(scheduled).champion_name == "Cleo"
    assert points_by_name(scheduled) == {"Ada": 9, "Bram": 6, "Cleo": 3, "Dov": 0}
    assert done(send(api, scheduled, text)) == {"unchanged": 9}
    exported = api.get(f"/api/v1/seasons/{scheduled.id}/export.csv").content
    assert b"3 to 4" in exported
    assert done(send(api, scheduled, exported)) == {"unchanged": 9}


def test_names_match_whatever_their_form_and_near_misses_are_only_offered(api, club, empty):
    send(api, empty, "Ada Voss 1-0 Zoë")
    text = "ADA  VOSS 2-0 zoe\u0308\nA. Voss 3-0 Zoë"
    preview = send(api, empty, text, dry_run="true").json()
    assert preview["new_players"] == ["A. Voss"]
    assert preview["near_misses"] == [
        {"name": "A. Voss", "suggestions": ["Ada Voss"], "taken_as": "A. Voss"}
    ]
    assert done(send(api, empty, text, names={"a. voss": "Ada Voss"})) == {"add": 2}
    assert points_by_name(empty) == {"Ada Voss": 9, "Zoë": 0}
    assert done(send(api, empty, text)) == {"unchanged": 2}


def test_a_teams_name_stands_for_its_player(api, organiser, scheduled, players):
    name_team(organiser, scheduled.entries.get(player=players[0]), "The Owls")
    assert done(send(api, scheduled, "the owls 1-0 Bram")) == {"fill": 1}


@pytest.mark.parametrize("form", ["csv", "xlsx"])
@pytest.mark.parametrize(
    ("game", "text"),
    [
        ("hockey", f"{HOCKEY}6,,=1+1,double forfeit,Ada\n6,,@x;+y,1-0,-Ada"),
        ("footy", f"{FOOTY},Ada,Zoë,82,3.0,"),
    ],
    ids=["hockey", "footy"],
)
def test_an_export_imports_twice_into_a_new_season(api, organiser, club, form, game, text):
    club.time_zone = "Australia/Melbourne"
    club.save()
    season = season_of(organiser, club, [], game)
    matches = done(send(api, season, text))["add"]
    exported = api_as().get(f"/api/v1/seasons/{season.id}/export.{form}").content
    players = Player.objects.count()

    copy = create_season(organiser, season.league, "Copy")
    assert done(send(api, copy, exported)) == {"add": matches}
    for each in (copy, season):
        assert done(send(api, each, exported)) == {"unchanged": matches}
    assert (table(copy), Player.objects.count()) == (table(season), players)
    ours, theirs = (api.get(f"/api/v1/seasons/{s.id}/export.csv").content for s in (season, copy))
    assert ours == theirs
    if form == "xlsx":
        cells = [
            cell for sheet in load_workbook(io.BytesIO(exported)) for row in sheet for cell in row
        ]
        assert not any(str(cell.value).startswith(tuple("=+-@")) for cell in cells)


@pytest.mark.parametrize(
    "options",
    [{"columns": "["}, {"columns": {"hom": "A"}}, {"names": {"X": "Y"}}, {"answers": {"Z9": "1"}}],
)
def test_a_bad_option_is_refused_by_name(api, empty, options):
    response = send(api, empty, "Ada 1-0 Bram", **options)
    assert response.status_code == 400
    assert f"`{next(iter(options))}`" in response.json()["error"]["message"]


def test_only_an_organiser_imports_and_a_private_club_exports_to_members(club, scheduled, players):
    player = api_as(account_for(players[0]))
    assert send(api_as(), scheduled, "Ada 1-0 Bram").status_code == 401
    assert send(player, scheduled, "Ada 1-0 Bram", dry_run="true").status_code == 403
    club.public = False
    club.save()
    for form in ("csv", "xlsx"):
        address = f"/api/v1/seasons/{scheduled.id}/export.{form}"
        assert [each.get(address).status_code for each in (player, api_as())] == [200, 404]


MEETINGS = st.builds(
    Meeting,
    st.just(1),
    st.sampled_from([2, 3]),
    st.booleans(),
    st.sampled_from([None, (1, 1), (2, 1), (1, 2), "home"]),
    st.sampled_from([None, 1, 2]),
    st.sampled_from([None, date(2027, 3, 1), date(2027, 3, 2)]),
)


@given(st.lists(MEETINGS | MEETINGS.map(Meeting.turned), max_size=8), st.data())
def test_any_file_pairs_off_with_the_matches_that_it_made(rows, data):
    made = [replace(row, entered_on=row.result and (row.day or date(2027, 3, 2))) for row in rows]
    matches = data.draw(st.permutations(made))
    pairs = pair_up(rows, matches)
    assert len(pairs) == len(rows)
    for index, (match, turned) in pairs.items():
        assert (rows[index].turned() if turned else rows[index]).result == matches[match].result
