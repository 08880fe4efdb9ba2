import pytest

from basics.refusal import Conflict
from clubs.people import merge_players
from clubs.services import create_player
from leagues.models import Fixture
from leagues.results.queries import result_history
from leagues.stages.brackets import bracket_of
from matches.models import Match
from tests.leagues.running import Running

WAYS = pytest.mark.parametrize("way", [Running.report, Running.send])
PERIOD = [{"type": "period_start"}, {"type": "period_end"}]


@pytest.fixture
def cup(api, club):
    def start(size, extra_time=False, **settings):
        run = Running(api, club, size, legs=0, **settings)
        run.set_finals("knockout", seeds=list(run.names), extra_time=extra_time)
        return run

    return start


@WAYS
def test_the_final_gives_the_title_and_leaves_the_table_alone(api, club, way):
    run = Running(api, club, 4)
    assert run.set_finals("knockout", size=2)["waiting_for"] == "regular_season"
    run.report("Bram Ada", 0, 1)
    run.favourites_win()
    table = run.points()
    assert run.pair("final") == "Ada Bram"
    way(run, "Bram Ada", 2, 0)
    assert (run.champion(), run.points()) == ("Bram", table)
    assert run.finals()["status"] == "finished"


@pytest.mark.parametrize(
    ("system", "size", "ties"), [("final_four", 4, 4), ("final_five", 5, 6), ("final_eight", 8, 9)]
)
def test_the_aussie_rules_systems_run_to_a_champion(api, club, system, size, ties):
    run = Running(api, club, size, legs=0)
    run.set_finals(system, seeds=list(run.names))
    while match := Match.objects.filter(status="scheduled").first():
        run.report(" ".join(sorted((match.home.name, match.away.name))), 1, 0)
    assert (run.champion(), Match.objects.count()) == ("Ada", ties)
    assert sum(tie["status"] == "decided" for tie in run.finals()["ties"]) == ties


def test_finals_wait_for_a_decider_between_level_seeds(api, club):
    run = Running(api, club, 3)
    run.set_finals("knockout", size=2)
    run.report("Ada Bram", 1, 1)
    run.report("Ada Cleo", 2, 0)
    run.report("Bram Cleo", 2, 0)
    finals = run.finals()
    assert (finals["waiting_for"], finals["level"]) == ("decider", [run.ids("Ada Bram")])
    assert run.post(f"seasons/{run.id}/finals/start/").status_code == 409
    run.make(f"seasons/{run.id}/deciders/", players=run.ids("Bram Ada"))
    assert run.pair("final") == "Bram Ada"


def test_the_draw_follows_the_table_until_a_tie_begins(api, club):
    run = Running(api, club, 3)
    regular = run.match("Bram Cleo")
    run.favourites_win()
    run.set_finals("knockout", size=2)
    run.make(
        f"seasons/{run.id}/adjustments/", player=run.ids("Cleo")[0], points=4, reason="Why not"
    )
    assert run.pair("final") == "Ada Cleo"
    run.append("Ada Cleo", PERIOD[0])
    run.make(f"matches/{regular.id}/result/", forfeit="both")
    run.make(f"seasons/{run.id}/adjustments/", player=run.ids("Bram")[0], points=9, reason="Late")
    assert (run.pair("final"), Match.objects.count()) == ("Ada Cleo", 4)


def test_finals_can_start_while_matches_remain(api, club):
    run = Running(api, club, 3)
    run.set_finals("knockout", size=2)
    run.report("Cleo Ada", 2, 0)
    assert run.make(f"seasons/{run.id}/finals/start/")["status"] == "under_way"
    assert run.pair("final") == "Cleo Bram"


def test_a_shoot_out_sends_its_winner_through_and_leaves_the_score(cup):
    run = cup(4)
    run.send("Ada Dov", 2, 2)
    assert run.tie("SF1")["status"] == "level"
    assert run.report("Ada Dov", 2, 2, shootout={"home": 3, "away": 3}).status_code == 422
    run.report("Ada Dov", 2, 2, shootout={"home": 4, "away": 3})
    tie = run.tie("SF1")
    assert (tie["decided_by"], tie["home"]["points"], tie["away"]["points"]) == ("shootout", 2, 2)
    assert run.pair("final") == "Ada None"
    run.send("Ada Dov", 2, 3)
    assert (run.pair("final"), run.tie("SF1")["home"]["shootout"]) == ("Dov None", None)


