"""The organiser's pages say what a volunteer could not guess."""

from datetime import UTC, datetime
from io import BytesIO

import pytest
from openpyxl import load_workbook

from imports.importing import Options, import_results
from leagues.seasons.fixtures import add_fixture
from tests.leagues.running import Running


@pytest.fixture
def run(api, club, client, organiser):
    client.force_login(organiser)
    return Running(api, club, 3, legs=0)


def test_loose_matches_keep_their_own_dates_and_lead_on_to_a_schedule(run, client, organiser):
    for day, pair in enumerate(["Ada Bram", "Ada Cleo"], start=1):
        add_fixture(organiser, run.season, *run.ids(pair), None, datetime(2127, 3, day, tzinfo=UTC))
    pages = f"/organise/seasons/{run.id}/"
    assert "Add the missing matches" in client.get(pages).text
    assert client.get(f"{pages}schedule/").context["to_come"][0].starts_at is None
    assert client.post(f"{pages}schedule/", {"legs": 1, "every_days": 7}).url.endswith("#top")
    assert "Add the missing matches" not in client.get(pages).text


@pytest.mark.parametrize(
    ("listening_on", "host", "warns"),
    [
        ("127.0.0.1", "localhost:8000", True),
        ("0.0.0.0", "localhost:8000", False),
        ("127.0.0.1", "club.example", False),
    ],
)
def test_the_sheet_warns_when_phones_are_shut_out(run, client, listening_on, host, warns):
    run.make(f"seasons/{run.id}/schedule/", legs=1)
    run.make(f"seasons/{run.id}/night/", present=list(run.names), tables=1)
    address = f"/organise/seasons/{run.id}/night/sheet/"
    page = client.get(address, headers={"host": host}, SERVER_NAME=listening_on).text
    assert ("answers only this computer" in page) == warns


def test_a_row_says_its_table_and_is_no_game_of_a_team_match(run, client):
    run.make(f"seasons/{run.id}/schedule/", legs=1)
    run.make(f"seasons/{run.id}/night/", present=list(run.names), tables=1)
    for tab, words in (("night", "<strong>Table 1</strong>"), ("results", "Wave 1, table 1")):
        page = client.get(f"/organise/seasons/{run.id}/{tab}/").text
        assert (words in page, "<span>Game " in page) == (True, False)


def test_an_export_lists_its_adjustments(run, organiser):
    import_results(organiser, run.season, b"Ada 2-1 Bram", Options())
    run.make(f"seasons/{run.id}/adjustments/", player=run.ids("Ada")[0], points=-3, reason="Late")
    workbook = run.api.get(f"/api/v1/seasons/{run.id}/export.xlsx").getvalue()
    assert list(load_workbook(BytesIO(workbook))["Adjustments"].values)[1:] == [("Ada", -3, "Late")]
    assert import_results(organiser, run.season, workbook, Options()).counts["unchanged"] == 1


def test_a_finished_season_leads_to_the_next_once_there_is_one(run, client, organiser):
    import_results(organiser, run.season, b"Ada 2-1 Bram", Options())
    run.make(f"seasons/{run.id}/close/")
    overview = f"/organise/seasons/{run.id}/"
    assert "Start the next season" in client.get(overview).text
    run.make(f"seasons/{run.id}/next/", name="Autumn")
    page = client.get(overview).text
    assert ("Go to Autumn" in page, "Start the next season" in page) == (True, False)
