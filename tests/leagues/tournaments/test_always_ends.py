"""Whatever happens on the day, a season reaches its end with everyone placed."""

from random import Random

import pytest

from leagues.models import Fixture
from leagues.results.outcome import Outcome
from leagues.results.services import report_result
from leagues.stages.loading import Stages
from leagues.stages.views import stage_view
from tests.leagues.tournaments.open import Open, knockout, positions
from tests.support.club import result
from tests.support.full_club import EFFORT

SHAPES = {
    "open": lambda size: [
        {"format": "round_robin", "groups": max(size // 4, 1), "draw": "pots", "random_seed": size},
        {
            "format": "knockout",
            "entrants": positions(1, 2) + positions(3, best=1),
            "third_place": True,
        },
        {"format": "knockout", "entrants": positions(3, after=1) + positions(4)},
    ],
    "two sets of groups": lambda size: [
        {"format": "round_robin", "groups": max(size // 3, 1), "across_groups": "drop_last"},
        {"format": "round_robin", "groups": 2, "entrants": positions(1) + positions(2, best=2)},
        {"format": "final_four", "entrants": positions(1, 2, stage=2)},
    ],
    "swiss": lambda size: [
        {"format": "swiss", "rounds": 3, "tiebreaks": ["buchholz"]},
        {"format": "double_elimination", "entrants": positions(1, 2, 3, 4)},
    ],
    "cup": lambda size: [{"format": "knockout", "legs": 2}, knockout(3, 5)],
    "double": lambda size: [{"format": "double_elimination"}],
    "final swiss": lambda size: [
        {"format": "knockout"},
        {"format": "swiss", "entrants": positions(1, 2, 3)},
    ],
}
CASES = [(shape, size) for shape in SHAPES for size in (2, 3, 7)] + [("open", 14), ("open", 64)]
if EFFORT > 1:
    CASES = [(shape, size) for shape in SHAPES for size in range(2, 65, max(8 // EFFORT, 1))]


class Day:
    def __init__(self, run, rng):
        self.run, self.rng = run, rng

    def enter(self, match):
        rng = self.rng
        outcome = Outcome(result(rng.randrange(3), rng.randrange(3))["score"])
        if rng.random() < 0.12:
            outcome = Outcome(forfeit=rng.choice(["home", "away", "both"]))
        report_result(self.run.organiser, match, outcome, void_finals=True)

    def upset(self):
        run, rng = self.run, self.rng
        kind = rng.choice(["correct", "correct", "void", "leave", "arrive"])
        played = list(run.season.fixtures.counted())
        staying = list(run.season.entries.filter(withdrawn=None))
        if kind == "correct" and played:
            self.enter(rng.choice(played).match)
        elif kind == "void" and played:
            run.make(f"matches/{rng.choice(played).match_id}/void/", void_finals=True)
        elif kind == "leave" and staying:
            left = run.withdraw(
                rng.choice(staying).player.name, rng.choice(["award", "void", "wipe"])
            )
            assert left.status_code == 201, left.json()
        elif kind == "arrive":
            run.enter(f"Late{len(run.players)}")

    def unblock(self):
        """What an organiser does when no match is left to play. False if there is nothing."""
        run, stages = self.run, Stages(self.run.season)
        for view in (stage_view(stages, stage) for stage in stages.rows):
            if view.waiting_for == "decider":
                order = self.rng.sample(view.level[0], len(view.level[0]))
                run.make(f"seasons/{run.id}/deciders/", players=order, stage=view.level_in)
            elif level := [tie.match for tie in view.ties if tie.status == "level"]:
                score = Fixture.objects.get(match=level[0]).match.score
                path = f"matches/{level[0]}/result/"
                run.make(path, score=score, shootout={"home": 1, "away": 0}, void_finals=True)
            elif view.format == "swiss" and view.status == "playing":
                run.make(f"seasons/{run.id}/stages/{view.number}/rounds/")
            else:
                continue
            return True
        return False


@pytest.mark.parametrize(("shape", "size"), CASES)
def test_a_season_always_ends_with_everyone_placed(api, club, shape, size):
    rng, run = Random(f"{shape}{size}"), Open(api, club, size, *SHAPES[shape](size)).draw()
    day, upsets = Day(run, rng), 6
    while True:
        to_play = list(run.season.fixtures.outstanding().select_related("match"))
        ties = {
            (f.stage_number, f.tie, p)
            for f in to_play
            if f.tie
            for p in (f.match.home_id, f.match.away_id)
        }
        assert len({(stage, player) for stage, _, player in ties}) == len(ties), (
            "in two ties at once"
        )
        if upsets and rng.random() < 2 / size:
            upsets -= 1
            day.upset()
        elif to_play:
            day.enter(rng.choice(to_play).match)
        elif not day.unblock():
            break
    placings = run.placings()
    assert sorted(name for _, name in placings) == sorted(run.players)
    places = [place for place, _ in placings]
    assert all(place == places.index(place) + 1 for place in places if place > 2)
    if champion := run.champion():
        assert [name for place, name in placings if place == 1] == [champion]
