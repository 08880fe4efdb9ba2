from datetime import datetime, timedelta
from itertools import pairwise
from random import Random

import pytest
from django.utils import timezone

from leagues.models import NightSeat
from tests.leagues.tournaments.open import GROUPS, Open, knockout, positions
from tests.support.club import result

FOUR_GROUPS = {"format": "round_robin", "groups": 4}
SWISS = {"format": "swiss", "rounds": 2}


class Desk(Open):
    def start(self, tables, **more):
        self.make(f"seasons/{self.id}/day/", tables=tables, minutes=30, **more)
        return self

    @property
    def page(self):
        return f"/organise/seasons/{self.id}/desk/"

    def day(self):
        day = self.get(f"seasons/{self.id}/day/")
        roles = ("home", "away", "referee")
        people = [each[role]["id"] for each in day["playing"] for role in roles if each[role]]
        assert len(people) == len(set(people))
        assert day["finished"] or day["playing"] or day["needs"]
        return day

    def change(self, **body):
        return self.api.patch(f"/api/v1/seasons/{self.id}/day/", body)

    def score(self, each, home=None, away=None, **more):
        """By default the better seed wins, by more the further apart they are."""
        gap = each["away"]["id"] - each["home"]["id"]
        score = result(*((max(gap, 0), max(-gap, 0)) if home is None else (home, away)))["score"]
        return self.post(f"matches/{each['match']}/result/", score=score, **more)

    def play_on(self):
        waves = 0
        while wave := self.day()["playing"]:
            waves += 1
            for each in wave:
                assert self.score(each).status_code == 201
        return waves


@pytest.fixture
def press(client, organiser):
    client.force_login(organiser)

    def press(run, action, **fields):
        return client.post(run.page, {"action": action, **fields}, follow=True).text

    return press


def test_an_open_of_fourteen_runs_to_its_end_in_the_time_that_was_said(api, club):
    run = Desk(api, club, 14, FOUR_GROUPS, knockout(1, 2), knockout(3, 4)).start(4)
    day = run.day()
    length = datetime.fromisoformat(day["ends_at"]) - timezone.now()
    assert (day["matches_left"], len(day["to_come"])) == (30, 14)
    assert timedelta(minutes=268) < length <= timedelta(minutes=270)
    assert all(each["referee"] for each in day["playing"])
    assert run.play_on() == 9
    assert (run.day()["finished"], run.champion()) == (True, "Ada")


def test_a_night_on_a_tournament_has_five_waves_and_rests_its_players(api, club):
    run = Desk(api, club, 14, FOUR_GROUPS).draw()
    night = run.make(f"seasons/{run.id}/night/", present=list(run.names), tables=4)
    assert (len(night["waves"]), night["unplanned"]) == (5, 0)
    assert [each["table"] for each in run.day()["playing"]] == [1, 2, 3, 4]
    assert run.change(tables=2).status_code == 409
    five = Desk(api, club, list("VWXYZ"), {"format": "round_robin"}).draw()
    night = five.make(f"seasons/{five.id}/night/", present=list(five.names), tables=1)
    order = [{w["matches"][0]["home"], w["matches"][0]["away"]} for w in night["waves"]]
    assert len(order) == 10
    assert not any(one & other for one, other in pairwise(order))


def test_a_no_show_frees_the_table_and_is_waited_for_at_the_end(api, club, press):
    run = Desk(api, club, 4, {"format": "round_robin"}).start(1)
    missing = run.day()["playing"][0]["home"]
    press(run, f"away:{missing['id']}")
    assert run.play_on() == 3
    assert [(n["kind"], n["players"]) for n in run.day()["needs"]] == [("player", [missing["id"]])]
    run.change(back=[missing["id"]])
    assert missing in [run.day()["playing"][0][side] for side in ("home", "away")]
    assert "desk-done" in press(run, f"withdraw:{missing['id']}")


def test_a_swiss_takes_a_late_arrival_and_leaves_out_who_is_away(api, club, press):
    run = Desk(api, club, 5, SWISS)
    run.start(2, away=run.ids("Esme"))
    assert "Zoë is in the draw" in press(run, "arrive", name="Zoë")
    run.play_on()
    assert [(n["kind"], n["round"]) for n in run.day()["needs"]] == [("round", 2)]
    assert "Table 2" in press(run, "round:1")
    assert not run.season.fixtures.involving(run.ids("Esme")[0]).exists()
    assert run.season.stages.get().byes.count() == 1


def test_a_decider_and_a_shoot_out_are_asked_for_and_given_at_the_desk(api, club, press, client):
    listed = {"format": "knockout", "entrants": positions(1, 2)}
    run = Desk(api, club, 2, {"format": "round_robin"}, listed).start(1)
    run.score(run.day()["playing"][0], 1, 1)
    assert "left unchosen" in press(run, "decider:1", order=["", ""])
    press(run, "decider:1", order=run.ids("Bram Ada"))
    (final,) = run.day()["playing"]
    run.score(final, 2, 2)
    assert [need["kind"] for need in run.day()["needs"]] == ["shootout"]
    assert 'name="home" value="2"' in client.get(run.page).text
    run.score(final, 2, 2, shootout={"home": 3, "away": 2})
    assert (run.day()["finished"], run.champion()) == (True, "Bram")


