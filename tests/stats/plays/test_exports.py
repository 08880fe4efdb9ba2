import json
import re

import pandas as pd
import pytest

from clubs.models import Club, Player
from clubs.people import anonymise_player, merge_players
from clubs.services import create_player
from clubs.tokens import create_token
from matches.services import create_friendly
from stats.worker import settle
from tests.stats.plays.conftest import content_of, frame
from tests.support.club import api_as, play, result
from tests.support.needs import ROOT
from tests.support.statistics import simulated

CONTRACT = {"match", "seq", "period", "t", "player", "name", "opponent", "type", "points"}
START, END = {"type": "period_start"}, {"type": "period_end"}


def points_in(box):
    return box["goals"] * 6 + box["behinds"] if "behinds" in box else box["goals"]


def check_adds_up(api, season, matches):
    """To each match's box score, each period's, and each player's for the season."""
    settle()
    plays = frame(api, f"seasons/{season.id}/plays.csv")
    assert set(plays["match"]) == {match.id for match in matches}
    for match in matches:
        match.refresh_from_db()
        stats = api.get(f"/api/v1/matches/{match.id}/stats/").json()
        for side in ("home", "away"):
            own = plays[(plays["match"] == match.id) & (plays.player == getattr(match, side).id)]
            assert own.points.sum() == points_in(stats["box"][side])
            for each in stats["periods"]:
                assert own[own.period == each["period"]].points.sum() == points_in(
                    each["box"][side]
                )
    totals = api.get(f"/api/v1/seasons/{season.id}/stats/").json()["players"]
    by_name = plays[plays.complete].groupby("name").points.sum().to_dict()
    assert by_name == {each["name"]: points_in(each["tally"]["box"]) for each in totals}
    return plays


@pytest.mark.parametrize("game", ["footy", "hockey"])
def test_plays_add_up_after_undos_corrections_voids_and_merges(
    api, organiser, club, played_season, game
):
    season, (first, second, third, *_) = played_season(game)
    before = check_adds_up(api, season, [first, second, third])
    assert set(before) >= CONTRACT

    # The last period is undone and ends at once; the first is cut short by a result.
    kept = before[before["match"] == first.id]
    play(first, {"type": "undo", "back_to": int(kept.seq.iloc[-20])}, END)
    score = first.rulebook.read_score("7")
    kept = before[(before["match"] == second.id) & (before.period == 1)]
    back = {"type": "undo", "back_to": int(kept.seq.iloc[-1])}
    play(second, back, {"type": "result", "score": {"home": score, "away": score}})
    after = check_adds_up(api, season, [first, second, third])
    assert list(after[after["match"] == second.id].seq) == list(kept.seq)
    assert set(after[~after.complete]["match"]) == {second.id}

    gone, same = first.home, create_player(organiser, club, "Zoë Müller")
    merge_players(organiser, gone, same)
    merged = check_adds_up(api, season, [first, second, third])
    assert gone.id not in {*merged.player, *merged.opponent}
    own = frame(api, f"players/{gone.id}/plays.csv")
    assert (set(own.name), len(own)) == ({"Zoë Müller"}, (after.player == gone.id).sum())

    voided = api.post(f"/api/v1/matches/{third.id}/void/", {})
    assert voided.status_code < 300, voided.content
    check_adds_up(api, season, [first, second])
    assert third.id not in set(frame(api, f"clubs/{club.id}/plays.csv")["match"])
    assert len(frame(api, f"matches/{third.id}/plays.csv")) == (before["match"] == third.id).sum()


def test_expected_goals_are_those_of_the_box_score(api, played_season):
    _, (match, *_) = played_season("hockey")
    plays = frame(api, f"matches/{match.id}/plays.csv")
    insights = api.get(f"/api/v1/matches/{match.id}/stats/").json()["insights"]
    expected = {side: found["expected_goals"]["for"] for side, found in insights.items()}
    assert sum(expected.values()) > 0
    assert plays.groupby("side").xg.sum().to_dict() == pytest.approx(expected, abs=0.02)


