import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import to_builtins

from basics.sides import SIDES, Pair
from games.footy.game import GAME
from games.footy.tally import MAPS, STAR_MAPS
from games.tally import add_up
from tests.games.footy.table import RICH, replay, simulated, wild

ON_PAPER = """
    start home:keep bounce handball_w fumble reroll:kick_f good_mark goal
    home:turnover bounce kick_f def_mark tackled turnover behind
    handball_m whistle player_injured bounce end
    start away:turnover bounce bounce bounce whistle coat_hanger nominate:smother smother
"""


def counted(cells):
    return {cell: count for cell, count in cells.items() if count}


def test_a_match_worked_out_on_paper():
    tally = GAME.tally(replay(ON_PAPER))
    home, away = tally.home, tally.away
    assert counted(home["box"]) == {
        **{"goals": 2, "scoring_shots": 2, "shots": 2, "inside_50s": 2, "rolls": 17},
        **{"disposals": 5, "kicks": 3, "handballs": 2, "marks": 2, "intercept_marks": 1},
        **{"bounces": 5, "turnovers": 1, "contests": 4, "contests_won": 2, "clearances": 2},
        **{"frees_for": 1, "injuries": 1, "stars_earned": 4, "stars_denied": 1},
        **{"rerolls": 1, "nominations": 1},
    }
    assert counted(away["box"]) == {
        **{"behinds": 1, "scoring_shots": 1, "shots": 1, "inside_50s": 1, "rolls": 4},
        **{"disposals": 2, "kicks": 2, "bounces": 1, "turnovers": 1, "tackles": 1},
        **{"contests": 4, "contests_won": 2, "clearances": 1, "frees_against": 1},
        **{"stars_earned": 1, "stars_expired": 1},
    }
    assert [home[f"period.{n}"]["stars_earned"] for n in (1, 2)] == [1, 3]
    assert (home["stars.periods"]["1.rerolls"], home["stars.periods"]["2.nominations"]) == (1, 1)
    assert home["map.possession"] == {"defense": 3, "midfield": 10, "wing": 1, "forward": 3}
    assert counted(home["map.marks"]) == {"forward": 1, "defense": 1}
    assert counted(home["map.scoring_starts"]) == {"centre": 2}
    assert counted(away["map.scoring_starts"]) == {"forward": 1}
    assert counted(away["map.turnovers"]) == counted(away["map.stars_expired"]) == {"forward": 1}
    assert home["flow"] == {
        **{"centre>midfield": 2, "midfield>wing": 1, "wing>forward": 1},
        **{"defense>midfield": 1, "midfield>forward": 1},
    }
    assert home["rerolled"] == home["rescued"] == {"wing.fumble": 1}
    assert home["nominated"] == home["nominated.goals"] == {"smother": 1}
    assert home["throws"]["wing.fumble"] == 1
    stars = to_builtins(GAME.insights(home, add_up([home, away])))["stars"]
    assert (stars["spent_rate"], stars["rescue_rate"], stars["nomination_hit_rate"]) == (100,) * 3


def test_a_nominated_shot_that_was_a_goal_anyway_is_not_a_hit():
    stars = GAME.tally(replay(f"{RICH} nominate:behind goal")).home["stars"]
    assert counted(stars) == {"nominated_shots": 1, "nominated_goals": 1}


def test_what_a_match_did_not_record_is_left_out():
    for words in ("", "result", "start result", "forfeit"):
        assert GAME.tally(replay(words)) == Pair({}, {})
        assert to_builtins(GAME.analyse(replay(words))) is None
    key = GAME.tally(replay("start home+goal", detail="key")).home
    assert set(key) == {"matches", "box", "period.1"}
    assert key["box"] == {"goals": 1, "behinds": 0, "scoring_shots": 1}
    basic = GAME.tally(replay("start home:keep bounce", advanced=False)).home
    assert "stars_earned" not in basic["box"] and "decisions" not in basic
    assert [to_builtins(GAME.insights(key, {}))[name] for name in ("luck", "stars", "dice")] == [
        None
    ] * 3


@settings(max_examples=25)
@given(st.integers(0, 10**6))
def test_heatmaps_and_periods_add_up_to_the_box_score(seed):
    for match in (*wild(seed)[40::39], simulated(seed)):
        tallies = GAME.tally(match)
        for side in SIDES if tallies.home else ():
            tally, box = tallies[side], match.state()["box"][side]
            periods = [{"box": tally[f"period.{n + 1}"]} for n in range(match.lifecycle.period)]
            assert tally["box"] == add_up(periods)["box"] == box
            for name, key in {**MAPS, **STAR_MAPS, "map.scoring_starts": "scoring_shots"}.items():
                assert sum(tally[name].values()) == box[key]
            assert sum(tally["rerolled"].values()) == box["rerolls"]
            inside = [n for move, n in tally["flow"].items() if move.endswith(">forward")]
            assert sum(inside) == box["inside_50s"]
            assert sum(tally["throws.sides"].values()) == 6 * sum(tally["throws"].values())


@pytest.mark.parametrize("detail", ["full", "key"])
def test_every_event_has_varied_commentary(detail):
    matches = [simulated(1, detail=detail), *(wild(seed, detail=detail)[-1] for seed in range(5))]
    lines = [
        GAME.commentary(step, Pair("{Ada}", "Bo"))
        for match in matches
        for step in match.steps()
        if type(step.event) in GAME.event_types
    ]
    assert all(line[-1] in ".!" and "None" not in line for line in lines)
    assert len(set(lines)) > 100


def test_commentary_tells_of_the_star_the_call_and_the_score():
    lines = [GAME.commentary(step, Pair("Ada", "Bo")) for step in replay(ON_PAPER).steps()]
    assert lines[2].endswith("That earns a star: 1 in hand.")
    assert lines[5].startswith("Ada spends a star")
    assert lines[-1].endswith("That makes it 2.0 (12).")


def test_simulated_matches_are_believable_and_skill_shows():
    matches = [simulated(seed, (0.9, 0.1)) for seed in range(20)]
    assert all(270 < match.version < 340 for match in matches)
    home, away = (add_up(GAME.tally(match)[side] for match in matches) for side in SIDES)
    assert 3 < home["box"]["goals"] / len(matches) < 9
    assert away["decisions"]["cost"] > 4 * home["decisions"]["cost"] > 0


@pytest.mark.parametrize(
    "rules",
    [
        {"periods": 20, "period_minutes": 600, "detail": "key"},
        {"period_minutes": 0.01},
        {"advanced": False, "dice": {"midfield": {"run_bounce": 6}}},
    ],
)
def test_the_simulator_finishes_under_odd_rules(rules):
    assert simulated(1, **rules).state()["status"] == "finished"
