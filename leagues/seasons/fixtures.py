"""Adding, moving, postponing, cancelling and deleting a season's matches."""

from datetime import datetime
from typing import Any

from basics.refusal import Conflict, Illegal
from clubs.access import Visitor
from leagues.changing import changing
from leagues.dates import instant
from leagues.fixtures import State, add_match, refuse_withdrawn, revise
from leagues.models import Fixture, Season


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
        return add_match(season, home, away, round, starts_at)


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
        refuse_withdrawn(*fixture.season.entries.filter(player__in=(match.home_id, match.away_id)))


def _refuse_in_the_draw(fixture: Fixture) -> None:
    if hasattr(fixture, "tie"):
        raise Illegal("The finals need this match. Record a forfeit, or change the finals.")
