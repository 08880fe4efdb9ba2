import csv
import io
from random import Random

import pytest
from django.core.management import call_command
from msgspec import to_builtins

from clubs.people import merge_players
from clubs.services import create_player, rename_player
from games.registry import get_game
from matches.models import Match
from matches.services import create_friendly
from stats.queries.clubs import club_summary
from stats.queries.matches import match_statistics
from stats.queries.players import careers_of
from stats.queries.tables import season_summary, season_table
from stats.queries.totals import totals
from stats.worker import settle
from tests.support.club import api_as, play, result
from tests.support.statistics import rebuilt_statistics, simulated, stored_statistics

SHORT = {"periods": 2, "period_minutes": 2}


def roll(face, **more):
    return {"type": "roll", "face": face, **more}


# Home kicks twice for a goal; away wins the centre, runs, and kicks a behind.
ON_PAPER = [
    {"type": "period_start"},
    *(roll("keep", side="home"), roll("kick_f"), roll("good_mark"), roll("goal")),
    {"type": "period_end"},
    {"type": "period_start"},
    *(roll("keep", side="away"), roll("run_bounce"), roll("handball_w")),
    *(roll("long_range"), roll("behind")),
    {"type": "period_end"},
]


def test_the_table_is_owed_until_a_worker_has_run(make_season):
    season, matches = make_season()
    settle()
    play(matches[0], result(2, 1))
    address = f"/api/v1/seasons/{season.id}/table/"
    assert api_as().get(address).json()["up_to_date"] is False
    settle()
    table = api_as().get(address).json()
    assert table["up_to_date"] is True
    top = table["rows"][0]
    assert (top["name"], top["points"], top["for"], top["form"]) == (
        matches[0].home.name,
        3,
        2,
        ["W"],
    )


def test_a_match_on_paper_gives_its_periods_worm_and_box_score(make_season):
    _, (match, *_) = make_season("footy", rules=SHORT)
    play(match, *ON_PAPER)
    settle()
    stats = to_builtins(match_statistics(match))
    assert [
        (p["score"]["home"]["points"], p["score"]["away"]["points"]) for p in stats["periods"]
    ] == [
        (6, 0),
        (6, 1),
    ]
    assert [(point["seq"], point["home"], point["away"]) for point in stats["worm"]] == [
        (5, 6, 0),
        (12, 6, 1),
    ]
    assert [period["box"]["home"]["kicks"] for period in stats["periods"]] == [2, 0]
    assert (stats["box"]["home"]["marks"], stats["box"]["away"]["handballs"]) == (1, 1)


def test_no_match_without_every_roll_drags_an_average_down(organiser, club, players):
    ada, bram = players[:2]
    key_moments = [{"type": "period_start"}, {"type": "score", "side": "home", "kind": "goal"}]
    final = {"type": "result", "score": {"home": {"points": 40}, "away": {"points": 30}}}
    for rules, events in [
        (SHORT, ON_PAPER),
        (SHORT, [final]),
        (SHORT, [*ON_PAPER[:2], final]),
        (SHORT, [*ON_PAPER, {"type": "forfeit", "by": "away"}]),
        ({"periods": 1, "detail": "key"}, [*key_moments, {"type": "period_end"}]),
    ]:
        play(create_friendly(organiser, club, "footy", ada, bram, rules), *events)
    settle()
    kicks = to_builtins(totals(club.id, get_game("footy"), player_id=ada.id))["box"]["kicks"]
    assert kicks == {"total": 2, "per_match": 2, "matches": 1}
    assert to_builtins(careers_of(ada))["footy"]["record"]["played"] == 4
    nothing = to_builtins(totals(club.id, get_game("footy"), player_id=players[2].id))["box"][
        "kicks"
    ]
    assert nothing == {"total": None, "per_match": None, "matches": 0}


