"""Starting a club night, planning it again as people come and go, and ending it."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import groupby

from django.http import Http404
from django.utils import timezone

from basics.refusal import Illegal, TooLarge
from clubs.access import Visitor, require_organiser
from clubs.writing import writing
from competition.waves import MOST_PRESENT, MOST_WAVES, Pairing, Seat, Wave, plan_waves, playing
from leagues.models import Fixture, Night, NightSeat, Season
from leagues.standings import active_entrants


def start_night(
    user: Visitor,
    season: Season,
    present: Collection[int],
    tables: int,
    most_waves: int | None = None,
) -> Night:
    """Plan a new night, in the place of the last one."""
    require_organiser(user, season.league.club_id)
    with writing(season.league.club_id):
        Night.objects.filter(season=season).delete()
        Night.objects.create(season=season, started_at=timezone.now(), tables=tables)
        return replan_night(user, season, present, tables, most_waves)


def replan_night(
    user: Visitor,
    season: Season,
    present: Collection[int],
    tables: int,
    most_waves: int | None = None,
    *,
    keep_current: bool = True,
) -> Night:
    """Plan the rest of the night for whoever is here now. What has been played or begun stays.

    A match scored on paper shows no sign of having begun, so `keep_current` keeps its whole wave.
    """
    require_organiser(user, season.league.club_id)
    present = set(present)
    with writing(season.league.club_id):
        night = night_of(season)
        _check_present(season, present)
        earlier, under_way = _what_stays(seats_of(night), present, tables, keep_current)
        waves = plan_waves(
            [_pairing(fixture) for fixture in season.fixtures.playable_by(present)],
            present,
            tables,
            earlier=earlier,
            under_way=under_way,
            most_waves=most_waves - len(earlier) if most_waves else MOST_WAVES,
        )
        night.tables, night.most_waves = tables, most_waves
        night.save()
        night.present.set(present)
        _store(night, [*earlier, *waves])
    return night


def leave_night(user: Visitor, season: Season, player: int) -> None:
    """Plan the rest of the night, if there is one, without someone who is leaving the season."""
    if night := Night.objects.filter(season=season, present=player).first():
        staying = night.present.exclude(pk=player).values_list("id", flat=True)
        present = active_entrants(season).keys() & set(staying)
        replan_night(user, season, present, night.tables, night.most_waves)


def end_night(user: Visitor, season: Season) -> None:
    require_organiser(user, season.league.club_id)
    with writing(season.league.club_id):
        Night.objects.filter(season=season).delete()


def night_of(season: Season) -> Night:
    try:
        return Night.objects.get(season=season)
    except Night.DoesNotExist:
        raise Http404("This season has no club night in hand.") from None


def seats_of(night: Night) -> list[NightSeat]:
    """The night's seats in order, less any whose match has been called off since."""
    seats = night.seats.filter(fixture__in=Fixture.objects.active())
    return list(seats.select_related("scorer", "fixture__match__home", "fixture__match__away"))


def current_wave(seats: Sequence[NightSeat]) -> int | None:
    return next((seat.wave for seat in seats if seat.fixture.match.status != "finished"), None)


def _check_present(season: Season, present: set[int]) -> None:
    if len(present) > MOST_PRESENT:
        raise TooLarge(f"A club night holds at most {MOST_PRESENT} players.")
    if strangers := present - set(active_entrants(season)):
        raise Illegal(f"Player {min(strangers)} is not in this season, or has withdrawn.")


def _what_stays(
    seats: Sequence[NightSeat], present: set[int], tables: int, keep_current: bool
) -> tuple[list[Wave], Wave]:
    """The waves that are over, and the seats of the one being played."""
    now = current_wave(seats)
    under_way: list[Seat] = []
    over: list[NightSeat] = []
    # Matches get played out of turn, and those being scored have first call on their players.
    for row in sorted(seats, key=lambda row: row.fixture.match.status != "live"):
        seat, status = _seat(row), row.fixture.match.status
        used = {other.table for other in under_way}
        players_free = not seat.pairing.players & playing(under_way)
        fits = players_free and row.wave == now and seat.table not in used
        if status == "live" and players_free and seat.pairing.players <= present:
            table = next(t for t in (seat.table, *range(1, len(seats) + 1)) if t not in used)
            under_way.append(replace(seat, table=table))
        elif fits and keep_current and seat.pairing.players <= present and seat.table <= tables:
            under_way.append(seat)
        elif status == "finished":
            over.append(row)
    waves = groupby(over, key=lambda row: row.wave)
    return [tuple(map(_seat, rows)) for _, rows in waves], tuple(under_way)


def _pairing(fixture: Fixture) -> Pairing:
    return Pairing(fixture.id, fixture.match.home_id, fixture.match.away_id)


def _seat(row: NightSeat) -> Seat:
    return Seat(_pairing(row.fixture), row.table, row.scorer_id)


def _store(night: Night, waves: Sequence[Wave]) -> None:
    night.seats.all().delete()
    NightSeat.objects.bulk_create(
        NightSeat(
            night=night,
            wave=number,
            table=seat.table,
            fixture_id=seat.pairing.match,
            scorer_id=seat.scorer,
        )
        for number, wave in enumerate(waves, start=1)
        for seat in wave
    )
