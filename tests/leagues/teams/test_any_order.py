"""Any mix of line-ups, results, corrections, rulings, withdrawals and merges."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from basics.refusal import Refusal
from clubs.models import Player
from clubs.people import merge_players
from clubs.services import create_player
from leagues.finals.services import set_finals
from leagues.results.services import restore_result, void_result
from leagues.seasons.schedule import schedule
from leagues.seasons.withdrawal import reinstate, withdraw
from leagues.teams.line_ups import name_line_up
from leagues.teams.rulings import rule
from matches.models import Match
from stats.models import Career
from stats.queries.tables import season_table
from stats.worker import settle
from tests.support.club import play, result
from tests.support.full_club import EFFORT
from tests.support.statistics import rebuilt_statistics, stored_statistics
from tests.support.teams import squad, team_season


class Meddler:
    def __init__(self, user, season, rng):
        self.user, self.season, self.rng = user, season, rng

    def match(self):
        return self.rng.choice(Match.objects.filter(fixture__season=self.season, game="teams"))

    def game(self):
        games = Match.objects.filter(part_of__isnull=False, fixture__state="planned")
        return self.rng.choice(games) if games else None

    def name(self, match=None):
        match = match or self.match()
        for side in ("home", "away"):
            players = [*squad(self.season, getattr(match, side)), None]
            name_line_up(self.user, match, side, self.rng.sample(players, 2))

    def play_out(self):
        if not (match := self.match()).picks.exists():
            self.name(match)
        for game in match.games.filter(fixture__state="planned"):
            play(game, result(self.rng.randrange(3), self.rng.randrange(3)))

    def correct(self):
        undo, forfeit = {"type": "undo", "back_to": 0}, {"type": "forfeit", "by": "away"}
        if game := self.game():
            play(game, self.rng.choice([result(self.rng.randrange(4), 1), undo, forfeit]))

    def ruling(self):
        rule(self.user, self.match(), self.rng.choice([None, None, "home", "both"]))

    def void(self):
        match = self.match()
        (void_result if match.fixture.is_active else restore_result)(self.user, match)

    def leave(self):
        if left := self.season.entries.exclude(withdrawn=None).first():
            return reinstate(self.user, left)
        entry = self.rng.choice(self.season.entries.all())
        return withdraw(self.user, entry, self.rng.choice(["award", "void", "wipe"]))

    def merge(self):
        one, other = self.rng.sample(
            list(Player.objects.filter(merged_into=None, is_team=False)), 2
        )
        fresh = create_player(self.user, one.club, f"New {self.rng.random()}")
        merge_players(self.user, one, self.rng.choice([other, fresh]))


def from_the_games(season):
    """Each team's games and goals for, from nothing but line-ups and the games' own results."""
    games_won, goals = Counter(), Counter()
    for fixture in season.fixtures.regular().active():
        match, scores = fixture.match, []
        for board in (1, 2) if match.picks.count() == 4 and not match.forfeit else ():
            game = match.games.filter(board=board).first()
            there = {p.side for p in match.picks.filter(board=board) if p.player_id}
            if game is None or game.forfeit:
                there -= {game.forfeit} if game else set()
                scores.append([3 * (side in there) for side in ("home", "away")])
            elif game.status == "finished":
                scores.append([game.score[side]["points"] for side in ("home", "away")])
        if match.forfeit:
            scores = [[3 * (match.forfeit == "away"), 3 * (match.forfeit == "home")]] * 2
        for home, away in scores if len(scores) == 2 else ():
            games_won.update({match.home_id: int(home > away), match.away_id: int(away > home)})
            goals.update({match.home_id: home, match.away_id: away})
    return games_won, goals


@pytest.mark.parametrize("seed", range(2 * EFFORT))
def test_the_stored_tables_equal_a_rebuild_and_the_games_added_up(organiser, club, seed):
    season, teams = team_season(organiser, club, ["Ash", "Birch", "Cedar"], size=3, games=2)
    schedule(organiser, season)
    set_finals(organiser, season, "knockout", 2)
    rng, done = Random(seed), Counter()
    meddler = Meddler(organiser, season, rng)
    steps = ["name", "ruling", "void", "leave", "merge", *["correct"] * 2, *["play_out"] * 4]
    for number in range(1, 41):
        with suppress(Refusal):
            getattr(meddler, step := rng.choice(steps))()
            done[step] += 1
        if number % 8 == 0:
            settle()
            games_won, goals = from_the_games(season)
            for row in season_table(season).rows:
                assert (row.scored, row.goals_for) == (games_won[row.player], goals[row.player])
    assert len(done) > 4
    assert not Career.objects.filter(player__in=teams).exists()
    assert stored_statistics() == rebuilt_statistics()
