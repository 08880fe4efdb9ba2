"""Turns what a write has put out of date into the jobs that bring it up to date again."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from clubs.writing import Outdated, current_write
from leagues.models import Season
from matches.models import Match
from stats.jobs import enqueue, enqueue_seasons
from stats.models import Job
from web.rows import id_list, select


def enqueue_outdated(club_id: int, outdated: Outdated, **_: Any) -> None:
    """Receives `clubs.writing.written`. Its queries do not grow with the size of the write."""
    for urgent in set(outdated.matches.values()):
        matches = [match for match, wanted in outdated.matches.items() if wanted == urgent]
        enqueue(Job.Kind.MATCH, matches, club_id, urgent=urgent)

    seasons, any_friendly = _seasons_of(outdated.results)
    seasons |= outdated.seasons
    if outdated.every_season or outdated.players:
        affected = Season.objects.filter(league__club=club_id)
        if not outdated.every_season:  # a name orders level rows, and a merge moves matches
            affected = affected.filter(entries__player__in=outdated.players)
        seasons.update(affected.values_list("id", flat=True))
    if seasons:
        enqueue_seasons(sorted(seasons), club_id)
    if any_friendly or outdated.players or outdated.every_season:
        enqueue(Job.Kind.CLUB, [club_id], club_id)


def outdate_totals(match: Match) -> None:
    """Have the current write end by enqueueing what adds up this match's statistics.

    That is no table or forecast: those are computed from results alone.
    """
    step = current_write(match.club_id).end_with(_Totals, _Totals(match.club_id))
    step.matches.add(match.id)


@dataclass
class _Totals:
    club_id: int
    matches: set[int] = field(default_factory=set)

    def __call__(self) -> None:
        seasons, any_friendly = _seasons_of(self.matches)
        enqueue(Job.Kind.SEASON, sorted(seasons), self.club_id)
        if any_friendly:
            enqueue(Job.Kind.CLUB, [self.club_id], self.club_id)


def _seasons_of(match_ids: Collection[int]) -> tuple[set[int], bool]:
    """The seasons that these matches are in, and whether any of them is in none."""
    if not match_ids:
        return set(), False
    ids = id_list(match_ids)
    seasons = select(f"SELECT season_id FROM leagues_fixture WHERE match_id IN ({ids})")
    return {season for (season,) in seasons}, len(seasons) < len(match_ids)
