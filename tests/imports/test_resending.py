"""A file that is sent again never doubles a match, whatever has changed in between."""

from datetime import date

import pytest

from clubs.models import Player
from clubs.people import anonymise_player, merge_players
from clubs.services import rename_player
from imports.models import FormerName, ImportedLine, RememberedAnswer
from leagues.seasons.schedule import schedule
from leagues.seasons.setup import create_season
from tests.imports.sheets import done, send
from tests.support.seasons import points_by_name, season_of

DATED = "2026-03-03 Ada 2-1 Bram\n2026-03-10 Bram 1-0 Cleo\n2026-03-17 Cleo 0-3 Ada"
UNDATED = "Ada 2-1 Bram\nBram 1-0 Cleo\nCleo 0-3 Ada"


@pytest.fixture
def season(organiser, club):
    return season_of(organiser, club, [])


def asked(response):
    assert response.status_code == 400, response.json()
    (problem,) = response.json()["error"]["problems"]
    return problem["question"]


def days(season):
    matches = (fixture.match for fixture in season.fixtures.all())
    return [match.played.day(season.league.club.zone).day for match in matches]


def test_a_mended_date_moves_its_match(api, season):
    send(api, season, DATED)
    mended = DATED.replace("03-10", "03-11")
    assert done(send(api, season, mended)) == {"reschedule": 1, "unchanged": 2}
    assert done(send(api, season, mended)) == {"unchanged": 3}
    assert done(send(api, season, mended.replace("-03-", "-04-"))) == {"reschedule": 3}
    assert days(season) == [3, 11, 17]


@pytest.mark.parametrize(("answer", "matches"), [("same", 1), ("other", 2)])
def test_a_lone_line_with_another_date_is_asked_about(api, season, answer, matches):
    send(api, season, "2026-03-03 Ada 2-1 Bram")
    later = "2026-03-10 Ada 2-1 Bram"
    assert (
        send(api, season, later, answers={asked(send(api, season, later)): answer}).status_code
        == 201
    )
    assert done(send(api, season, later)) == {"unchanged": 1}
    assert season.fixtures.count() == matches


@pytest.mark.parametrize("rest", ["", "\n2026-03-10 Bram 1-0 Cleo"])
def test_a_part_of_a_file_with_a_mended_date_is_asked_about(api, season, rest):
    send(api, season, f"{DATED}\n2026-03-24 Dov 1-1 Ada\n2026-03-24 Dov 2-0 Bram")
    part = f"2026-03-04 Ada 2-1 Bram{rest}"
    answers = {asked(send(api, season, part)): "same"}
    assert done(send(api, season, part, answers=answers))["reschedule"] == 1
    assert season.fixtures.count() == 5


def test_a_weeks_new_results_are_added_though_one_repeats_a_score(api, season):
    send(api, season, DATED)
    assert done(send(api, season, "2026-03-24 Ada 2-1 Bram\n2026-03-24 Cleo 1-1 Bram")) == {
        "add": 2
    }


@pytest.mark.parametrize("on_record", [True, False])
def test_a_correction_in_flickroll_outlasts_the_file(api, season, on_record):
    send(api, season, UNDATED)
    if not on_record:
        ImportedLine.objects.all().delete()
    score = {"score": {"home": {"goals": 1}, "away": {"goals": 2}}}
    api.post(f"/api/v1/matches/{season.fixtures.first().match_id}/result/", score)
    again = send(api, season, UNDATED)
    assert done(again) == {"unchanged": 3}
    assert "left as corrected: line 1" in again.json()["notes"][0]
    assert points_by_name(season) == {"Bram": 6, "Ada": 3, "Cleo": 0}


def test_a_score_mended_in_an_undated_file_is_a_correction(api, season):
    send(api, season, UNDATED)
    mended = UNDATED.replace("2-1", "2-2")
    assert send(api, season, mended).status_code == 400
    assert done(send(api, season, mended, correct="true")) == {"correct": 1, "unchanged": 2}


def test_a_match_that_the_file_now_marks_as_the_final_leaves_the_table(api, season):
    send(api, season, f"{UNDATED}\nBram 0-1 Ada")
    assert done(send(api, season, f"{UNDATED}\nFinal\nBram 0-1 Ada"))["reschedule"] == 1
    assert points_by_name(season) == {"Ada": 6, "Bram": 3, "Cleo": 0}


@pytest.mark.parametrize("clock", ["", " 00:30"])
def test_a_new_time_zone_changes_nothing(api, club, season, clock):
    club.time_zone = "Europe/Berlin"
    club.save()
    text = f"2026-04-03{clock} Ada 2-1 Bram"
    send(api, season, text)
    club.time_zone = "Europe/London"
    club.save()
    assert done(send(api, season, text)) == {"unchanged": 1}
    assert clock or season.fixtures.get().match.played.day(club.zone) == date(2026, 4, 3)


def test_a_player_renamed_and_then_merged_is_still_found(api, organiser, club, season):
    send(api, season, UNDATED)
    rename_player(organiser, club.players.get(name="Ada"), "Ms Voss")
    assert done(send(api, season, UNDATED)) == {"unchanged": 3}
    merge_players(organiser, club.players.get(name="Ms Voss"), club.players.create(name="Dr Voss"))
    assert done(send(api, season, UNDATED)) == {"unchanged": 3}