def test_nobody_is_called_to_referee_before_their_shoot_out(api, club):
    run = Desk(api, club, 4, {"format": "knockout"}).start(1)
    run.score(run.day()["playing"][0], 1, 1)
    assert [each["referee"] for each in run.day()["playing"]] == [None]


def test_a_correction_changes_who_is_at_the_table(api, club):
    run = Desk(api, club, 4, {"format": "knockout"}).start(2)
    first, second = run.day()["playing"]
    run.score(first, 1, 0)
    run.score(second, 1, 0)
    run.score(first, 0, 1)
    assert run.day()["playing"][0]["home"] == first["away"]
    run.append(f"{first['home']['name']} {first['away']['name']}", {"type": "undo", "back_to": 0})
    assert [each["match"] for each in run.day()["playing"]] == [first["match"]]


def test_a_match_that_is_begun_out_of_turn_gets_the_table_until_it_is_abandoned(api, club):
    run = Desk(api, club, 3, {"format": "round_robin"}).start(1)
    later = run.day()["to_come"][0]
    pair = f"{later['home']['name']} {later['away']['name']}"
    run.append(pair, {"type": "period_start"})
    assert [each["match"] for each in run.day()["playing"]] == [later["match"]]
    assert run.append(pair, {"type": "abandon"}).status_code == 201
    day = run.day()
    assert day["playing"][0]["match"] != later["match"]
    assert [(need["kind"], need["match"]) for need in day["needs"]] == [("result", later["match"])]


@pytest.mark.parametrize("seed", range(4))
def test_a_troubled_day_ends_with_everyone_placed(api, club, press, seed):
    rng, players = Random(seed), 7 + seed
    first = (GROUPS, SWISS)[seed % 2]
    later = knockout(
        1, 2, legs=1 + (seed == 1), format=("knockout", "double_elimination")[seed // 2]
    )
    run, played = Desk(api, club, players, first, later).start(1 + seed), []
    for step in range(200):
        if (day := run.day())["finished"]:
            break
        trouble, player = rng.randrange(12) if step < 25 else None, rng.choice(list(run.names))
        if trouble in (0, 1):
            press(run, f"{('away', 'withdraw')[trouble]}:{player}")
        elif trouble == 2 and played:
            run.score(rng.choice(played), rng.randrange(3), rng.randrange(3), void_finals=True)
        elif trouble == 3 and day["playing"]:
            run.make(f"matches/{day['playing'][0]['match']}/result/", forfeit="home")
        elif day["playing"]:
            played.append(rng.choice(day["playing"]))
            run.score(played[-1], rng.randrange(3), rng.randrange(3))
        elif (need := day["needs"][-1])["kind"] == "player":
            run.change(back=need["players"])
        elif need["kind"] == "shootout":
            score = run.get(f"matches/{need['match']}/result/")["score"]
            shootout = {"home": 1, "away": 0}
            run.make(f"matches/{need['match']}/result/", score=score, shootout=shootout)
        else:
            press(run, f"{need['kind']}:{need['stage']}", order=need["players"])
    assert day["finished"]
    assert len(run.placings()) == players


def test_a_player_finds_their_table_with_no_account(api, club, client):
    run = Desk(api, club, 7, GROUPS, knockout(1, 2))
    address = f"/seasons/{run.id}/day/"
    assert "No matches are being called" in client.get(address).text
    at = run.start(2).day()["playing"][1]
    assert "<h2>Playing on table 2" in client.get(address, {"player": at["away"]["id"]}).text
    page = client.get(address, {"player": at["referee"]["id"]}).text
    assert "<h2>Refereeing table 2" in page
    assert "key=" not in page
    assert "/organise/matches/" not in page


def test_the_draw_the_groups_and_the_cards_are_printed(api, club, press, client):
    run = Desk(api, club, 7, GROUPS, knockout(1, 2)).start(2)
    draw, groups, cards, called = (
        client.get(f"{run.page}print/{name}").text
        for name in ("draw/", "groups/", "cards/", "cards/?called")
    )
    assert all(text in draw for text in ("Group B", "Gus", "Best group winner"))
    assert groups.count("paper-sheet") == 2
    assert (cards.count('class="slip"'), called.count('class="slip"')) == (9, 2)


def test_a_refused_day_leaves_the_last_one(api, club, press):
    run = Desk(api, club, 4, GROUPS).start(2)
    seats, path = list(NightSeat.objects.values()), f"seasons/{run.id}/day/"
    assert run.post(path, tables=1, minutes=5, away=[999]).status_code == 422
    assert run.post(path, tables=1, minutes=5, starts_at="9999-12-31T23:59").status_code == 422
    assert run.post(path, tables=0, minutes=5).status_code == 400
    assert run.post(path, by="Ada", tables=1, minutes=5).status_code == 403
    assert run.change(back=[999]).status_code == 422
    assert "no such button" in press(run, "dance:1")
    assert list(NightSeat.objects.values()) == seats
