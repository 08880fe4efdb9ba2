"""Explore's answers equal pandas' on the export."""

from itertools import cycle
from random import Random

import pandas as pd
import pytest

from clubs.people import merge_players
from clubs.services import create_player
from games.registry import get_game
from matches.services import create_friendly
from stats.plays import intervals
from stats.plays.view import dimensions
from stats.worker import settle
from tests.stats.plays.conftest import frame
from tests.support.club import play
from tests.support.statistics import simulated

FLICKS = "type in ['flick', 'restart'] and detail == 'full'"
# Written from each measure's stated meaning: the plays that it is over, and each one's figure.
IN_PANDAS = {
    "footy": {
        "goal_rate": ("die == 'forward'", "points == 6"),
        "accuracy": ("points > 0", "points == 6"),
        "marked": (
            "die == 'pass' and outcome != 'rerolled'",
            "face in ['good_mark', 'nice_grab', 'screamer']",
        ),
        "lost": (
            "die.notna() and zone != 'centre' and outcome != 'rerolled'",
            "outcome == 'lost'",
        ),
        "contests": ("die == 'contest' and outcome != 'rerolled'", "outcome == 'kept'"),
        "luck": ("luck.notna()", "luck"),
        "points": ("seq > 0", "points"),
        "plays": ("seq > 0", None),
    },
    "hockey": {
        "conversion": ("shot == True", "points == 1"),
        "on_target": ("shot == True", "outcome in ['goal', 'saved']"),
        "xg": ("shot == True", "xg"),
        "hit_rate": (FLICKS, "hit == True"),
        "lost": (FLICKS, "loss == True"),
        "goals": ("points == 1", None),
        "plays": ("seq > 0", None),
    },
}


def as_key(value):
    if pd.isna(value):
        return "none"
    if isinstance(value, bool):
        return str(value).lower()
    return str(int(value) if isinstance(value, float) else value)


@pytest.mark.parametrize("game", IN_PANDAS)
def test_each_measure_and_each_split_equals_pandas(
    api, organiser, club, players, played_season, game
):
    played_season(game, 4)
    friendly = create_friendly(organiser, club, game, *players[:2], {"detail": "key"})
    play(friendly, *simulated(friendly))
    settle()
    plays = frame(api, f"clubs/{club.id}/plays.csv?game={game}").assign(
        minute=lambda p: p.t // 60 + 1
    )
    columns, rng = list(dimensions(get_game(game))), Random(1)
    keys = pd.DataFrame({column: [as_key(v) for v in plays[column].tolist()] for column in columns})
    assert set(IN_PANDAS[game]) == {measure.key for measure in get_game(game).measures}

    groups_compared = 0
    # Each split meets three of the measures, so each measure meets about six splits.
    for split, measure in zip(sorted(columns * 3), cycle(IN_PANDAS[game])):
        among, figure = IN_PANDAS[game][measure]
        sample = plays.query(among, engine="python")
        figures = sample.eval(figure or "seq", engine="python").astype(float)
        filters = {
            column: set(rng.choices(list(keys[column][sample.index]), k=3))
            for column in rng.sample(columns, rng.randrange(3))
        }

        def kept(ignoring, filters=filters, figures=figures):
            for column in filters.keys() - {ignoring}:
                figures = figures[keys[column][figures.index].isin(filters[column])]
            return figures

        query = {"measure": measure, "split": split} | {k: ",".join(v) for k, v in filters.items()}
        answer = api.get(f"/api/v1/clubs/{club.id}/games/{game}/explore/", query).json()
        expected = kept(split).groupby(keys[split]).agg(["size", "mean" if figure else "count"])
        found = {group["key"]: (group["n"], group["value"]) for group in answer["groups"]}
        assert found == {key: pytest.approx(tuple(row)) for key, row in expected.iterrows()}, query
        assert answer["total"]["n"] == len(kept("")), query
        if figure and len(kept("")):
            assert answer["total"]["value"] == pytest.approx(kept("").mean()), query
        groups_compared += len(found)
    assert groups_compared > 150


def test_a_view_downloads_as_it_is_shown_and_follows_a_merge(api, organiser, club, played_season):
    _, (match, *_) = played_season("footy")
    gone, kept = match.home, create_player(organiser, club, "Zoë")
    merge_players(organiser, gone, kept)
    route, query = f"clubs/{club.id}/games/footy/explore/", f"?measure=luck&player={gone.id}"
    answer = api.get(f"/api/v1/{route}{query}").json()
    sheet, plays = (frame(api, f"{route}{name}.csv{query}") for name in ("answer", "plays"))
    assert list(sheet.label) == [group["label"] for group in answer["groups"]]
    own = sheet[sheet.chosen].squeeze()
    assert (own.label, own.n, set(plays.name)) == ("Zoë", len(plays), {"Zoë"})
    # From 50 plays to 200, t is between 1.97 and 2.01.
    assert 50 < len(plays) < 200
    assert own.high - own.luck == pytest.approx(1.99 * plays.luck.sem(), rel=0.011)


@pytest.mark.parametrize(
    "wrong", ["measure=lick", "split=luck", "zone=moon", "player=²", "shot=1", "stars=" + "9" * 30]
)
def test_a_wrong_view_is_refused_by_name(api, club, wrong):
    game = "hockey" if wrong == "shot=1" else "footy"
    answer = api.get(f"/api/v1/clubs/{club.id}/games/{game}/explore/?{wrong}")
    assert answer.status_code == 400
    assert f"`{wrong.partition('=')[0]}`" in answer.json()["error"]["message"]


def test_no_plays_give_no_figure_rather_than_zero(api, club):
    answer = api.get(f"/api/v1/clubs/{club.id}/games/hockey/explore/?measure=xg&seasn=1").json()
    assert (answer["total"]["value"], answer["groups"]) == (None, [])
    assert answer["unknown_filters"] == ["seasn"]


def test_intervals_match_published_values():
    assert intervals.of_share(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert intervals.of_share(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    for n, t in {5: 2.776, 11: 2.228, 31: 2.042}.items():
        assert intervals.of_mean(0, n * (n - 1), n) == pytest.approx((-t, t), rel=1e-3)
    assert intervals.of_mean(0, 3, 4) is intervals.of_mean(0, 0, 50) is None