def test_extra_time_settles_a_level_tie(cup):
    run = cup(2, extra_time=True, game="footy", rules={"detail": "key", "periods": 2})
    assert run.append("Ada Bram", *PERIOD * 2).json()["due"] == "period_start"
    goal = {"type": "score", "side": "away", "kind": "goal"}
    assert run.append("Ada Bram", PERIOD[0], goal, PERIOD[1]).status_code == 201
    assert (run.champion(), run.tie("final")["decided_by"]) == ("Bram", "extra_time")


def test_a_players_shoot_out_needs_confirming_too(cup):
    run = cup(2, needs_confirmation=True)
    run.report("Ada Bram", 2, 2, by="Ada")
    run.report("Ada Bram", 2, 2, by="Bram")
    run.report("Ada Bram", 2, 2, by="Ada", shootout={"home": 4, "away": 3})
    assert (run.status("Ada Bram"), run.champion()) == ("unconfirmed", None)
    run.make(f"matches/{run.match('Ada Bram').id}/confirm/", by="Bram")
    assert run.champion() == "Ada"
    assert (
        run.report("Ada Bram", 2, 2, by="Bram", shootout={"home": 0, "away": 3}).status_code == 403
    )


def test_in_a_cup_of_five_a_double_forfeit_sends_seed_one_to_the_final(cup):
    run = cup(5)
    run.append("Dov Esme", {"type": "forfeit", "by": "both"})
    assert (run.tie("SF1")["status"], run.pair("final")) == ("walkover", "Ada None")


@WAYS
def test_a_semi_final_corrected_before_the_final_changes_the_finalist(cup, way):
    run = cup(3)
    way(run, "Bram Cleo", 2, 1)
    way(run, "Bram Cleo", 1, 2)
    assert (run.pair("final"), Match.objects.count()) == ("Ada Cleo", 2)


@WAYS
def test_a_semi_final_corrected_after_the_final_waits_for_agreement(cup, way):
    run = cup(3)
    run.report("Bram Cleo", 2, 1)
    run.report("Bram Ada", 1, 0)
    final = run.match("Ada Bram")
    assert way(run, "Bram Cleo", 3, 1).status_code == 201
    refused = way(run, "Bram Cleo", 1, 2)
    assert (refused.status_code, refused.json()["error"]["would_void"]) == (409, [final.id])
    assert (run.champion(), run.match("Bram Cleo").winner) == ("Bram", "home")

    assert run.report("Bram Cleo", 1, 2, void_finals=True).status_code == 201
    assert (run.champion(), run.pair("final"), run.status("Ada Bram")) == (None, "Ada Cleo", "void")
    assert [each["what"] for each in result_history(run.match("Bram Cleo"))] == [
        "1–2",
        "3–1",
        "2–1",
    ]
    assert [each["what"] for each in result_history(final)] == ["0–1"]


def test_a_player_cannot_agree_to_void_the_final(cup):
    run = cup(3)
    run.report("Bram Cleo", 2, 1, by="Bram")
    run.report("Bram Ada", 1, 0)
    assert run.report("Bram Cleo", 1, 2, by="Cleo", void_finals=True).status_code == 409
    assert run.champion() == "Bram"


def test_a_voided_tie_is_played_again(cup):
    run = cup(3)
    run.report("Bram Cleo", 2, 1)
    run.report("Ada Bram", 2, 1)
    path = f"matches/{run.match('Bram Cleo').id}/void/"
    assert run.post(path).status_code == 409
    run.make(path, void_finals=True)
    assert (run.tie("SF1")["status"], run.tie("final")["match"]) == ("scheduled", None)
    assert (run.champion(), Fixture.objects.counted().count()) == (None, 0)


def test_removing_finals_that_have_begun_takes_agreement(cup):
    run = cup(2)
    run.report("Ada Bram", 1, 0)
    path = f"/api/v1/seasons/{run.id}/finals/"
    assert run.api.delete(path).status_code == 409
    assert run.api.delete(f"{path}?void_finals=true").status_code == 204
    assert (run.champion(), run.api.get(path).status_code) == (None, 404)


