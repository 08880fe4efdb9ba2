"""Stored statistics in the shape that a game's drawings take."""

from collections.abc import Iterable
from typing import Any

from dashboard.drawings import GroupView, Sample, Tab
from dashboard.page import Visit
from games.game import AnyGame
from leagues.models import Season
from stats import reading


def sample_of(totals: reading.Json, name: str, player_id: int | None) -> Sample:
    # Everyone's totals hold each match twice, once from each side.
    sides = 2 if player_id is None else 1
    sections = totals["rests_on"].get("sections", {})
    recorded = {section: -(-count // sides) for section, count in sections.items()}
    matches = totals["matches"] // sides
    return Sample(name, player_id, totals["tally"], totals["insights"], matches, recorded)


def group_view(visit: Visit, club_id: int, game: AnyGame, season: Season | None) -> GroupView:
    """A whole club is given the guide of its latest season."""
    latest = season or Season.objects.filter(league__club=club_id, league__game=game.key).last()
    advice = reading.season_guide(latest) if latest else None
    everyone = sample_of(reading.totals(club_id, game.key, season), "Everyone", None)
    players = [
        sample_of(totals, totals["name"], totals["player"])
        for totals in reading.totals_by_player(club_id, game.key, season)
    ]
    return GroupView(visit, club_id, advice, everyone, players)


def labels(tabs: Iterable[Tab[Any]]) -> dict[str, str]:
    return {tab.slug: tab.label for tab in tabs}


def tab_named(tabs: Iterable[Tab[Any]], slug: str) -> Tab[Any]:
    return next(tab for tab in tabs if tab.slug == slug)
