"""A game that the product has never heard of needs no change outside its own module."""

import pytest

from games.notation.reader import read_log_file
from games.registry import all_games, register
from stats.worker import settle
from tests.dashboard.support import page_at, text_of, with_their_tabs
from tests.games.pennies import GAME

BED, LINE = ({"type": "shove", "lands": lands} for lands in ("bed", "line"))
OPENING = [{"type": "period_start"}, BED, LINE, BED, BED]


@pytest.fixture(autouse=True)
def _pennies():
    register(GAME)
    yield
    del all_games()[GAME.key]


@pytest.fixture
def create(api):
    def create(path, **body):
        answer = api.post(f"/api/v1/{path}", body)
        assert answer.status_code == 201, answer.text
        return answer.json()

    return create


@pytest.fixture
def season(create, club, players):
    league = create("leagues/", club=club.id, name="Pub League", game="pennies")["id"]
    season = create("seasons/", league=league, name="Winter", rules={"periods": 1})["id"]
    for player in players:
        create(f"seasons/{season}/entries/", player=player.id)
    return season


@pytest.fixture
def match(create, season, players):
    """Ada leads Bram 2–1."""
    match = create(f"seasons/{season}/matches/", home=players[0].id, away=players[1].id)["id"]
    create(f"matches/{match}/events/", expected_version=0, events=OPENING)
    return match


@pytest.fixture
def finished(create, match):
    state = create(f"matches/{match}/events/", expected_version=5, events=[{"type": "period_end"}])
    settle()
    return state


def test_it_is_recorded_by_its_own_rules(api, match):
    batch = {"expected_version": 5, "events": [BED | {"side": "away"}]}
    refused = api.post(f"/api/v1/matches/{match}/events/", batch)
    assert (refused.status_code, refused.json()["error"]["message"]) == (422, "It is home's shove.")


def test_it_is_replayed(api, match, finished):
    assert (finished["winner"], finished["box"]["away"]) == ("home", {"shoves": 2})
    earlier = api.get(f"/api/v1/matches/{match}/state/?at=2").json()
    assert earlier["score"] == {"home": {"points": 1}, "away": {"points": 0}}
    for form in ("", "?as=notation"):
        log = api.get(f"/api/v1/matches/{match}/log/{form}").content
        assert read_log_file(log).replay.state()["score"] == finished["score"]


def test_it_is_ranked(api, season, finished):
    rows = api.get(f"/api/v1/seasons/{season}/table/").json()["rows"]
    first, last = ([row[key] for key in ("name", "won", "for", "against")] for row in rows[::3])
    assert (first, last) == (["Ada", 1, 2, 1], ["Bram", 0, 1, 2])


def test_it_is_on_the_dashboard(client, club, players, season, match, finished):
    assert page_at(client, f"/matches/{match}/")["title"] == "Ada 2–1 Bram"
    for address in (
        *(f"/matches/{match}/", f"/seasons/{season}/"),
        *(f"/players/{players[0].id}/", f"/clubs/{club.id}/games/pennies/"),
    ):
        tabs = [text_of(page_at(client, tab)) for tab in with_their_tabs(client, [address])]
        assert "Ada" in tabs[0]
        assert any("Shoves" in text for text in tabs), address


def test_it_is_scored_on_a_phone(api, match, live_server, new_page):
    key = api.get(f"/api/v1/matches/{match}/scoring-link/").json()["key"]
    page = new_page()
    page.goto(f"{live_server.url}/score/{match}/?key={key}")
    with page.expect_response("**/events/"):
        page.locator("#pad").get_by_role("button", name="bed").click()
    assert api.get(f"/api/v1/matches/{match}/state/").json()["score"]["home"] == {"points": 3}


def test_it_is_in_the_openapi(api):
    assert "Shove" in api.get("/api/v1/schema/").json()["components"]["schemas"]
