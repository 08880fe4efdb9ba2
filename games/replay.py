"""Replaying a stream of events, with `undo` and `amend`.

A `Replay` is immutable and shares its past with the one before it. So appending costs the same at
any length, an undo is one step back, and a refused batch leaves nothing to clean up.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct, structs, to_builtins

from basics import limits
from basics.refusal import Illegal, Refusal, TooLarge
from games.course import Course, advance, options, say_due, score_of, winner_of
from games.events import Amend, Event, Undo, type_of
from games.game import AnyGame, Option, Rules


class Step(Struct, frozen=True):
    """One event as it was played. Those that an amend put in carry its target's `seq`."""

    seq: int
    event: Event
    before: Course
    after: Course


class _Standing(Struct, frozen=True, eq=False):
    """An event that stands, and the course with it and all that stood before it."""

    seq: int
    event: Event
    course: Course
    previous: _Standing | None


class Replay(Struct, frozen=True, eq=False):
    game: AnyGame
    rules: Rules
    opening: Course
    version: int = 0
    _latest: _Standing | None = None
    _amend_steps: int = 0

    def __repr__(self) -> str:
        return f"<Replay of {self.game.key} at version {self.version}>"

    @classmethod
    def start(cls, game: AnyGame, rules: Rules) -> Replay:
        return cls(game, rules, Course(game.new_play(rules)))

    @property
    def course(self) -> Course:
        return self._latest.course if self._latest else self.opening

    def then(self, events: Iterable[Event]) -> Replay:
        """The replay after `events`, or a `Refusal` with the `seq` of the first that fails."""
        game, rules, opening = self.game, self.rules, self.opening
        seq, latest, amend_steps, course = (
            self.version,
            self._latest,
            self._amend_steps,
            self.course,
        )
        try:
            for event in events:
                seq += 1
                if seq > limits.EVENTS_PER_MATCH:
                    raise TooLarge(f"A match holds at most {limits.EVENTS_PER_MATCH:,} events.")
                if isinstance(event, Undo):
                    latest = _undo(latest, event)
                    course = latest.course if latest else opening
                    continue
                if isinstance(event, Amend):
                    course, steps = self._amend(_Standing(seq, event, course, latest), event)
                    amend_steps += steps
                    if amend_steps > limits.STEPS_REPLAYED_BY_AMENDS:
                        raise TooLarge("This match has been amended too often. Record a result.")
                else:
                    course = advance(game, rules, course, event)
                latest = _Standing(seq, event, course, latest)
        except Refusal as refusal:
            refusal.seq = seq
            raise
        return Replay(game, rules, opening, seq, latest, amend_steps)

    def steps(self) -> list[Step]:
        """The match as it stands: nothing cancelled, and every amend in its target's place."""
        steps, before = [], self.opening
        standing = _oldest_first(self._latest)
        if any(isinstance(node.event, Amend) for node in standing):
            return list(self._play(standing))
        for node in standing:
            steps.append(Step(node.seq, node.event, before, node.course))
            before = node.course
        return steps

    def standing(self) -> set[int]:
        """The `seq` of every event that no undo has cancelled. An undo itself never stands."""
        return {node.seq for node in _oldest_first(self._latest)}

    def amended(self) -> dict[int, int]:
        """For each event that has been replaced, the `seq` of the amend that did it."""
        return {seq: node.seq for seq, node in _replacements(_oldest_first(self._latest)).items()}

    def legal(self) -> list[Option]:
        found = options(self.game, self.rules, self.course)
        if self._latest:
            found += [
                Option({"type": "undo"}),
                Option({"type": "amend"}, needs=["target", "events"]),
            ]
        return found

    def state(self) -> dict[str, Any]:
        """The state of the match log's contract, as JSON."""
        game, course = self.game, self.course
        score, box = score_of(game, course), game.box(course.play)
        return {
            "game": game.key,
            "version": self.version,
            "status": course.status,
            "period": course.period,
            "due": course.due,
            "prompt": say_due(game, self.rules, course),
            "possession": course.play.possession if course.running else None,
            "winner": winner_of(game, course),
            "forfeit": course.forfeit,
            "score": {"home": structs.asdict(score.home), "away": structs.asdict(score.away)},
            **game.describe(course.play, self.rules),
            "box": {"home": box.home, "away": box.away},
            "legal": to_builtins(self.legal()),
        }

    def _amend(self, latest: _Standing, amend: Amend) -> tuple[Course, int]:
        standing = _oldest_first(latest)
        if not any(node.seq == amend.target for node in standing[:-1]):
            raise Illegal(f"Event {amend.target} cannot be amended: no such event stands.")
        course, count = self.opening, 0
        try:
            for step in self._play(standing):
                course, count = step.after, count + 1
        except Illegal as clash:
            raise Illegal(f"That amendment does not fit. {clash.message}") from None
        return course, max(count, len(standing))

    def _play(self, standing: list[_Standing]) -> Iterator[Step]:
        replaced, course = _replacements(standing), self.opening
        for node in standing:
            amend = replaced.get(node.seq)
            for event in amend.event.events if amend else (node.event,):  # type: ignore[attr-defined]
                if isinstance(event, Amend):
                    continue
                try:
                    after = advance(self.game, self.rules, course, event)
                except Illegal as refusal:
                    raise Illegal(
                        f"Event {node.seq} (`{type_of(event)}`) would be refused: {refusal.message}"
                    ) from None
                yield Step(node.seq, event, course, after)
                course = after


def _undo(latest: _Standing | None, undo: Undo) -> _Standing | None:
    if latest is None:
        raise Illegal("There is nothing to undo.")
    if undo.back_to is None:
        return latest.previous
    if latest.seq <= undo.back_to:
        raise Illegal(f"There is nothing to undo after event {undo.back_to}.")
    node: _Standing | None = latest
    while node and node.seq > undo.back_to:
        node = node.previous
    return node


def _oldest_first(node: _Standing | None) -> list[_Standing]:
    nodes = []
    while node:
        nodes.append(node)
        node = node.previous
    return nodes[::-1]


def _replacements(standing: list[_Standing]) -> dict[int, _Standing]:
    """The amend in force for each target: the latest, unless it has been replaced itself."""
    found: dict[int, _Standing] = {}
    for node in reversed(standing):
        if isinstance(node.event, Amend) and node.seq not in found:
            found.setdefault(node.event.target, node)
    return found
