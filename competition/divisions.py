"""Divisions: a stage's groups in order of rank, with zones at each end, and their play-offs."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from basics.words import plural
from competition.formats import TABLES
from competition.formats.tables import groups_of
from competition.stage import GroupRules, Progress, Source, StageRules, Zones

Zone = Literal["up", "play_off_up", "play_off_down", "down"]
FEWEST_PLAYERS = 2


class Standing(NamedTuple):
    """Whoever has `left` comes last. They have no `zone`, nor has anyone level across its edge."""

    player: int
    position: int
    zone: Zone | None = None
    left: bool = False


class Division(NamedTuple):
    """`places` has the zone of each place, from first to last."""

    name: str
    places: Sequence[Zone | None]
    standings: Sequence[Standing]
    # Each set of level players on whose order its title, or a move, depends.
    level: Sequence[list[int]] = ()
    finished: bool = True
    has_results: bool = True

    @property
    def leader(self) -> int | None:
        first = [each.player for each in self.standings if each.position == 1 and not each.left]
        return first[0] if len(first) == 1 and self.has_results else None


def places_of(size: int, zones: Zones) -> list[Zone | None]:
    """Where a division has shrunk until they overlap, the better zone has the place."""
    top: list[Zone | None] = ["up"] * zones.up
    top += ["play_off_up"] * zones.play_off_up
    bottom: list[Zone | None] = ["play_off_down"] * zones.play_off_down
    bottom += ["down"] * zones.down
    top = (top or [None])[:size]
    room = size - len(top)
    return [*top, *[None] * (room - len(bottom)), *bottom[max(len(bottom) - room, 0) :]]


def layout(rules: StageRules) -> dict[str, list[Zone | None]]:
    """Each division's places by its name, highest first. Empty for any other stage."""
    if rules.zones is None or not isinstance(rules.groups, list):
        return {}
    # A results file may have added a division at the bottom.
    zones = [*rules.zones, *[Zones()] * len(rules.groups)]
    return {
        group.name: places_of(len(group.entrants), own)
        for group, own in zip(rules.groups, zones, strict=False)
    }


def divisions_in(progress: Progress) -> list[Division]:
    """Each division as it stands, highest first. Empty for any other stage."""
    return progress.remembered(_divisions) if progress.rules.zones else []


def _divisions(progress: Progress) -> list[Division]:
    format_, groups, found = TABLES[progress.rules.format], groups_of(progress), []
    placings = format_.placings(progress)
    for name, places in layout(progress.rules).items():
        standings, level = list[Standing](), []
        own = (each for each in placings if each.group == name)
        for position, alike in groupby(own, key=lambda each: each.position):
            players = [each.player for each in alike]
            left = players[0] in progress.passed_over
            zones = set(places[position - 1 :][: len(players)])
            if len(players) > 1 and not left and (position == 1 or len(zones) > 1):
                level.append(players)
            zone = zones.pop() if len(zones) == 1 and not left else None
            standings += [Standing(player, position, zone, left) for player in players]
        finished = format_.group_is_finished(progress, groups[name])
        has_results = any(meeting.result for meeting in groups[name].meetings)
        found.append(Division(name, places, standings, level, finished, has_results))
    return found


def with_seeds_parted(division: Division, *, above: bool, below: bool) -> Division:
    """Adds to `level` those who share a seeding in the play-off `above` it, or `below`."""
    zones = ["play_off_up"] * above + ["play_off_down"] * below
    seeds = (each for each in division.standings if each.zone in zones)
    ties = ([s.player for s in alike] for _, alike in groupby(seeds, lambda each: each.position))
    level = [tie for tie in ties if len(tie) > 1 and tie not in division.level]
    return division._replace(level=[*division.level, *level])


def play_offs(rules: StageRules) -> list[StageRules]:
    """The stages that follow these divisions. The upper division's players are the best seeds."""

    def sources(name: str, places: Sequence[Zone | None], zone: Zone) -> list[Source]:
        positions = (position for position, own in enumerate(places, 1) if own == zone)
        return [Source(stage=1, group=name, position=position) for position in positions]

    stages, zones = [], [*(rules.zones or ()), Zones()]
    for rank, (upper, lower) in enumerate(pairwise(layout(rules).items()), 1):
        if rank < len(zones) and (zones[rank - 1].play_off_down or zones[rank].play_off_up):
            entrants = [*sources(*upper, "play_off_down"), *sources(*lower, "play_off_up")]
            name = f"Play-off for {upper[0]}"
            stages.append(
                StageRules(
                    format="knockout", name=name, entrants=entrants, title=False, play_off_for=rank
                )
            )
    return stages


def problems(groups: Sequence[GroupRules], zones: Sequence[Zones]) -> Iterator[str]:
    """What is wrong with divisions that an organiser asks for."""
    if zones[0].up or zones[0].play_off_up:
        yield f"{groups[0].name} is the highest division, so nobody can go up from it."
    if zones[-1].down or zones[-1].play_off_down:
        yield f"{groups[-1].name} is the lowest division, so nobody can go down from it."
    for group, own in zip(groups, zones, strict=True):
        has = f"{group.name} has {plural(len(group.entrants), 'player')}"
        needed = max(own.up + own.play_off_up, 1) + own.play_off_down + own.down
        if len(group.entrants) < FEWEST_PLAYERS:
            yield f"{has}, and a division needs at least {FEWEST_PLAYERS}."
        elif len(group.entrants) < needed:
            yield f"{has}, and its champion and its zones take {needed} places."
    for (upper, above), (lower, below) in pairwise(zip(groups, zones, strict=True)):
        if above.play_off_down + below.play_off_up == 1:
            yield f"The play-off between {upper.name} and {lower.name} has only one player."
