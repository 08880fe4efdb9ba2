"""The one way that events get into a match: check by the rules, then append."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.utils import timezone

from basics.refusal import Conflict, Illegal, Refusal
from basics.sides import Pair
from clubs.writing import Write, current_write, writing
from events import store
from events.chain import Head, Row
from games.codec import write_event
from games.events import Event
from games.plain_words import add_plain_words
from games.replay import Replay
from matches.clock import moved_on
from matches.models import Match
from matches.policy import policy
from matches.recorders import Recorder
from matches.replays import remember, replay_of, replays_afresh
from matches.summary import Summary, summarise, summary_of
from matches.when import When
from web.bulk import update_all
from web.rows import fetch, update


class Recorded(NamedTuple):
    replay: Replay
    # False for a retry, of which every event was there already.
    stored: bool


class Rehearsal(NamedTuple):
    """Events played on a match before its club's lock is taken. A long log can take seconds."""

    # The match as it stood: its rules, and the hash of its last event.
    stood: tuple[dict[str, Any], str]
    events: Sequence[Event]
    outcome: Replay | Refusal

    def fits(self, match: Match, events: Sequence[Event]) -> bool:
        return self.stood == (match.rules, match.head) and self.events == events


def rehearse(match: Match, events: Sequence[Event]) -> Rehearsal:
    """Play `events` on the match as it was read, and store nothing."""
    outcome: Replay | Refusal
    try:
        outcome = replay_of(match).then(events)
    except Refusal as refusal:
        outcome = refusal
    return Rehearsal((match.rules, match.head), events, outcome)


def record(
    match: Match,
    recorder: Recorder,
    events: Sequence[Event],
    *,
    expected_version: int | None = None,
    played: When | None = None,
    rehearsal: Rehearsal | None = None,
) -> Recorded:
    """Append `events` whole or not at all, and bring `match` up to date.

    `played` says when it was played. Without it a match keeps its date, one that is being scored
    gets now, and a bare result gets the policy's default.
    """
    rows, rehearsal = _rows_of(events), rehearsal or rehearse(match, events)
    with writing(match.club_id) as write:
        refresh(match)
        held = _held_already(match, rows)
        if held == len(rows):
            return Recorded(replay_of(match), stored=False)
        if expected_version is not None and match.version not in (
            expected_version,
            expected_version + held,
        ):
            raise Conflict(
                f"The match is at version {match.version}, not {expected_version}. "
                "Read its events, then send yours again.",
                seq=expected_version + 1,
                version=match.version,
            )
        events, rows = events[held:], rows[held:]
        replay = (rehearsal if rehearsal.fits(match, events) else rehearse(match, events)).outcome
        if isinstance(replay, Refusal):
            raise _in_plain_words(replay, match)
        before, after = summary_of(match), summarise(replay)
        listed = before, match.clock
        policy().check(match, recorder, events, after)

        # A bare result is entered after the match. Play itself is being scored as it happens.
        if not (played or match.played or after.period or after.status == "scheduled"):
            played = policy().default_played(match)
        stored, changes = _appended(match, recorder, rows, after, played, timezone.now())
        store.insert(stored)
        update(match, changes | {"clock": moved_on(match, events, replay)})
        remember(match, replay)
        policy().follow(match, recorder, events, before)

        _outdate(write, match, before.status)
        if before.status == after.status == "live":
            write.in_play[match.id] = listed != (after, match.clock)
    return Recorded(replay, stored=True)


