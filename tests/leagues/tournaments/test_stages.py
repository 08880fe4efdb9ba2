"""Stages through the API: drawing, going through, corrections, leavers and late arrivals."""

import pytest

from clubs.people import merge_players
from clubs.services import create_player
from stats.worker import settle
from tests.leagues.running import Running
from tests.leagues.tournaments.open import GROUPS, Open, knockout, positions
from tests.support.club import result

CUP = {"format": "knockout"}


@pytest.fixture
def run(api, club):
    """A is Ada, Dov, Esme and Hana; B is Bram, Cleo, Finn and Gus."""
    return Open(api, club, 8, GROUPS, knockout(1, 2), knockout(3, 4, name="Plate")).draw()


def test_groups_feed_a_knock_out_and_a_plate_and_only_one_gives_the_title(run):
    assert run.groups() == {"A": "Ada Dov Esme Hana", "B": "Bram Cleo Finn Gus"}
    assert (run.stage(2)["status"], run.stage(2)["waiting_for"]) == ("waiting", "results")
    assert run.stage(2)["ties"][0]["home"]["comes_from"] == "Best group winner"
    run.seeds_win(1)
    assert (run.pairs(2), run.pairs(3)) == (["Ada Cleo", "Bram Dov"], ["Esme Gus", "Finn Hana"])
    assert run.stage(1)["groups"][0]["rows"][1]["goes_to"]["why"] == "2nd in Group A"
    run.seeds_win(3)
    assert (run.champion(), run.placings()) == (None, [])
    run.seeds_win(2)
    assert run.champion() == "Ada"
    assert [place for place, _ in run.placings()] == [1, 2, 3, 3, 5, 6, 7, 7]
    matches = run.get(f"seasons/{run.id}/matches/")["results"]
    assert {(each["stage_number"], each["stage"], each["group"]) for each in matches} == {
        (1, "regular", "A"),
        (1, "regular", "B"),
        (2, "finals", None),
        (3, "finals", None),
    }
    settle()
    rows = run.get(f"seasons/{run.id}/table/")["rows"]
    assert [(row["group"], row["position"]) for row in rows] == [
        (g, n) for g in "AB" for n in range(1, 5)
    ]


def test_a_correction_draws_again_what_has_not_begun_and_asks_about_what_has(run):
    run.seeds_win(1)
    in_group = run.match("Dov Esme")
    run.report("Esme Dov", 1, 0)
    assert (run.pairs(2), run.pairs(3)) == (["Ada Cleo", "Bram Esme"], ["Dov Gus", "Finn Hana"])
    run.report("Ada Cleo", 1, 0)
    run.report("Finn Hana", 1, 0)
    run.report("Bram Esme", 1, 0)
    run.report("Dov Gus", 1, 0)
    undone = [run.match(pair).id for pair in ("Bram Esme", "Dov Gus")]
    assert run.report("Esme Dov", 0, 1).json()["error"]["would_void"] == undone
    assert run.report("Esme Dov", 0, 1, void_finals=True).status_code == 201
    assert (run.pairs(2), run.pairs(3)) == (["Ada Cleo", "Bram Dov"], ["Esme Gus", "Finn Hana"])
    assert (run.status("Ada Cleo"), run.status("Bram Esme")) == ("counted", "void")
    assert run.match("Dov Esme") == in_group


def test_a_decider_is_waited_for_only_where_it_changes_who_enters(api, club):
    winners = {"format": "knockout", "entrants": positions(1) + positions(2, best=1)}
    run = Open(api, club, 6, GROUPS, winners).draw()
    for pair in ("Ada Dov", "Ada Esme", "Dov Esme", "Bram Cleo", "Bram Finn", "Cleo Finn"):
        run.report(pair, 1, 0)
    # Both winners go through, so it does not matter that they are level too.
    assert (run.stage(2)["waiting_for"], run.stage(2)["level"]) == (
        "decider",
        [run.ids("Dov Cleo")],
    )
    assert run.post(f"seasons/{run.id}/deciders/", players=run.ids("Ada Cleo")).status_code == 422
    run.make(f"seasons/{run.id}/deciders/", players=run.ids("Cleo Dov"))
    assert run.stage(2)["entrants"] == run.ids("Ada Bram Cleo")


