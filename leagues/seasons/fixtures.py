"""Adding, moving, postponing, cancelling and deleting a season's matches."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from basics.refusal import Conflict, Illegal, TooLarge
from clubs.access import Visitor
from leagues.models import Entry, Fixture, Season
from leagues.seasons import limits
from leagues.seasons.changing import changing
from leagues.seasons.dates import instant
from matches.models import Match
from matches.services import new_match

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
    Match.objects.bulk_create([fixture.match for fixture in fixtures])
    Fixture.objects.bulk_create(fixtures)


def add_fixture(
    user: Visitor,
    season: Season,
    home: int,
    away: int,
    round: int | None = None,
    starts_at: datetime | None = None,
) -> Fixture:
    """One more regular-season match between two entrants, given by their player ids."""
    with changing(user, season):
        sides = entry_of(season, home), entry_of(season, away)
        _refuse_withdrawn(*sides)
        starts_at = starts_at and instant(starts_at, season.league.club.zone)
        fixture = new_fixture(season, *sides, round=round, starts_at=starts_at)
        save_fixtures(season, [fixture])
    return fixture


def revise(fixture: Fixture, **changes: Any) -> None:
    """Save `changes`. If any is real the SEQUENCE rises, so that calendars take the new copy."""
    changed = {name: value for name, value in changes.items() if getattr(fixture, name) != value}
    if changed:
        changed["sequence"] = fixture.sequence + 1
        for name, value in changed.items():
            setattr(fixture, name, value)
        fixture.save(update_fields=list(changed))


def change_fixture(user: Visitor, fixture: Fixture, **changes: Any) -> None:
    """Change its `starts_at`, `round` or `state`. A new date puts a postponed match back on."""
    season = fixture.season
    with changing(user, season, fixture, fixture.match):
        if changes.get("starts_at"):
            changes["starts_at"] = instant(changes["starts_at"], season.league.club.zone)
            if fixture.state == State.POSTPONED and changes["starts_at"] != fixture.starts_at:
                changes.setdefault("state", State.PLANNED)
        if changes.get("state", fixture.state) != fixture.state:
            _check_new_state(fixture, changes["state"])
        revise(fixture, **changes)


def move_round(user: Visitor, season: Season, round: int, starts_at: datetime) -> list[Fixture]:
    """Give a new date to every match of a round that is still to be played."""
    with changing(user, season):
        starts_at = instant(starts_at, season.league.club.zone)
        in_round = Fixture.objects.regular().filter(season=season, round=round)
        fixtures = list(in_round.outstanding().select_related("match__home", "match__away"))
        if not fixtures:
            raise Illegal(f"Round {round} has no match left to play.")
        for fixture in fixtures:
            revise(fixture, starts_at=starts_at, state=State.PLANNED)
    return fixtures


def delete_fixture(user: Visitor, fixture: Fixture) -> None:
    with changing(user, fixture.season, fixture, fixture.match):
        if fixture.match.version:
            raise Conflict(
                "This match holds recorded play, which is never deleted. Cancel or void it instead."
            )
        _refuse_in_the_draw(fixture)
        fixture.match.delete()


def _check_new_state(fixture: Fixture, state: str) -> None:
    match = fixture.match
    if match.status == "finished":
        raise Illegal("This match has been played. Its result can be corrected or voided.")
    if state == State.CANCELLED:
        _refuse_in_the_draw(fixture)
    else:
        _refuse_withdrawn(*fixture.season.entries.filter(player__in=(match.home_id, match.away_id)))


def _refuse_in_the_draw(fixture: Fixture) -> None:
    if hasattr(fixture, "tie"):
        raise Illegal("The finals need this match. Record a forfeit, or change the finals.")


def _refuse_withdrawn(*entries: Entry) -> None:
    for entry in entries:
        if entry.withdrawn:
            raise Illegal(f"{entry.player} has withdrawn from this season.")
