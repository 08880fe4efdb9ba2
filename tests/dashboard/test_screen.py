from datetime import timedelta

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from dashboard.screen.slides import in_even_parts
from matches.services import create_friendly
from stats.worker import settle
from tests.dashboard.crowd import LONG_NAMES, crowd_of, league_of, unplayed
from tests.dashboard.support import page_at, text_of
from tests.leagues.tournaments.open import GROUPS, Open, knockout
from tests.support.club import play, result
from tests.support.statistics import simulated

TELEVISION = {"width": 1920, "height": 1080}
SLIDE_MS = 12_000
# What is off the screen or its slide, cut short, or too small to read across a room.
UNREADABLE = """() => [...document.querySelectorAll(
  ".slide:not([data-resting]) :is(.fitted > *, .points, td)")].filter((each) => {
    const box = each.getBoundingClientRect();
    const slide = each.closest(".slide").getBoundingClientRect();
    return box.bottom > Math.min(slide.bottom, innerHeight) || box.right > slide.right
      || each.scrollWidth > each.clientWidth + 1
      || parseFloat(getComputedStyle(each).fontSize) < 22;
  }).map((each) => each.textContent)"""


@pytest.fixture
def club_night(api, organiser, club):
    """Leagues of 12, 10 and 4, a tournament, and seven matches in play."""
    crowd = crowd_of(organiser, club)
    first = league_of(organiser, club, "Premier Division", "hockey", crowd[:12], 12)
    second = league_of(organiser, club, "Thursday Footy", "footy", crowd[12:22], 5)
    league_of(organiser, club, "Juniors", "hockey", crowd[20:], 2)
    Open(api, club, 8, GROUPS, knockout(1, 2)).draw().seeds_win(1)
    for match in (*unplayed(first)[:4], *unplayed(second)[:3]):
        play(match, *simulated(match)[:12])
    settle()


def test_everything_comes_round_and_can_be_read_across_a_room(
    live_server, club, club_night, new_page
):
    page, seen = new_page(TELEVISION), ""
    page.clock.install()
    page.goto(f"{live_server.url}/clubs/{club.id}/screen/")
    shown = page.locator(".slide:not([data-resting])")
    for _ in range(4):
        expect(shown).to_have_count(2)
        assert page.evaluate(UNREADABLE) == []
        seen += shown.last.inner_text()
        page.clock.fast_forward(SLIDE_MS)
    assert [name for name in (*LONG_NAMES, "Ada") if name not in seen] == []
    assert page.locator(".tile.live").count() == 7
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert page.errors == []


def test_a_final_score_stays_among_the_live_ones_for_a_while(
    client, organiser, club, players, monkeypatch
):
    ended = create_friendly(organiser, club, "hockey", *players[:2])
    play(ended, result(7, 5))
    for _ in range(6):
        play(create_friendly(organiser, club, "hockey", *players[2:]), {"type": "period_start"})
    address = f"/clubs/{club.id}/screen/"
    assert "Full time Friendly Ada 7 Bram 5" in text_of(page_at(client, address))
    later = timezone.now() + timedelta(minutes=11)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert "Ada" not in text_of(page_at(client, address))


@given(st.integers(0, 200), st.integers(1, 14))
def test_a_long_table_is_cut_evenly_and_loses_no_row(count, most):
    parts = in_even_parts(range(count), most)
    assert [row for part in parts for row in part] == list(range(count))
    assert len(parts) == -(-count // most)
    assert all(len(parts[0]) - 1 <= len(part) <= most for part in parts)