def test_first_round_losers_feed_a_plate_while_the_cup_goes_on(api, club):
    run = Open(api, club, 8, CUP, knockout(5)).draw()
    for pair in run.pairs(1):
        run.report(pair, 1, 0)
    assert (run.stage(1)["status"], run.pairs(2)) == ("playing", ["Esme Hana", "Finn Gus"])


def test_two_legs_go_by_aggregate_and_then_a_shoot_out(api, club):
    run = Open(api, club, 3, CUP | {"legs": 2}).draw()
    first, second = run.to_play(1)
    shootout = {"home": 4, "away": 5}
    assert (first.home, first.away) == (second.away, second.home)
    run.make(f"matches/{first.id}/result/", score=result(2, 1)["score"])
    path = f"matches/{second.id}/result/"
    assert run.post(path, score=result(1, 1)["score"], shootout=shootout).status_code == 422
    run.make(path, score=result(1, 0)["score"])
    assert run.stage(1)["ties"][0]["status"] == "level"
    run.make(path, score=result(1, 0)["score"], shootout=shootout)
    semi, final = run.stage(1)["ties"]
    assert (semi["decided_by"], semi["home"]["points"], semi["home"]["shootout"]) == (
        "shootout",
        2,
        5,
    )
    assert (run.pairs(1)[-1], len(final["matches"])) == ("Ada Bram", 1)


def test_a_listed_draw_keeps_its_order_and_its_byes(api, club):
    run = Open(api, club, 3)
    cleo, ada, bram = ({"player": each} for each in run.ids("Cleo Ada Bram"))
    run.set_stages(CUP | {"seeding": "as_listed", "entrants": [cleo, ada, {"bye": True}, bram]})
    run.draw().report("Cleo Ada", 1, 0)
    assert run.pairs(1) == ["Cleo Ada", "Cleo Bram"]


def test_two_players_can_be_swapped_until_play_begins(api, club):
    run = Open(api, club, 6, GROUPS)
    path = f"seasons/{run.id}/stages/1/swap/"
    shown = run.make(path, players=run.ids("Dov Cleo"))
    assert (shown["status"], shown["groups"][0]["rows"][1]["name"]) == ("waiting", "Cleo")
    assert run.draw().groups()["A"] == "Ada Cleo Esme"
    run.make(path, players=run.ids("Esme Finn"))
    assert (run.groups()["A"], len(run.to_play(1))) == ("Ada Cleo Finn", 6)
    run.report("Ada Finn", 1, 0)
    assert run.post(path, players=run.ids("Ada Bram")).status_code == 409


def test_a_second_draw_is_as_its_preview(api, run):
    path = f"seasons/{run.id}/stages/1/draw/"
    assert run.get(path) == run.stage(1)
    api.put(f"/api/v1/seasons/{run.id}/seeding/", {"players": run.ids("Hana Ada")})
    run.enter("Ivo")

    def names(stage):
        return [{row["name"] for row in group["rows"]} for group in stage["groups"]]

    held, shown = names(run.stage(1)), names(run.get(path))
    assert held != shown == names(run.make(path))


def test_a_stage_that_has_begun_keeps_its_shape_and_later_ones_can_change(run):
    run.report("Ada Dov", 1, 0)
    assert run.put_stages(GROUPS | {"groups": 3}).status_code == 409
    assert run.post(f"seasons/{run.id}/stages/1/draw/").status_code == 409
    stages = run.get(f"seasons/{run.id}/stages/")["stages"]
    run.set_stages(stages[0] | {"name": "Pools"}, knockout(1))
    run.seeds_win(1)
    assert (run.stage(1)["name"], run.pairs(2)) == ("Pools", ["Ada Bram"])


@pytest.mark.parametrize(
    ("stages", "message"),
    [
        ([knockout(1)], "Stage 1: entrants can only come from an earlier stage"),
        ([GROUPS, CUP | {"entrants": positions(1, group="Z")}], "has no group “Z”"),
        ([GROUPS | {"title": True}], "no single winner"),
        ([CUP | {"title": True}, knockout(3, title=True)], "Stage 2: an earlier stage gives"),
        ([CUP | {"groups": 2}], "takes no `groups`"),
        ([CUP | {"legs": 3}], "at most two legs"),
        ([CUP | {"entrants": [{"bye": True}]}], "`as_listed`"),
        ([CUP | {"entrants": [{"player": 99999}]}], "player 99999 is not entered"),
        ([GROUPS | {"tiebreaks": ["luck"]}], "no tie-break `luck`"),
    ],
)
def test_stages_that_make_no_sense_are_refused_by_name(api, club, stages, message):
    refused = Open(api, club, 2).put_stages(*stages)
    assert refused.status_code == 400
    assert message in refused.json()["error"]["message"]


