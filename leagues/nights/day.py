"""A day as the desk, the players' page and the API show it. A club night can be shown as one."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Literal

from django.utils import timezone
from msgspec import Struct
from msgspec.structs import replace

from clubs.names import name_key
from competition.day import last_played
from competition.estimate import Projection, project
from competition.outline import Outline
from leagues.models import Night
from leagues.nights.needs import Need, needs_of
from leagues.seating.calling import day_matches
from leagues.stages import outcome
from leagues.stages.loading import Stages, legs_of
from leagues.stages.wording import group_title, stage_name

# The columns of a match that is still to be played.
_COLUMNS = (
    *("match", "match__home", "match__away", "match__status"),
    *("stage_number", "group", "round", "label"),
    *("seat__table", "seat__scorer", "seat__wave", "seat__called_at", "seat__freed"),
)


class DayPlayer(Struct, frozen=True):
    id: int
    name: str


class DayFixture(Struct, frozen=True, kw_only=True):
    """`starts_at` is when it was called, or else an estimate. Only a call fixes a day's `table`."""

    match: int
    title: str
    home: DayPlayer
    away: DayPlayer
    status: str
    table: int | None = None
    referee: DayPlayer | None = None
    starts_at: datetime | None = None


class Whereabouts(Struct, frozen=True):
    """`table` is where they are playing or refereeing. `next` is their next match after that."""

    player: DayPlayer
    doing: Literal["playing", "refereeing", "free", "away", "withdrawn"]
    table: int | None
    next: DayFixture | None


class Day(Struct, frozen=True, kw_only=True):
    """`matches_left` and `ends_at` take in the rounds and stages that are still to be drawn."""

    season: int
    started_at: datetime
    tables: int
    minutes: int | None
    finished: bool
    ends_at: datetime | None
    matches_left: int
    playing: list[DayFixture]
    to_come: list[DayFixture]
    needs: list[Need]
    players: list[Whereabouts]


def day_of(night: Night, stages: Stages) -> Day:
    """The day as it stands. The queries do not grow with its size."""
    people = {player: DayPlayer(player, each.name) for player, each in stages.entries.items()}
    left, wave_of, freed = _left_to_play(night, stages, people)
    if night.minutes:
        away = set(night.away)
        playing = [each for each in left if each.table and each.match not in freed]
        waiting = [each for each in left if not each.table and each.status != "abandoned"]
        matches_left, ends_at, to_come = _timed(night, stages, playing, waiting)
    else:
        away = people.keys() - set(night.present.values_list("id", flat=True))
        seated = sorted((each for each in left if each.table), key=lambda each: wave_of[each.match])
        playing = [each for each in seated if wave_of[each.match] == min(wave_of.values())]
        matches_left, ends_at, to_come = len(seated), None, seated[len(playing) :]
    needs = needs_of(night, stages, freed)
    finished = stages.season.closed or not (matches_left or needs)
    return Day(
        season=night.season_id,
        started_at=night.started_at,
        tables=night.tables,
        minutes=night.minutes,
        finished=finished,
        ends_at=None if finished else ends_at,
        matches_left=0 if finished else matches_left,
        playing=[] if finished else sorted(playing, key=lambda each: each.table or 0),
        to_come=[] if finished else to_come,
        needs=needs,
        players=_whereabouts(stages, people, away, *(([], []) if finished else (playing, to_come))),
    )


def title_of(stages: Stages, number: int, group: str, round_: int | None, label: str) -> str:
    """Where a match stands in its season, such as "Group B" or "Plate · Semi-final 1"."""
    rules = stages[min(number, len(stages.rows))].rules
    if rules.group_count > 1 and group:
        name = group_title(group)
        return name if number == 1 else f"{stage_name(rules)} · {name}"
    part = label or (f"Round {round_}" if round_ else "")
    return " · ".join(filter(None, (stage_name(rules) if len(stages.rows) > 1 else "", part)))


