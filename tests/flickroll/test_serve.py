"""The main job on a real `flickroll serve`."""

import re
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from random import Random
from uuid import uuid4

import pytest
import requests

from basics.sides import Pair
from games.codec import event_json
from games.registry import get_game
from tests.support.server import Client, Server, wait_until
from tests.support.streams import Stream

pytestmark = pytest.mark.xdist_group("serve")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture(scope="module")
def client(server):
    return server.client()


def new_season(client, game):
    club = client.create("clubs/", name="Riverside")["id"]
    home, away = (client.create("players/", club=club, name=name)["id"] for name in ("Ada", "Bo"))
    league = client.create("leagues/", club=club, name="League", game=game)["id"]
    season = client.create("seasons/", league=league, name="Winter")["id"]
    for player in (home, away):
        client.create(f"seasons/{season}/entries/", player=player)
    return season, client.create(f"seasons/{season}/matches/", home=home, away=away)["id"]


@pytest.mark.parametrize(("key", "counter"), [("footy", "Kicks"), ("hockey", "Flicks")])
def test_a_posted_match_reaches_the_table_and_the_box_score(server, client, new_page, key, counter):
    season, match = new_season(client, key)
    game = get_game(key)
    events = [event_json(e) for e in game.simulate(game.rules_type(), Pair(0.8, 0.3), Random(4))]
    for version in range(0, len(events), 25):
        batch = events[version : version + 25]
        state = client.create(f"matches/{match}/events/", expected_version=version, events=batch)
    assert state["status"] == "finished"
    wait_until(lambda: client.get(f"seasons/{season}/table/").json()["up_to_date"], "the table")

    page = new_page()
    page.goto(f"{server.url}/seasons/{season}/")
    points = [str(state["score"][side]["points"]) for side in ("home", "away")]
    row = page.locator("table tr", has_text="Ada").first
    row.wait_for()
    cells = row.locator("td, th").all_inner_texts()
    assert points in [cells[index : index + 2] for index in range(len(cells))]

    page.goto(f"{server.url}/matches/{match}/")
    line = page.locator("table tr", has=page.get_by_text(counter, exact=True)).first
    line.wait_for()
    counts = [str(state["box"][side][counter.lower()]) for side in ("home", "away")]
    assert re.findall(r"\d+", line.inner_text()) == counts
    assert page.errors == []


def race(url, token, match):
    """Sixteen clients write notes until each has stored three. Returns every answer's status."""

    def write(_):
        client, version, statuses = Client(url, token), 0, []
        for _ in range(3):
            event = {"type": "note", "text": "Mine", "id": str(uuid4())}
            while True:
                body = {"expected_version": version, "events": [event]}
                answer = client.post(f"matches/{match}/events/", json=body)
                statuses.append((answer.status_code, version))
                if answer.status_code != 409:
                    break
                version = answer.json()["error"]["version"]
            version += 1
        return statuses

    with ThreadPoolExecutor(16) as pool:
        return [status for statuses in pool.map(write, range(16)) for status in statuses]


def test_sixteen_racing_clients_store_each_version_once(server, client):
    _, match = new_season(client, "footy")
    answers = race(server.url, client.token, match)
    assert {status for status, _ in answers} == {201, 409}
    assert sorted(version for status, version in answers if status == 201) == list(range(48))
    stored = client.get(f"matches/{match}/events/").json()["results"]
    assert [row["seq"] for row in stored] == list(range(1, 49))
    assert len({row["event"]["id"] for row in stored}) == 48
    assert server.run("verify").returncode == 0


def test_fans_are_answered_while_every_other_thread_waits(server, client):
    _, match = new_season(client, "footy")
    body = '{"expected_version": 0, "events": [{"type": "period_start"}]}'
    tap = (
        f"POST /api/v1/matches/{match}/events/ HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        f"Authorization: Bearer {client.token}\r\nContent-Type: application/json\r\n"
        f"Content-Length: {len(body)}\r\n\r\n{body}"
    )
    with ExitStack() as stack:
        database = sqlite3.connect(server.folder / "flickroll.sqlite3", timeout=30)
        stack.enter_context(closing(database)).execute("BEGIN IMMEDIATE")
        for _ in range(12):
            phone = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            phone.sendall(tap.encode())
        with Stream(f"{server.url}/_dash/live/?address=/matches/{match}/", patience=20) as fan:
            assert "Ada" in fan.next("page").data["title"]


def test_the_api_page_works_offline(server, new_page):
    # The page draws only what is in view.
    page, hosts = new_page({"width": 1280, "height": 4000}), set()
    page.on("request", lambda request: hosts.add(request.url.partition("//")[2].partition("/")[0]))
    page.goto(f"{server.url}/api/docs/")
    page.get_by_text("matches", exact=True).click()
    page.get_by_text("/api/v1/matches/{id}/events/").first.wait_for()
    assert hosts - {""} == {f"127.0.0.1:{server.port}"}
    assert page.errors == []


def test_what_the_web_server_refuses_by_itself_has_the_error_shape(server):
    answer = requests.get(f"{server.url}/api/v1/clubs/", headers={"Content-Length": "900000000"})
    assert (answer.status_code, answer.json()["error"]["code"]) == (413, "too_large")


def test_a_port_in_use_is_reported_plainly(server):
    second = server.run("serve", "--port", server.port)
    assert second.returncode == 1
    assert "Try another --port" in second.stderr
    assert "Traceback" not in second.stderr
