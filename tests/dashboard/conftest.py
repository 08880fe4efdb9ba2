from itertools import count
from types import SimpleNamespace

import pytest

from clubs.services import rename_player
from dashboard import live
from games.codec import codec_for
from leagues.finals.services import set_finals
from leagues.seasons.schedule import schedule
from matches.replays import replay_of
from stats.worker import settle
from tests.dashboard.support import MARKUP
from tests.support.club import play, result
from tests.support.seasons import season_of
from tests.support.statistics import simulated

SHORT = {"periods": 2, "period_minutes": 4}


@pytest.fixture(autouse=True)
def _nobody_following():
    live._drawn.clear()


def with_a_score(match):
    for seed in count():
        events = simulated(match, seed)
        read = codec_for(match.rulebook).read_events(events)
        if replay_of(match).then(read).state()["winner"] != "draw":
            return events


@pytest.fixture
def busy(organiser, club, players):
    """A simulated club in mid-season at both games, with a player whose name is markup."""
    club.simulated = True
    club.save()
    rename_player(organiser, players[0], MARKUP)
    seasons, logged = {}, {}
    for game in ("footy", "hockey"):
        season = seasons[game] = season_of(organiser, club, players, game, rules=SHORT)
        season.league.name = f"{game.title()} League"
        season.league.save()
        schedule(organiser, season)
        set_finals(organiser, season, "final_four")
        first, second, third = (f.match for f in season.fixtures.involving(players[0].id))
        play(first, *with_a_score(first), {"type": "note", "text": MARKUP})
        play(second, *simulated(second, 2))
        logged[game] = first
    play(third, *simulated(third)[:20])
    score_only, unplayed = (f.match for f in season.fixtures.filter(match__version=0)[:2])
    play(score_only, result(3, 1))
    settle()
    one, two = players[0].id, players[1].id
    addresses = [
        *("/", f"/clubs/{club.id}/?q=r", f"/clubs/{club.id}/screen/", f"/players/{one}/vs/{two}/"),
        *(f"/matches/{match.id}/" for match in (*logged.values(), third, score_only, unplayed)),
    ]
    for game, season in seasons.items():
        addresses += [f"/seasons/{season.id}/", f"/players/{one}/?game={game}"]
        addresses.append(f"/clubs/{club.id}/games/{game}/")
    return SimpleNamespace(
        addresses=addresses, seasons=seasons, logged=logged, live=third, score_only=score_only
    )
