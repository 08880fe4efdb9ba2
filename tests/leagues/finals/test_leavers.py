"""Withdrawing once the finals are drawn."""

import pytest
from django.urls import reverse

from leagues.models import Fixture
from tests.leagues.running import Running


@pytest.fixture
def run(api, club):
    """Ada v Bram for a place in the final; the loser meets the winner of Cleo v Dov."""
    run = Running(api, club, 4, legs=0)
    run.set_finals("final_four", seeds=list(run.names))
    return run


def entry_of(run, name):
    return f"seasons/{run.id}/entries/{run.season.entries.get(player=run.players[name]).id}/"


def withdraw(run, name, policy="void"):
    run.make(f"{entry_of(run, name)}withdrawal/", policy=policy)


def reinstate(run, name):
    return run.api.delete(f"/api/v1/{entry_of(run, name)}withdrawal/")


@pytest.mark.parametrize("policy", ["award", "void", "wipe"])
def test_a_leaver_forfeits_their_tie_and_their_second_chance(run, policy):
    withdraw(run, "Ada", policy)
    assert (run.tie("A")["decided_by"], run.tie("C")["status"]) == ("forfeit", "waiting")
    run.send("Cleo Dov", 1, 0, by="Cleo")
    assert (run.tie("C")["decided_by"], run.pair("final")) == ("forfeit", "Bram Cleo")


def test_leaving_a_live_final_crowns_the_opponent(run):
    for pair in ("Ada Bram", "Cleo Dov", "Bram Cleo"):
        run.report(pair, 1, 0)
    run.append("Ada Bram", {"type": "period_start"})
    withdraw(run, "Ada")
    assert run.champion() == "Bram"


def test_two_leavers_who_meet_are_both_out(run):
    run.report("Ada Bram", 1, 0)
    withdraw(run, "Bram")
    withdraw(run, "Cleo")
    assert run.pair("final") == "Ada Dov"
    # The tie turns out to have been played, so Bram's forfeit to Dov gives way.
    run.report("Cleo Dov", 2, 1)
    assert (run.match("Bram Cleo").forfeit, run.champion()) == ("both", "Ada")


def test_reinstating_opens_the_first_forfeited_tie_again(run):
    run.report("Cleo Dov", 1, 0)
    withdraw(run, "Ada")
    assert reinstate(run, "Ada").status_code in (200, 204)
    statuses = [tie["status"] for tie in run.finals()["ties"]]
    assert statuses == ["scheduled", "decided", "waiting", "waiting"]
    assert Fixture.objects.outstanding().count() == 1


def test_reinstating_never_undoes_a_played_final(run):
    run.report("Cleo Dov", 1, 0)
    withdraw(run, "Ada")
    run.report("Bram Cleo", 1, 0)
    assert (reinstate(run, "Ada").status_code, run.champion()) == (409, "Bram")


def test_a_seed_who_has_not_played_is_offered_withdrawal(run, client, organiser):
    client.force_login(organiser)
    entry = run.season.entries.first()
    page = client.get(reverse("season-entry", args=[run.id, entry.id])).text
    assert "Withdraw and void" in page
    assert "Delete from the season" not in page
