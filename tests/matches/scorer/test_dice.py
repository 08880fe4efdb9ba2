from uuid import uuid4

import pytest

from matches.replays import stored_events
from matches.services import create_friendly
from tests.support.club import account_for, api_as, play


@pytest.fixture
def started(organiser, club, players):
    def start(game, **rules):
        match = create_friendly(organiser, club, game, *players[:2], rules)
        play(match, {"type": "period_start"})
        return match

    return start


def throw(client, match, **given):
    body = {"expected_version": 1, "id": str(uuid4())} | given
    return client.post(f"/api/v1/matches/{match.id}/throws/", body)


def test_a_throw_is_marked_and_a_retry_rolls_nothing(api, started):
    match, id = started("footy"), str(uuid4())
    first, again = throw(api, match, id=id, t=4.5), throw(api, match, id=id, t=4.5)
    assert (first.status_code, again.status_code) == (201, 200)
    assert first.json() == again.json()
    match.refresh_from_db()
    (roll,) = stored_events(match, after=1)
    assert (roll.rolled, roll.t, str(roll.id)) == (True, 4.5, id)
    assert throw(api, match, id=id, type="reroll").status_code == 409


@pytest.mark.parametrize(
    ("game", "given", "status"),
    [
        ("footy", {"expected_version": 0}, 409),
        ("footy", {"type": "reroll"}, 422),
        ("footy", {"type": "nominate"}, 400),
        ("footy", {"id": "seven"}, 400),
        ("footy", {"t": "NaN"}, 400),
        ("footy", {"face": "goal"}, 400),
        ("hockey", {}, 422),
    ],
)
def test_a_bad_throw_stores_nothing(api, started, game, given, status):
    match = started(game)
    assert throw(api, match, **given).status_code == status
    match.refresh_from_db()
    assert match.version == 1


def test_only_those_who_may_record_may_throw(players, started):
    match = started("footy")
    assert throw(api_as(), match).status_code == 401
    assert throw(api_as(account_for(players[2])), match).status_code == 403
