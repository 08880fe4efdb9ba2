import re

import pytest

from dashboard.hockey.drawings import DRAWINGS
from games.hockey.events import HockeyRules
from games.hockey.game import GAME
from games.replay import Replay
from tests.dashboard.panels import drawn, views
from tests.games.hockey.table import bully, flick, foul, replay
from tests.games.hockey.test_properties import simulated, wild_match
from tests.games.hockey.test_statistics import ON_PAPER


def test_a_heatmap_follows_the_filters_and_accounts_for_unknown_places():
    match = views([replay(*ON_PAPER)])[0]
    assert "2 touches, 1 of them with no place" in drawn(DRAWINGS.match_tabs, "heatmaps", match)
    match = views([replay(*ON_PAPER)], kind="shots", figure="9")[0]
    page = drawn(DRAWINGS.match_tabs, "heatmaps", match)
    assert "Ada, number 9: shots" in page
    assert re.findall(r"<rect x='(\d+)' y='(\d+)'[^>]*><title>1 shot", page) == [
        ("85", "30"),
        ("90", "30"),
    ]


def test_the_shot_map_turns_each_side_towards_the_top_and_links_each_moment():
    match = views([replay(bully("away"), flick("goal", at=[10, 25], t=75))])[0]
    page = drawn(DRAWINGS.match_tabs, "shots", match)
    assert re.search(r"cx='35' cy='10' r='[\d.]+' class='hk-shot hk-scored'", page)
    assert "1 goal from 1 shot, 0.33 xG" in page
    assert "/matches/7/?at=3" in page and "H1 1:15" in page


def test_a_player_is_compared_with_the_league_by_share():
    events = bully(), flick("intercepted", at=[5, 5]), flick(at=[45, 25])
    page = drawn(DRAWINGS.player_tabs, "heatmaps", views([replay(*events)])[2])
    assert "100.0% against the league&#x27;s 50.0%" in page
    assert "+50.0" in page and "−50.0" in page


def test_key_moments_give_no_map_of_touches():
    match = views([simulated(1, detail="key")])[0]
    assert drawn(DRAWINGS.match_tabs, "heatmaps", match).count("Not recorded") == 2


@pytest.mark.parametrize("query", [{}, {"kind": "shots", "show": "chance", "player": "1"}])
def test_every_tab_draws_whatever_was_recorded(query):
    unplayed = Replay.start(GAME, HockeyRules())
    matches = [unplayed, replay(), wild_match(1, "full"), wild_match(2, "key"), simulated(3)]
    for some in [*([match] for match in matches), matches]:
        all_tabs = DRAWINGS.match_tabs, DRAWINGS.season_tabs, DRAWINGS.player_tabs
        for tabs, view in zip(all_tabs, views(some, **query), strict=True):
            for tab in tabs:
                page = drawn(tabs, tab.slug, view)
                assert not re.search(r"\b(None|nan)\b", page)
                assert "Not recorded" in page or some != [unplayed]


def test_the_replay_shows_the_ball_and_drops_a_voided_flick():
    def moment(*events):
        return DRAWINGS.field.position(replay(*events).steps(), HockeyRules())

    events = bully(to=[45, 30]), flick(figure=9, to=[90, 20])
    assert 'd="M45 30L90 20"' in moment(*events)
    assert '<circle cx="90" cy="20" r="1.1" class="hk-ball">' in moment(*events)
    assert "GOAL" in moment(*events, flick("goal"))
    voided = moment(*events, flick("goal"), foul("home", voids=True))
    assert "Free hit" in voided and "hk-trail" not in voided


@pytest.mark.parametrize("detail", ["full", "key"])
def test_every_moment_of_any_log_is_small(detail):
    match = wild_match(5, detail)
    steps = match.steps()
    for end in range(1, len(steps) + 1):
        assert len(DRAWINGS.field.position(steps[max(0, end - 6) : end], match.rules)) < 1000
