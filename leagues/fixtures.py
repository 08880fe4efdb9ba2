"""Saving a season's fixtures. These check no role: they are for use inside a write."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import Any

from basics.refusal import Illegal, TooLarge
from leagues import limits
from leagues.models import Entry, Fixture, Season, Slot, Stage, Voiding
from matches.models import Match
from matches.services import new_match
from matches.when import When

State = Fixture.State


def entry_of(season: Season, player_id: int) -> Entry:
    if entry := season.entries.select_related("player").filter(player=player_id).first():
        return entry
    raise Illegal(f"Player {player_id} is not entered in this season.")


def new_fixture(season: Season, home: Entry, away: Entry, **fields: Any) -> Fixture:
    """A fixture and its match, for `save_fixtures`."""
    league = season.league
    match = new_match(league.club, league.game, home.player, away.player, season.rules)
    return Fixture(season=season, match=match, **fields)


def save_fixtures(season: Season, fixtures: Sequence[Fixture]) -> None:
    """Save new fixtures in bulk. For use inside `changing`."""
    if season.fixtures.count() + len(fixtures) > limits.FIXTURES:
        raise TooLarge(f"A season holds at most {limits.FIXTURES:,} matches.")
    _put_in_groups(
        season, [each for each in fixtures if each.stage == "regular" and not each.group]
    )
    Match.objects.bulk_create([fixture.match for fixture in fixtures])
    Fixture.objects.bulk_create(fixtures)


def revise(fixture: Fixture, *, reason: str = "", **changes: Any) -> None:
    """Save `changes`. If any is real the SEQUENCE rises, so that calendars take the new copy.

    A change to or from void is kept, with its `reason`, for fans to read.
    """
    changed = {name: value for name, value in changes.items() if getattr(fixture, name) != value}
    if "state" in changed and State.VOID in (fixture.state, changed["state"]):
        Voiding.objects.create(fixture=fixture, restored=fixture.state == State.VOID, reason=reason)
    if changed:
        changed["sequence"] = fixture.sequence + 1
        for name, value in changed.items():
            setattr(fixture, name, value)
        columns = ("starts_at", "starts_timed") if "starts" in changed else ()
        fixture.save(update_fields=[*changed.keys() - {"starts"}, *columns])


def refuse_withdrawn(*entries: Entry) -> None:
    for entry in entries:
        if entry.withdrawn:
            raise Illegal(f"{entry.player} has withdrawn from this season.")


def add_match(
    season: Season,
    home: int,
    away: int,
    round: int | None = None,
    starts_at: date | None = None,
) -> Fixture:
    """Save one more regular-season match between two entrants, given by their player ids."""
    sides = entry_of(season, home), entry_of(season, away)
    refuse_withdrawn(*sides)
    starts = When.of(starts_at, season.league.club.zone) if starts_at else None
    fixture = new_fixture(season, *sides, round=round, starts=starts)
    save_fixtures(season, [fixture])
    return fixture


def _put_in_groups(season: Season, fixtures: Sequence[Fixture]) -> None:
    """Unless there is one table for all, a match goes in the last group that its players share."""
    if not fixtures or Stage.objects.get(season=season, number=1).is_whole_table:
        return
    slots = Slot.objects.filter(stage__season=season, stage__settings__format="round_robin")
    groups = defaultdict(set)
    for player, number, group in slots.values_list("entry__player", "stage__number", "group"):
        groups[player].add((number, group))
    for fixture in fixtures:
        shared = groups[fixture.match.home_id] & groups[fixture.match.away_id]
        if not shared:
            raise Illegal(f"{fixture.match} is in no group: this season's draws make its matches.")
        fixture.stage_number, fixture.group = max(shared)
