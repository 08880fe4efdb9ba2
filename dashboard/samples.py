"""Stored statistics in the shape that a game's drawings take."""

from collections.abc import Collection, Iterable
from typing import Any

from dashboard.drawings import GroupView, Sample, Tab
from dashboard.page import Visit
from games.game import AnyGame
from stats.queries.seasons import seasons_of_game
from stats.queries.tables import season_guide
from stats.queries.totals import totals, totals_by_player
from stats.values.info import SeasonInfo
from stats.values.totals import SCORES, Totals


def sample_of(sums: Totals, name: str, player_id: int | None) -> Sample:
    """A player's totals as a `Sample`; everybody's if `player_id` is `None`."""
    # Everyone's totals hold each match twice, once from each side.
    sides = 2 if player_id is None else 1
    sections = sums.rests_on.get("sections", {})
    recorded = {section: -(-count // sides) for section, count in sections.items()}
    matches = sums.matches // sides
    return Sample(name, player_id, sums.tally, sums.insights, matches, recorded)


def group_view(visit: Visit, club_id: int, game: AnyGame, season: SeasonInfo | None) -> GroupView:
    """The view of a season or, without one, of the club with its latest season's guide."""
    latest = season or next(iter(seasons_of_game(club_id, game.key, 1)), None)
    advice = season_guide(latest) if latest else None
    season_id = season.id if season else None
    everyone = sample_of(totals(club_id, game, season_id), "Everyone", None)
    players = [
        sample_of(own, own.name, own.player)
        for own in totals_by_player(club_id, game, season_id)
        if own.matches
    ]
    return GroupView(visit, club_id, advice, everyone, players)


def counter_tab(slug: str, label: str) -> Tab[Any]:
    """A tab of counters, for `offered`. Its page draws it, as it does for every game."""
    return Tab(slug, label, lambda _: (), needs=("box", SCORES))


def offered(
    tabs: Iterable[Tab[Any]], recorded: Collection[str], visit: Visit | None = None
) -> dict[str, str]:
    """The labels of the tabs that have something to show, and of the one that the address names."""
    asked = visit.query.get("tab") if visit else None
    return {
        tab.slug: tab.label
        for tab in tabs
        if not tab.needs or tab.slug == asked or any(s.startswith(tab.needs) for s in recorded)
    }


def tab_named(tabs: Iterable[Tab[Any]], slug: str) -> Tab[Any]:
    return next(tab for tab in tabs if tab.slug == slug)
