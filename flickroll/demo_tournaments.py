"""The demo's two simulated tournaments: a finished open, and a Swiss that is being played."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from random import Random

from django.contrib.auth.models import User
from django.utils import timezone

from basics.sides import Pair
from clubs.models import Club
from clubs.services import create_player
from clubs.writing import writing
from competition.stage import Source, StageRules
from leagues.models import Fixture, Season
from leagues.nights.services import pair_next_round, start_day
from leagues.results.outcome import Outcome
from leagues.results.services import report_result
from leagues.seasons.entries import enter
from leagues.seasons.rulings import record_decider
from leagues.seasons.setup import create_league, create_season
from leagues.stages.loading import Stages
from leagues.tournaments.rounds import pair_round
from leagues.tournaments.services import draw_stage, set_stages
from matches.recorders import recorder_for
from matches.recording import record

# Strongest first. None plays in the demo's leagues, so nobody is in two live matches.
_VISITORS = (
    "Maximilian Featherstonehaugh",
    "María José Fernández-Quiñones",
    "Konstantinos Papadimitriou",
    "Siobhán Ní Mhurchadha",
    "Jean-Baptiste Delacroix",
    "Oluwaseun Adeyemi-Clarke",
    "Małgorzata Wiśniewska",
    "Gianfranco Dell’Acqua",
    "Þórunn Guðmundsdóttir",
    "Nguyễn Thị Phương",
    "Li Na",
    "Annelies van der Westhuizen",
    "Søren Østergaard",
    "Venkataraman Subramanian",
    "Zoë Abercrombie",
    "João Gonçalves Teixeira",
    "İbrahim Çağlayan",
    "František Dvořáček",
    "Wiremu Te Whaiti",
    "Charlotte Müller-Lüdenscheid",
    "Kit Ng",
    "Bartholomew Okonkwo-Hale",
)
_HOME_CLUBS = ("Harbour Flickers", "Northgate Table Hockey", "Old Mill", "Valley Rovers", "")
_MINUTES = 30
_SWISS_PLAYERS, _SWISS_TABLES, _SWISS_ROUNDS_PLAYED = 17, 6, 2


def _placed(*positions: int) -> list[Source]:
    return [Source(stage=1, position=position) for position in positions]


_OPEN = (
    StageRules(format="round_robin", groups=6),
    StageRules(format="knockout", name="Cup", entrants=_placed(1, 2), third_place=True),
    StageRules(format="knockout", name="Plate", entrants=_placed(3, 4)),
)


class Tournaments:
    """Nearly every result is a bare score, as at a real open. That also keeps the start quick."""

    def __init__(self, user: User, club: Club, rng: Random) -> None:
        self.user, self.club, self.rng = user, club, rng
        self.players = [create_player(user, club, name) for name in _VISITORS]
        self.skill = {each.id: 1 - n / len(_VISITORS) for n, each in enumerate(self.players)}

    def load(self) -> None:
        self._finished_open()
        self._swiss_in_play()

    def _finished_open(self) -> None:
        at = timezone.now().replace(hour=10, minute=0, second=0, microsecond=0) - timedelta(weeks=5)
        season = self._season("Riverside Open", at, len(self.players), _OPEN)
        draw_stage(self.user, season, 1)
        while fixtures := self._unplayed(season):
            first = [each for each in fixtures if each.round == fixtures[0].round]
            self._play(first, at)
            at += timedelta(minutes=_MINUTES)
            if not self._unplayed(season):
                self._toss_coins(season)

    def _swiss_in_play(self) -> None:
        now, swiss = timezone.now(), [StageRules(format="swiss", rounds=5)]
        season = self._season("Riverside Swiss", now, _SWISS_PLAYERS, swiss)
        for hours in range(_SWISS_ROUNDS_PLAYED, 0, -1):
            self._play(pair_round(self.user, season, 1).fixtures, now - timedelta(hours=hours))
        night = start_day(self.user, season, _SWISS_TABLES, _MINUTES)
        pair_next_round(self.user, season, 1)
        first, second = (seat.fixture for seat in night.seats.all()[:2])
        self._play([second], now)
        match = first.match
        skill = Pair(self.skill[match.home_id], self.skill[match.away_id])
        events = match.rulebook.simulate(match.read_rules(), skill, self.rng)
        record(match, recorder_for(self.user, match), events[: len(events) * 2 // 3])

    def _season(self, name: str, at: datetime, size: int, stages: Sequence[StageRules]) -> Season:
        league = create_league(self.user, self.club, name, "hockey")
        season = create_season(self.user, league, str(at.year))
        with writing(self.club.id):
            for number, player in enumerate(self.players[:size]):
                club = _HOME_CLUBS[number % len(_HOME_CLUBS)]
                enter(self.user, season, player, home_club=club, schedule=False)
            set_stages(self.user, season, stages)
        return season

    def _unplayed(self, season: Season) -> list[Fixture]:
        return list(season.fixtures.outstanding().in_order())

    def _play(self, fixtures: Sequence[Fixture], at: datetime) -> None:
        # In one write, so that the season is settled once for them all.
        with writing(self.club.id):
            for fixture in fixtures:
                match = fixture.match
                home, away = self._goals(match.home_id), self._goals(match.away_id)
                score = {"home": {"goals": home}, "away": {"goals": away}}
                shootout = dict(zip(score, self.rng.sample((2, 3, 4), 2), strict=True))
                level = bool(fixture.tie) and home == away
                outcome = Outcome(score, shootout=shootout if level else None)
                report_result(self.user, match, outcome, played_at=at)

    def _goals(self, player: int) -> int:
        return sum(self.rng.random() < 0.12 + 0.3 * self.skill[player] for _ in range(7))

    def _toss_coins(self, season: Season) -> None:
        stages = Stages(season)
        fields = (stages.field(stage) for stage in stages.rows if not stage.drawn)
        for number, level in sorted({(n, tuple(p)) for each in fields for n, p in each.level}):
            record_decider(self.user, season, level, "Toss of a coin", number)
