"""The title goes to whoever won the final, and nothing changes it unannounced."""

import re
from itertools import permutations

import pytest

from competition.recorded_finals import Recorded, Title, decided_by_label, title_of
from games.notation.reader import read_log_file
from tests.imports.sheets import send
from tests.leagues.running import Running
from tests.support.club import result
from tests.support.forms import signed_in

ROUND = ["Round 1", "Bram 9-0 Ada", "Cleo 1-0 Dov"]
FINALS = [["Final", "Ada 2-1 Cleo"], ["Third place", "Bram 3-0 Dov"]]


def imported(api, club, lines):
    run = Running(api, club, 4, legs=0)
    assert send(api, run.season, "\n".join(lines)).status_code == 201
    return run


def closed_early(api, club):
    """Ada leads Bram on goals, and the rest is unplayed."""
    run = Running(api, club, 4)
    run.report("Ada Cleo", 2, 0)
    run.report("Bram Dov", 1, 0)
    run.make(f"seasons/{run.id}/close/", early=True)
    assert run.champion() == "Ada"
    return run


@pytest.mark.parametrize("finals", [FINALS, FINALS[::-1]])
def test_the_winner_of_an_imported_final_is_champion_in_any_order(api, club, finals):
    run = imported(api, club, [*ROUND, *finals[0], *finals[1]])
    assert run.champion() == "Ada"
    assert run.make(f"seasons/{run.id}/close/")["champion"] == run.ids("Ada")[0]


def test_an_imported_final_goes_to_the_winner_of_its_shoot_out(api, club):
    run = imported(api, club, [*ROUND, "Final", "Bram 2-2 Dov (3-4 pens)"])
    assert run.make(f"seasons/{run.id}/close/")["champion"] == run.ids("Dov")[0]


def test_a_drawn_imported_final_crowns_nobody_until_its_shoot_out_is_entered(api, club):
    run = imported(api, club, [*ROUND, "Final", "Cleo 2-2 Ada"])
    assert "no winner" in run.post(f"seasons/{run.id}/close/").json()["error"]["message"]
    run.report("Cleo Ada", 2, 2, shootout={"home": 1, "away": 0})
    assert run.champion() == "Cleo"


def test_finals_that_do_not_show_their_final_ask_which_it_was(api, club):
    run = imported(api, club, [*ROUND, "Finals", "Ada 2-1 Cleo", "Bram 3-0 Dov"])
    path = f"seasons/{run.id}/close/"
    assert "which match" in run.post(path).json()["error"]["message"]
    assert run.make(path, final=run.match("Ada Cleo").id)["champion"] == run.ids("Ada")[0]


def played(label, home, away, points, day=0, winner=None):
    winner = winner or (home if points[0] > points[1] else away if points[0] < points[1] else None)
    return Recorded(label, decided_by_label(label), day, home, away, True, points, winner)


@pytest.mark.parametrize(
    ("matches", "title"),
    [
        ([played("Semi-final", 1, 2, (1, 0))], Title(None, "result")),
        ([played("Plate final", 3, 4, (1, 0)), played("Grand Final", 1, 2, (0, 1))], Title(2)),
        ([played("Final", 1, 2, (1, 1)), played("Final replay", 1, 2, (0, 1), 7)], Title(2)),
        ([played("Final", 1, 2, (3, 0)), played("Final", 2, 1, (1, 0))], Title(1)),
        ([played("Final", 1, 2, (1, 0)), played("Final", 3, 4, (1, 0))], Title(None, "which")),
        ([played("Finals", *pair, (1, 0)) for pair in ((1, 4), (2, 3), (2, 1))], Title(2)),
        ([played("Finals", 1, 2, (1, 0), 1), played("Finals", 2, 1, (1, 0), 8)], Title(2)),
        ([played("Finals", 1, 2, (1, 0)), played("Finals", 2, 1, (1, 0))], Title(None, "which")),
    ],
)
def test_the_title_of_recorded_finals_does_not_depend_on_their_order(matches, title):
    assert {title_of(order) for order in permutations(matches)} == {title}


def test_a_shoot_out_is_in_the_stream_the_state_the_log_and_the_notation(api, club):
    run = Running(api, club, 2, legs=0)
    run.set_finals("knockout", seeds=list(run.names))
    run.report("Ada Bram", 2, 2, shootout={"home": 3, "away": 4})
    path, score = f"matches/{run.match('Ada Bram').id}", {"home": 3, "away": 4}
    assert run.get(f"{path}/events/")["results"][-1]["event"] == {
        "type": "shootout",
        "score": score,
    }
    state = run.get(f"{path}/state/")
    assert (state["shootout"], state["winner"], run.champion()) == (score, "draw", "Bram")
    text = api.get(f"/api/v1/{path}/log/?as=notation").content
    assert b"\nshootout 3 - 4\n" in text
    assert read_log_file(text).log.as_json()["events"] == run.get(f"{path}/log/")["events"]

    run.append("Ada Bram", {"type": "undo"})
    assert (run.champion(), run.tie("final")["status"]) == (None, "level")
    run.append("Ada Bram", {"type": "shootout", "score": {"home": 5, "away": 4}})
    assert run.champion() == "Ada"


