"""A club with a history: something in every list, and a champion at each game."""

import os
from datetime import UTC, datetime
from itertools import count

from clubs.members import create_invite
from clubs.services import create_club, create_player
from clubs.tokens import create_token
from games.registry import all_games
from leagues.circuits.models import Circuit
from leagues.circuits.services import create_circuit, update_circuit
from leagues.finals.services import set_finals
from leagues.models import Decider, Season
from leagues.nights.services import start_night
from leagues.results.outcome import Outcome
from leagues.results.services import report_result
from leagues.seasons.entries import enter_many
from leagues.seasons.rulings import adjust
from leagues.seasons.schedule import schedule
from leagues.seasons.setup import create_league, create_season, update_season
from matches.services import create_friendly
from stats.worker import settle
from tests.support.club import account_for, play, result
from tests.support.routes import BusyClub
from tests.support.seasons import fixture_between
from tests.support.statistics import simulated

# The tests that try bad input take a seeded sample. `EFFORT=10` makes it ten times the size.
EFFORT = int(os.environ.get("EFFORT", "1"))

_numbers = count(1)


class FullClub(BusyClub):
    def __init__(self, organiser):
        super().__init__(organiser, public=True)
        self.organiser, self.season = organiser, Season.objects.get(pk=self.ids["seasons"])
        update_season(organiser, self.season, needs_confirmation=True)
        self.played = {game: self.play_a_season(game, self.players[:3]) for game in all_games()}
        self.grow(1)

    def views(self):
        """Ids to fill addresses with: those of the season in play, then of each finished one."""
        yield self.ids
        for game, season in self.played.items():
            match = season.fixtures.order_by("id").first().match_id
            yield self.ids | {
                "games": game,
                "leagues": season.league_id,
                "seasons": season.id,
                "entries": season.entries.order_by("id").first().id,
                "matches": match,
                "score": match,
            }

    def play_a_season(self, game, players):
        user = self.organiser
        league = create_league(user, self.club, f"League {next(_numbers)}", game)
        season = create_season(user, league, "Last winter", rules={"periods": 1})
        enter_many(user, season, players)
        schedule(user, season, starts_at=datetime(2026, 3, 3, 19, 30, tzinfo=UTC))
        set_finals(user, season, "knockout", 2, extra_time=True)
        seeds = count()
        while fixture := season.fixtures.outstanding().order_by("id").first():
            play(fixture.match, *simulated(fixture.match, next(seeds)))
        circuit = Circuit.objects.get(pk=self.ids["circuits"])
        events = dict(circuit.events.values_list("season", "weight"))
        update_circuit(user, circuit, events=events | {season.id: 2})
        return season

    def grow(self, by):
        """Make every list longer."""
        user, season, (ada, bram, cleo, _) = self.organiser, self.season, self.players[:4]
        for _ in range(by):
            name = f"Newcomer {next(_numbers)}"
            player = create_player(user, self.club, name)
            create_player(user, self.club, f"{name}.")
            self.players.append(player)
            account = account_for(player)
            enter_many(user, season, [player])
            adjust(user, season, player.id, -1, "Late")
            Decider.objects.create(season=season, players=[player.id, ada.id])
            create_invite(user, self.club, "player")
            create_token(user, name)
            create_club(user, name)
            create_season(user, season.league, name)
            create_league(user, self.club, name, "footy")
            create_circuit(user, self.club, name, events={season.id: 1})
            play(fixture_between(season, player, bram).match, result(2, 1))
            disputed = fixture_between(season, player, ada).match
            report_result(account, disputed, Outcome(result(1, 0)["score"]))
            report_result(self.playing, disputed, Outcome(result(0, 1)["score"]))
            unconfirmed = fixture_between(season, player, cleo).match
            report_result(account, unconfirmed, Outcome(result(1, 0)["score"]))
            play(self.match, {"type": "note", "text": name})
            for game in all_games():
                friendly = create_friendly(user, self.club, game, ada, player, {"periods": 1})
                play(friendly, *simulated(friendly))
        start_night(user, season, [player.id for player in self.players], tables=2)
        settle()
