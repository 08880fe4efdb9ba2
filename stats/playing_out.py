"""Plays what remains of a season's stages once, by the formats that run the real one. Pure."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby, zip_longest
from random import Random

from competition.formats import FORMATS, TABLES
from competition.formats.base import swapped
from competition.formats.swiss import rounds_of
from competition.records import Bye, Result, add_up
from competition.season import Field, field_of
from competition.stage import Due, Meeting, Progress

# Given each match's home and away player, a score for each.
Scores = Callable[[Sequence[tuple[int, int]]], Sequence[Sequence[int]]]


@dataclass(frozen=True)
class StagesSoFar:
    """A season as it stands. `drawn` has the numbers of the stages whose slots are known.

    `clubs` has every entry's home club, and `everyone` those who have not left, best seed first.
    """

    stages: Sequence[Progress]
    drawn: Collection[int]
    clubs: Mapping[int, str]
    everyone: Sequence[int]

    def field(self, stage: Progress, earlier: Mapping[int, Progress]) -> Field:
        return field_of(stage.rules, self.clubs, self.everyone, earlier.get)


def play_out(so_far: StagesSoFar, scores: Scores, rng: Random) -> dict[int, Progress]:
    """Each stage at its end, by its number. Shoot-outs and deciders go by lot."""
    ended: dict[int, Progress] = {}
    for stage in so_far.stages:
        format_, drawn = FORMATS[stage.rules.format], stage.number in so_far.drawn
        if drawn and stage.remembered(format_.is_finished) and not _needs_lots(so_far, stage):
            ended[stage.number] = stage
            continue
        now = stage if drawn else _drawn(stage, so_far.field(stage, ended))
        unmade = format_.missing(now) if format_.key in TABLES and not drawn else ()
        now = _played(now, unmade, scores, rng)
        if format_.key == "swiss":
            now = _swiss_rounds(now, scores, rng)
        if format_.key in TABLES:
            lots = rng.sample([slot.player for slot in now.slots], len(now.slots))
            now = replace(now, deciders=[lots, *now.deciders])
        else:
            while due := format_.missing(now):
                now = _played(now, due, scores, rng)
        ended[stage.number] = now
    return ended


def _needs_lots(so_far: StagesSoFar, stage: Progress) -> bool:
    """Whether a finished table may have a shared position that has yet to be parted."""
    if stage.rules.format not in TABLES:
        return False
    later = (each for each in so_far.stages if stage.number in each.rules.fed_by)
    if any(each.number not in so_far.drawn for each in later):
        return True
    placings = stage.remembered(FORMATS[stage.rules.format].placings)
    return stage.rules.group_count == 1 and sum(each.position == 1 for each in placings) > 1


def _drawn(stage: Progress, field: Field) -> Progress:
    rules = stage.rules
    slots = swapped(FORMATS[rules.format].draw(rules, field.entrants), rules.swaps)
    lines = len(field.entrants) if rules.seeding == "as_listed" else len(slots)
    return replace(stage, slots=slots, lines=lines, meetings=(), byes=(), rounds_paired=0)


def _played(stage: Progress, due: Sequence[Due], scores: Scores, rng: Random) -> Progress:
    """With `due` added, and a result for every match that lacks one."""
    meetings = [*stage.meetings, *(Meeting(0, d.home, d.away, d.round, d.tie, d.leg) for d in due)]
    found = iter(scores([(each.home, each.away) for each in meetings if each.outstanding]))
    with_shootouts = stage.table_rules.points.has_shootouts
    for index, meeting in enumerate(meetings):
        result = meeting.result
        if new := meeting.outstanding:
            gone = meeting.home in stage.withdrawn, meeting.away in stage.withdrawn
            forfeit = "both" if all(gone) else "home" if gone[0] else "away" if gone[1] else None
            home, away = next(found)
            result = Result(meeting.home, meeting.away, home, away, forfeit)
        # A shoot-out counts only where the scores are level, so any match can be given one.
        if result and not result.shootout and (meeting.tie or (new and with_shootouts)):
            result = result._replace(shootout="home" if rng.random() < 0.5 else "away")
        if result is not meeting.result:
            meetings[index] = meeting._replace(result=result)
    return replace(stage, meetings=meetings)


def _swiss_rounds(stage: Progress, scores: Scores, rng: Random) -> Progress:
    """The real pairing is too slow to repeat, so each takes the nearest whom they have not met."""
    players = [slot.player for slot in stage.slots]
    staying = [player for player in players if player not in stage.withdrawn]
    for number in range(stage.rounds_paired + 1, rounds_of(stage) + 1 if len(staying) > 1 else 0):
        results = [each.result for each in stage.meetings if each.result]
        records = add_up(players, results, stage.table_rules, stage.byes)
        points = {p: records[p].points + stage.adjustments.get(p, 0) for p in staying}
        order = sorted(staying, key=lambda p: (-points[p], -records[p].difference))
        byes = list(stage.byes)
        if len(order) % 2:
            had = Counter(bye.player for bye in byes)
            byes.append(Bye(min(reversed(order), key=had.__getitem__), number))
            order.remove(byes[-1].player)
        if stage.rules.pairing == "halves":
            levels = (list(level) for _, level in groupby(order, key=points.__getitem__))
            order = [player for level in levels for player in _halves_together(level)]
        met = {pair for each in results for pair in (each[:2], (each.away, each.home))}
        due = []
        while order:
            home = order.pop(0)
            away = next((other for other in order if (home, other) not in met), order[0])
            order.remove(away)
            due.append(Due(home, away, number))
        stage = _played(replace(stage, byes=byes, rounds_paired=number), due, scores, rng)
    return stage


def _halves_together(level: list[int]) -> list[int]:
    half = len(level) // 2
    return list(filter(None, chain(*zip_longest(level[:half], level[half:]))))
