"""A club, and simulated play to record in it."""

from functools import cache
from random import Random
from typing import Any
from uuid import uuid4

from django.contrib.auth.models import User

from basics.sides import Pair
from clubs.services import create_club, create_player
from clubs.tokens import create_token
from games.codec import codec_for, event_json
from games.registry import get_game
from matches.models import Match
from matches.recorders import recorder_for
from matches.recording import record
from matches.services import create_friendly

GAMES = ("footy", "hockey")
# Room for a match of any length that a measurement wants.
LONG = {"periods": 20}

Events = list[dict[str, Any]]


class Club:
    def __init__(self, size: int = 2) -> None:
        self.user = User.objects.create_user(f"organiser-{uuid4().hex}")
        self.token = create_token(self.user)[1]
        self.club = create_club(self.user, "Benchmark", simulated=True)
        self.players = [create_player(self.user, self.club, f"Player {n}") for n in range(size)]

    def match(self, game: str, rules: Any = None, events: Events | None = None) -> Match:
        match = create_friendly(self.user, self.club, game, *self.players[:2], rules)
        if events:
            self.record(match, events)
        return match

    def record(self, match: Match, events: Events) -> None:
        read = codec_for(match.rulebook).read_events(events)
        record(match, recorder_for(self.user, match), read)


@cache
def whole_match(key: str, seed: int, one_period: bool = False) -> Events:
    game = get_game(key)
    rules = codec_for(game).read_rules({"periods": 1, "period_minutes": 60} if one_period else None)
    return [event_json(event) for event in game.simulate(rules, Pair(0.7, 0.5), Random(seed))]


def opening(key: str, length: int) -> Events:
    """The first `length` events of a match under the `LONG` rules."""
    events: Events = []
    for seed in range(LONG["periods"]):
        if len(events) <= length:
            events += [e for e in whole_match(key, seed, one_period=True) if e["type"] != "toss"]
    assert len(events) > length
    return events[:length]


def tap(version: int, event: dict[str, Any]) -> dict[str, Any]:
    """One event, as the scorer's page sends it."""
    return {"expected_version": version, "events": [event | {"id": str(uuid4())}]}
