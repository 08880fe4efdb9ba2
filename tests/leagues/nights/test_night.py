import pytest

from tests.leagues.running import Running


@pytest.fixture
def run(api, club):
    return Running(api, club, 5)


def start(run, names, tables, **more):
    return run.make(f"seasons/{run.id}/night/", present=run.ids(names), tables=tables, **more)


def replan(run, names, tables, **more):
    body = {"present": run.ids(names), "tables": tables, **more}
    return run.api.put(f"/api/v1/seasons/{run.id}/night/", body).json()


def pair(run, seat):
    return f"{run.names[seat['home']]} {run.names[seat['away']]}"


def matches(night):
    return [[seat["match"] for seat in wave["matches"]] for wave in night["waves"]]


def assert_nobody_is_in_two_places(night):
    for wave in night["waves"]:
        people = [
            s[role] for s in wave["matches"] for role in ("home", "away", "scorer") if s[role]
        ]
        assert len(people) == len(set(people))
        assert len({seat["table"] for seat in wave["matches"]}) == len(wave["matches"])


def test_five_present_and_two_tables_give_five_waves_of_two_that_are_kept(run):
    night = start(run, "Ada Bram Cleo Dov Esme", 2)
    assert [len(wave) for wave in matches(night)] == [2] * 5
    assert [w["matches"][0]["scorer"] for w in night["waves"]] == [
        w["resting"][0] for w in night["waves"]
    ]
    assert_nobody_is_in_two_places(night)
    assert run.get(f"seasons/{run.id}/night/") == night


def test_only_outstanding_matches_between_those_present_are_planned(run):
    run.report("Ada Bram", 1, 0)
    night = start(run, "Ada Bram Cleo", 2)
    assert sorted(matches(night)) == sorted([run.match(p).id] for p in ("Ada Cleo", "Bram Cleo"))


def test_a_late_arrival_leaves_the_played_and_current_waves_alone(run):
    night = start(run, "Ada Bram Cleo Dov", 2)
    for seat in night["waves"][0]["matches"]:
        run.report(pair(run, seat), 1, 0)
    later = replan(run, "Ada Bram Cleo Dov Esme", 2)
    assert matches(later)[:2] == matches(night)[:2]
    assert [wave["status"] for wave in later["waves"][:3]] == ["finished", "current", "to_come"]
    assert sum(map(len, matches(later))) == 10
    assert run.ids("Esme")[0] not in later["waves"][2]["resting"]
    assert_nobody_is_in_two_places(later)


def test_a_leaver_is_taken_out_of_every_wave_to_come(run):
    start(run, "Ada Bram Cleo Dov Esme", 2)
    later = replan(run, "Bram Cleo Dov Esme", 2)
    seats = [seat for wave in later["waves"] for seat in wave["matches"]]
    assert len(seats) == 6
    assert all(run.ids("Ada")[0] not in (s["home"], s["away"], s["scorer"]) for s in seats)


def test_matches_played_out_of_turn_are_moved_up(run):
    night = start(run, "Ada Bram Cleo Dov Esme", 2)
    finished, live = night["waves"][4]["matches"][0], night["waves"][3]["matches"][0]
    run.report(pair(run, finished), 1, 0)
    run.append(pair(run, live), {"type": "period_start"})
    later = replan(run, "Ada Bram Cleo Dov Esme", 2, keep_current=False)
    assert matches(later)[0] == [finished["match"]]
    assert live["match"] in matches(later)[1]
    assert_nobody_is_in_two_places(later)


def test_a_short_night_says_what_it_leaves_out(run):
    night = start(run, "Ada Bram Cleo Dov Esme", 2, most_waves=2)
    assert (len(night["waves"]), night["unplanned"]) == (2, 6)


def test_ending_the_night_keeps_its_results(run):
    start(run, "Ada Bram", 1)
    run.report("Ada Bram", 1, 0)
    path = f"/api/v1/seasons/{run.id}/night/"
    assert run.api.delete(path).status_code == 204
    assert (run.api.get(path).status_code, run.points()["Ada"]) == (404, 3)


def test_a_refused_night_leaves_the_last_one(run):
    night, path = start(run, "Ada Bram", 1), f"seasons/{run.id}/night/"
    assert run.post(path, present=[999], tables=1).status_code == 422
    assert run.post(path, present=[], tables=0).status_code == 400
    assert run.post(path, by="Ada", present=[], tables=1).status_code == 403
    assert run.get(path) == night


@pytest.mark.parametrize("here", ["Ada Bram Cleo Dov Esme", "Ada Bram"])
@pytest.mark.parametrize("withdraws", [True, False])
def test_whoever_leaves_the_season_leaves_the_night(run, here, withdraws):
    start(run, here, 2, most_waves=4)
    (ada,) = run.ids("Ada")
    entry = f"seasons/{run.id}/entries/{run.season.entries.get(player=ada).id}/"
    if withdraws:
        run.make(f"{entry}withdrawal/", policy="award")
    else:
        assert run.api.delete(f"/api/v1/{entry}").status_code == 204
    night = run.get(f"seasons/{run.id}/night/")
    seats = [seat for wave in night["waves"] for seat in wave["matches"]]
    assert len(seats) == (6 if "Cleo" in here else 0)
    assert ada not in [seat[role] for seat in seats for role in ("home", "away", "scorer")]
    assert not run.season.night.present.filter(pk=ada).exists()
