"""An answer in Explore, and an export, at 100,000 plays and at a million."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random

from django.test import Client

from basics.sides import Pair
from benchmarks.measuring import Line, in_turns, ms, seconds
from benchmarks.play import GAMES, Club
from games.registry import get_game
from games.replay import Replay
from leagues.seasons.entries import enter_many
from leagues.seasons.schedule import schedule
from leagues.seasons.setup import create_league, create_season
from matches.models import Match
from stats import versions
from stats.models import MatchPlays
from stats.plays.packing import pack, unpack

SMALL, LARGE, DIFFERENT_LOGS = 100_000, 1_000_000, 12
# The most work that a view can be: every play, with a mean and its spread for each player.
VIEWS = {"footy": "?measure=luck&split=player", "hockey": "?measure=hit_rate&split=player"}


def at_ten_times_the_plays(folder: Path) -> Iterator[Line]:
    client = Client()
    for game in GAMES:
        clubs = [_club_with(game, plays) for plays in (SMALL, LARGE)]
        answers = [_answering(client, club, game) for club in clubs]
        small, large = in_turns(7, *(partial(seconds, answer) for answer in answers))
        work = f"Explore, {game}: an answer at"
        yield Line(
            f"{work} 100,000 plays", ms(small), "300 ms", small / 0.3, "under 300 ms", small < 0.3
        )
        ratio = large / small
        yield Line(
            f"{work} 1,000,000, and 100,000", ms(large), ms(small), ratio, "at most 10", ratio <= 10
        )
    address = f"/api/v1/clubs/{clubs[0]}/plays.{{}}?game={game}"
    formats = ("csv", "ndjson", "parquet")
    files = [partial(lambda name: client.get(address.format(name)).getvalue(), f) for f in formats]
    times = in_turns(3, *(partial(seconds, file) for file in files))
    for name, taken in zip(formats[1:], times[1:], strict=True):
        yield Line(
            f"100,000 plays of {game} as {name}, and as CSV",
            ms(taken),
            ms(times[0]),
            taken / times[0],
            "none",
            None,
        )


def _club_with(key: str, plays: int) -> int:
    """A club of 24 whose matches share a few logs' plays. Their events are not stored."""
    game, club = get_game(key), Club(24)
    logs, rules = [], game.rules_type()
    for seed in range(DIFFERENT_LOGS):
        events = game.simulate(rules, Pair(0.7, 0.5), Random(seed))
        replay = Replay.start(game, rules).then(events)
        logs.append(pack(game, game.plays(replay, game.analyse(replay))))
    lengths, league = unpack(game, logs)[1], create_league(club.user, club.club, key, key)
    rows: list[MatchPlays] = []
    while plays > 0:
        season = create_season(club.user, league, f"Season {len(rows)}")
        enter_many(club.user, season, club.players)
        for fixture in schedule(club.user, season):
            if plays > 0:
                at = len(rows) % DIFFERENT_LOGS
                rows.append(MatchPlays(fixture.match_id, versions.MATCH, "full", True, logs[at]))
                plays -= lengths[at]
    MatchPlays.objects.bulk_create(rows)
    Match.objects.filter(club=club.club, plays__isnull=False).update(status="finished")
    return club.club.pk


def _answering(client: Client, club: int, game: str) -> Callable[[], None]:
    """The page's whole callback, as a browser sends it when the address changes."""
    page = f"/clubs/{club}/games/{game}/explore/"
    (callback,) = client.get(f"{page}_dash-dependencies").json()

    def slot(name: str, prop: str) -> object:
        value = VIEWS[game] if name == "address" else None
        return [] if name.startswith("{") else {"id": name, "property": prop, "value": value}

    body = {
        "output": callback["output"],
        "outputs": [
            slot(*each.rsplit(".", 1)) for each in callback["output"].strip(".").split("...")
        ],
        "inputs": [slot(each["id"], each["property"]) for each in callback["inputs"]],
        "changedPropIds": ["address.search"],
    }

    def answer() -> None:
        got = client.post(f"{page}_dash-update-component", json.dumps(body), "application/json")
        assert len(got.json()["response"]["bars"]["figure"]["data"][0]["x"]) == 24

    answer()
    return answer
