"""Saving a season's fixtures. These check no role: they are for use inside a write."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any

from django.utils import timezone

from basics.refusal import Illegal, TooLarge
from leagues import limits
from leagues.models import Entry, Fixture, Season, Slot, Stage, Voiding
from matches.services import blank_match, give_players
from matches.when import When
from web.bulk import insert_all, new_row, relate, update_all

State = Fixture.State
# A fixture, and the values that it is to have.
Revision = tuple[Fixture, Mapping[str, Any]]


def entry_of(season: Season, player_id: int) -> Entry:
    if entry := season.entries.select_related("player").filter(player=player_id).first():
        return entry
    raise Illegal(f"Player {player_id} is not entered in this season.")


def new_fixture(season: Season, home: Entry, away: Entry, **fields: Any) -> Fixture:
    """A fixture and its match, for `save_fixtures`."""
    fixture = blank_fixture(season, **fields)
    give_players(fixture.match, home.player, away.player)
    return fixture


def blank_fixture(season: Season, **fields: Any) -> Fixture:
    """As `new_fixture`, before its players exist: its match waits for `give_players`."""
    match = blank_match(season.league.club, season.league.game, season.rules)
    return new_row(Fixture, season=season, match=match, **fields)


def save_fixtures(season: Season, fixtures: Sequence[Fixture]) -> None:
    """Save new fixtures in bulk. For use inside `changing`."""
    if season.fixtures.count() + len(fixtures) > limits.FIXTURES:
        raise TooLarge(f"A season holds at most {limits.FIXTURES:,} matches.")
    _put_in_groups(
        season, [each for each in fixtures if each.stage == "regular" and not each.group]
    )
    insert_all([fixture.match for fixture in fixtures])
    for fixture in fixtures:
        relate(fixture, match=fixture.match)  # which copies its new id
    insert_all(fixtures)


def revise(fixture: Fixture, *, reason: str = "", **changes: Any) -> None:
    """Save `changes`. If any is real the SEQUENCE rises, so that calendars take the new copy.

    A change to or from void is kept, with its `reason`, for fans to read.
    """
    revise_all([(fixture, changes)], reason=reason)


def revise_all(revisions: Iterable[Revision], *, reason: str = "") -> None:
    """As `revise`, for any number of fixtures in a few statements."""
    by_columns, voidings, now = defaultdict(list), [], timezone.now()
    for fixture, changes in revisions:
        changed = {name: new for name, new in changes.items() if getattr(fixture, name) != new}
        if "state" in changed and State.VOID in (fixture.state, changed["state"]):
            restored = fixture.state == State.VOID
            voidings.append(Voiding(fixture=fixture, restored=restored, reason=reason, at=now))
        if changed:
            changed["sequence"] = fixture.sequence + 1
            for name, value in changed.items():
                setattr(fixture, name, value)
            by_columns[tuple(changed)].append(fixture)
    insert_all(voidings)
    for names, fixtures in by_columns.items():
        columns = ("starts_at", "starts_timed") if "starts" in names else ()
        update_all(fixtures, [*(name for name in names if name != "starts"), *columns])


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
