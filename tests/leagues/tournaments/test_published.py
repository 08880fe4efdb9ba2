"""Real competitions, played through the API, give their published outcomes."""

import csv
import json
from itertools import groupby

import pytest

from tests.leagues.tournaments.open import Open, knockout
from tests.support.club import result
from tests.support.needs import need_shared


def read(name):
    folder = need_shared(f"competitions/{name}")
    rows = list(csv.DictReader((folder / "results.csv").read_text("utf-8").splitlines()))
    return json.loads((folder / "about.json").read_text("utf-8")), rows


def start(api, club, about, names):
    settings = {key: about[key] for key in ("points", "tiebreaks") if key in about}
    return Open(api, club, sorted(names), **settings)


def sides(rows):
    return {row[side] for row in rows for side in ("home", "away")}


def listed(rows, source_of):
    names = sorted({row["group"] for row in rows})
    members = ((name, sorted(sides(r for r in rows if r["group"] == name))) for name in names)
    return [{"name": name, "entrants": list(map(source_of, own))} for name, own in members]


def play(run, number, rows):
    for row in rows:
        home, away = run.players[row["home"]].id, run.players[row["away"]].id
        theirs = run.season.fixtures.filter(stage_number=number).playable_by((home, away))
        match = (theirs.filter(match__home=home).first() or theirs.get()).match
        turn = 1 if match.home_id == home else -1
        body = {"score": result(*[int(row["home_score"]), int(row["away_score"])][::turn])["score"]}
        if row.get("shootout"):
            taken = map(int, row["shootout"].split("-")[::turn])
            body["shootout"] = dict(zip(("home", "away"), taken, strict=True))
        run.make(f"matches/{match.id}/result/", **body)


def sources_in(run, number):
    rows = ((g["name"], row) for g in run.stage(number)["groups"] for row in g["rows"])
    return {r["name"]: {"stage": number, "group": g, "position": r["position"]} for g, r in rows}


def bracket_order(rows):
    """The first round's players from top to bottom, found backwards from the final."""
    *earlier, final = (row for row in rows if "Third" not in row["group"])
    order = [final["home"], final["away"]]
    for _, same_round in groupby(reversed(earlier), key=lambda row: row["group"]):
        pairs = [(row["home"], row["away"]) for row in same_round]
        order = [name for winner in order for pair in pairs if winner in pair for name in pair]
    return order


@pytest.mark.parametrize(
    "name",
    ["subbuteo-open", "euro-2024", "world-cup-1982", "world-cup-1986", "euro-2016-qualifying"],
)
def test_groups_and_what_follows_them(api, club, name):
    about, rows = read(name)
    by_stage = [[row for row in rows if row["stage"] == str(number)] for number in (1, 2, 3)]
    run, expected = start(api, club, about, sides(rows)), about["expected"]
    first = {"format": "round_robin", "across_groups": about["across_groups"]}
    first |= {"legs": about.get("legs", 1)}
    first["groups"] = listed(by_stage[0], lambda each: {"player": run.players[each].id})
    through = [{"stage": 1, **source} for source in about["go_through"]]
    run.set_stages(first, {"format": "round_robin", "entrants": through})
    play(run.draw(), 1, by_stage[0])
    for decider in about["deciders"]:
        assert run.stage(2)["waiting_for"] == "decider"
        run.make(f"seasons/{run.id}/deciders/", players=[run.players[each].id for each in decider])
    assert sorted(run.names[each] for each in run.stage(2)["entrants"]) == expected["through"]
    if "thirds" in expected:
        (thirds,) = run.stage(1)["across_groups"]
        assert [row["name"] for row in thirds["rows"]] == expected["thirds"]

    stages = [first]
    for number, later in enumerate(filter(None, by_stage[1:]), start=2):
        source_of = sources_in(run, number - 1).get
        if later[-1]["group"] == "Final":
            third = any("Third" in row["group"] for row in later)
            stages.append(knockout(seeding="as_listed", third_place=third))
            stages[-1]["entrants"] = list(map(source_of, bracket_order(later)))
        else:
            stages.append({"format": "round_robin", "groups": listed(later, source_of)})
        run.set_stages(*stages)
        play(run, number, later)
    if places := expected.get("placings"):
        assert run.placings()[: len(places)] == list(enumerate(places, start=1))
        assert (run.champion(), len(run.placings())) == (places[0], len(run.players))


def test_a_scored_bye(api, club):
    about, rows = read("subbuteo-scored-bye")
    run = start(api, club, about, sides(rows) - {"Bye"})
    run.set_stages({"format": "swiss", "bye_score": [2, 0]})
    # The report has no rounds, so each match is one.
    for row in rows:
        home, path = run.players[row["home"]].id, f"seasons/{run.id}/stages/1/rounds/"
        if row["away"] == "Bye":
            run.make(path, byes=[{"player": home, "worth": "win"}])
        else:
            run.make(path, pairs=[[home, run.players[row["away"]].id]])
            play(run, 1, [row])
    table = run.stage(1)["groups"][0]["rows"]
    figures = [[row[key] for key in ("name", "for", "against", "points")] for row in table]
    assert figures == about["expected"]["name_for_against_points"]


def test_buchholz_with_byes_forfeits_and_absences(api, club):
    about, rows = read("swiss-exercise")
    run = start(api, club, about, {row["player"] for row in rows})
    run.set_stages({"format": "swiss", "rounds": 5, "tiebreaks": ["buchholz_cut_1", "buchholz"]})
    bodies = {"win": result(1, 0), "draw": result(1, 1), "forfeit_win": None}
    for number in "12345":
        own = [row for row in rows if row["round"] == number]
        games = [row for row in own if row["result"] in bodies]
        games = [row for row in games if row["result"] != "draw" or row["player"] < row["opponent"]]
        worth = {"bye": "win", "half_point_bye": "draw"}
        paired = run.make(
            f"seasons/{run.id}/stages/1/rounds/",
            pairs=[run.ids(f"{row['player']} {row['opponent']}") for row in games],
            byes=[
                {"player": run.players[row["player"]].id, "worth": worth[row["result"]]}
                for row in own
                if row["result"] in worth
            ],
        )
        for match, row in zip(paired["matches"], games, strict=True):
            played = bodies[row["result"]]
            body = {"score": played["score"]} if played else {"forfeit": "away"}
            run.make(f"matches/{match['id']}/result/", **body)
    table = {row["name"]: row for row in run.stage(1)["groups"][0]["rows"]}
    for key, values in about["expected"].items():
        assert {name: table[name][key] for name in values} == values, key
    assert run.champion() == "2"
