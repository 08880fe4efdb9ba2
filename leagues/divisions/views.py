"""A season's divisions as people read them: each table, its zones, and who goes up or down."""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

from basics.words import ordinal
from competition.divisions import Division, Zone
from competition.formats import BRACKETS
from competition.promotion import PlayOff, earned, next_sizes
from competition.stage import GroupRules, Zones
from leagues.divisions.models import Succession
from leagues.models import Season, Stage
from leagues.stages import outcome
from leagues.stages.loading import Stages, legs_of
from leagues.stages.views import StageRow, StageView, stage_view

Outcome = Literal["promoted", "relegated", "stays"]
ZONE_NAMES: dict[Zone, str] = {
    "up": "Promotion",
    "play_off_up": "Promotion play-off",
    "play_off_down": "Relegation play-off",
    "down": "Relegation",
}


class DivisionRow(StageRow, kw_only=True):
    """`outcome` is null until it is certain, and for anyone who has withdrawn.

    For anyone who plays in the next season, it is the move that they really made.
    """

    outcome: Outcome | None


class ZoneLine(Struct, frozen=True):
    """The places `first` to `last`, also given in `words`."""

    zone: Zone
    first: int
    last: int
    words: str


class DivisionView(Struct, frozen=True, kw_only=True):
    """`next_size` is how many it will have next season, if nobody leaves or joins."""

    name: str
    players: list[int]
    up: int
    play_off_up: int
    play_off_down: int
    down: int
    zones: list[ZoneLine]
    next_size: int
    finished: bool
    champion: int | None
    rows: list[DivisionRow]


class DivisionsView(Struct, frozen=True, kw_only=True):
    """Highest first. `level` has each set of players that a decider has to part."""

    divisions: list[DivisionView] = []
    play_offs: list[StageView] = []
    legs: int | None = None
    ended: bool = False
    level: list[list[int]] = []
    # Entered, and in no division.
    unplaced: list[int] = []


def divisions_view(stages: Stages) -> DivisionsView:
    """Empty for a season without divisions."""
    divisions, first = outcome.divisions_of(stages), stages[1]
    if not divisions:
        return DivisionsView()
    tables = {group.name: group.rows for group in stage_view(stages, first).groups}
    outcomes, views = outcomes_of(stages) | _moves_made(stages, divisions), []
    sizes = next_sizes([division.places for division in divisions])
    for division, (group, zones), size in zip(divisions, listed_in(first), sizes, strict=True):
        rows = tables.get(division.name, ())
        views.append(
            DivisionView(
                name=division.name,
                players=[each.player for each in group.entrants if each.player],
                **asdict(zones),
                zones=_zone_lines(division.places),
                next_size=size,
                finished=division.finished,
                champion=outcome.champion_in(stages, division),
                rows=[DivisionRow(**asdict(r), outcome=outcomes.get(r.player)) for r in rows],
            )
        )
    later = [stage_view(stages, stage) for stage in stages.rows if stage.rules.play_off_for]
    level = [tie for each in divisions if _is_over(stages, each) for tie in each.level]
    placed = {player for view in views for player in view.players}
    return DivisionsView(
        divisions=views,
        play_offs=later,
        legs=legs_of(stages.season, first),
        ended=outcome.has_ended(stages),
        level=level,
        unplaced=[p for p, each in stages.entries.items() if not (each.withdrawn or p in placed)],
    )


def listed_in(first: Stage) -> list[tuple[GroupRules, Zones]]:
    """Each division's players and zones, as they were set."""
    groups, zones = first.rules.groups, first.rules.zones
    if not (zones and isinstance(groups, list)):
        return []
    return list(zip(groups, [*zones, *[Zones()] * len(groups)], strict=False))


def outcomes_of(stages: Stages) -> dict[int, Outcome]:
    """What each player is sure to have earned."""
    decided, found = decided_play_offs(stages), {}
    for index, division in enumerate(outcome.divisions_of(stages)):
        level = {player for tie in division.level for player in tie}
        for each in division.standings if _is_over(stages, division) else ():
            is_sure = each.zone or each.player not in level
            move = earned(index, each, decided)
            if move and is_sure and not stages.members[each.player].withdrawn:
                found[each.player] = _outcome(index, move.division)
    return found