def test_an_undone_result_leaves_ratings_as_if_it_was_never_played(make_season, club):
    _, matches = make_season()
    for match in matches[1:]:
        play(match, result(2, 1))
    settle()
    without = to_builtins(club_summary(club.id, "hockey"))
    play(matches[0], result(0, 9))
    Match.objects.filter(pk=matches[0].pk).update(played_at="2020-01-01T00:00Z")
    settle()
    assert to_builtins(club_summary(club.id, "hockey"))["ratings"] != without["ratings"]
    play(matches[0], {"type": "undo"})
    settle()
    assert to_builtins(club_summary(club.id, "hockey")) == without


@pytest.mark.parametrize("game", ["footy", "hockey"])
@pytest.mark.parametrize("seed", range(2))
def test_after_any_mix_of_changes_the_statistics_equal_a_rebuild(
    make_season, organiser, club, players, game, seed
):
    rng = Random(seed)
    _, matches = make_season(game, rules=SHORT)
    twin = create_player(organiser, club, "A. Voss")
    matches.append(create_friendly(organiser, club, game, twin, players[1], SHORT))
    score = dict.fromkeys(("home", "away"), matches[0].rulebook.read_score("3"))
    changes = [
        lambda match: play(match, {"type": "undo"}),
        lambda match: play(match, {"type": "result", "score": score}),
        lambda match: play(match, {"type": "forfeit", "by": "home"}),
        lambda match: play(match, {"type": "amend", "target": 1, "events": []}),
        lambda match: rename_player(organiser, match.away, f"Player {rng.random()}"),
        lambda match: None,
    ]
    for match in rng.sample(matches, len(matches)):
        play(match, {"type": "note", "text": "Off we go"}, *simulated(match, rng.random()))
        for change in rng.sample(changes, 2):
            if rng.random() < 0.6:
                settle()
            change(match)
    settle()
    merge_players(organiser, twin, players[0])
    settle()
    stored = stored_statistics()
    assert stored["Totals"] and stored["Career"]
    assert stored == rebuilt_statistics()


def test_rebuild_mends_a_score_that_was_changed_outside_the_stream(make_season):
    season, (match, *_) = make_season()
    play(match, result(2, 1))
    Match.objects.filter(pk=match.pk).update(status="scheduled", score=None, winner=None)
    call_command("rebuild")
    assert to_builtins(season_table(season))["rows"][0]["for"] == 2


def test_the_luck_adjusted_table_takes_the_dice_out_of_each_margin(make_season):
    season, (match, *_) = make_season("footy", rules=SHORT)
    play(match, *ON_PAPER)
    settle()
    luck = to_builtins(match_statistics(match))["tally"]["home"]["luck"]["dice"] / 1e6
    rows = {row["player"]: row for row in to_builtins(season_summary(season))["luck_table"]["rows"]}
    assert rows[match.home_id]["difference"] == 5 - round(luck)
    assert rows[match.away_id]["luck"] == round(-luck, 1)


@pytest.mark.parametrize("played", [False, True])
@pytest.mark.parametrize("game", ["footy", "hockey"])
def test_every_statistic_is_in_the_api_and_downloads(make_season, organiser, club, game, played):
    from stats.api_urls import STATISTICS

    season, (match, *_) = make_season(game, rules=SHORT)
    rename_player(organiser, match.home, "=1+1")
    if played:
        play(match, *simulated(match))
        settle()
    ids = {"seasons": season.id, "matches": match.id, "players": match.home_id, "clubs": club.id}
    downloads = {}
    for route, view in STATISTICS.items():
        if not route.startswith(tuple(ids)):
            continue
        address = "/api/v1/" + route.replace("<int:pk>", str(ids[route.partition("/")[0]]))
        assert api_as().get(address).status_code == 200
        assert api_as().get(f"{address}nonsense.csv").status_code == 404
        for sheet in view.columns:
            text = api_as().get(f"{address}{sheet}.csv").content.decode("utf-8-sig")
            downloads[view.__name__, sheet] = list(csv.DictReader(io.StringIO(text)))
    assert not any(v == "=1+1" for rows in downloads.values() for r in rows for v in r.values())
    assert len(downloads["Table", "rows"]) == (4 if played else 0)
    assert len(downloads["MatchStatistics", "box"]) == (6 if played else 0)
