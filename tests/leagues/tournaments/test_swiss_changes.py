"""Late arrivals, leavers and corrections in a Swiss that is under way or over."""

import pytest

from tests.leagues.tournaments.open import GROUPS, Open, knockout, positions


def play_round(swiss, stage=1):
    paired = swiss.make(f"seasons/{swiss.id}/stages/{stage}/rounds/")
    swiss.seeds_win(stage)
    return paired


def test_a_correction_that_puts_someone_out_of_a_swiss_takes_their_bye(api, club):
    swiss = {"format": "swiss", "rounds": 2, "entrants": positions(1) + positions(2, best=1)}
    event = Open(api, club, 8, GROUPS, swiss).draw()
    event.seeds_win(1)
    assert [play_round(event, 2)["bye"]] == event.ids("Cleo")
    for winner in ("Finn", "Gus"):
        assert event.report(f"{winner} Cleo", 9, 0, reason="Wrong way round").status_code == 201
    assert event.groups(2) == {"A": "Ada Finn Bram"}
    assert event.stage(2)["byes"] == []
    play_round(event, 2)
    assert event.champion() == "Ada"


def test_a_swiss_whose_every_match_is_voided_starts_again(api, club):
    swiss = {"format": "swiss", "rounds": 1, "entrants": positions(1)}
    event = Open(api, club, 4, GROUPS, swiss).draw()
    event.seeds_win(1)
    play_round(event, 2)
    path = f"seasons/{event.id}/adjustments/?void_finals=true"
    event.make(path, player=event.ids("Ada")[0], points=-9, reason="Ineligible")
    assert event.placings() == []
    assert play_round(event, 2)["round"] == 1
    assert event.champion() == "Bram"


@pytest.mark.parametrize("settings", [{}, {"rounds": 2}])
def test_an_entry_after_the_last_round_leaves_the_champion_and_comes_last(api, club, settings):
    event = Open(api, club, 4, {"format": "swiss", **settings})
    play_round(event)
    play_round(event)
    before = event.placings()
    event.enter("Late")
    assert event.champion() == "Ada"
    assert event.placings() == [*before, (5, "Late")]


def test_a_further_round_takes_in_whoever_came_too_late(api, club):
    event = Open(api, club, 2, {"format": "swiss"})
    play_round(event)
    event.enter("Late")
    event.make(f"seasons/{event.id}/stages/1/rounds/", pairs=[event.ids("Bram Late")])
    event.seeds_win(1)
    event.enter("Later")
    assert "Later" not in event.groups()["A"]
    event.set_stages({"format": "swiss", "rounds": 3})
    assert len(play_round(event)["matches"]) == 2


def test_wiping_a_leaver_takes_no_round_from_the_others(api, club):
    event = Open(api, club, 5, {"format": "swiss"})
    play_round(event)
    play_round(event)
    event.withdraw("Esme", "wipe")
    assert event.champion() is None
    assert play_round(event)["round"] == 3


def test_no_round_is_added_once_the_next_stage_has_begun(api, club):
    event = Open(api, club, 4, {"format": "swiss", "rounds": 2}, knockout(1, 2))
    play_round(event)
    play_round(event)
    event.seeds_win(2)
    more = event.put_stages({"format": "swiss", "rounds": 3}, knockout(1, 2))
    assert more.status_code == 409
    assert "Knock-out has begun" in more.json()["error"]["message"]
    event.set_stages({"format": "swiss"}, knockout(1, 2))
    by_hand = event.post(f"seasons/{event.id}/stages/1/rounds/", pairs=[event.ids("Ada Dov")])
    assert by_hand.status_code == 409
    assert event.placings()[0] == (1, "Ada")


def test_a_second_table_that_keeps_its_draw_makes_a_league_a_tournament(api, club):
    event = Open(api, club, 4)
    event.make(f"seasons/{event.id}/schedule/", legs=1)
    event.set_stages({"format": "round_robin"}, knockout(1, 2, keep_draw=True))
    assert not event.season.is_tournament
    top = {"format": "round_robin", "entrants": positions(1, 2), "keep_draw": True}
    event.set_stages({"format": "round_robin"}, top)
    assert event.season.is_tournament
