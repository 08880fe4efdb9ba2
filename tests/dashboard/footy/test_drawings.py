import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dashboard.drawings import Tab
from dashboard.footy.analysis import whole_points
from dashboard.footy.drawings import DRAWINGS
from games.footy.events import FootyRules
from games.footy.game import GAME
from stats.values.season import SeasonGuide
from tests.dashboard.panels import drawn, views
from tests.games.footy.table import RICH, replay, simulated, wild
from tests.games.footy.test_statistics import ON_PAPER

OVERVIEW = [Tab("overview", "Overview", DRAWINGS.overview)]
NO_GOAL = {"advanced": False, "dice": {"forward": {"behind": 6}}}


def test_the_verdict_splits_the_margin_and_links_each_mistake():
    match = replay(
        "start away:keep bounce kick_f spoil handball_m kick_f screamer goal end", periods=1
    )
    page = drawn(OVERVIEW, "overview", views([match])[0])
    assert "Ada won by 6" in page and ": +4 from the dice, +2 from decisions." in page
    assert "should have rerolled Spoil" in page and "/matches/7/?at=5" in page


@given(st.lists(st.integers(-(10**8), 10**8), min_size=1, max_size=4), st.integers(0, 200))
def test_the_rounded_parts_still_add_up(millionths, margin):
    shares = dict(enumerate(part / 1e6 for part in [*millionths, margin * 10**6 - sum(millionths)]))
    whole = whole_points(shares, margin)
    assert sum(whole.values()) == margin
    assert all(abs(whole[name] - shares[name]) < 1 for name in shares)


def test_heatmaps_and_flow_show_the_tally():
    match, _, player = views([replay(ON_PAPER)])
    page = drawn(DRAWINGS.match_tabs, "heatmaps", match)
    assert "Ada: possession: defense 3, midfield 10, wing 1, forward 3." in page
    assert "defense to midfield 1, midfield to forward 1" in page
    assert "Ada against the league: defense +3.4" in drawn(DRAWINGS.player_tabs, "heatmaps", player)


def test_the_star_leaderboard_names_who_wastes_most():
    def page(words):
        return drawn(DRAWINGS.season_tabs, "stars", views([replay(words)])[1])

    wasted = page("start home:keep bounce kick_f good_mark goal")
    assert "Most wasteful: Ada, with 100% of stars left to expire." in wasted
    assert "wasteful" not in page("start home:keep")


def test_the_guide_and_the_dice_page_follow_the_dice():
    group = views([replay("start home:keep handball_w torpedo_f")], zone="forward")[1]
    solved = SeasonGuide(guide=GAME.guide(FootyRules()), unavailable=None)
    for advice, shown in (
        (solved, "+0.75"),
        (SeasonGuide(guide=None, unavailable="No goal can come"), "No goal can come"),
        (SeasonGuide(guide=None, unavailable=None), "being worked out"),
        (None, "the dice of a season"),
    ):
        assert shown in drawn(DRAWINGS.season_tabs, "guide", replace(group, advice=advice))
    assert "Take a look at: Wing." in drawn(DRAWINGS.season_tabs, "dice", group)
    match = views([replay("start home:keep", **NO_GOAL)])[0]
    assert "No goal can come" in drawn(OVERVIEW, "overview", match)


@pytest.mark.parametrize("query", [{}, {"kind": "stars", "sort": "rescue_rate", "player": "1"}])
def test_every_panel_draws_whatever_was_recorded(query):
    matches = [
        *(replay(words) for words in ("", "start", "result", f"{RICH} abandon", f"{RICH} result")),
        replay("start home:keep", **NO_GOAL),
        wild(1)[-1],
        simulated(2, detail="key"),
        simulated(3, advanced=False),
        simulated(4),
    ]
    all_tabs = [*OVERVIEW, *DRAWINGS.match_tabs], DRAWINGS.season_tabs, DRAWINGS.player_tabs
    for some in [*([match] for match in matches), matches]:
        for tabs, view in zip(all_tabs, views(some, **query), strict=True):
            for tab in tabs:
                assert not re.search(r"\b(None|nan)\b", drawn(tabs, tab.slug, view))


def test_the_replay_turns_the_away_side_round():
    def moment(words):
        return DRAWINGS.field.position(replay(words).steps(), FootyRules())

    assert "#ft-forward" in moment(RICH) and "★★★" in moment(RICH)
    assert "#ft-defense" in moment("start away@forward")
    assert "GOAL" in moment(f"{RICH} nominate:smother smother")


@pytest.mark.parametrize("detail", ["full", "key"])
def test_every_moment_of_any_log_is_small(detail):
    for match in wild(5, detail=detail):
        if steps := match.steps():
            assert len(DRAWINGS.field.position(steps[-6:], match.rules)) < 1000
