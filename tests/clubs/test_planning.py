"""A plan that is made before the lock is used only if nothing that it read has changed."""

from itertools import count

import pytest

from basics.refusal import Conflict
from clubs import planning
from clubs.models import Player
from clubs.writing import is_writing, writing


def plans_made(club, monkeypatch, overtaken, change):
    """`change` is another's write, which gets the lock first `overtaken` times."""
    made, turns = [], count()

    def make_plan():
        made.append((club.players.count(), is_writing(club.id)))
        return made[-1]

    def writing_after_another(club_id):
        if (turn := next(turns)) < overtaken:
            change(turn)
        return writing(club_id)

    monkeypatch.setattr(planning, "writing", writing_after_another)
    with planning.writing_by_plan(club.id, make_plan) as plan:
        assert is_writing(club.id)
        assert plan is made[-1]
    return made


@pytest.mark.parametrize(
    ("overtaken", "expected"),
    [(0, [(0, False)]), (1, [(0, False), (1, False)]), (9, [(0, False), (1, False), (3, True)])],
)
def test_it_plans_again_and_at_last_under_the_lock(club, monkeypatch, overtaken, expected):
    def change(turn):
        Player.objects.create(club=club, name=f"Player {turn}")

    assert plans_made(club, monkeypatch, overtaken, change) == expected


def test_a_change_to_what_it_did_not_read_costs_no_second_plan(club, monkeypatch):
    club.name = "Renamed"
    assert plans_made(club, monkeypatch, 1, lambda _: club.save()) == [(0, False)]


def test_a_refusal_in_the_write_takes_it_back(club):
    with pytest.raises(Conflict), planning.writing_by_plan(club.id, club.players.count):
        Player.objects.create(club=club, name="Ada")
        raise Conflict("No.")
    assert not club.players.exists()


def test_a_plan_may_not_write(club):
    with pytest.raises(AssertionError), planning.writing_by_plan(club.id, club.save):
        pass
