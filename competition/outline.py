"""The matches that a list of stages still has to play, even where their players are not known."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import NamedTuple

from competition import bracket
from competition.bracket import FINAL, SECOND_FINAL, THIRD, Feed, Place, Seed
from competition.formats import BRACKETS, TABLES
from competition.formats.brackets import legs_of
from competition.formats.footy_finals import FIXED_SIZES
from competition.formats.swiss import rounds_of
from competition.formats.tables import groups_of
from competition.records import TableRules
from competition.stage import Entrant, Progress, Source, StageRules

# A part of a stage that something may wait for: the stage's number, and a group, round or tie.
Part = tuple[int, str | int]


class ToPlay(NamedTuple):
    """A match that waits until nothing is left of the parts that it comes `after`.

    One that has not been made has no `match`, and stand-ins, below zero, for its players.
    """

    home: int
    away: int
    stage: int
    parts: tuple[Part, ...]
    after: frozenset[Part] = frozenset()
    match: int | None = None


class Span(NamedTuple):
    """How many matches someone may have played."""

    fewest: int = 0
    most: int = 0

    def plus(self, fewest: int, most: int) -> "Span":
        return Span(self.fewest + fewest, self.most + most)


def widest(spans: Sequence[Span]) -> Span:
    return Span(min((s.fewest for s in spans), default=0), max((s.most for s in spans), default=0))


class _Finisher(NamedTuple):
    group: str
    position: int
    played: Span
    known_after: frozenset[Part]


class Outline:
    """`to_play` has every match that is left, and `each_plays` the matches a player gets in all.

    `drawn` has the stages that are drawn, by number. Undrawn ones have the `legs` in their rules.
    """

    def __init__(
        self, stages: Sequence[StageRules], players: int, drawn: Mapping[int, Progress]
    ) -> None:
        self.to_play: list[ToPlay] = []
        self._players, self._stand_ins = players, count(-1, -1)
        self._finishers: dict[int, list[_Finisher]] = {}
        self._going_on: set[tuple[int, int]] = set()
        for number, rules in enumerate(stages, start=1):
            field, after = self._field(rules)
            progress = drawn.get(number) or self._drawn(number, rules, field)
            spans = {entrant.player: span for entrant, span in field if entrant}
            after = frozenset() if number in drawn else after
            if rules.format in BRACKETS:
                self._finishers[number] = self._bracket(progress, spans, after)
            elif rules.format in TABLES:
                self._finishers[number] = self._table(progress, spans, after, number in drawn)

    @property
    def each_plays(self) -> Span:
        return widest(
            [
                finisher.played
                for number, finishers in self._finishers.items()
                for index, finisher in enumerate(finishers)
                if (number, index) not in self._going_on
            ]
        )

    def _field(
        self, rules: StageRules
    ) -> tuple[list[tuple[Entrant | None, Span]], frozenset[Part]]:
        """A stand-in for each entrant, with what they have played, and what the draw waits for."""
        sources = [Source(player=1)] * self._players if rules.sources is None else rules.sources
        listed = rules.groups if isinstance(rules.groups, list) else []
        names = [group.name for group in listed for _ in group.entrants] or [""] * len(sources)
        field: list[tuple[Entrant | None, Span]] = []
        after: set[Part] = set()
        for source, name in zip(sources, names, strict=True):
            spans = [Span()] if source.player else []
            if source.stage:
                alike = {
                    index: each
                    for index, each in enumerate(self._finishers.get(source.stage, ()))
                    if each.position == source.position and source.group in (None, each.group)
                }
                taken = list(alike)[source.after :][: source.best]
                after.update(*(each.known_after for each in alike.values()))
                spans = [widest([each.played for each in alike.values()])] * len(taken)
                self._going_on |= {(source.stage, index) for index in taken}
            entrants = [(Entrant(next(self._stand_ins), listed_in=name), span) for span in spans]
            field += entrants or [(None, Span())]
        return field, frozenset(after)

    @staticmethod
    def _drawn(
        number: int, rules: StageRules, field: Sequence[tuple[Entrant | None, Span]]
    ) -> Progress:
        format_ = TABLES.get(rules.format) or BRACKETS.get(rules.format)
        slots = format_.draw(rules, [entrant for entrant, _ in field]) if format_ else []
        lines = len(field) if rules.seeding == "as_listed" else len(slots)
        return Progress(number, rules, TableRules(), slots, legs=rules.legs or 1, lines=lines)

    def _table(
        self, progress: Progress, spans: Mapping[int, Span], after: frozenset[Part], drawn: bool
    ) -> list[_Finisher]:
        number, swiss, finishers = progress.number, progress.rules.format == "swiss", []
        group_of = {slot.player: slot.group for slot in progress.slots}
        for each in sorted(progress.meetings, key=lambda meeting: meeting.round or 0):
            if each.outstanding:
                parts = ((number, group_of.get(each.home, "")), (number, each.round or 0))
                self.to_play.append(ToPlay(each.home, each.away, number, parts, match=each.id))
        for due in () if drawn else TABLES[progress.rules.format].missing(progress):
            self.to_play.append(ToPlay(due.home, due.away, number, ((number, due.group),), after))
        for name, group in groups_of(progress).items():
            size = sum(player not in progress.passed_over for player in group.players)
            most = fewest = max(size - 1, 0) * progress.legs
            if swiss and size > 1:
                most = rounds_of(progress)
                fewest = most - size % 2 * -(-most // size)
                for round_ in range(progress.rounds_paired + 1, most + 1):
                    for _ in range(size // 2):
                        parts = ((number, name), (number, round_))
                        self._add(number, parts, after | {(number, round_ - 1)})
            before = widest([spans.get(player, Span()) for player in group.players])
            played, known_after = before.plus(fewest, most), after | {(number, name)}
            finishers += [_Finisher(name, n, played, known_after) for n in range(1, size + 1)]
        return finishers

    def _bracket(
        self, progress: Progress, spans: Mapping[int, Span], after: frozenset[Part]
    ) -> list[_Finisher]:
        number, format_ = progress.number, BRACKETS[progress.rules.format]
        ties = format_.ties_drawn(progress)
        if not ties:
            return [_Finisher("", 1, spans.get(s.player, Span()), after) for s in progress.slots]
        lines = {slot.line: slot.player for slot in progress.slots}
        states = format_.states(progress)
        most = max(progress.lines, *FIXED_SIZES.values())
        seeds: list[Place] = [lines.get(line, "nobody") for line in range(1, most + 1)]
        at_the_start = bracket.resolve(ties, seeds, {})
        made = [each for each in progress.meetings if each.tie and each.active]
        for each in made:
            if each.outstanding:
                parts = ((number, each.tie),)
                self.to_play.append(ToPlay(each.home, each.away, number, parts, match=each.id))
        have_matches = {each.tie for each in made}
        played: dict[str, Span] = {}
        known_after: dict[str, frozenset[Part]] = {}

        def coming(feed: Feed) -> tuple[Span, frozenset[Part]]:
            if isinstance(feed, Seed):
                return spans.get(lines.get(feed.number, 0), Span()), after
            return played[feed.tie], known_after[feed.tie]

        for key, state in states.items():
            feeds = ((state.tie.home, state.home), (state.tie.away, state.away))
            sides = [coming(feed) for feed, place in feeds if place != "nobody"]
            waits = frozenset[Part]().union(*(parts for _, parts in sides))
            legs = legs_of(key, progress.legs) if len(sides) == 2 else 0
            played[key] = widest([span for span, _ in sides]).plus(legs, legs)
            known_after[key] = frozenset({(number, key)}) if legs else waits
            if state.winner == "undecided" and key not in have_matches:
                self._add(number, ((number, key),), waits, legs)
        # A second final is played only sometimes, so it is left out of the time.
        played[FINAL] = played[FINAL].plus(0, any(tie.key == SECOND_FINAL for tie in ties))
        at_stake = bracket.places_at_stake(ties)
        again = bracket.second_chances(ties) - {FINAL}
        places = [(FINAL, 1), *([(THIRD, 3)] if THIRD in states else [])]
        places += [
            (key, at_stake[key])
            for key, state in at_the_start.items()
            if key not in again and state.loser != "nobody"
        ]
        return [_Finisher("", place, played[key], known_after[key]) for key, place in places]

    def _add(
        self, stage: int, parts: tuple[Part, ...], after: frozenset[Part], legs: int = 1
    ) -> None:
        match = ToPlay(next(self._stand_ins), next(self._stand_ins), stage, parts, after)
        self.to_play += [match] * legs
