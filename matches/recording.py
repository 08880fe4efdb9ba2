"""The one way that events get into a match: check by the rules, then append."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils import timezone

from basics.refusal import Conflict, Illegal
from basics.sides import Pair
from clubs.writing import current_write, writing
from events import store
from events.chain import Head
from games.codec import write_event
from games.events import Event
from games.plain_words import add_plain_words
from games.replay import Replay
from matches.clock import moved_on
from matches.models import Match
from matches.policy import policy
from matches.recorders import Recorder
from matches.replays import remember, replay_of
from matches.summary import Summary, summarise, summary_of
from matches.when import When
from web.rows import fetch, update


class Recorded(NamedTuple):
    replay: Replay
    # False for a retry, of which every event was there already.
    stored: bool


def record(
    match: Match,
    recorder: Recorder,
    events: Sequence[Event],
    *,
    expected_version: int | None = None,
    played: When | None = None,
) -> Recorded:
    """Append `events` whole or not at all, and bring `match` up to date.

    `played` says when it was played. Without it a match keeps its date, one that is being scored
    gets now, and a bare result gets the policy's default.
    """
    rows = [(write_event(event), str(event.id) if event.id else None) for event in events]
    with writing(match.club_id) as write:
        refresh(match)
        so_far = replay_of(match)
        held = _held_already(match, rows)
        if held == len(rows):
            return Recorded(so_far, stored=False)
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
        try:
            replay = so_far.then(events)
        except Illegal as refusal:
            add_plain_words(refusal, Pair(match.home.name, match.away.name))
            raise
        before, after = summary_of(match), summarise(replay)
        listed = before, match.clock
        policy().check(match, recorder, events, after)

        # A bare result is entered after the match. Play itself is being scored as it happens.
        if not (played or match.played or after.period or after.status == "scheduled"):
            played = policy().default_played(match)
        _append(match, recorder, rows, after, played, moved_on(match, events, replay))
        remember(match, replay)
        policy().follow(match, recorder, events, before)

        has_result = "finished" in (before.status, after.status)
        write.outdated.matches[match.id] = has_result or after.status != "live"
        if has_result:
            write.outdated.results.add(match.id)
        if before.status == after.status == "live":
            write.in_play[match.id] = listed != (after, match.clock)
    return Recorded(replay, stored=True)


def record_in_bulk(
    recorder: Recorder, batches: Sequence[tuple[Match, Sequence[Event], When | None]]
) -> None:
    """Give each match its first events and the time it was played, without asking the policy.

    The caller holds the club's lock, read the matches under it, and settles their seasons.
    """
    for match, events, played in batches:
        assert match.version == 0
        rows = [(write_event(event), None) for event in events]
        replay = Replay.start(match.rulebook, match.read_rules()).then(events)
        _append(match, recorder, rows, summarise(replay), played)
        current_write(match.club_id).outdated.matches[match.id] = True


def _append(
    match: Match,
    recorder: Recorder,
    rows: Sequence[tuple[str, str | None]],
    summary: Summary,
    played: When | None,
    clock: dict[str, Any] | None = None,
) -> None:
    now = timezone.now()
    head = Head(match.version, match.head)
    head = store.append(
        match.id, head, rows, format=match.format, recorded_by=recorder.label, at=now
    )
    changes: dict[str, Any] = {"version": head.version, "head": head.hash}
    if summary.status == "scheduled":
        changes |= {"played_at": None, "played_timed": True, "assumed_at": None}
    elif played or not match.played_at:
        played = played or When(now)
        changes |= {"played_at": played.at, "played_timed": played.timed}
        changes["assumed_at"] = now if played.assumed else None
    update(match, changes | summary._asdict() | {"clock": clock})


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
