"""A large request does its slow work before the club's lock, and few queries under it."""

import re
from contextlib import contextmanager
from itertools import combinations

import pytest
from django.contrib.auth.hashers import MD5PasswordHasher
from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext

from clubs import accounts, members, passwords, planning, writing
from clubs.services import create_club
from competition.stage import StageRules
from flickroll.owner.club_removal import delete_club
from games import replay
from imports import importing
from leagues.models import Fixture
from leagues.nights.services import start_day, start_night
from leagues.seasons import schedule, withdrawal
from leagues.seasons.entries import enter_many, remove_entry
from leagues.seasons.setup import create_season
from leagues.seating import waves
from leagues.stages import advancing
from leagues.stages.loading import Stages
from leagues.tournaments.services import draw_stage, set_seeding, set_stages
from leagues.tournaments.starting import seed
from matches.services import create_friendly
from tests.imports.sheets import done, send
from tests.support.club import PASSWORD, play
from tests.support.seasons import season_of

NAMES = ["Ada", "Bram", "Cleo", "Dov", "Esme", "Finn", "Gus", "Hana"]


class Lock:
    """Notes the queries, and the calls of watched functions, that run under the club's lock."""

    def __init__(self, monkeypatch):
        self.monkeypatch, self.held, self.queries, self.calls = monkeypatch, False, 0, []
        locked = writing._locked

        @contextmanager
        def watched(club_id):
            self.held = True
            with CaptureQueriesContext(connection) as queries, locked(club_id):
                yield
            self.held, self.queries = False, self.queries + len(queries)

        monkeypatch.setattr(writing, "_locked", watched)

    def watch(self, owner, name):
        slow = getattr(owner, name)

        def noted(*given, **named):
            self.calls.append((name, self.held))
            return slow(*given, **named)

        self.monkeypatch.setattr(owner, name, noted)


@pytest.fixture
def lock(db, monkeypatch):
    return Lock(monkeypatch)


def sheet(names, goals=1, day=3):
    lines = (f"2020-03-0{day},{home},{goals}-0,{away}" for home, away in combinations(names, 2))
    return "\n".join(["Date,Home,Score,Away", *lines])


def groups_of(organiser, club, names, groups=2):
    season = season_of(organiser, club, [])
    enter_many(organiser, season, [], names)
    set_stages(organiser, season, [StageRules(format="round_robin", groups=groups)])
    return season


def large_requests(organiser, api, names):
    """Yields each one's name once it has been made, and `None` after mere preparation."""
    club = create_club(organiser, f"Club of {len(names)}")
    season, filed = season_of(organiser, club, []), season_of(organiser, club, [])
    yield None

    def ask(method, path, **body):
        answer = getattr(api, method)(f"/api/v1/{path}", body)
        assert answer.status_code < 300, answer.json()
        which = body.get("policy", body.get("starts_at"))
        return f"{method} {re.sub('[0-9]+', 'ID', path)} {which}"

    entries, path = enter_many(organiser, season, [], names), f"seasons/{season.id}/"
    yield "enter"
    yield ask("post", f"{path}schedule/", legs=2, starts_at="2031-03-04")
    yield ask("post", f"{path}schedule/", starts_at="2031-04-01")
    yield ask("patch", f"{path}rounds/1/", starts_at="2031-03-31")
    yield ask("get", f"clubs/{club.id}/changes/")
    yield ask("delete", f"{path}entries/{entries[-1].id}/")
    yield ask("post", f"players/{entries[-2].player_id}/merge/", into=entries[0].player_id)
    assert done(send(api, season, sheet(names[:-2]))).keys() == {"fill"}
    yield "fill"
    for policy in ("award", "void", "wipe"):
        yield ask("post", f"{path}entries/{entries[1].id}/withdrawal/", policy=policy)
        yield ask("delete", f"{path}entries/{entries[1].id}/withdrawal/") + policy
    yield ask("delete", f"{path}schedule/")
    others = [f"{name[::-1].title()} Rovers {n}" for n, name in enumerate(names)]
    for action, text in (
        ("add", sheet(others)),
        ("correct", sheet(others, goals=2)),
        ("reschedule", sheet(others, goals=2, day=4)),
    ):
        assert done(send(api, filed, text, correct=True)).keys() == {action}
        yield action
    grouped = groups_of(organiser, club, names)
    yield None
    yield ask("post", f"seasons/{grouped.id}/stages/1/draw/")
    for name in names:
        create_season(organiser, grouped.league, name)
    yield None
    yield ask("delete", f"leagues/{grouped.league_id}/")
    idle = create_club(organiser, "Idle")
    for drawn in (season_of(organiser, idle, []), season_of(organiser, idle, [])):
        enter_many(organiser, drawn, [], names)
        schedule.schedule(organiser, drawn)
    yield None
    yield ask("delete", f"seasons/{drawn.id}/")
    delete_club(organiser, idle)
    yield "delete the club"