def record_in_bulk(
    recorder: Recorder, batches: Sequence[tuple[Match, Sequence[Event], When | None]]
) -> None:
    """Append each match's events, with when it was played, in a few statements.

    The policy is not asked. The caller holds the club's lock, read the matches under it, names
    each once, and does what the policy would: see `leagues.results.in_bulk`.
    """
    matches, stored, now = [match for match, _, _ in batches], [], timezone.now()
    changed = defaultdict(list)
    # New matches that are given the very same events, such as 1-0, are played once for all.
    outcomes: dict[object, tuple[Replay, list[tuple[str, str | None]], Summary]] = {}
    for (match, events, played), so_far in zip(batches, replays_afresh(matches), strict=True):
        if (key := (so_far, id(events))) not in outcomes:
            try:
                replay = so_far.then(events)
            except Refusal as refusal:
                raise _in_plain_words(refusal, match) from None
            outcomes[key] = replay, _rows_of(events), summarise(replay)
        replay, bodies, summary = outcomes[key]
        rows, changes = _appended(match, recorder, bodies, summary, played, now)
        if match.clock or replay.lifecycle.running:
            changes["clock"] = moved_on(match, events, replay)
        stored += rows
        status, names = match.status, [n for n, new in changes.items() if getattr(match, n) != new]
        vars(match).update(changes)
        changed[tuple(names)].append(match)
        _outdate(current_write(match.club_id), match, status)
    store.insert(stored)
    for columns, alike in changed.items():
        update_all(alike, columns)


def _rows_of(events: Sequence[Event]) -> list[tuple[str, str | None]]:
    return [(write_event(event), str(event.id) if event.id else None) for event in events]


def _in_plain_words(refusal: Refusal, match: Match) -> Refusal:
    if isinstance(refusal, Illegal):
        add_plain_words(refusal, Pair(match.home.name, match.away.name))
    return refusal


def _appended(
    match: Match,
    recorder: Recorder,
    rows: Sequence[tuple[str, str | None]],
    summary: Summary,
    played: When | None,
    now: datetime,
) -> tuple[list[Row], dict[str, Any]]:
    """The rows for the store, and the match's new columns."""
    head = Head(match.version, match.head)
    stored = store.chained(
        match.id, head, rows, format=match.format, recorded_by=recorder.label, at=now
    )
    changes: dict[str, Any] = {"version": stored[-1].seq, "head": stored[-1].hash}
    if summary.status == "scheduled":
        changes |= {"played_at": None, "played_timed": True, "assumed_at": None}
    elif played or not match.played_at:
        played = played or When(now)
        changes |= {"played_at": played.at, "played_timed": played.timed}
        changes["assumed_at"] = now if played.assumed else None
    return stored, changes | summary._asdict()


def _outdate(write: Write, match: Match, status_before: str) -> None:
    has_result = "finished" in (status_before, match.status)
    write.outdated.matches[match.id] = has_result or match.status != "live"
    if has_result:
        write.outdated.results.add(match.id)


def refresh(match: Match) -> None:
    """Read again the columns that an append changes. Raises `Conflict` if the match is gone."""
    stored = fetch(Match, "id = %s", match.pk)
    if stored is None:
        raise Conflict("This match has just been removed.")
    dates = ("played_at", "played_timed", "assumed_at")
    for name in ("version", "head", "rules", "clock", *dates, *Summary._fields):
        setattr(match, name, getattr(stored, name))


def _held_already(match: Match, rows: Sequence[tuple[str, str | None]]) -> int:
    """How many events at the start of this batch are repeats.

    A sender who never heard the answer sends the batch again, perhaps with newer events behind it.
    """
    sent = store.find_sent(match.id, [id for _, id in rows if id]) if match.version else {}
    if not sent:
        return 0
    index, first = next((index, id) for index, (_, id) in enumerate(rows) if id in sent)
    after = sent[first] - index - 1
    stored = store.bodies(match.id, after=after, up_to=after + len(rows)) if after >= 0 else []
    if (
        not stored
        or stored != [body for body, _ in rows[: len(stored)]]
        or any(id in sent for _, id in rows[len(stored) :])
    ):
        raise Conflict(
            f"The `id` {first} is already event {sent[first]}, "
            "but this batch differs from what was stored with it.",
            seq=match.version + index + 1,
            version=match.version,
        )
    return len(stored)
