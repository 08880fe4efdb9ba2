"""The one way that events get into a match: check by the rules, then append."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.core.exceptions import PermissionDenied
from django.utils import timezone
from msgspec import structs

from basics.refusal import Conflict
from clubs.writing import writing
from events import store
from events.chain import Head
from games.codec import write_event
from games.events import Event, Note, Undo
from games.lifecycle import score_of, winner_of
from games.replay import Replay
from matches.models import Match
from matches.recorders import Recorder
from matches.replays import remember, replay_of
from matches.signals import answering, appended, recorded_in_bulk
from web.rows import fetch, update

# Long enough to take back a slip at the final whistle. After it, correcting is an organiser's job.
SECOND_THOUGHTS = timedelta(minutes=10)


class Summary(NamedTuple):
    """The columns of a match that repeat its replayed state."""

    status: str
    period: int
    score: dict[str, Any] | None
    winner: str | None
    forfeit: str | None


class Recorded(NamedTuple):
    replay: Replay
    # False for a retry, of which every event was there already.
    stored: bool


def summarise(replay: Replay) -> Summary:
    lifecycle = replay.lifecycle
    score = score_of(replay.game, lifecycle)
    written = {"home": structs.asdict(score.home), "away": structs.asdict(score.away)}
    recorded = lifecycle.period > 0 or lifecycle.official is not None
    winner = winner_of(replay.game, lifecycle)
    return Summary(
        lifecycle.status, lifecycle.period, written if recorded else None, winner, lifecycle.forfeit
    )


def summary_of(match: Match) -> Summary:
    return Summary(match.status, match.period, match.score, match.winner, match.forfeit)


def record(
    match: Match,
    recorder: Recorder,
    events: Sequence[Event],
    *,
    expected_version: int | None = None,
    played_at: datetime | None = None,
) -> Recorded:
    """Append `events` whole or not at all, and bring `match` up to date.

    `played_at` is for a match that is entered after the day; it defaults to now.
    """
    rows = [(write_event(event), str(event.id) if event.id else None) for event in events]
    with writing(match.club_id):
        refresh(match)
        before = replay_of(match)
        held = _held_already(match, rows)
        if held == len(rows):
            return Recorded(before, stored=False)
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
        replay = before.then(events)
        if match.status == "finished" and not recorder.organiser:
            answers = answering.send(Match, match=match, recorder=recorder, events=events)
            if not any(allowed for _, allowed in answers):
                _check_second_thoughts(match, recorder, events)

        was = summary_of(match)
        _append(match, recorder, rows, replay, played_at)
        remember(match, replay)
        appended.send(Match, match=match, recorder=recorder, events=events, was=was)
    return Recorded(replay, stored=True)


def record_in_bulk(
    recorder: Recorder, batches: Sequence[tuple[Match, Sequence[Event], datetime | None]]
) -> None:
    """Give each match its first events and the time it was played, with one signal for them all.

    The caller holds the club's lock, read the matches under it, and answers for their seasons.
    """
    for match, events, played_at in batches:
        assert match.version == 0
        rows = [(write_event(event), None) for event in events]
        replay = Replay.start(match.rulebook, match.read_rules()).then(events)
        _append(match, recorder, rows, replay, played_at)
    if batches:
        recorded_in_bulk.send(Match, matches=[match for match, _, _ in batches])


def _append(
    match: Match,
    recorder: Recorder,
    rows: Sequence[tuple[str, str | None]],
    replay: Replay,
    played_at: datetime | None,
) -> None:
    now = timezone.now()
    head = Head(match.version, match.head)
    head = store.append(
        match.id, head, rows, format=match.format, recorded_by=recorder.label, at=now
    )
    summary = summarise(replay)
    started = None if summary.status == "scheduled" else played_at or match.played_at or now
    changes = {"version": head.version, "head": head.hash, "played_at": started}
    update(match, changes | summary._asdict())


def refresh(match: Match) -> None:
    stored = fetch(Match, "id = %s", match.pk)
    if stored is None:
        raise Conflict("This match has just been removed.")
    for name in ("version", "head", "rules", "played_at", *Summary._fields):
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


def _check_second_thoughts(match: Match, recorder: Recorder, events: Sequence[Event]) -> None:
    first = next((event for event in events if not isinstance(event, Note)), None)
    if first is None and not recorder.by_link:
        return
    # A link is spent with its match, and is good only for taking the final whistle back.
    allowed = not recorder.by_link or isinstance(first, Undo | None)
    for row in reversed(store.rows(match.id, up_to=match.version)):
        if not row.body.startswith('{"type":"note"'):
            fresh = timezone.now() - store.recorded_at(row) < SECOND_THOUGHTS
            if allowed and fresh and row.recorded_by == recorder.label:
                return
            break
    raise PermissionDenied("This match has finished. Ask an organiser to correct it.")
