"""Replaying a stream of events, with `undo` and `amend`.

A `Replay` is immutable and shares its past with the one before it. So appending costs the same at
any length, an undo is one step back, and a refused batch leaves nothing to clean up.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from msgspec import Struct, structs, to_builtins
from msgspec.structs import replace

from basics import limits
from basics.refusal import Illegal, Refusal, TooLarge
from games.events import Amend, Event, Undo, type_of
from games.game import AnyGame, Option, Rules
from games.lifecycle import advance, options, say_due, score_of, winner_of
from games.state import Lifecycle, Step


class _Node(Struct, frozen=True, eq=False):
    """An event in force, with the match's state after it and a link to the one before."""

    seq: int
    event: Event
    lifecycle: Lifecycle
    previous: _Node | None


class Replay(Struct, frozen=True, eq=False):
    """A match after `version` events. Begin with `start`, and add events with `then`."""

    game: AnyGame
    rules: Rules
    opening: Lifecycle
    version: int = 0
    _latest: _Node | None = None
    _amend_steps: int = 0

    def __repr__(self) -> str:
        return f"<Replay of {self.game.key} at version {self.version}>"

    @classmethod
    def start(cls, game: AnyGame, rules: Rules) -> Replay:
        return cls(game, rules, Lifecycle(game.new_play(rules)))

    @property
    def lifecycle(self) -> Lifecycle:
        return self._latest.lifecycle if self._latest else self.opening

    def then(self, events: Iterable[Event]) -> Replay:
        """Return the replay after `events`.

        Raises a `Refusal` with the `seq` of the first to fail.
        """
        game, rules, opening = self.game, self.rules, self.opening
        in_play, apply = _types_in_play(game), game.apply
        seq, latest, amend_steps, lifecycle = (
            self.version,
            self._latest,
            self._amend_steps,
            self.lifecycle,
        )
        try:
            for event in events:
                seq += 1
                if seq > limits.EVENTS_PER_MATCH:
                    raise TooLarge(f"A match holds at most {limits.EVENTS_PER_MATCH:,} events.")
                # Nearly every event is a play, and this is all that `advance` would do with it.
                if type(event) in in_play and lifecycle.running:
                    lifecycle = replace(lifecycle, play=apply(lifecycle.play, event, rules))
                elif isinstance(event, Undo):
                    latest = _undo(latest, event)
                    lifecycle = latest.lifecycle if latest else opening
                    continue
                elif isinstance(event, Amend):
                    lifecycle, steps = self._amend(_Node(seq, event, lifecycle, latest), event)
                    amend_steps += steps
                    if amend_steps > limits.STEPS_REPLAYED_BY_AMENDS:
                        raise TooLarge("This match has been amended too often. Record a result.")
                else:
                    lifecycle = advance(game, rules, lifecycle, event)
                latest = _Node(seq, event, lifecycle, latest)
        except Refusal as refusal:
            refusal.seq = seq
            raise
        return Replay(game, rules, opening, seq, latest, amend_steps)

    def steps(self) -> list[Step]:
        """Return the steps as played, without undone ones, and with amends applied."""
        steps, before = [], self.opening
        in_force = _oldest_first(self._latest)
        if any(isinstance(node.event, Amend) for node in in_force):
            return list(self._play(in_force))
        for node in in_force:
            steps.append(Step(node.seq, node.event, before, node.lifecycle))
            before = node.lifecycle
        return steps

    def in_force(self) -> set[int]:
        """Return the `seq` of every event that no undo has cancelled, undos themselves aside."""
        return {node.seq for node in _oldest_first(self._latest)}

    def amended(self) -> dict[int, int]:
        """For each event that has been replaced, the `seq` of the amend that did it."""
        return {seq: node.seq for seq, node in _replacements(_oldest_first(self._latest)).items()}

    def legal(self) -> list[Option]:
        """Return every event that may be sent next."""
        found = options(self.game, self.rules, self.lifecycle)
        if self._latest:
            found += [
                Option({"type": "undo"}),
                Option({"type": "amend"}, needs=["target", "events"]),
            ]
        return found

    def state(self) -> dict[str, Any]:
        """Return the match's state as the API gives it."""
        game, lifecycle = self.game, self.lifecycle
        score, box = score_of(game, lifecycle), game.box(lifecycle.play)
        return {
            "game": game.key,
            "version": self.version,
            "status": lifecycle.status,
            "period": lifecycle.period,
            "due": lifecycle.due,
            "prompt": say_due(game, self.rules, lifecycle),
            "possession": lifecycle.play.possession if lifecycle.running else None,
            "winner": winner_of(game, lifecycle),
            "forfeit": lifecycle.forfeit,
            "shootout": lifecycle.shootout and structs.asdict(lifecycle.shootout),
            "score": {"home": structs.asdict(score.home), "away": structs.asdict(score.away)},
            **game.describe(lifecycle.play, self.rules),
            "box": {"home": box.home, "away": box.away},
            "legal": to_builtins(self.legal()),
        }

    def _amend(self, latest: _Node, amend: Amend) -> tuple[Lifecycle, int]:
        in_force = _oldest_first(latest)
        if not any(node.seq == amend.target for node in in_force[:-1]):
            raise Illegal(f"Event {amend.target} cannot be amended: no such event stands.")
        lifecycle, count = self.opening, 0
        try:
            for step in self._play(in_force):
                lifecycle, count = step.after, count + 1
        except Illegal as clash:
            raise Illegal(f"That amendment does not fit. {clash.message}") from None
        return lifecycle, max(count, len(in_force))

    def _play(self, in_force: list[_Node]) -> Iterator[Step]:
        replaced, lifecycle = _replacements(in_force), self.opening
        for node in in_force:
            amend = replaced.get(node.seq)
            for event in amend.event.events if amend else (node.event,):  # type: ignore[attr-defined]
                if isinstance(event, Amend):
                    continue
                try:
                    after = advance(self.game, self.rules, lifecycle, event)
                except Illegal as refusal:
                    raise Illegal(
                        f"Event {node.seq} (`{type_of(event)}`) would be refused: {refusal.message}"
                    ) from None
                yield Step(node.seq, event, lifecycle, after)
                lifecycle = after


@cache
def _types_in_play(game: AnyGame) -> frozenset[type[Event]]:
    return frozenset(game.event_types) - set(game.pregame_types)


def _undo(latest: _Node | None, undo: Undo) -> _Node | None:
    if latest is None:
        raise Illegal("There is nothing to undo.")
    if undo.back_to is None:
        return latest.previous
    if latest.seq <= undo.back_to:
        raise Illegal(f"There is nothing to undo after event {undo.back_to}.")
    node: _Node | None = latest
    while node and node.seq > undo.back_to:
        node = node.previous
    return node


def _oldest_first(node: _Node | None) -> list[_Node]:
    nodes = []
    while node:
        nodes.append(node)
        node = node.previous
    return nodes[::-1]


def _replacements(in_force: list[_Node]) -> dict[int, _Node]:
    """The amend in force for each target: the latest, unless it has been replaced itself."""
    found: dict[int, _Node] = {}
    for node in reversed(in_force):
        if isinstance(node.event, Amend) and node.seq not in found:
            found.setdefault(node.event.target, node)
    return found