def test_the_three_formats_hold_the_same_plays_of_both_games(
    api, organiser, club, players, played_season
):
    played_season("hockey", 1)
    friendly = create_friendly(organiser, club, "footy", *players[:2], {"period_minutes": 1})
    play(friendly, *simulated(friendly))
    settle()
    address = f"/api/v1/clubs/{club.id}/plays"
    lines = [json.loads(line) for line in content_of(api.get(f"{address}.ndjson"))]
    assert {(line["game"], line["season"] is None) for line in lines} == {
        ("footy", True),
        ("hockey", False),
    }
    for extension, read in {"csv": pd.read_csv, "parquet": pd.read_parquet}.items():
        found = read(content_of(api.get(f"{address}.{extension}"))).astype(object)
        assert list(found) == list(lines[0])
        assert found.where(found.notna(), None).to_dict("records") == lines
    footy = frame(api, f"clubs/{club.id}/plays.csv?game=footy")
    assert (set(footy["match"]), "xg" in footy) == ({friendly.id}, False)


def test_a_season_of_scores_alone_has_a_header_and_no_rows(api, make_season):
    season, matches = make_season()
    play(matches[0], result(2, 1))
    settle()
    address = f"/api/v1/seasons/{season.id}/plays"
    assert content_of(api.get(f"{address}.ndjson")).read() == b""
    for extension, read in {"csv": pd.read_csv, "parquet": pd.read_parquet}.items():
        found = read(content_of(api.get(f"{address}.{extension}")))
        assert (len(found), set(found) >= CONTRACT) == (0, True)


def test_a_live_match_has_its_own_plays_and_says_when_they_lag(api, make_season):
    season, (match, *_) = make_season("footy")
    address = f"matches/{match.id}/plays.csv"
    play(match, START, {"type": "roll", "side": "home", "face": "keep"})
    assert api.get(f"/api/v1/{address}")["Flickroll-Up-To-Date"] == "false"
    settle()
    assert api.get(f"/api/v1/{address}")["Flickroll-Up-To-Date"] == "true"
    assert (len(frame(api, address)), len(frame(api, f"seasons/{season.id}/plays.csv"))) == (1, 0)
    play(match, {"type": "undo"})
    settle()
    assert frame(api, address).empty


def test_names_are_todays_and_never_run_as_formulas(api, organiser, club, played_season):
    season, (match, *_) = played_season("hockey", 1)
    name = match.home.name
    anonymise_player(organiser, match.home)
    Player.objects.filter(pk=match.away_id).update(name='=1;"2"')
    text = content_of(api.get(f"/api/v1/seasons/{season.id}/plays.csv")).read().decode()
    assert name not in text
    plays = frame(api, f"seasons/{season.id}/plays.csv")
    assert {*plays.name} == {*plays.opponent_name} == {f"Former player {match.home_id}", '\'=1;"2"'}

    Club.objects.update(public=False)
    assert api_as().get(f"/api/v1/seasons/{season.id}/plays.parquet").status_code == 404


def test_the_pandas_example_in_the_docs(live_server, organiser, played_season):
    season, _ = played_season("footy", 6)
    page = (ROOT / "docs/plays.md").read_text(encoding="utf-8")
    script = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    here = f"{live_server.url}/api/v1/seasons/{season.id}/"
    found = {}
    exec(script.replace("http://localhost:8000/api/v1/seasons/1/", here), found)
    late = found["late"]
    assert len(late) > 5
    assert found["kicking"]["size"].sum() == len(late)
    assert (found["kicking"]["mean"] * found["kicking"]["size"]).sum() == pytest.approx(
        (late.points == 6).sum()
    )

    Club.objects.update(public=False)
    token = {"Authorization": f"Bearer {create_token(organiser)[1]}"}
    assert pd.read_csv(f"{here}plays.csv", storage_options=token).equals(found["plays"])
