"""Each division's title, and its moves, through corrections, withdrawals and an early close."""

from leagues.seasons import withdrawal
from stats.worker import settle
from tests.dashboard.support import page_at, text_of
from tests.leagues.divisions.pyramid import LOWER, UPPER, Pyramid, one_up_one_down
from tests.support.forms import Forms, post_form, signed_in


def deduct(run, name, query=""):
    given = {"player": run.ids(name)[0], "points": -4, "reason": "Late"}
    return run.post(f"seasons/{run.id}/adjustments/{query}", **given)


def test_a_program_can_ask_to_be_told_of_a_lower_divisions_new_champion(api, club):
    run = one_up_one_down(api, club).finish(LOWER)
    kept = club.players.create(name="Esmeralda")
    run.make(f"players/{run.ids('Esme')[0]}/merge/?keep_champion=true", into=kept.id)
    run.players["Esme"], run.names[kept.id] = kept, "Esme"
    assert deduct(run, "Hana", "?keep_champion=true").status_code == 201
    error = deduct(run, "Esme", "?keep_champion=true").json()["error"]
    assert [error["champion"], error["would_be"]] == run.ids("Esme Finn")
    assert "the title of Division 2 from Esmeralda, and give it to Finn" in error["message"]
    assert run.champions() == [None, "Esme"]
    assert (deduct(run, "Esme").status_code, run.champions()) == (201, [None, "Finn"])


def test_a_page_asks_once_for_every_title_that_a_change_would_move(api, club, organiser):
    run, desk = one_up_one_down(api, club).finish(UPPER, LOWER), signed_in(organiser)
    run.enter("Ivo", "Jo")
    address = f"/organise/seasons/{run.id}/divisions/set/"
    form = Forms(address, desk.get(address).text).posts[0][1]
    asked = post_form(desk, form | {f"player_{run.ids('Ivo')[0]}": "1"}, address)
    assert "<strong>Ada</strong> is the champion of Tuesdays Spring, Division 1" in asked.text
    assert "<strong>Esme</strong> is the champion of Tuesdays Spring, Division 2" in asked.text
    assert run.champions() == ["Ada", "Esme"]
    post_form(desk, Forms(address, asked.text).posts[-1][1], address)
    assert run.champions() == [None, None]


def test_agreeing_to_void_a_play_off_also_shows_the_title_that_moves(api, club, organiser):
    run = Pyramid(api, club, (UPPER, {"play_off_down": 1}), (LOWER, {"play_off_up": 1}))
    run.finish(UPPER, LOWER).report("Esme Dov", 1, 0)
    desk, address = signed_in(organiser), f"/organise/seasons/{run.id}/adjustments/"
    form = {"player": str(run.ids("Esme")[0]), "points": "-4", "reason": "Late"}
    asked = post_form(desk, form, address)
    assert "has to be voided" in asked.text and "goes to <strong>Finn</strong>" in asked.text
    post_form(desk, Forms(address, asked.text).posts[-1][1], address)
    assert (run.champions(), run.pairs(2)) == (["Ada", "Finn"], ["Dov Finn"])


def test_a_leaver_is_last_in_every_view_of_their_division(api, club, organiser, client):
    run = one_up_one_down(api, club).finish("Ada Bram", "Ada Cleo")
    entry = run.season.entries.get(player=run.players["Ada"])
    kept_results = withdrawal.preview(organiser, entry)[1].standings.table()
    assert kept_results[3].player == entry.player_id
    run.withdraw("Ada", "void")
    run.finish("Bram Cleo", "Bram Dov", "Esme Finn")
    settle()
    bram = run.get(f"seasons/{run.id}/forecast/")["rows"][0]
    assert (bram["name"], bram["best_position"], bram["worst_position"]) == ("Bram", 1, 1)
    run.finish("Cleo Dov")
    settle()
    # Nobody in the division below is “eliminated” by that title.
    assert not any(row["title_status"] for row in run.get(f"seasons/{run.id}/forecast/")["rows"])
    order = [(1, "Bram"), (2, "Cleo"), (3, "Dov"), (4, "Ada")]
    for rows in (run.view()["divisions"][0]["rows"], run.get(f"seasons/{run.id}/table/")["rows"]):
        assert [(row["position"], row["name"]) for row in rows[:4]] == order
    assert "Dov above Ada. Whoever has withdrawn" in text_of(page_at(client, f"/seasons/{run.id}/"))


def test_reopening_leaves_a_title_with_whoever_withdrew_after_winning_it(api, club):
    run = one_up_one_down(api, club).finish(UPPER, "Esme Finn Gus", "Finn Gus Hana")
    run.withdraw("Ada", "void")
    run.make(f"seasons/{run.id}/close/", early=True)
    # Her division had a match left, so she keeps her place only while the season is closed.
    run.withdraw("Esme", "void")
    assert run.champions() == ["Ada", "Esme"]
    run.make(f"seasons/{run.id}/reopen/")
    assert (run.champions(), run.column("outcome")["Dov"]) == (["Ada", "Finn"], "relegated")


def test_closed_early_a_level_play_off_waits_for_a_decider_that_the_page_offers(
    api, club, organiser
):
    run = Pyramid(api, club, (UPPER, {"down": 1}), (LOWER, {"play_off_up": 2})).finish(UPPER)
    run.finish("Esme Finn", "Esme Gus", "Esme Hana", "Finn Hana", "Gus Hana")
    assert run.divide((UPPER, {"down": 2}), (LOWER, {"up": 1, "play_off_up": 2})).status_code == 200
    refused = run.post(f"seasons/{run.id}/close/", early=True)
    assert (refused.status_code, refused.json()["error"]["level"]) == (409, [run.ids("Finn Gus")])
    page = signed_in(organiser).get(f"/organise/seasons/{run.id}/deciders/").text
    assert "Level on everything: Finn, Gus" in page
    decider = run.make(f"seasons/{run.id}/deciders/", players=run.ids("Gus Finn"))["id"]
    run.make(f"seasons/{run.id}/close/", early=True)
    assert run.column("outcome")["Gus"] == "promoted"
    api.delete(f"/api/v1/seasons/{run.id}/deciders/{decider}/")
    assert not {"Finn", "Gus"} & run.column("outcome").keys()
    assert "Finn and Gus are level" in run.next().json()["error"]["message"]