def test_a_larger_request_runs_no_more_queries_under_the_lock(organiser, api, lock):
    organiser.is_superuser = True
    organiser.save()

    def queries_with(names):
        found = {}
        for request in large_requests(organiser, api, names):
            found[request], lock.queries = lock.queries, 0
        del found[None]
        return found

    few, many = queries_with(NAMES[:5]), queries_with(NAMES)
    assert min(few.values()) > 0
    assert {request: more for request in few if (more := many[request] - few[request]) > 0} == {}


def test_passwords_are_hashed_before_the_lock(lock):
    lock.watch(MD5PasswordHasher, "encode")
    secret = accounts.first_run_path().split("/")[-2]
    owner, club = accounts.first_run(secret, "owner", PASSWORD, {"name": "Riverside"})
    members.accept_as_newcomer(members.create_invite(owner, club, "player")[1], "ada", PASSWORD)
    ada = User.objects.get(username="ada")
    passwords.reset_password(passwords.create_reset_link(ada, None)[1], PASSWORD)
    passwords.change_password(owner, PASSWORD, PASSWORD, "")
    assert lock.calls == [("encode", False)] * 5


def test_a_draw_a_night_and_an_import_are_planned_before_the_lock(
    organiser, api, club, players, lock
):
    season = season_of(organiser, club, players)
    slow = {"round_robin": schedule, "plan_waves": waves}
    slow |= {"read_results": importing, "plan_import": importing}
    for name, module in slow.items():
        lock.watch(module, name)
    api.post(f"/api/v1/seasons/{season.id}/schedule/", {})
    api.post(
        f"/api/v1/seasons/{season.id}/night/", {"present": [p.id for p in players], "tables": 1}
    )
    send(api, season, sheet(NAMES[:4]))
    assert lock.calls == [(name, False) for name in slow]


@pytest.mark.parametrize(("count", "matches"), [(1, 28), (2, 12)])
def test_a_stage_has_its_matches_made_before_the_lock(organiser, club, lock, count, matches):
    drawn, day = (groups_of(organiser, club, NAMES, count) for _ in range(2))
    lock.watch(advancing, "new_fixture")
    lock.watch(schedule, "new_fixture")
    draw_stage(organiser, drawn, 1)
    start_day(organiser, day, tables=2, minutes=20)
    assert drawn.fixtures.count() == day.fixtures.count() == matches
    assert lock.calls == [("new_fixture", False)] * 2 * matches


def test_groups_drawn_again_have_their_matches_made_before_the_lock(organiser, club, lock):
    season = groups_of(organiser, club, NAMES)
    draw_stage(organiser, season, 1)
    last = season.entries.last().player_id
    lock.watch(advancing, "new_fixture")
    lock.watch(advancing, "misfits_of")
    seed(organiser, season, [last])
    assert lock.calls == [("new_fixture", False)] * 12
    assert Stages(season)[1].slots.first().entry.player_id == last
    planned = set(season.fixtures.values_list("id", flat=True))
    set_seeding(organiser, season, [last])  # changes nothing, and settles the whole season
    assert set(season.fixtures.values_list("id", flat=True)) == planned
    assert len(planned) == 12


@pytest.fixture
def night(organiser, club):
    season = groups_of(organiser, club, NAMES[:6], 1)
    schedule.schedule(organiser, season)
    return start_night(organiser, season, [each.player_id for each in season.entries.all()], 2)


def test_a_night_is_planned_without_a_leaver_before_the_lock(organiser, night, lock):
    first, second, *_ = night.season.entries.all()
    lock.watch(waves, "plan_waves")
    remove_entry(organiser, first)
    withdrawal.withdraw(organiser, second, "award")
    assert lock.calls == [("plan_waves", False)] * 2
    assert night.seats.count() == 6


def test_a_tap_at_one_of_its_tables_does_not_outdate_a_nights_plan(night):
    match = night.seats.first().fixture.match
    play(match, {"type": "period_start"})
    reads = planning._Reads()
    with connection.execute_wrapper(reads):
        waves.plan_night_without(night.season, night.season.entries.last().player_id)
    play(match, {"type": "note", "text": "Close"})
    assert reads.still_hold()


def test_reinstating_loads_only_the_leavers_matches_as_models(organiser, night, lock):
    leaver = night.season.entries.last()
    withdrawal.withdraw(organiser, leaver, "award")
    lock.watch(Fixture, "from_db")
    withdrawal.reinstate(organiser, leaver)
    assert len(lock.calls) == 5


def test_events_and_logs_are_played_before_the_lock(organiser, api, club, players, lock):
    match = create_friendly(organiser, club, "hockey", *players[:2])
    events = [{"type": "period_start"}, *({"type": "note", "text": str(n)} for n in range(9))]
    log = {"game": "hockey", "home": "Ada", "away": "Bram", "events": events}
    lock.watch(replay, "advance")
    for path, body in (
        (f"matches/{match.id}/log/", log | {"events": events[:3]}),
        (f"matches/{match.id}/events/", {"expected_version": 3, "events": events[3:6]}),
        (f"matches/{match.id}/log/", log),
        (f"matches/{match.id}/log/?replace=true", log | {"events": events[::2]}),
        (f"clubs/{club.id}/logs/", log),
    ):
        assert api.post(f"/api/v1/{path}", body).status_code == 201
    assert set(lock.calls) == {("advance", False)}