def test_impossible_finals_are_refused(api, club):
    run = Running(api, club, 3)
    path = f"seasons/{run.id}/finals/"
    assert run.post(path, system="final_four", size=3).status_code == 400
    assert run.post(path, system="knockout", seeds=[]).status_code == 400
    assert run.post(path, system="knockout", seeds=run.ids("Ada Ada")).status_code == 422
    assert run.post(path, system="knockout", seeds=[run.ids("Ada")[0], 999]).status_code == 422
    assert run.post(path, by="Ada", system="knockout").status_code == 403
    run.favourites_win()
    assert run.set_finals("final_four")["waiting_for"] == "players"


def test_closing_a_season_crowns_the_top_of_the_table_and_follows_corrections(api, club):
    run = Running(api, club, 2)
    path = f"seasons/{run.id}/close/"
    assert run.post(path, early=True).status_code == 409
    run.report("Ada Bram", 1, 1)
    assert "decider" in run.post(path).json()["error"]["message"]
    run.report("Ada Bram", 2, 1)
    assert run.make(path)["champion"] == run.ids("Ada")[0]
    run.report("Ada Bram", 1, 2)
    assert run.champion() == "Bram"
    run.make(f"seasons/{run.id}/reopen/")
    assert run.champion() is None


def test_closing_with_matches_left_has_to_be_asked_for(api, club):
    run = Running(api, club, 3)
    run.report("Cleo Ada", 1, 0)
    assert run.post(f"seasons/{run.id}/close/").status_code == 409
    run.make(f"seasons/{run.id}/close/", early=True)
    assert run.champion() == "Cleo"


def test_reading_a_bracket_takes_few_queries(cup, django_assert_max_num_queries):
    season = cup(8).season
    with django_assert_max_num_queries(3):
        assert len(bracket_of(season).ties) == 7


def test_the_next_season_has_the_same_finals(api, club):
    run = Running(api, club, 4)
    run.set_finals("final_four")
    finals = run.get(f"seasons/{run.make(f'seasons/{run.id}/next/')['id']}/finals/")
    assert (finals["system"], finals["status"]) == ("final_four", "waiting")


def test_a_seed_with_a_bye_cannot_be_deleted_from_the_season(cup):
    run = cup(3)
    entry = run.season.entries.get(player=run.players["Ada"])
    assert run.api.delete(f"/api/v1/seasons/{run.id}/entries/{entry.id}/").status_code == 409


def test_whoever_has_withdrawn_is_passed_over_for_the_finals(api, club):
    run = Running(api, club, 3)
    run.favourites_win()
    run.set_finals("knockout", size=2)
    entry = run.season.entries.get(player=run.players["Ada"])
    run.make(f"seasons/{run.id}/entries/{entry.id}/withdrawal/", policy="void")
    assert run.pair("final") == "Bram Cleo"


def test_a_merged_champion_keeps_their_place_and_title(api, club, organiser):
    run = Running(api, club, 3)
    run.favourites_win()
    run.set_finals("knockout")
    run.make(f"seasons/{run.id}/night/", present=list(run.names), tables=1)
    run.report("Bram Cleo", 1, 0)
    run.report("Ada Bram", 1, 0)
    kept = create_player(organiser, club, "Ada Voss")
    merge_players(organiser, run.players["Ada"], kept)
    assert (run.pair("final"), run.finals()["champion"]) == ("Ada Voss Bram", kept.id)
    assert kept.id in run.get(f"seasons/{run.id}/night/")["present"]


def test_two_seeds_are_not_merged(cup, organiser):
    run = cup(4)
    with pytest.raises(Conflict, match="Both are seeded"):
        merge_players(organiser, run.players["Ada"], run.players["Bram"])


@pytest.mark.parametrize("ending", ["close", "finals"])
def test_a_merge_leaves_the_title_and_the_draw_with_the_leader(api, club, organiser, ending):
    run = Running(api, club, 3)
    run.favourites_win()
    run.make(f"seasons/{run.id}/{ending}/", **{"system": "knockout"} if ending == "finals" else {})
    kept = create_player(organiser, club, "Ada Voss")
    merge_players(organiser, run.players["Ada"], kept)
    leader = run.season.champion_id if ending == "close" else run.finals()["seeds"][0]["player"]
    assert leader == kept.id
