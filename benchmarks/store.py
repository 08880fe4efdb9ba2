"""The store and the rules, beside the `eventsourcing` library with a trivial fold."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from benchmarks.measuring import Line, in_turns, ms, seconds
from benchmarks.play import GAMES, LONG, Club, Events, opening
from matches.models import Match
from matches.replays import replay_afresh

EVENTS = 400


class Tally(Aggregate):
    def __init__(self) -> None:
        self.count = 0

    @event("Played")
    def play(self, fields: dict[str, Any]) -> None:
        self.count += 1


def _library(folder: Path) -> Application[Any]:
    """On the same disk, and like ours in WAL mode with SQLite's full syncing."""
    database = str(folder / "peer.sqlite3")
    return Application(
        env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": database}
    )


def _played(events: Events) -> Tally:
    tally = Tally()
    for fields in events:
        tally.play(fields)
    return tally


def replay(folder: Path) -> Iterator[Line]:
    return (_replay(_library(folder), game) for game in GAMES)


def bulk(folder: Path) -> Iterator[Line]:
    return (_bulk(_library(folder), game) for game in GAMES)


def _replay(library: Application[Any], game: str) -> Line:
    events = opening(game, EVENTS)
    pk, tally = Club().match(game, LONG, events).pk, _played(events)
    library.save(tally)
    assert library.repository.get(tally.id).count == EVENTS
    ours, theirs = in_turns(
        200,
        lambda: seconds(lambda: replay_afresh(Match.objects.get(pk=pk)).state()),
        lambda: seconds(lambda: library.repository.get(tally.id)),
    )
    work = f"load and replay {EVENTS} events, {game}"
    return Line(work, ms(ours), ms(theirs), theirs / ours, "5 times as fast", theirs / ours >= 5)


def _bulk(library: Application[Any], game: str) -> Line:
    club, events = Club(), opening(game, EVENTS)

    def store() -> float:
        match = club.match(game, LONG)
        return seconds(lambda: club.record(match, events))

    def save() -> float:
        # Only the library's `save` is timed, not the making of its events.
        tally = _played(events)
        return seconds(lambda: library.save(tally))

    ours, theirs = in_turns(100, store, save)
    work = f"check, hash and store a log of {EVENTS}, {game}"
    return Line(work, ms(ours), ms(theirs), theirs / ours, "at least as fast", theirs >= ours)
