"""What each stream says, as any WSGI server gives it: once."""

import pytest

from clubs.services import rename_player
from leagues.seasons.schedule import schedule
from matches.scorer.links import key_of
from matches.services import create_friendly
from stats.worker import settle
from streams import hints
from streams.hints import Hint, Subject
from tests.support.club import play, result
from tests.support.seasons import season_of
from tests.support.streams import messages_in

NOTE = {"type": "note", "text": "Hello"}


@pytest.fixture
def match(organiser, club, players):
    return create_friendly(organiser, club, "hockey", *players[:2])


def heard(client, path, last=None, name="message"):
    headers = {} if last is None else {"Last-Event-ID": str(last)}
    answer = client.get(f"/api/v1/{path}/live/", headers=headers)
    assert (answer.status_code, answer["Content-Type"]) == (200, "text/event-stream")
    return [message for message in messages_in(answer.text) if message.name == name]


def test_a_match_resumes_with_a_message_for_each_append_missed(client, match):
    play(match, {"type": "period_start"})
    play(match, NOTE, NOTE, NOTE)
    play(match, result(2, 1))
    ids = {last: [m.id for m in heard(client, f"matches/{match.id}", last)] for last in (0, 2, 5)}
    assert ids == {0: ["1", "4", "5"], 2: ["4", "5"], 5: []}
    newest = heard(client, f"matches/{match.id}", 1)[-1].data
    assert (newest["version"], newest["status"], newest["winner"]) == (5, "finished", "home")


@pytest.mark.parametrize("last", [None, "", 99, -1, "1.5", "²", "9" * 5000, "tea"])
def test_an_id_that_the_match_never_had_gets_its_present_version(client, match, last):
    play(match, NOTE)
    play(match, NOTE)
    assert [message.id for message in heard(client, f"matches/{match.id}", last)] == ["2"]


def test_a_name_cannot_break_out_of_its_message(client, match):
    match.home.name = name = "Ada\n\nid: 9\rdata: 1"
    match.home.save()
    [details] = heard(client, f"matches/{match.id}", name="details")
    assert (details.id, details.data["home"]) == (None, name)


def test_a_scoring_link_follows_its_match_in_a_private_club(client, club, match):
    club.public = False
    club.save()
    address = f"/api/v1/matches/{match.id}/live/"
    assert client.get(address).json()["error"]["code"] == "not_found"
    assert (
        client.get(address, headers={"Authorization": f"Bearer {key_of(match)}"}).status_code == 200
    )


@pytest.mark.parametrize("kind", ["seasons", "clubs"])
def test_a_season_and_a_club_tell_of_each_change_once(client, organiser, club, players, kind):
    season = season_of(organiser, club, players, "hockey")
    schedule(organiser, season)
    settle()
    match, path = season.fixtures.first().match, f"{kind}/{(club, season)[kind == 'seasons'].id}"
    [last] = heard(client, path)
    for change, live, up_to_date in [
        (lambda: play(match, {"type": "period_start"}), [match.id], True),
        (lambda: play(match, result(1, 0)), [], False),
        (settle, [], True),
        (lambda: rename_player(organiser, players[0], "Adele"), [], False),
    ]:
        assert heard(client, path, last.id) == []
        change()
        [last] = heard(client, path, last.id)
        assert [each["id"] for each in last.data["live"]] == live
        assert last.data["up_to_date"] is up_to_date


def test_a_write_wakes_only_what_could_show_it_and_only_on_commit(
    club, match, monkeypatch, django_capture_on_commit_callbacks
):
    published = []
    monkeypatch.setattr(hints, "_listeners", [published.append])
    subjects = {
        "match": Subject(club.id, match.id),
        "other match": Subject(club.id, match.id + 1),
        "club": Subject(club.id),
        "other club": Subject(club.id + 1),
        "home": Subject(),
    }

    def woken_by(*events):
        with django_capture_on_commit_callbacks(execute=True):
            play(match, *events)
            assert published == []
        hint = published.pop()
        return {name for name, subject in subjects.items() if subject.is_changed_by(hint)}

    assert woken_by({"type": "period_start"}) == {"match", "other match", "club", "home"}
    assert woken_by(NOTE) == {"match"}
    assert woken_by({"type": "period_end"}) == {"match", "club", "home"}
    assert all(subject.is_changed_by(Hint()) for subject in subjects.values())
