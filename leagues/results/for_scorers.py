"""What a season tells someone who records a match: which fixture waits, and whether it counts."""

from django.db.models import QuerySet

from leagues.models import Fixture
from leagues.results import agreement
from leagues.results.queries import result_of
from matches.models import Match
from matches.policy import ResultFate, WaitingFixture
from web import rows

_CALLED_OFF: dict[str, str] = {
    Fixture.State.CANCELLED: "This match is cancelled, so it will not count. "
    "An organiser can put it back on.",
    Fixture.State.VOID: "An organiser has voided this match, so it will not count.",
}


def fate_of(match: Match) -> ResultFate:
    finished = match.status == "finished"
    # A live match's stream asks at every tap, so that takes the quick way.
    fixture = (
        agreement.fixture_of(match) if finished else rows.fetch(Fixture, "match_id = %s", match.id)
    )
    if fixture is None:
        return ResultFate()
    if not fixture.is_active:
        return ResultFate(_CALLED_OFF[fixture.state], called_off=True, in_season=True)
    if not finished:
        return ResultFate(in_season=True)
    result, caveat = result_of(match, fixture), None
    if result.status == "disputed":
        caveat = "It does not count yet: the reports differ, so an organiser has to settle it."
    elif result.status == "unconfirmed":
        who = " and ".join(player.name for player in result.awaited) or "an organiser"
        caveat = f"It does not count yet: it is waiting for {who} to confirm it."
    elif result.needs_shootout:
        caveat = "Nobody goes through until a shoot-out is recorded."
    return ResultFate(caveat, in_season=True, needs_shootout=result.needs_shootout)


def waiting_fixtures(matches: QuerySet[Match], most: int) -> list[WaitingFixture]:
    waiting = Fixture.objects.outstanding().filter(match__in=matches, season__closed=False)
    waiting = waiting.filter(match__home__is_team=False)
    return [
        WaitingFixture(fixture.match, _place(fixture))
        for fixture in waiting.in_order().select_related("season__league")[:most]
    ]


def _place(fixture: Fixture) -> str:
    season = f"{fixture.season.league} {fixture.season}"
    part = fixture.label or (fixture.round and f"round {fixture.round}")
    return f"{season}, {part}" if part else season
