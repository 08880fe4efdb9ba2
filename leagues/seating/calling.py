"""Keeps a day's tables filled. It runs with every result, so it reads by plain SQL."""

from typing import Any

from django.utils import timezone

from clubs.names import name_key
from competition.day import DayMatch, Hall, call_matches
from leagues.models import Night, NightSeat, Season
from web import rows

# An abandoned match waits for the organiser, not for a table.
_MATCHES = """
    SELECT f.id, m.home_id, m.away_id,
        CASE WHEN f.state IN ('planned', 'postponed') AND m.status IN ('scheduled', 'live')
            THEN m.status ELSE 'over' END,
        f.stage_number, f."group",
        COALESCE(s."table", 0), s.scorer_id, COALESCE(s.wave, 0), COALESCE(s.freed, 0)
    FROM leagues_fixture f
    JOIN matches_match m ON m.id = f.match_id
    LEFT JOIN leagues_nightseat s ON s.fixture_id = f.id
    WHERE f.season_id = %s
    ORDER BY f.stage_number, f.round IS NULL, f.round, f.id
"""
_LEVEL_TIES = """
    SELECT m.home_id, m.away_id FROM leagues_fixture f JOIN matches_match m ON m.id = f.match_id
    WHERE f.season_id = %s AND f.tie <> '' AND f.leg = 0 AND f.state IN ('planned', 'postponed')
        AND m.status = 'finished' AND m.winner = 'draw' AND m.shootout IS NULL
"""
_ENTRIES = """
    SELECT player_id, home_club FROM leagues_entry WHERE season_id = %s AND withdrawn IS NULL
"""


def call_to_tables(season: Season) -> None:
    """If the season has a day in hand, give each free table its next match."""
    night = rows.fetch(Night, "season_id = %s AND minutes IS NOT NULL", season.id)
    if night is None or season.closed:
        return
    matches, hall = day_matches(night), hall_of(night)
    shooting_out = {player for pair in rows.select(_LEVEL_TIES, season.id) for player in pair}
    changed = call_matches(matches, hall._replace(present=set(hall.present) - shooting_out))
    seated = {match.id for match in matches if match.table}
    now = timezone.now()
    # Until the first result, the matches that are called are for the time when the day starts.
    has_begun = any(match.freed for match in (*matches, *changed))
    called_at = now if has_begun else max(now, night.started_at)
    new = []
    for match in changed:
        seat = rows.fetch(NightSeat, "fixture_id = %s", match.id) if match.id in seated else None
        values: dict[str, Any] = {"table": match.table, "wave": match.wave, "freed": match.freed}
        if seat is None:
            seat = NightSeat(night=night, fixture_id=match.id, called_at=called_at, **values)
            seat.scorer_id = match.referee
            new.append(seat)
        elif not match.table:
            seat.delete()
        else:
            afresh = match.at_table and (seat.freed or seat.table != match.table)
            values["scorer_id"] = match.referee
            rows.update(seat, values | ({"called_at": called_at} if afresh else {}))
    if new:
        NightSeat.objects.bulk_create(new)


def day_matches(night: Night) -> list[DayMatch]:
    """The season's matches in their order of play, each under its fixture's id."""
    return list(map(DayMatch._make, rows.select(_MATCHES, night.season_id)))


def hall_of(night: Night) -> Hall:
    entries = dict(rows.select(_ENTRIES, night.season_id))
    keys = {club: name_key(club) for club in set(entries.values())}
    clubs = {player: keys[club] for player, club in entries.items() if club}
    return Hall(night.tables, entries.keys() - set(night.away), clubs)
