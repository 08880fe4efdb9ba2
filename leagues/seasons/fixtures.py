"""Adding, moving, postponing, cancelling and deleting a season's matches."""

from datetime import date
from typing import Any

from basics.refusal import Conflict, Illegal
from clubs.access import Visitor
from leagues.changing import changing
from leagues.fixtures import State, add_match, refuse_withdrawn, revise, revise_all
from leagues.models import Fixture, Season
from leagues.results import dating
from leagues.results.team_rules import refuse_game
from matches.recorders import recorder_for
from matches.when import When


def add_fixture(
    user: Visitor,
    season: Season,
    home: int,
    away: int,
    round: int | None = None,
    starts_at: date | None = None,
) -> Fixture:
    """One more regular-season match between two entrants, given by their player ids."""
    with changing(user, season):
        return add_match(season, home, away, round, starts_at)


def change_fixture(user: Visitor, fixture: Fixture, **changes: Any) -> None:
    """Change its `starts_at` (a day or a time), `round` or `state`.

    A new date puts a postponed match back on. For a match that has been played, a new date that is
    not in the future corrects when it was played.
    """
    season, match = fixture.season, fixture.match
    with changing(user, season, fixture, match):
        refuse_game(match)
        if "starts_at" in changes:
            given = changes.pop("starts_at")
            changes["starts"] = given and When.of(given, season.league.club.zone)
        moved_to = changes.get("starts") if changes.get("starts") != fixture.starts else None
        if moved_to and fixture.state == State.POSTPONED:
            changes.setdefault("state", State.PLANNED)
        if changes.get("state", fixture.state) != fixture.state:
            _check_new_state(fixture, changes["state"])
        revise(fixture, **changes)
        if moved_to and match.status == "finished" and not dating.is_ahead(moved_to, match):
            dating.correct_date(match, recorder_for(user, match), moved_to)


def change_played_fixture(
    user: Visitor, fixture: Fixture, played_at: date | None, round: int | None
) -> None:
    """Change the round of a match that has been played, and correct its date if one is given."""
    match = fixture.match
    with changing(user, fixture.season, fixture, match):
        if round != fixture.round:
            refuse_game(match)
        revise(fixture, round=round)
        if played := dating.read_played(match, played_at):
            dating.correct_date(match, recorder_for(user, match), played)


def move_round(user: Visitor, season: Season, round: int, starts_at: date) -> list[Fixture]:
    """Give a new date to every match of a round that is still to be played."""
    with changing(user, season):
        starts = When.of(starts_at, season.league.club.zone)
        in_round = Fixture.objects.regular().filter(season=season, round=round)
        fixtures = list(in_round.outstanding().in_order())
        if not fixtures:
            raise Illegal(f"Round {round} has no match left to play.")
        revise_all((fixture, {"starts": starts, "state": State.PLANNED}) for fixture in fixtures)
    return fixtures


def delete_fixture(user: Visitor, fixture: Fixture) -> None:
    with changing(user, fixture.season, fixture, fixture.match):
        refuse_game(fixture.match)
        if fixture.match.version:
            raise Conflict(
                "This match holds recorded play, which is never deleted. Cancel or void it instead."
            )
        _refuse_in_the_draw(fixture)
        if fixture.group:
            raise Illegal("The draw needs this match. Cancel it, or record a forfeit.")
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
    if fixture.tie:
        raise Illegal("The finals need this match. Record a forfeit, or change the finals.")
