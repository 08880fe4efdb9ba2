"""Dice rolled by the server, for players who have none at hand."""

from random import SystemRandom
from uuid import UUID

from msgspec.structs import replace

from basics.refusal import Conflict, Illegal
from clubs.writing import writing
from events import store
from games.events import type_of
from matches.models import Match
from matches.recorders import Recorder
from matches.recording import Recorded, record, refresh
from matches.replays import replay_of, stored_events


def throw(
    match: Match,
    recorder: Recorder,
    wanted: str,
    *,
    id: UUID,
    expected_version: int,
    t: float | None,
) -> Recorded:
    """Roll and record an event of type `wanted` in one step, so that no face can be declined.

    A retry with the same `id` stores nothing. Raises `Conflict` or `Illegal`.
    """
    with writing(match.club_id):
        refresh(match)
        replay = replay_of(match)
        if seq := store.find_sent(match.id, [str(id)]).get(str(id)):
            if type_of(stored_events(match, after=seq - 1, up_to=seq)[0]) != wanted:
                raise Conflict(f"The `id` {id} is already event {seq}.", version=match.version)
            return Recorded(replay, stored=False)
        if match.version != expected_version:
            raise Conflict(
                f"The match is at version {match.version}, not {expected_version}.",
                seq=expected_version + 1,
                version=match.version,
            )
        event = replay.game.throw(replay.lifecycle.play, replay.rules, wanted, SystemRandom())
        if event is None:
            raise Illegal(f"{replay.game.name} is played without dice.")
        return record(match, recorder, [replace(event, id=id, t=t)])
