"""Plans a club night in waves, and stores the plan."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from django.db.models import QuerySet

from competition.waves import MOST_WAVES, Pairing, Seat, Wave, plan_waves, playing
from leagues.models import Fixture, Night, NightSeat, Season, Slot
from leagues.seating.calling import hall_of
from leagues.standings import active_entrants

# All that a plan reads of a seat. With the rest of its match, every tap would outdate the plan.
_PLANNED_BY = (
    *("night", "wave", "table", "scorer"),
    *("fixture__match__home", "fixture__match__away", "fixture__match__status"),
)


def plan_night(night: Night, present: set[int], *, keep_current: bool = True) -> list[Wave]:
    """The whole night's waves, for those `present`. What has been played or begun stays.

    It only reads, and `night` may be unsaved.
    """
    seats = (
        list(_seats(night).select_related("fixture__match").only(*_PLANNED_BY)) if night.pk else []
    )
    earlier, under_way = _what_stays(seats, present, night.tables, keep_current)
    grouped = Slot.objects.filter(stage__season=night.season_id).exclude(group="")
    groups = grouped.order_by("stage__number").values_list("entry__player", "stage", "group")
    playable = night.season.fixtures.playable_by(present)
    waves = plan_waves(
        [Pairing(*row) for row in playable.values_list("id", "match__home", "match__away")],
        present,
        night.tables,
        earlier=earlier,
        under_way=under_way,
        most_waves=night.most_waves - len(earlier) if night.most_waves else MOST_WAVES,
        clubs=hall_of(night).clubs,
        groups={player: (stage, group) for player, stage, group in groups},
    )
    return [*earlier, *waves]


def plan_night_without(season: Season, player: int) -> Callable[[], None]:
    """Plan the rest of the night, if there is one, without someone who is leaving the season.

    It only reads, and gives the function that stores the plan.
    """
    if night := Night.objects.filter(season=season, present=player).first():
        staying = night.present.exclude(pk=player).values_list("id", flat=True)
        present = active_entrants(season).keys() & set(staying)
        return partial(store_waves, night, present, plan_night(night, present))
    return lambda: None


def seats_of(night: Night) -> list[NightSeat]:
    """The night's seats in order, less any whose match has been called off since."""
    related = "scorer", "fixture__match__home", "fixture__match__away"
    return list(_seats(night).select_related(*related))


def _seats(night: Night) -> QuerySet[NightSeat]:
    return night.seats.filter(fixture__in=Fixture.objects.active())


def current_wave(seats: Sequence[NightSeat]) -> int | None:
    return next((seat.wave for seat in seats if seat.fixture.match.status != "finished"), None)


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


def store_waves(night: Night, present: set[int], waves: Sequence[Wave]) -> None:
    night.present.set(present)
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
