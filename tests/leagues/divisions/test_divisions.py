from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from stats.worker import settle
from tests.dashboard.support import page_at, text_of, with_their_tabs
from tests.leagues.divisions.pyramid import LOWER, UPPER, Divisible, Pyramid, one_up_one_down
from tests.leagues.running import Running
from tests.support.club import result
from tests.support.forms import Forms, post_form, signed_in
from tests.support.statistics import rebuilt_statistics, stored_statistics


def message(answer):
    return answer.json()["error"]["message"]


def test_the_table_topper_is_champion_whoever_wins_third_v_fourth(api, club, client):
    run = Pyramid(api, club, (UPPER, {"down": 3}), (LOWER, {"up": 2, "play_off_up": 2}))
    assert run.column("zone") == {}
    run.finish(LOWER)
    assert (run.champions(), run.champion(), run.pairs(2)) == ([None, "Esme"], None, ["Gus Hana"])
    assert [line["words"] for line in run.view()["divisions"][1]["zones"]] == [
        "Promotion: 1st and 2nd",
        "Promotion play-off: 3rd and 4th",
    ]
    run.finish(UPPER)
    assert "still to be played" in message(run.next())
    run.report("Hana Gus", 2, 0)
    assert (run.champions(), run.champion()) == (["Ada", "Esme"], "Ada")
    assert run.previewed() == ["Ada Esme Finn Hana", "Bram Cleo Dov Gus"]
    assert run.placings() == list(enumerate(f"{UPPER} {LOWER}".split(), start=1))
    settle()
    careers = {name: run.get(f"players/{p.id}/stats/")["career"] for name, p in run.players.items()}
    honours = {
        name: [(h["honour"], h.get("of")) for h in c["honours"]] for name, c in careers.items()
    }
    won = {"Ada": [("champion", None)], "Esme": [("winner", "Division 2")]}
    assert {name: own for name, own in honours.items() if own} == won
    for address in with_their_tabs(client, [f"/seasons/{run.id}/"]):
        assert "Esme is the champion of Division 2." in text_of(page_at(client, address))
    assert "Spring: Division 2" in text_of(page_at(client, f"/clubs/{club.id}/screen/"))
    assert "Division 2 # Player P +/− Pts Form 1 Esme" in text_of(
        page_at(client, f"/clubs/{club.id}/")
    )
    assert [each["next_size"] for each in run.view()["divisions"]] == [4, 4]
    assert "Hana Promoted" in text_of(page_at(client, f"/seasons/{run.id}/"))
    sheet = api.get(f"/api/v1/seasons/{run.id}/divisions/rows.csv").text
    assert f"Division 2,4,{run.ids('Hana')[0]},Hana,3,0,0,3,0,3,0,play_off_up,promoted," in sheet


def between(api, club):
    return Pyramid(
        api, club, (UPPER, {"down": 1, "play_off_down": 1}), (LOWER, {"up": 1, "play_off_up": 1})
    )


def test_a_play_off_between_divisions_follows_a_correction(api, club):
    run = between(api, club).finish(UPPER, LOWER)
    assert run.pairs(2) == ["Cleo Finn"]
    run.report("Gus Finn", 1, 0)
    assert run.pairs(2) == ["Cleo Gus"]
    run.report("Gus Cleo", 1, 0)
    moved = {"Cleo": "relegated", "Dov": "relegated", "Esme": "promoted", "Gus": "promoted"}
    assert run.column("outcome") == moved
    assert "would void" in message(run.send("Finn Gus", 1, 0))
    assert "are fixed" in message(run.divide((UPPER, {}), (LOWER, {})))


def test_a_play_offs_places_are_counted_from_the_foot_of_a_division_that_shrinks(api, club):
    run = between(api, club)
    entry = run.season.entries.get(player=run.players["Ada"])
    assert api.delete(f"/api/v1/seasons/{run.id}/entries/{entry.id}/").status_code == 204
    assert run.finish("Bram Cleo Dov", LOWER).pairs(2) == ["Cleo Finn"]


def test_closed_early_the_tables_stand_and_the_best_seed_has_the_play_off(api, club):
    run = between(api, club).finish("Ada Bram Cleo", "Esme Finn Gus")
    run.report("Cleo Dov", 1, 0)
    run.report("Gus Hana", 1, 0)
    assert "played out" in message(run.post(f"seasons/{run.id}/finals/start/"))
    run.make(f"seasons/{run.id}/close/", early=True)
    assert run.champions() == ["Ada", "Esme"]
    assert run.previewed() == ["Ada Bram Cleo Esme", "Dov Finn Gus Hana"]


