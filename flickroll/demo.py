"""A simulated club to look round: three seasons of each game, and two tournaments."""

import secrets
from datetime import datetime, timedelta
from random import Random

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from rich.progress import Progress

from basics.sides import Pair
from clubs.models import Club, Player
from clubs.services import create_club, create_player
from clubs.tokens import create_token
from flickroll.demo_tournaments import Tournaments
from games.events import Event, Note
from games.game import AnyGame, Game
from games.registry import all_games
from leagues.finals.services import set_finals
from leagues.models import Fixture, League, Season
from leagues.seasons.entries import enter_many
from leagues.seasons.schedule import schedule
from leagues.seasons.setup import create_league, create_season
from matches.models import Match
from matches.recorders import recorder_for
from matches.recording import record
from matches.services import create_friendly
from matches.when import When
from stats import jobs, worker

USERNAME = "demo"
SEASONS = 3

_SKILLS = {
    "Ada Voss": 0.9,
    "Bram Okafor": 0.7,
    "Cleo Marchetti": 0.6,
    "Dov Lindqvist": 0.45,
    "Esme Tran": 0.3,
    "Finn O’Dwyer": 0.1,
}
_NOTES = (
    "You could hear a pin drop.",
    "Tea has been spilt. Play goes on.",
    "What a passage of play!",
)
_WEEKS_BETWEEN_SEASONS = 17
_ROUNDS_PLAYED_IN_THE_LAST = 3


def prepare() -> list[str]:
    """Load the club unless it is there, and say how to get into it."""
    with Progress(transient=True) as progress:
        if not Club.objects.filter(simulated=True).exists():
            print("Simulating three seasons of each game and two tournaments ...", flush=True)
            # One transaction, so that an interrupted start leaves no half of a club behind.
            with transaction.atomic():
                _Demo(progress).load()
        bar = progress.add_task("Computing statistics", total=jobs.pending().count())
        jobs.release_leases()
        while done := worker.run_next():
            progress.advance(bar, done)
    return _how_to_get_in()


def _how_to_get_in() -> list[str]:
    user, password = User.objects.get(username=USERNAME), _password()
    if not user.check_password(password):
        user.set_password(password)
        user.save()
    practice = Match.objects.filter(fixture=None, version=0).order_by("id")
    return [
        "",
        "Every player and match here is simulated.",
        f"Sign in as  {USERNAME}  with the password  {password}",
        f"An API token:  {create_token(user, 'Demo')[1]}",
        *(
            f"Match {m.id} ({m.rulebook.name}) is free to record: /score/{m.id}/"
            for m in practice[:2]
        ),
    ]


def _password() -> str:
    """Return the demo's password: random, as a network may see the demo, and kept over restarts."""
    path = settings.DATA_FOLDER / "demo-password"
    if not path.exists():
        path.touch(mode=0o600)
        path.write_text(secrets.token_hex(5))
    return path.read_text()


class _Demo:
    def __init__(self, progress: Progress) -> None:
        self.rng = Random(1875)
        self.progress = progress
        self.user = User.objects.create_user(USERNAME)
        self.club = create_club(self.user, "Riverside Table Games")
        self.club.simulated = True
        self.club.save()
        self.players = [create_player(self.user, self.club, name) for name in _SKILLS]

    def load(self) -> None:
        games = [game for game in all_games().values() if type(game).simulate is not Game.simulate]
        for game in games:
            create_friendly(self.user, self.club, game.key, self.players[0], self.players[1])
        bar = self.progress.add_task("Playing seasons", total=len(games) * SEASONS + 1)
        tonight = timezone.now().replace(hour=19, minute=30, second=0, microsecond=0)
        for game in games:
            league = create_league(self.user, self.club, f"{game.name} League", game.key)
            for number in range(1, SEASONS + 1):
                weeks = (SEASONS - number) * _WEEKS_BETWEEN_SEASONS + _ROUNDS_PLAYED_IN_THE_LAST
                season = self._season(league, number, tonight - timedelta(weeks=weeks))
                if number < SEASONS:
                    self._play_to_the_end(season)
                else:
                    self._play_until_tonight(season)
                self.progress.advance(bar)
        Tournaments(self.user, self.club, self.rng).load()
        self.progress.advance(bar)

    def _season(self, league: League, number: int, opening_night: datetime) -> Season:
        season = create_season(self.user, league, f"Season {number}")
        enter_many(self.user, season, self.players)
        schedule(self.user, season, starts_at=opening_night)
        set_finals(self.user, season, "final_four", extra_time=True)
        return season

    def _play_to_the_end(self, season: Season) -> None:
        night = timezone.now()
        # Each result may draw more finals, so the list is asked for again until it is empty.
        while fixtures := self._unplayed(season):
            next_week = night + timedelta(weeks=1)
            for fixture in fixtures:
                night = fixture.starts_at or next_week
                self._record(fixture.match, self._simulate(fixture.match), night)

    def _play_until_tonight(self, season: Season) -> None:
        live = Match.objects.filter(status="live").values_list("home", "away")
        busy = {player for pair in live for player in pair}
        for fixture in self._unplayed(season):
            is_tonight = (fixture.round or 0) > _ROUNDS_PLAYED_IN_THE_LAST
            if is_tonight and busy & {fixture.match.home_id, fixture.match.away_id}:
                continue
            events = self._simulate(fixture.match)
            if is_tonight:
                self._record(fixture.match, events[: len(events) * 2 // 3], None)
                return
            self._record(fixture.match, events, fixture.starts_at)

    def _unplayed(self, season: Season) -> list[Fixture]:
        fixtures = season.fixtures.filter(match__version=0).order_by("round", "id")
        return list(fixtures.select_related("match__home", "match__away"))

    def _simulate(self, match: Match) -> list[Event]:
        game: AnyGame = match.rulebook
        skill = Pair(self._skill(match.home), self._skill(match.away))
        events = game.simulate(match.read_rules(), skill, self.rng)
        place = self.rng.randrange(2, len(events) - 1)
        return [*events[:place], Note(text=self.rng.choice(_NOTES)), *events[place:]]

    def _skill(self, player: Player) -> float:
        return min(1.0, max(0.0, _SKILLS[player.name] + self.rng.uniform(-0.1, 0.1)))

    def _record(self, match: Match, events: list[Event], at: datetime | None) -> None:
        record(match, recorder_for(self.user, match), events, played=When(at) if at else None)