def test_a_late_arrival_joins_the_smallest_group(api, club):
    run = Open(api, club, 7, GROUPS).draw()
    run.report("Ada Dov", 1, 0)
    run.enter("Ivo")
    assert "Ivo" in run.groups()["A"]
    assert len(run.to_play(1)) == 11


@pytest.mark.parametrize("policy", ["award", "void", "wipe"])
def test_a_leaver_is_passed_over_until_a_later_stage_begins_and_then_forfeits(run, policy):
    run.seeds_win(1)
    run.withdraw("Dov", policy)
    assert set(run.stage(2)["entrants"]) == set(run.ids("Ada Bram Cleo Esme"))
    run.seeds_win(3)
    assert run.withdraw("Ada", policy).status_code == 201
    run.seeds_win(2)
    assert (run.champion(), len(run.placings())) == ("Bram", 8)


def test_a_swiss_pairs_round_by_round_and_a_correction_never_pairs_again(api, club):
    run = Open(api, club, 5, {"format": "swiss", "rounds": 2})
    path = f"seasons/{run.id}/stages/1/rounds/"
    assert run.post(path, absent=run.ids("Ada Bram Cleo Dov")).status_code == 422
    assert run.stage(1)["status"] == "waiting"
    assert run.make(path)["bye"] == run.ids("Esme")[0]
    assert run.post(path).status_code == 409
    run.seeds_win(1)
    run.enter("Ivo")
    second = run.make(path, absent=run.ids("Dov"))
    assert (second["round"], second["bye"]) == (2, run.ids("Bram")[0])
    assert run.match("Ivo Esme") or run.match("Ivo Ada") or run.match("Ivo Cleo")
    run.report("Ada Bram", 0, 5)
    assert [match.id for match in run.to_play(1)] == [each["id"] for each in second["matches"]]
    assert api.delete(f"/api/v1/{path}").status_code == 204
    run.make(path, pairs=[run.ids("Bram Cleo")])
    run.seeds_win(1)
    assert (run.champion(), run.post(path).status_code) == ("Bram", 409)


def test_a_rest_can_be_scored_and_a_shoot_out_can_be_worth_points(api, club):
    points = {"shootout_win": 2, "shootout_loss": 1}
    run = Open(api, club, 3, {"format": "round_robin", "bye_score": [2, 0]}, points=points).draw()
    match = run.to_play(1)[0]
    run.make(
        f"matches/{match.id}/result/", score=result(1, 1)["score"], shootout={"home": 1, "away": 0}
    )
    rows = run.stage(1)["groups"][0]["rows"]
    assert [(row["points"], row["for"]) for row in rows] == [(3, 2), (2, 1), (1, 1)]
    assert rows[1]["player"] == match.home_id


def test_a_league_with_finals_is_two_stages(api, club):
    run = Running(api, club, 3)
    run.set_finals("knockout", size=2)
    run.favourites_win()
    table, finals = run.get(f"seasons/{run.id}/stages/")["results"]
    assert [row["name"] for row in table["groups"][0]["rows"]] == ["Ada", "Bram", "Cleo"]
    assert (finals["ties"], finals["title"]) == (run.finals()["ties"], True)


def test_the_next_season_has_the_same_stages_and_a_merge_keeps_a_place(run, club, organiser):
    kept = create_player(organiser, club, "Ada Voss")
    run.seeds_win(1)
    run.report("Ada Cleo", 1, 0)
    merge_players(organiser, run.players["Ada"], kept)
    assert run.pairs(2) == ["Ada Voss Cleo", "Bram Dov"]
    following = run.make(f"seasons/{run.id}/next/")["id"]
    stages = [run.get(f"seasons/{each}/stages/")["stages"] for each in (run.id, following)]
    assert stages[0] == stages[1]