def test_a_tie_across_a_zones_edge_waits_for_a_decider_and_one_inside_it_does_not(api, club):
    run = one_up_one_down(api, club)
    run.report("Cleo Dov", 0, 0)
    run.report("Gus Hana", 0, 0)
    run.finish(UPPER, LOWER)
    assert run.column("zone") == {"Esme": "up"}
    assert (run.view()["level"], run.placings()) == ([run.ids("Cleo Dov")], [])
    assert "Cleo and Dov are level" in message(run.next())
    run.make(f"seasons/{run.id}/deciders/", players=run.ids("Dov Cleo"))
    assert run.column("outcome") == {"Cleo": "relegated", "Esme": "promoted"}


def test_a_leaver_comes_last_unless_their_own_division_is_decided(api, club):
    run = one_up_one_down(api, club).finish(UPPER, "Esme Finn Gus")
    run.withdraw("Esme", "void")
    run.withdraw("Ada", "void")
    run.finish("Finn Gus Hana")
    assert run.champions() == ["Ada", "Finn"]
    run.enter("Ivo")
    assert run.previewed() == ["Bram Cleo Finn Gus", "Dov Hana Ivo"]


def test_a_late_joiner_gets_matches_but_nobody_who_has_played_can_move(api, club):
    run = one_up_one_down(api, club).finish("Ada Bram")
    kept = run.match("Esme Finn").id
    run.enter("Ivo")
    assert run.view()["unplaced"] == run.ids("Ivo")
    refused = run.divide(("Ada Cleo Dov", {}), (f"Bram {LOWER}", {}))
    assert refused.status_code == 409 and "have played each other" in message(refused)
    assert run.divide(("Ada Bram Cleo Ivo", {}), (f"Dov {LOWER}", {})).status_code == 200
    assert (run.season.fixtures.count(), run.match("Esme Finn").id) == (6 + 10, kept)
    assert api.delete(f"/api/v1/seasons/{run.id}/divisions/").status_code == 409


def test_a_page_that_was_opened_earlier_leaves_a_late_joiner_in_place(api, club, organiser):
    run, desk = one_up_one_down(api, club), signed_in(organiser)
    address = f"/organise/seasons/{run.id}/divisions/set/"
    form = Forms(address, desk.get(address).text).posts[0][1]
    run.enter("Ivo")
    run.divide((f"{UPPER} Ivo", {"down": 1}), (LOWER, {"up": 1}))
    post_form(desk, form | {"name_1": "Premier"}, address)
    assert run.groups()["Premier"] == f"{UPPER} Ivo"


NONSENSE = [
    ((UPPER, {"up": 1}), (LOWER, {}), "nobody can go up"),
    ((UPPER, {}), (LOWER, {"play_off_down": 2}), "nobody can go down"),
    ((UPPER, {"down": 4}), (LOWER, {}), "take 5 places"),
    ((UPPER, {}), (LOWER, {"play_off_up": 1}), "only one player"),
    ((UPPER, {}), ("Esme", {}), "at least 2"),
    ((UPPER, {}), ("Ada Esme", {}), "Ada is listed twice"),
    ((UPPER, {}), (LOWER, {"name": "1"}), "the same name"),
]


def test_divisions_that_make_no_sense_are_refused(api, club):
    run = one_up_one_down(api, club)
    before = run.view()
    for upper, lower, said in NONSENSE:
        assert said in message(run.divide(upper, lower))
    assert run.view() == before


def test_before_play_it_can_be_one_table_again(api, club):
    run = between(api, club)
    assert run.put_stages({"format": "swiss"}).status_code == 409
    assert api.delete(f"/api/v1/seasons/{run.id}/divisions/").status_code == 204
    assert (run.season.is_tournament, run.season.fixtures.count()) == (False, 0)


def test_dates_calendars_and_club_nights_know_the_divisions(api, club):
    run = one_up_one_down(api, club)
    run.make(f"seasons/{run.id}/schedule/", starts_at="2031-03-04T19:30")
    assert not run.season.fixtures.filter(starts_at=None).exists()
    feed = api.get(f"/api/v1/seasons/{run.id}/calendar.ics").text.replace("\r\n ", "")
    assert feed.count("Division 2") >= 6
    run.make(f"seasons/{run.id}/night/", present=run.ids("Ada Bram Esme Finn"), tables=2)
    assert run.season.night.seats.count() == 2


