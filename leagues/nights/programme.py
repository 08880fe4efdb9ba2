"""A club night as the API and the pages read it."""

from dataclasses import dataclass
from itertools import groupby

from clubs.models import Player
from leagues.models import Night, NightSeat
from leagues.seating.calling import hall_of
from leagues.seating.waves import current_wave, seats_of


@dataclass(frozen=True)
class PlannedWave:
    number: int
    status: str
    seats: list[NightSeat]
    resting: list[Player]


@dataclass(frozen=True)
class Programme:
    night: Night
    present: list[Player]
    waves: list[PlannedWave]
    # Matches that those present could play, but that no wave holds.
    unplanned: int


def programme_of(night: Night) -> Programme:
    here = Player.objects.filter(pk__in=hall_of(night).present) if night.minutes else night.present
    present = list(here.order_by("name", "id"))
    seats = seats_of(night)
    now = current_wave(seats)
    waves = []
    for number, group in groupby(seats, key=lambda seat: seat.wave):
        rows = list(group)
        matches = [row.fixture.match for row in rows]
        busy = {player for match in matches for player in (match.home_id, match.away_id)}
        over = all(match.status == "finished" for match in matches)
        status = "finished" if over else "current" if number == now else "to_come"
        # Who was in the room during a finished wave is not kept.
        resting = [] if over else [player for player in present if player.id not in busy]
        waves.append(PlannedWave(number, status, rows, resting))
    unplanned = night.season.fixtures.playable_by([each.id for each in present]).filter(seat=None)
    return Programme(night, present, waves, unplanned.count())