def test_a_shoot_out_needs_a_draw_and_a_winner(api, club):
    run = Running(api, club, 2, legs=0)
    run.set_finals("knockout", seeds=list(run.names))
    shootout = {"type": "shootout", "score": {"home": 1, "away": 0}}
    level = {"type": "shootout", "score": {"home": 1, "away": 1}}
    assert run.append("Ada Bram", shootout).status_code == 422
    assert run.append("Ada Bram", result(1, 0), shootout).status_code == 422
    assert run.append("Ada Bram", result(1, 1), level).status_code == 400


def test_a_closed_season_takes_no_result_from_a_player_until_it_is_reopened(api, club):
    run = closed_early(api, club)
    path = f"matches/{run.match('Bram Cleo').id}/result/"
    forfeit = {"forfeit": run.sides("Cleo Bram", "home", "away")[0]}
    assert run.post(path, by="Bram", **forfeit).status_code == 403
    assert run.send("Bram Cleo", 9, 0, by="Bram").status_code == 403
    assert run.append("Bram Cleo", {"type": "period_start"}, by="Bram").status_code == 403
    assert run.champion() == "Ada"
    run.make(f"seasons/{run.id}/reopen/")
    assert run.post(path, by="Bram", **forfeit).status_code == 201


@pytest.mark.parametrize("policy", ["award", "void"])
def test_a_champion_who_withdraws_from_a_closed_season_keeps_the_title(api, club, policy):
    run = closed_early(api, club)
    entry = run.season.entries.get(player=run.players["Ada"])
    run.make(f"seasons/{run.id}/entries/{entry.id}/withdrawal/", policy=policy)
    assert run.champion() == "Ada"


def test_a_page_shows_a_change_of_champion_before_it_is_made(api, club, client, organiser):
    run = closed_early(api, club)
    client.force_login(organiser)
    entry = run.season.entries.get(player=run.players["Ada"])
    address = f"/organise/seasons/{run.id}/players/{entry.id}/withdraw/"
    asked = client.post(address, {"policy": "wipe"})
    assert "the title goes to <strong>Bram</strong>" in asked.text
    assert run.champion() == "Ada"
    # Agreeing to one new champion is no agreement to another.
    client.post(address, {"policy": "wipe", "new_champion": run.ids("Dov")[0]})
    assert run.champion() == "Ada"
    client.post(address, {"policy": "wipe", "new_champion": run.ids("Bram")[0]})
    assert run.champion() == "Bram"


def test_a_program_can_ask_to_be_told_of_a_change_of_champion(api, club):
    run = closed_early(api, club)
    given = {"player": run.ids("Ada")[0], "points": -1, "reason": "Late"}
    refused = run.post(f"seasons/{run.id}/adjustments/?keep_champion=true", **given)
    error = refused.json()["error"]
    assert (refused.status_code, [error["champion"], error["would_be"]]) == (
        409,
        run.ids("Ada Bram"),
    )
    for slip in ("keepChampion", "keep-champion", "keep_champions"):
        assert run.post(f"seasons/{run.id}/adjustments/?{slip}=true", **given).status_code == 409
    assert (run.champion(), run.season.adjustments.count()) == ("Ada", 0)
    run.make(f"seasons/{run.id}/adjustments/?new_champion=true", **given)  # no slip, but a yes
    assert run.champion() == "Bram"


def test_the_page_of_imported_finals_shows_their_results_and_leads_to_each(api, club, organiser):
    run = imported(api, club, [*ROUND, "Final", "Cleo 2-2 Ada"])
    page = signed_in(organiser).get(f"/organise/seasons/{run.id}/finals/").text
    assert f"/organise/matches/{run.match('Cleo Ada').id}/result/" in page and ">2–2</a>" in page
    assert "Close the season" in page and "End without finals" not in page


def test_agreeing_to_void_one_match_is_no_agreement_to_one_played_since(api, club, organiser):
    run = Running(api, club, 4, legs=0)
    run.set_finals("knockout", seeds=list(run.names))
    run.report("Ada Dov", 1, 0)
    desk, address = signed_in(organiser), f"/organise/seasons/{run.id}/finals/"

    def agree(question):
        listed = re.findall(r'name="would_void" value="(\d+)"', question.text)
        return desk.post(address, {"action": "remove", "void_finals": "yes", "would_void": listed})

    asked = desk.post(address, {"action": "remove"})
    run.report("Bram Cleo", 1, 0)
    asked_again = agree(asked)
    assert "these matches have to be voided" in asked_again.text
    assert run.status("Ada Dov") == run.status("Bram Cleo") == "counted"
    agree(asked_again)
    assert run.status("Ada Dov") == run.status("Bram Cleo") == "void"


def test_a_result_that_both_players_gave_is_not_offered_for_confirming(api, club, organiser):
    run, desk = Running(api, club, 2), signed_in(organiser)
    address = f"/organise/matches/{run.match('Ada Bram').id}/result/"
    run.report("Ada Bram", 2, 1, by="Ada")
    assert 'value="confirm"' in desk.get(address).text
    run.report("Ada Bram", 2, 1, by="Bram")
    assert 'value="confirm"' not in desk.get(address).text