def moves_are_known(stages: Stages) -> bool:
    play_offs = sum(bool(stage.rules.play_off_for) for stage in stages.rows)
    has_ended = outcome.has_ended(stages) and not outcome.level_at_the_top(stages)
    return has_ended and len(decided_play_offs(stages)) == play_offs


def moved(name: str, index: int, later_names: Sequence[str], later_index: int) -> Outcome:
    """From one season's division to one of the next season's `later_names`."""
    # By name where it can be, as a division may have been added above.
    was = later_names.index(name) if name in later_names else min(index, len(later_names) - 1)
    return _outcome(was, later_index)


def divisions_after(season: Season) -> list[GroupRules]:
    """Those of the season that was started from this one, if any."""
    links = Succession.objects.filter(last=season).values("season")
    first = Stage.objects.filter(season__in=links, number=1).first()
    return [group for group, _ in listed_in(first)] if first else []


def _moves_made(stages: Stages, divisions: Sequence[Division]) -> dict[int, Outcome]:
    later = divisions_after(stages.season)
    names = [group.name for group in later]
    now = {each.player: index for index, group in enumerate(later) for each in group.entrants}
    return {
        each.player: moved(division.name, index, names, now[each.player])
        for index, division in enumerate(divisions)
        for each in division.standings
        if each.player in now
    }


def _outcome(now: int, then: int) -> Outcome:
    return "promoted" if then < now else "relegated" if then > now else "stays"


def decided_play_offs(stages: Stages) -> dict[int, PlayOff]:
    """By the index of the division that the winner plays in.

    In a closed season, one that was left unfinished goes to the best seed who got furthest.
    """
    found = {}
    for stage in stages.rows:
        if not (rank := stage.rules.play_off_for):
            continue
        finished = stage.drawn and BRACKETS[stage.rules.format].is_finished(stages.progress(stage))
        if finished or stages.season.closed:
            order = _order_in(stages, stage) if stage.drawn else _seeds_for(stages, rank)
            if order is None:
                continue
            won = bool(order) and (order[0][0] == 1 or not finished)
            players = [player for _, player in order]
            found[rank - 1] = PlayOff(players[0] if won else None, players[won:])
    return found


def _order_in(stages: Stages, stage: Stage) -> list[tuple[int, int]]:
    """Each placing and player, best first."""
    format_, progress = BRACKETS[stage.rules.format], stages.progress(stage)
    seeds = {slot.player: slot.seed for slot in progress.slots}
    placed = {each.player: (each.position, 1) for each in format_.placings(progress)}
    placed |= {each.player: (each.position, 0) for each in format_.still_in(progress)}
    order = sorted(placed, key=lambda player: (placed[player], seeds[player]))
    return [(placed[player][0], player) for player in order]


def _seeds_for(stages: Stages, rank: int) -> list[tuple[int, int]] | None:
    """`None` while a decider has to say who they are, or in which order."""
    upper, lower = outcome.divisions_of(stages)[rank - 1 : rank + 1]
    players = []
    for division, zone in ((upper, "play_off_down"), (lower, "play_off_up")):
        level = {player for tie in division.level for player in tie}
        for each, place in zip(division.standings, division.places, strict=False):
            if place == zone and not each.left:
                if each.player in level:
                    return None
                players.append(each.player)
    return list(enumerate(players, start=1))


def _is_over(stages: Stages, division: Division) -> bool:
    return division.finished or stages.season.closed


def _zone_lines(places: Sequence[Zone | None]) -> list[ZoneLine]:
    lines = []
    for zone, run in groupby(enumerate(places, start=1), key=lambda each: each[1]):
        if zone:
            first, *rest = (place for place, _ in run)
            last = rest[-1] if rest else first
            span = ordinal(first) + f" {'to' if rest[1:] else 'and'} {ordinal(last)}" * bool(rest)
            lines.append(ZoneLine(zone, first, last, f"{ZONE_NAMES[zone]}: {span}"))
    return lines
