"""Records an uploaded log, into an existing match or as a new friendly."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from django.core.exceptions import PermissionDenied
from msgspec import structs, to_builtins

from basics.refusal import Conflict, Illegal, Unreadable
from basics.words import plural
from clubs.access import Visitor
from clubs.models import Club, Player
from clubs.names import name_key
from clubs.services import players_by_name
from clubs.writing import writing
from games.events import Amend, Event, Note, Undo
from games.log import Log
from matches.logs.sides import check_sides
from matches.models import Match
from matches.policy import policy
from matches.recorders import Recorder, recorder_for
from matches.recording import Recorded, Rehearsal, record, refresh, rehearse
from matches.replays import replay_of, stored_events
from matches.services import create_friendly, full_rules, require_may_start
from matches.when import When

# Two matches can be told alike in fewer events than this, as two wins by 1-0 are.
_TOO_LONG_FOR_CHANCE = 20


def upload_log(
    match: Match,
    recorder: Recorder,
    log: Log,
    *,
    replace: bool = False,
    played_on: date | None = None,
    rehearsal: Rehearsal | None = None,
) -> Recorded:
    """Record whatever the log has beyond the match's own events.

    With `replace`, a log that tells the match differently cancels those events first.
    """
    with writing(match.club_id):
        refresh(match)
        return _record_log(match, recorder, log, played_on, rehearsal, replace=replace)


def upload_friendly(
    user: Visitor,
    club: Club,
    log: Log,
    *,
    home: Player | None = None,
    away: Player | None = None,
    played_on: date | None = None,
    rehearsal: Rehearsal | None = None,
) -> tuple[Match, bool]:
    """Record a log as a friendly. Returns the match, and whether it is new.

    A player who is not given is found by the name in the log.
    """
    with writing(club.id):
        home, away = (
            home or _player_named(club, log.home, "home"),
            away or _player_named(club, log.away, "away"),
        )
        require_may_start(user, club, home, away)
        if held := _match_with_same_events(log, home, away):
            return held, False
        match = create_friendly(user, club, log.game.key, home, away, to_builtins(log.rules))
        check_sides(match, log, chosen=True)
        _record_log(match, recorder_for(user, match), log, played_on, rehearsal, replace=False)
    return match, True


def rehearse_log(
    log: Log, match: Match | None = None, *, replace: bool = False
) -> Rehearsal | None:
    """What the log would do to `match`, or else to a new one. Call it before taking the lock."""
    if match is None or not match.version:
        rules = full_rules(log.game.key, to_builtins(log.rules))
        return rehearse(Match(game=log.game.key, rules=rules), log.events)
    with suppress(Conflict):  # raised again under the lock, if it still holds
        return rehearse(match, _events_to_append(match, log.events, replace=replace))
    return None


def _match_with_same_events(log: Log, home: Player, away: Player) -> Match | None:
    """Return the match that already has these events, so that a log sent twice counts once."""
    if len(log.events) < _TOO_LONG_FOR_CHANCE:
        return None
    plain = without_ids(log.events)
    alike = Match.objects.filter(game=log.game.key, home=home, away=away, version=len(plain))
    return next((match for match in alike if without_ids(stored_events(match)) == plain), None)


def _record_log(
    match: Match,
    recorder: Recorder,
    log: Log,
    played_on: date | None,
    rehearsal: Rehearsal | None,
    *,
    replace: bool,
) -> Recorded:
    if not log.events:
        raise Unreadable("This log has no events.", seq=0)
    _adopt_rules(match, recorder, log)
    events = _events_to_append(match, log.events, replace=replace)
    if not events:
        return Recorded(replay_of(match), stored=False)
    if log.simulated and not match.simulated:
        match.simulated = True
        match.save(update_fields=["simulated"])
    played = When.on(played_on) if played_on else None
    if not (played or match.played):
        # A log is sent after the match, though its events look like play that is being scored.
        played = policy().default_played(match)
    return record(match, recorder, events, played=played, rehearsal=rehearsal)


def _player_named(club: Club, name: str | None, side: str) -> Player:
    if not name:
        raise Illegal(f"The log does not name its `{side}` player. Choose one.", seq=0)
    if player := players_by_name(club).get(name_key(name)):
        return player
    raise Illegal(f"This club has no player called “{name}”. Choose the {side} player.", seq=0)


def _adopt_rules(match: Match, recorder: Recorder, log: Log) -> None:
    """Give a match that has not begun the log's rules. Raises `Conflict` or `PermissionDenied`."""
    ours, theirs = structs.asdict(match.read_rules()), structs.asdict(log.rules)
    differing = [name for name in ours if ours[name] != theirs[name]]
    if not differing:
        return
    which = ", ".join(f"`{name}`" for name in differing)
    if match.version:
        raise Conflict(
            f"This match has begun under other rules than the log's: {which}. "
            "Take those out of the log to use the match's.",
            seq=0,
        )
    if differing != ["detail"] and not recorder.organiser:
        raise PermissionDenied(
            f"The log changes the match's rules ({which}), which only an organiser can do."
        )
    match.rules = full_rules(match.game, to_builtins(log.rules))
    match.save(update_fields=["rules"])


def _events_to_append(match: Match, events: list[Event], *, replace: bool) -> list[Event]:
    """Return the events to append so that the match agrees with the log. Raises `Conflict`."""
    held = without_ids(stored_events(match))
    plain = without_ids(events)
    # After an earlier replacement, the log is compared with what followed its undo.
    cleared = [seq for seq, event in enumerate(held, 1) if event == Undo(back_to=0)]
    if held == plain[: len(held)]:
        return events[len(held) :]
    # A reason or a corrected date has been noted since, and the log itself is as it was.
    if plain == held[: len(plain)] and all(isinstance(e, Note) for e in held[len(plain) :]):
        return []
    if (
        cleared
        and held[cleared[-1] :] == _renumbered(plain, cleared[-1])[: len(held) - cleared[-1]]
    ):
        return _renumbered(plain, cleared[-1])[len(held) - cleared[-1] :]
    if not replay_of(match).in_force():
        return _renumbered(plain, len(held))
    if not replace:
        raise Conflict(
            f"This match already has {plural(len(held), 'event')}, and the log does "
            "not carry on from there. Choose `replace` to cancel what is recorded and use the log.",
            version=match.version,
        )
    return [Undo(back_to=0), *_renumbered(plain, len(held) + 1)]


def without_ids(events: Sequence[Event]) -> list[Event]:
    """Return the events without their retry ids, for comparing."""
    return [structs.replace(event, id=None) if event.id else event for event in events]


def _renumbered(events: list[Event], by: int) -> list[Event]:
    """Return the events with their references to other events shifted by `by`."""
    moved = []
    for event in events:
        if isinstance(event, Amend):
            event = structs.replace(event, target=event.target + by)
        elif isinstance(event, Undo) and event.back_to is not None:
            event = structs.replace(event, back_to=event.back_to + by)
        moved.append(event)
    return moved