def test_a_player_renamed_in_the_file_is_asked_about_once(api, season):
    send(api, season, UNDATED)
    text = UNDATED.replace("Ada", "Voss")
    assert done(send(api, season, text, answers={asked(send(api, season, text)): "same"})) == {
        "unchanged": 3
    }
    assert done(send(api, season, f"{text}\nVoss 1-1 Cleo")) == {"unchanged": 3, "add": 1}
    assert points_by_name(season)["Ada"] == 7


@pytest.mark.parametrize("on_record", [True, False])
def test_an_anonymised_name_never_comes_back(api, organiser, club, season, on_record):
    send(api, season, DATED)
    anonymise_player(organiser, club.players.get(name="Cleo"))
    answers = {}
    if not on_record:
        FormerName.objects.all().delete()
        answers = {asked(send(api, season, DATED)): "same"}
    assert done(send(api, season, DATED, answers=answers)) == {"unchanged": 3}
    copy = create_season(organiser, season.league, "Copy")
    if on_record:
        answers = {asked(send(api, copy, DATED)): "same"}
    assert done(send(api, copy, DATED, answers=answers)) == {"add": 3}
    kept = [
        list(model.objects.values())
        for model in (Player, FormerName, RememberedAnswer, ImportedLine)
    ]
    assert "cleo" not in str(kept).lower()


def test_answers_columns_and_the_encoding_are_remembered_for_next_week(api, season):
    top = "Vi;De;Mål;Insläppta;Publik;Status\n"
    first, later = (
        f"{top}{line}".encode("cp1253", "replace")
        for line in ("Ζωή;Ada;1;0;9;\nAda;Dov;;;;flyttad", "Dov;Ζωή;;;;flyttad")
    )
    told = {
        "columns": {"home": "A", "away": "B", "home_score": "C", "away_score": "D", "status": "F"},
        "encoding": "cp1253",
    }
    answers = {asked(send(api, season, first, **told)): "postponed"}
    assert done(send(api, season, first, **told, answers=answers)) == {"add": 2}
    report = send(api, season, later).json()
    assert [(row["away"], row["status"]) for row in report["rows"]] == [("Ζωή", "postponed")]
    assert (report["encoding"], report["answered"][0]["remembered"]) == ("cp1253", True)
    assert "Check the accents: Ζωή" in report["notes"][0]


@pytest.mark.parametrize(
    ("finals", "champion"),
    [
        ("Endspiel\nAda 2-1 Cleo\nSpiel um Platz 3\nBram 3-0 Dov", "Ada"),
        ("Τελικός\nAda 2-2 Cleo (3-4 πέναλτι)", "Cleo"),
        ("Halbfinale\nBram 2-1 Dov", None),
    ],
)
def test_the_title_goes_to_the_winner_of_a_final_in_any_language(api, season, finals, champion):
    assert send(api, season, f"{UNDATED}\nDov 0-1 Ada\n{finals}").status_code == 201
    api.post(f"/api/v1/seasons/{season.id}/close/")
    season.refresh_from_db()
    assert (season.champion and season.champion.name) == champion


@pytest.mark.parametrize("files", [[DATED], DATED.split("\n")])
def test_the_newest_result_may_repeat_an_older_score(api, season, files):
    for text in files:
        send(api, season, text)
    response = send(api, season, "2026-03-24 Ada 2-1 Bram")
    assert done(response) == {"add": 1}
    assert "Taken as “No, it is another match”" in response.json()["notes"][0]


@pytest.mark.parametrize("text", [DATED, UNDATED])
@pytest.mark.parametrize(("answer", "points"), [("replace", 3), ("other", 6)])
def test_a_line_with_another_opponent_is_asked_about(api, season, text, answer, points):
    send(api, season, text)
    mended = text.replace("Ada 2-1 Bram", "Cleo 2-1 Bram")
    answers = {asked(send(api, season, mended)): answer}
    assert done(send(api, season, mended, answers=answers)) == {"add": 1, "unchanged": 2}
    assert done(send(api, season, mended)) == {"unchanged": 3}
    assert points_by_name(season) == {"Ada": points, "Bram": 3, "Cleo": 3}


def test_a_scheduled_match_with_anothers_result_is_still_to_play(api, organiser, club, players):
    season = season_of(organiser, club, players)
    schedule(organiser, season, legs=1)
    send(api, season, UNDATED)
    mended = UNDATED.replace("Ada 2-1 Bram", "Ada 2-1 Dov")
    answers = {asked(send(api, season, mended)): "replace"}
    assert done(send(api, season, mended, answers=answers)) == {"fill": 1, "unchanged": 2}
    assert season.fixtures.filter(match__status="scheduled").count() == 3


def test_a_result_that_the_file_no_longer_has_is_named(api, season):
    send(api, season, DATED)
    again = send(api, season, DATED.partition("\n")[2])
    assert done(again) == {"unchanged": 2}
    assert "this one lacks: Ada v Bram, 2 - 1" in again.json()["notes"][0]
