"""Streams held open by a real `flickroll serve`."""

from contextlib import ExitStack

import pytest
import requests

from tests.flickroll.test_serve import new_season
from tests.support.server import Client, Server
from tests.support.streams import Stream, messages_in

pytestmark = pytest.mark.xdist_group("pushing")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as running:
        yield running
        assert "Traceback" not in running.output


@pytest.fixture(scope="module")
def api(server):
    return server.client()


class Game:
    def __init__(self, server, api):
        self.api, self.root, self.version = api, f"{server.url}/api/v1", 0
        self.season, self.id = new_season(api, "hockey")
        self.club = api.get(f"matches/{self.id}/").json()["club"]
        self.url = f"{self.root}/matches/{self.id}/live/"

    def tap(self, *events):
        events = events or [{"type": "note", "text": "Hello"}]
        self.api.create(f"matches/{self.id}/events/", expected_version=self.version, events=events)
        self.version += len(events)

    def make_private(self):
        assert self.api.patch(f"clubs/{self.club}/", json={"public": False}).ok


@pytest.fixture
def game(server, api):
    return Game(server, api)


def test_every_fan_hears_every_append_once_and_in_order_whenever_they_came(game):
    with ExitStack() as stack:
        fans = []
        for _ in range(12):
            fans.append(stack.enter_context(Stream(game.url, Last_Event_ID=0)))
            game.tap()
        assert fans[0].response.headers["Content-Type"] == "text/event-stream"
        for fan in fans:
            assert [fan.next().id for _ in range(12)] == [str(n) for n in range(1, 13)]


def test_a_change_that_is_no_append_is_pushed_too(game):
    home = game.api.get(f"matches/{game.id}/").json()["home"]
    with Stream(game.url) as fan:
        assert fan.next("details").data["home"] == "Ada"
        assert game.api.patch(f"players/{home}/", json={"name": "Adele"}).ok
        assert fan.next("details").data["home"] == "Adele"


def test_a_season_and_a_club_are_pushed(game):
    for path in (f"seasons/{game.season}", f"clubs/{game.club}"):
        with Stream(f"{game.root}/{path}/live/") as fan:
            fan.next()
            game.tap({"type": "undo"} if game.version else {"type": "period_start"})
            while len(fan.next().data["live"]) != game.version % 2:
                pass


def test_a_page_gets_its_moments_and_its_drawing_compressed(server, game):
    address = f"{server.url}/_dash/live/?address=/matches/{game.id}/"
    with (
        Stream(address, Last_Event_ID=":start") as fan,
        Stream(address, Accept_Encoding="identity") as plain,
    ):
        assert fan.response.headers["Content-Encoding"] == "gzip"
        pages = fan.next("page"), plain.next("page")
        assert pages[0].data == pages[1].data
        game.tap({"type": "period_start"})
        assert [moment["seq"] for moment in fan.next("feed").data["moments"]] == [1]
        assert "0–0" in fan.next("page").data["title"]


def test_a_club_that_turns_private_ends_its_fans_streams_unheard(game):
    urls = game.url, f"{game.root}/clubs/{game.club}/live/"
    with Stream(urls[0]) as fan, Stream(urls[1]) as club_fan:
        fan.next("details"), club_fan.next()
        game.make_private()
        game.tap({"type": "period_start"})
        assert fan.rest() == []
        assert not any(message.data["live"] for message in club_fan.rest())
    assert [requests.get(url, timeout=8).status_code for url in urls] == [404, 404]


def test_a_revoked_link_hears_no_more_while_the_organiser_does(game):
    game.make_private()
    key = game.api.get(f"matches/{game.id}/scoring-link/").json()["key"]
    with (
        Stream(game.url, Authorization=f"Bearer {key}", Last_Event_ID=0) as scorer,
        Stream(game.url, Authorization=f"Bearer {game.api.token}", Last_Event_ID=0) as organiser,
    ):
        game.tap()
        assert scorer.next().id == organiser.next().id == "1"
        assert game.api.delete(f"matches/{game.id}/scoring-link/").ok
        game.tap()
        assert organiser.next().id == "2"
        assert scorer.rest() == []


def test_a_member_who_is_removed_hears_no_more(server, game):
    game.make_private()
    script = (
        "from django.contrib.auth.models import User; from clubs.tokens import create_token;"
        "from clubs.models import Membership; user = User.objects.create_user('leaver');"
        f"member = Membership.objects.create(user=user, club_id={game.club}, role='player');"
        "print(member.id, create_token(user)[1])"
    )
    member, token = server.run("shell", "--no-imports", "-c", script).stdout.split()
    with Stream(game.url, Authorization=f"Bearer {token}") as leaver:
        leaver.next("details")
        assert game.api.delete(f"members/{member}/").ok
        game.tap()
        assert leaver.rest() == []
    assert Client(server.url, token).get(f"matches/{game.id}/live/").status_code == 404


def test_once_ends_the_answer(game):
    answer = requests.get(game.url, {"once": "true"}, timeout=8)
    assert [message.name for message in messages_in(answer.text)] == ["message", "details"]


def test_pushes_use_up_no_rate_limit_and_do_not_keep_the_server_from_stopping(tmp_path):
    with Server(tmp_path, FLICKROLL_RATE_LIMIT="12") as server:
        game = Game(server, server.client())
        with Stream(game.url, Last_Event_ID=0) as fan:
            for version in range(1, 21):
                game.tap()
                assert fan.next().id == str(version)
            server.process.terminate()
            assert fan.rest() == []
        assert server.process.wait(30) == 0
        assert "ERROR" not in server.output