def _left_to_play(
    night: Night, stages: Stages, people: Mapping[int, DayPlayer]
) -> tuple[list[DayFixture], dict[int, int], set[int]]:
    """The unfinished matches; the waves of those with a seat; and those that have left it."""
    left, waves, freed = [], {}, set()
    for row in night.season.fixtures.whole().outstanding().in_order().values_list(*_COLUMNS):
        match, home, away, status, *place = row[:8]
        table, referee, wave, called_at, has_left = row[8:]
        left.append(
            DayFixture(
                match=match,
                title=title_of(stages, *place),
                home=people[home],
                away=people[away],
                status=status,
                table=table,
                referee=people.get(referee),
                starts_at=called_at,
            )
        )
        if table:
            waves[match] = wave
        if has_left:
            freed.add(match)
    return left, waves, freed


def _timed(
    night: Night, stages: Stages, playing: Sequence[DayFixture], waiting: Sequence[DayFixture]
) -> tuple[int, datetime | None, list[DayFixture]]:
    """How many matches are left, when they should end, and those `waiting` in likely order."""
    rested = last_played(day_matches(night))
    count, projection = _projection(night, stages, playing, rested)
    length, now = timedelta(minutes=night.minutes or 0), timezone.now()
    ends = [max((each.starts_at or now) + length, now) for each in playing]
    # When the wave after this one starts, taken over all the tables.
    start = now if rested else max(now, night.started_at)
    if ends:
        start = now + sum((end - now for end in ends), timedelta()) / len(ends)

    def start_of(wave: int) -> datetime:
        return (start + (wave - bool(ends)) * length).replace(second=0, microsecond=0)

    def timed(each: DayFixture) -> DayFixture:
        wave = projection.wave_of.get(each.match)
        is_held_up = each.home.id in night.away or each.away.id in night.away
        unknown = wave is None or is_held_up or night.is_over
        return replace(each, starts_at=None if unknown else start_of(wave or 0))

    in_turn = sorted(waiting, key=lambda each: projection.wave_of.get(each.match, projection.waves))
    to_come = sorted(map(timed, in_turn), key=lambda each: each.starts_at is None)
    return count, start_of(projection.waves) if count and not night.is_over else None, to_come


def _projection(
    night: Night, stages: Stages, playing: Sequence[DayFixture], rested: Mapping[int, int]
) -> tuple[int, Projection]:
    drawn = {each.number: stages.progress(each) for each in stages.rows if stages.is_drawn(each)}
    rules = [replace(each.rules, legs=legs_of(stages.season, each)) for each in stages.rows]
    staying = sum(not entry.withdrawn for entry in stages.entries.values())
    reported = {
        each.meeting.id
        for stage in stages.rows
        for each in stages.matches(stage)
        if each.status == "finished"
    }
    to_play = [] if outcome.has_ended(stages) else Outline(rules, staying, drawn).to_play
    to_play = [each for each in to_play if each.match not in reported]
    under_way = {each.match for each in playing}
    return len(to_play), project(to_play, night.tables, under_way, rested, night.away)


def _whereabouts(
    stages: Stages,
    people: Mapping[int, DayPlayer],
    away: set[int],
    playing: Sequence[DayFixture],
    to_come: Sequence[DayFixture],
) -> list[Whereabouts]:
    at_table = {side.id: each.table for each in playing for side in (each.home, each.away)}
    refereeing = {each.referee.id: each.table for each in playing if each.referee}
    coming = {side.id: each for each in reversed(to_come) for side in (each.home, each.away)}

    def of(player: DayPlayer) -> Whereabouts:
        next_ = coming.get(player.id)
        if player.id in at_table:
            return Whereabouts(player, "playing", at_table[player.id], next_)
        if player.id in refereeing:
            return Whereabouts(player, "refereeing", refereeing[player.id], next_)
        if stages.entries[player.id].withdrawn:
            return Whereabouts(player, "withdrawn", None, None)
        return Whereabouts(player, "away" if player.id in away else "free", None, next_)

    return [of(player) for player in sorted(people.values(), key=lambda p: name_key(p.name))]
