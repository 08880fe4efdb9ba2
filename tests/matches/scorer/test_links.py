import re
from datetime import timedelta
from uuid import uuid4

import pytest
import zxingcpp
from django.utils import timezone
from rest_framework.test import APIClient

from matches.scorer.links import key_of, quick_qr_code
from matches.services import create_friendly
from tests.support.club import account_for, api_as, play, result
from web import network

START, END, UNDO = {"type": "period_start"}, {"type": "period_end"}, {"type": "undo"}


@pytest.fixture
def match(organiser, club, players):
    club.public = False
    club.save()
    return create_friendly(organiser, club, "hockey", *players[:2], {"periods": 1})


def holding(key):
    client = APIClient()
    client.credentials(HTTP_AUTHORIZATION=f"Bearer {key}")
    return client


def send(client, match, version, *events):
    body = {"expected_version": version, "events": events}
    return client.post(f"/api/v1/matches/{match.id}/events/", body)


def test_a_link_scores_its_match_in_a_private_club(api, match):
    link = api.get(f"/api/v1/matches/{match.id}/scoring-link/").json()
    assert link == api.get(f"/api/v1/matches/{match.id}/scoring-link/").json()
    assert link["url"].endswith(f"/score/{match.id}/?key={link['key']}")
    phone = holding(link["key"])
    assert send(phone, match, 0, START).status_code == 201
    stream = phone.get(f"/api/v1/matches/{match.id}/events/").json()
    assert stream["results"][0]["recorded_by"] == "link:1"
    assert api_as().get(f"/api/v1/matches/{match.id}/state/").status_code == 404


def test_a_link_opens_nothing_else(organiser, club, players, match):
    other = create_friendly(organiser, club, "hockey", *players[2:])
    phone = holding(key_of(match))
    assert send(phone, other, 0, START).status_code == 401
    for path in (f"{other.id}/state/", f"{10**30}/state/", f"{match.id}/scoring-link/", ""):
        assert phone.get(f"/api/v1/matches/{path}").status_code == 401
    assert send(holding("score_é"), match, 0, START).status_code == 401


def test_only_an_organiser_sees_or_revokes_a_link(players, match):
    player, path = api_as(account_for(players[0])), f"/api/v1/matches/{match.id}/scoring-link/"
    assert player.get(path).status_code == player.delete(path).status_code == 403


def test_a_revoked_link_is_replaced(api, match):
    path, old = f"/api/v1/matches/{match.id}/scoring-link/", key_of(match)
    assert api.delete(path).status_code == 204
    refused = send(holding(old), match, 0, START)
    assert (refused.status_code, "revoked" in refused.json()["error"]["message"]) == (401, True)
    assert send(holding(api.get(path).json()["key"]), match, 0, START).status_code == 201


def test_after_the_final_whistle_a_link_can_only_take_it_back(match, monkeypatch):
    phone, final = holding(key_of(match)), [START, END | {"id": str(uuid4())}]
    assert send(phone, match, 0, *final).status_code == 201
    assert send(phone, match, 2, result(9, 0)).status_code == 403
    assert send(phone, match, 2, UNDO).status_code == 201
    again = END | {"id": str(uuid4())}
    assert send(phone, match, 3, again).status_code == 201

    later = timezone.now() + timedelta(minutes=11)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert send(phone, match, 4, UNDO).status_code == 403
    assert send(phone, match, 4, {"type": "note", "text": "Late"}).status_code == 403
    assert send(phone, match, 3, again).status_code == 200


def test_a_link_cannot_take_back_an_organisers_result(match):
    play(match, result(1, 0))
    assert send(holding(key_of(match)), match, 1, UNDO).status_code == 403


def test_the_page_shows_the_link_and_revokes_it(client, organiser, match, monkeypatch):
    monkeypatch.setattr(network, "network_address", lambda: "192.168.1.20")
    client.force_login(organiser)
    path, old = f"/organise/matches/{match.id}/link/", key_of(match)
    page = client.get(path, headers={"host": "localhost:8000"}).text
    assert f"http://192.168.1.20:8000/score/{match.id}/?key={old}" in page
    assert 'class="qr"' in page
    assert old not in client.post(path, follow=True).text


def test_the_detail_can_be_chosen_until_the_first_event(players, match):
    phone, path = holding(key_of(match)), f"/api/v1/matches/{match.id}/detail/"
    assert api_as(account_for(players[2])).post(path, {"detail": "key"}).status_code == 403
    assert phone.post(path, {"detail": ["key"]}).status_code == 400
    assert phone.post(path, {"detail": "key"}).json()["rules"] == match.rules | {"detail": "key"}
    send(phone, match, 0, START)
    assert phone.post(path, {"detail": "full"}).status_code == 422


@pytest.mark.parametrize("origin", ["http://192.168.1.20:8000", "https://bücher.example"])
def test_a_sheets_code_scans_as_its_link(origin):
    url, scale = f"{origin}/score/123/?key=score_abcdefghijABCDEFGHIJ", 3
    drawn = quick_qr_code(url)
    size = scale * int(re.search(r'viewBox="0 0 (\d+)', drawn)[1])
    pixels = bytearray(b"\xff" * size * size)
    for start, y, steps in re.findall(r"M(\d+) (\d+)\.5([^M\"]*)", drawn):
        x = scale * int(start)
        for pen, modules in re.findall(r"([hm])(\d+)", steps):
            length = scale * int(modules)
            for row in range(scale * int(y), scale * (int(y) + 1)) if pen == "h" else ():
                pixels[row * size + x : row * size + x + length] = bytes(length)
            x += length
    scanned = zxingcpp.read_barcode(memoryview(pixels).cast("B", (size, size)), try_invert=False)
    assert (scanned.text, scanned.ec_level) == (url, "M")
