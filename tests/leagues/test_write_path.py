"""A write settles its season once, and says once what is out of date."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from basics.refusal import Conflict
from clubs.services import create_player
from clubs.writing import writing, written
from leagues.seasons.schedule import clear_schedule, schedule
from leagues.settling import Settlement
from stats.models import Job
from tests.leagues.running import Running
from tests.support.seasons import season_of


@pytest.fixture
def seen(monkeypatch):
    found, settle = [], Settlement.__call__
    monkeypatch.setattr(Settlement, "__call__", lambda it: (found.append("settle"), settle(it)))

    def note(**_):
        found.append("outdated")

    written.connect(note)
    yield found
    written.disconnect(note)


def test_a_withdrawal_that_awards_matches_and_draws_finals_settles_once(api, club, seen):
    run = Running(api, club, 4)
    run.set_finals("knockout", size=2)
    for pair in ("Ada Bram", "Ada Cleo", "Bram Cleo"):
        run.report(pair, 1, 0)
    entry = run.season.entries.get(player=run.players["Dov"])
    seen.clear()
    run.make(f"seasons/{run.id}/entries/{entry.id}/withdrawal/", policy="award")
    assert seen == ["settle", "outdated"]
    assert run.pair("final") == "Ada Bram"


def test_a_tap_in_play_settles_nothing(api, club, seen):
    run = Running(api, club, 2)
    run.append("Ada Bram", {"type": "period_start"})
    seen.clear()
    run.append("Ada Bram", {"type": "note", "text": "Close"})
    assert seen == ["outdated"]


def test_deleting_many_matches_takes_few_queries(organiser, club):
    players = [create_player(organiser, club, f"Player {number}") for number in range(30)]
    season = season_of(organiser, club, players)
    assert len(schedule(organiser, season)) == 435
    table = Job.objects.filter(kind=Job.Kind.TABLE, key=season.id)
    wanted = table.get().wanted
    with CaptureQueriesContext(connection) as queries:
        clear_schedule(organiser, season)
    assert not season.fixtures.exists()
    assert len(queries) < 60
    assert table.get().wanted == wanted + 1


def test_a_last_step_that_refuses_takes_the_whole_write_back(organiser, club):
    def refuse():
        raise Conflict("No.")

    with pytest.raises(Conflict), writing(club.id) as write:
        create_player(organiser, club, "Ada")
        write.end_with("refuse", refuse)
    assert not club.players.exists()