def test_an_export_brings_back_the_divisions_and_their_play_off(api, club):
    run = between(api, club).finish(UPPER, LOWER)
    run.report("Finn Cleo", 1, 0)
    sheet, outcomes = api.get(f"/api/v1/seasons/{run.id}/export.csv").content, run.column("outcome")
    run.id = run.make("seasons/", league=run.season.league_id, name="Copy")["id"]
    file = {"file": SimpleUploadedFile("season.csv", sheet)}
    assert api.post(f"/api/v1/seasons/{run.id}/import/", file, "multipart").status_code == 201
    assert (run.champions(), run.column("outcome")) == (["Ada", "Esme"], outcomes)


def test_a_files_final_fills_in_the_play_off_and_never_takes_its_place(api, club):
    run = between(api, club).finish(UPPER, LOWER)

    def send(pair):
        sheet = f"Round,Home,Away,Home goals,Away goals\nFinal,{pair},0,2\n".encode()
        file = {"file": SimpleUploadedFile("final.csv", sheet)}
        return api.post(f"/api/v1/seasons/{run.id}/import/", file, "multipart")

    assert "Ada v Esme is in no play-off" in message(send("Ada,Esme"))
    assert not run.view()["ended"]
    assert (send("Cleo,Finn").status_code, run.column("outcome")["Finn"]) == (201, "promoted")


def test_a_club_with_one_plain_league_sees_none_of_it(api, club, organiser, client):
    run = Running(api, club)
    settle()
    client.force_login(organiser)
    season, player = f"/seasons/{run.id}/", f"/players/{run.ids('Ada')[0]}/"
    seen = [text_of(page_at(client, a)) for a in (season, player, f"/clubs/{club.id}/")]
    organising = (season, f"{season}players/", f"{season}schedule/", f"/clubs/{club.id}/")
    seen += [client.get(f"/organise{address}").text for address in organising]
    assert not [text for text in seen if "division" in text.lower() or "circuit" in text.lower()]


@pytest.mark.parametrize("seed", range(2))
def test_after_any_mix_of_changes_what_is_stored_equals_a_rebuild(api, club, seed):
    rng, run = Random(seed), between(api, club)
    circuit = run.make("circuits/", club=club.id, name="Tour", events=[{"season": run.id}])["id"]

    def score(match):
        goals = rng.sample(range(9), 2)
        return run.post(f"matches/{match.id}/result/?void_finals=1", score=result(*goals)["score"])

    for step in range(40):
        played = [fixture.match for fixture in run.season.fixtures.counted()]
        name, roll = rng.choice(sorted(run.players)), rng.random()
        if roll < 0.05:
            run.withdraw(name, rng.choice(["award", "void", "wipe"]))
        elif roll < 0.15:
            kept = run.make("players/", club=club.id, name=f"{name} {step}")["id"]
            run.make(f"players/{run.players[name].id}/merge/", into=kept)
            run.players[name] = club.players.get(pk=kept)
        elif roll < 0.4 and played:
            assert score(rng.choice(played)).status_code < 500
        elif waiting := run.to_play(1) or run.to_play(2):
            assert score(rng.choice(waiting)).status_code == 201
        if step % 8 == 0:
            settle()
    settle()
    assert stored_statistics() == rebuilt_statistics()
    view, ranking = run.view(), run.get(f"circuits/{circuit}/ranking/")
    assert view["ended"] and ranking["up_to_date"]
    assert (
        run.season.champion_id == view["divisions"][0]["champion"] == ranking["rows"][0]["player"]
    )
    assert {(row["parts"][0]["place"], row["name"]) for row in ranking["rows"]} <= {*run.placings()}


def test_groups_that_have_been_played_can_become_divisions_with_their_results(api, club):
    run = Divisible(api, club, 4, {"format": "round_robin", "groups": 2})
    run.draw().seeds_win(1)
    assert run.divide(("Ada Dov", {"down": 1}), ("Bram Cleo", {"up": 1})).status_code == 200
    assert (run.champions(), run.season.fixtures.count()) == (["Ada", "Bram"], 2)
