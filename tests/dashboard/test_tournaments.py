import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from stats import stage_forecast
from stats.worker import settle
from tests.dashboard.support import page_at, text_of, with_their_tabs
from tests.leagues.running import Running
from tests.leagues.tournaments.open import GROUPS, Open, knockout, positions


@pytest.fixture(autouse=True)
def _few_runs(monkeypatch):
    monkeypatch.setattr(stage_forecast, "_MOST_WORK", 0)


def read(client, address):
    return text_of(page_at(client, address))


def with_a_plate(api, club, size=8):
    stages = GROUPS, knockout(1, 2, name="Cup", legs=2), knockout(3, name="Plate")
    return Open(api, club, size, *stages).draw()


def test_a_groups_leader_is_not_called_the_leader(api, club, client):
    run = with_a_plate(api, club)
    run.report("Ada Dov", 3, 0)
    run.season.fixtures.update(starts_at=timezone.now())
    settle()
    season = f"/seasons/{run.id}/"
    for address in (season, f"/clubs/{club.id}/"):
        assert "Groups: 1 of 12 matches played." in read(client, address)
        assert " leads " not in read(client, address)
    groups = read(client, f"{season}?tab=stage-1")
    assert "To Cup: 1st and 2nd in each group. To Plate: 3rd in each group." in groups
    assert "Ada Cup, as things stand" in groups
    assert "Spring: Group B" in read(client, f"/clubs/{club.id}/screen/")
    assert "Group A, round" in read(client, f"/matches/{run.match('Ada Dov').id}/")
    assert "Group A\\, round" in client.get(f"/api/v1/seasons/{run.id}/calendar.ics").text
    assert with_their_tabs(client, with_their_tabs(client, [season]))
    rows = run.get(f"seasons/{run.id}/forecast/")["rows"]
    assert sum(row["finals"] for row in rows) == pytest.approx(4)
    assert sum(row["stages"][2]["win"] for row in rows) == pytest.approx(1)


def test_only_the_title_stage_makes_a_champion(api, club, client):
    run = with_a_plate(api, club)
    for number in (1, 2, 3):
        run.seeds_win(number)
    settle()

    def honours(name):
        found = run.get(f"players/{run.players[name].id}/stats/")["career"]["honours"]
        return [each.get("of", each["honour"]) for each in found]

    assert list(map(honours, ("Ada", "Bram", "Cleo", "Esme"))) == [
        *(["champion", "Group A"], ["Group B"], [], ["Plate"])
    ]
    season = f"/seasons/{run.id}/"
    assert "Ada is the champion. Plate: won by Esme." in read(client, season)
    assert "5 Esme Plate winner Plate, winner 4 2 0 2" in read(client, f"{season}?tab=placings")
    assert "First leg 2–0 Second leg 2–0" in read(client, f"{season}?tab=stage-2")
    assert "Cup, semi-final 3rd 5 2 0 3" in read(client, f"/players/{run.players['Cleo'].id}/")
    rows = run.get(f"seasons/{run.id}/forecast/")["rows"]
    assert [row["name"] for row in rows if row["title_status"] != "eliminated"] == ["Ada"]
    by_round = run.get(f"seasons/{run.id}/stats/")["positions"]["rows"]
    assert [(row["group"], row["positions"][-1]) for row in by_round] == [
        (group, position) for group in "AB" for position in (1, 2, 3, 4)
    ]


def test_a_swiss_shows_buchholz_its_rounds_and_its_bye(api, club, client):
    swiss = {"format": "swiss", "rounds": 3, "tiebreaks": ["buchholz"]}
    run = Open(api, club, 5, swiss).draw()
    for _ in range(2):
        run.make(f"seasons/{run.id}/stages/1/rounds/")
        run.seeds_win(1)
    settle()
    page = read(client, f"/seasons/{run.id}/?tab=stage-1&round=1")
    for words in ("Swiss: round 2 of 3.", "Buchholz: the", "Esme has a bye, worth a win."):
        assert words in page
    by_round = run.get(f"seasons/{run.id}/stats/")["positions"]["rows"]
    assert {row["name"] for row in by_round if row["positions"][0] <= 3} == {"Ada", "Cleo", "Esme"}
    rows = run.get(f"seasons/{run.id}/forecast/")["rows"]
    assert rows[0]["title_status"] is None


def test_the_forecast_counts_a_scored_rest_that_is_still_to_come(api, club):
    run = Running(api, club, 3, bye_score=[2, 0])
    first, second, _ = (f.match for f in run.season.fixtures.order_by("round"))
    (both,) = {first.home_id, first.away_id} & {second.home_id, second.away_id}
    for match in (first, second):
        other = match.home_id + match.away_id - both
        run.report(f"{run.names[both]} {run.names[other]}", 1, 1)
    settle()
    # They have 2 points to the others' 4, and their rest will bring them to 5.
    rows = {row["player"]: row for row in run.get(f"seasons/{run.id}/forecast/")["rows"]}
    assert rows[both]["title_status"] is None
    assert rows[both]["positions"][1] > 0.5


def test_the_queries_of_a_stages_page_do_not_grow_with_it(api, club, client):
    thirds = {"format": "double_elimination", "entrants": positions(1) + positions(2, best=1)}
    run, counts = Open(api, club, 6, GROUPS, thirds), []
    for more in ([], [f"Late {number}" for number in range(8)]):
        run.enter(*more) if more else run.draw()
        settle()
        with CaptureQueriesContext(connection) as queries:
            assert "2nd in their groups" in read(client, f"/seasons/{run.id}/?tab=stage-1")
            assert "Losers’ side" in read(client, f"/seasons/{run.id}/?tab=stage-2")
        counts.append(len(queries))
    assert counts[1] <= counts[0]


def test_a_large_bracket_opens_at_the_round_in_hand(api, club, client):
    run = Open(api, club, 33, {"format": "knockout"}).draw()
    address = f"/seasons/{run.id}/?tab=stage-1"
    assert "Round of 64, tie 1" in read(client, address)
    run.report("P032 P033", 1, 0)
    settle()
    assert "Round of 64, tie 1" not in read(client, address)
    assert "Round of 32, tie 16" in read(client, address)
    assert "Round of 64, tie 1" in read(client, f"{address}&from=1")


@pytest.mark.django_db(transaction=True)
def test_a_laptop_shows_a_bracket_of_five_rounds_as_far_as_its_final(
    api, club, new_page, live_server
):
    run = Open(api, club, 17, {"format": "knockout"}).draw()
    settle()
    page = new_page()
    page.goto(f"{live_server.url}/seasons/{run.id}/?tab=stage-1&from=1")
    page.locator(".tie.final").wait_for()
    assert page.locator(".bracket > .round").count() == 5
    assert page.locator(".bracket").evaluate("each => each.scrollWidth <= each.clientWidth")
