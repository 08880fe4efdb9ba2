from leagues.models import Season
from stats.worker import settle
from tests.dashboard.support import page_at, text_of
from tests.leagues.divisions.pyramid import LOWER, UPPER, Pyramid, one_up_one_down
from tests.support.forms import signed_in


def played(api, club):
    return one_up_one_down(api, club).finish(UPPER, LOWER)


def test_everyone_moves_as_previewed_and_their_path_shows_it(api, club, client):
    run = played(api, club)
    choices = {"leavers": run.ids("Bram"), "new_names": ["Ivo", "ivo", "Ada"]}
    assert run.previewed(**choices) == ["Ada Cleo Esme Finn", "Dov Gus Hana Ivo"]
    assert (Season.objects.count(), club.players.count()) == (1, 8)
    run.go_on(**choices)
    assert run.groups() == {"Division 1": "Ada Cleo Esme Finn", "Division 2": "Dov Gus Hana Ivo"}
    assert (run.season.name, run.season.fixtures.count()) == ("Spring 2", 12)
    assert [(each["up"], each["down"]) for each in run.view()["divisions"]] == [(0, 1), (1, 0)]
    settle()
    finn = run.ids("Finn")[0]
    path = run.get(f"players/{finn}/divisions/")["seasons"]
    steps = [(each["division"], each["position"], each["outcome"]) for each in path]
    assert steps == [("Division 2", 2, "promoted"), ("Division 1", None, None)]
    assert "Division 2 Promoted 2nd of 4" in text_of(page_at(client, f"/players/{finn}/"))


def test_a_stale_preview_or_a_second_start_changes_nothing(api, club):
    run = played(api, club)
    key = run.next(new_names=["Ivo"]).json()["key"]
    assert run.next(key=key).status_code == 409
    run.report("Finn Esme", 1, 0)
    assert run.next(key=key, new_names=["Ivo"]).status_code == 409
    assert run.post(f"seasons/{run.id}/next/").status_code == 409
    assert (Season.objects.count(), club.players.count()) == (1, 8)
    key = run.next().json()["key"]
    first, second = run.next(key=key), run.next(key=key)
    assert (first.status_code, second.status_code) == (201, 409)
    assert second.json()["error"]["season"] == first.json()["id"]
    assert api.delete(f"/api/v1/seasons/{first.json()['id']}/").status_code == 204
    assert run.next(key=key).status_code == 201


def test_a_correction_afterwards_moves_nobody_and_tells_the_organiser(api, club, organiser):
    run = played(api, club)
    last = run.id
    following = run.go_on().id
    run.id = last
    run.report("Finn Esme", 1, 0)
    for season in (last, following):
        page = signed_in(organiser).get(f"/organise/seasons/{season}/", follow=True).text
        assert "Esme has now earned Division 2; Finn has now earned Division 1" in page
    run.id = following
    assert "Esme" in run.groups()["Division 1"]


def test_the_organiser_is_told_when_a_correction_changes_who_had_a_leavers_place(
    api, club, organiser
):
    run = played(api, club)
    last, desk = run.id, signed_in(organiser)
    run.go_on(leavers=run.ids("Bram"), new_names=["Ivo"])
    run.id = last

    def page():
        return desk.get(f"/organise/seasons/{last}/divisions/").text

    assert "has been corrected" not in page()
    for score, said in (
        ((1, 0), "Finn has now earned Division 2; Gus has now earned Division 1"),
        ((0, 0), "Finn is now level for a leaver’s place"),
    ):
        run.report("Gus Finn", *score)
        assert said in page()
    run.enter("Jo")
    run.divide((UPPER, {"down": 1}), (f"{LOWER} Jo", {"up": 1}))
    assert "no longer decided" in page()


def test_level_players_cannot_share_a_leavers_place(api, club):
    run = one_up_one_down(api, club)
    run.report("Finn Gus", 0, 0)
    run.finish(UPPER, LOWER)
    shown = run.next(leavers=run.ids("Ada")).json()
    assert shown["level"] == [run.ids("Finn Gus")]
    assert run.next(leavers=run.ids("Ada"), key=shown["key"]).status_code == 409
    run.go_on(leavers=run.ids("Ada"), placed=[{"player": run.ids("Gus")[0], "division": 1}])
    assert run.groups()["Division 1"] == "Bram Cleo Esme Gus"


def test_someone_anonymised_leaves_and_a_merged_player_keeps_their_move(api, club):
    run = played(api, club)
    run.make(f"players/{run.ids('Bram')[0]}/anonymise/")
    kept = run.make("players/", club=club.id, name="Esmeralda")["id"]
    run.make(f"players/{run.ids('Esme')[0]}/merge/", into=kept)
    assert run.previewed() == ["Ada Cleo Esmeralda Finn", "Dov Gus Hana"]
    assert "Bram" not in str(run.view())
    assert run.next(leavers=run.ids("Esme")).status_code == 422


def test_an_emptied_division_is_dropped_and_one_of_a_single_player_is_refused(api, club):
    middle = {"up": 1, "play_off_down": 1}
    divisions = ("Ada Bram", {"down": 1}), ("Cleo Dov", middle), ("Esme Finn", {"play_off_up": 1})
    run = Pyramid(api, club, *divisions).finish("Ada Bram", "Cleo Dov", "Esme Finn")
    run.report("Dov Esme", 1, 0)
    assert "only Esme" in run.next(leavers=run.ids("Finn")).json()["problem"]
    run.go_on(leavers=run.ids("Esme Finn"))
    assert run.groups() == {"Division 1": "Ada Cleo", "Division 2": "Bram Dov"}
    assert run.season.stages.count() == 1
    run.finish("Ada Cleo", "Bram Dov")
    run.go_on(placed=[{"player": player, "division": 1} for player in run.ids("Cleo Dov")])
    assert (run.season.is_tournament, run.season.entries.count()) == (False, 4)


def test_once_the_next_season_has_started_the_tables_show_who_really_moved(api, club, organiser):
    run = Pyramid(api, club, (UPPER, {"down": 1}), ("Esme Finn Gus", {"up": 1}))
    last = run.finish(UPPER, "Esme Finn Gus").id
    following = run.go_on(placed=[{"player": run.ids("Dov")[0], "division": 1}]).id
    run.id = last
    run.report("Finn Esme", 1, 0)
    assert run.column("outcome") == {"Esme": "promoted"}
    run.id = following
    run.divide(("Ada Bram Cleo Dov Finn", {"down": 1}), ("Esme Gus", {"up": 1}))
    page = signed_in(organiser).get(f"/organise/seasons/{last}/", follow=True).text
    assert "has now earned" not in page
    run.id = last
    assert run.column("outcome") == {"Finn": "promoted"}


def test_a_champion_who_comes_back_after_a_year_away_was_not_relegated(api, club):
    run = played(api, club).go_on(leavers=[club.players.get(name="Ada").id])
    run.finish("Bram Cleo Esme Finn", "Dov Gus Hana").go_on(newcomers=run.ids("Ada"))
    settle()
    path = run.get(f"players/{run.ids('Ada')[0]}/divisions/")["seasons"]
    assert [(each["rank"], each["outcome"]) for each in path] == [(1, "stays"), (2, None)]
