"""A round robin, in any number of groups."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from random import Random
from string import ascii_uppercase

from competition.formats.base import in_order
from competition.formats.tables import Group, TableFormat, groups_of
from competition.matching import rearranged
from competition.ranking import Row, rank
from competition.records import Bye
from competition.round_robin import Pairing, round_robin
from competition.stage import Due, Entrant, Progress, Slot, StageRules


class RoundRobin(TableFormat):
    key, name = "round_robin", "Round robin"

    def draw(self, rules: StageRules, entrants: Sequence[Entrant | None]) -> list[Slot]:
        slots = in_order(entrants)
        return slots if isinstance(rules.groups, list) else _drawn(slots, rules.groups, rules)

    def missing(self, progress: Progress) -> list[Due]:
        """A cancelled match counts as a meeting, or the next draw would bring it back."""
        slots, due = {slot.player: slot for slot in progress.slots}, list[Due]()
        for name, group in groups_of(progress).items():
            playing = [
                slots[player] for player in group.players if player not in progress.withdrawn
            ]
            made = [Pairing(each.round, each.home, each.away) for each in group.meetings]
            pairings = round_robin(_club_mates_first(playing), progress.legs, made)
            due += [Due(home, away, round_, name) for round_, home, away in pairings]
        return sorted(due, key=lambda each: each.round or 0)

    def rank_group(self, progress: Progress, group: Group) -> list[Row]:
        results = [meeting.result for meeting in group.meetings if meeting.result]
        rules, byes = progress.table_rules, rests(progress, group)
        return rank(
            group.players, results, rules, progress.adjustments, progress.deciders, byes=byes
        )


def group_name(index: int) -> str:
    """A, B, … Z, AA, AB, …"""
    before, letter = divmod(index, 26)
    return (group_name(before - 1) if before else "") + ascii_uppercase[letter]


def usually_through(group_size: int) -> int:
    """How many go through from a group of this size, unless the organiser says otherwise."""
    return 2 if group_size <= 4 else 3 if group_size <= 6 else 4


def rests(progress: Progress, group: Group) -> list[Bye]:
    """The scored rests of a group with an odd number: one a leg, each once its round is over."""
    if not progress.table_rules.bye_score or len(group.players) % 2 == 0 or not group.meetings:
        return []
    staying = [player for player in group.players if player not in progress.withdrawn]
    rounds = defaultdict(list)
    for meeting in group.meetings:
        rounds[meeting.round or 0].append(meeting)
    rested: Counter[int] = Counter()
    for number, meetings in rounds.items():
        if number and not any(meeting.outstanding for meeting in meetings):
            playing = {player for meeting in meetings for player in (meeting.home, meeting.away)}
            rested.update(set(group.players) - playing)
    if not progress.rules.open_ended and not any(each.outstanding for each in group.meetings):
        rested.update(dict.fromkeys(staying, progress.legs))
    return [Bye(player, 0) for player in staying for _ in range(min(rested[player], progress.legs))]


def _drawn(slots: list[Slot], count: int, rules: StageRules) -> list[Slot]:
    """Each pot of `count` seeds gives one to each group, with club-mates kept apart if it can."""
    count, rng = max(min(count, len(slots)), 1), Random(rules.random_seed)
    places: dict[int, Slot] = {}
    pots = [range(start, start + count) for start in range(0, len(slots), count)]
    for number, pot in enumerate(pots):
        order = rng.sample(pot, count) if rules.draw == "pots" else pot[:: -1 if number % 2 else 1]
        places.update(zip(order, slots[pot.start : pot.stop], strict=False))

    def clashes(fixed: Mapping[int, Slot]) -> Callable[[Slot, int], int]:
        mates = Counter((place % count, slot.club) for place, slot in fixed.items() if slot.club)
        return lambda slot, place: mates[place % count, slot.club]

    if count > 1 and any(slot.club for slot in slots):
        places = rearranged(places, pots, clashes)
    drawn = (slot._replace(group=group_name(place % count)) for place, slot in places.items())
    return sorted(drawn, key=lambda slot: slot.seed)


def _club_mates_first(slots: Sequence[Slot]) -> list[int]:
    """The players, in an order that has any club-mates meet in the first round."""
    left = sorted(slots, key=lambda slot: slot.line)
    order: dict[int, int] = {}
    if any(slot.club for slot in slots):
        for opener in (each for each in round_robin(range(len(left))) if each.round == 1):
            mates = ((a, b) for a, b in combinations(left, 2) if a.club and a.club == b.club)
            if (pair := next(mates, None)) is None:
                break
            order |= {opener.home: pair[0].player, opener.away: pair[1].player}
            left = [slot for slot in left if slot not in pair]
    others = (slot.player for slot in left)
    return [order[index] if index in order else next(others) for index in range(len(slots))]
