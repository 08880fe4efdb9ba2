"""For each write in the API, a request that succeeds: a place from which to try bad ones."""

import uuid
from dataclasses import dataclass, field

from clubs.members import create_invite
from clubs.passwords import create_reset_link
from clubs.services import create_club, create_player
from competition.stage import StageRules
from leagues.circuits.services import create_circuit
from leagues.divisions.next_season import Choices, preview
from leagues.divisions.setup import Plan, set_divisions
from leagues.finals.services import close_season, set_finals
from leagues.models import Fixture, Season
from leagues.nights.services import start_day
from leagues.results.services import void_result
from leagues.seasons.entries import enter_many
from leagues.seasons.fixtures import add_fixture
from leagues.seasons.schedule import schedule
from leagues.seasons.setup import create_league, create_season
from leagues.seasons.withdrawal import withdraw
from leagues.tournaments.rounds import pair_round
from leagues.tournaments.services import set_stages
from matches.services import create_friendly
from tests.support.club import PASSWORD, play, result
from tests.support.routes import BusyClub
from tests.support.seasons import beat
from tests.support.teams import squad

WHEN = "2031-03-04T19:30"
SHEET = b"Date,Home,Score,Away\n2026-03-24,Hush Bram,2-1,Hush Cleo\n"
LOG = {"game": "hockey", "home": "Hush Ada", "away": "Hush Bram", "events": [result(1, 0)]}


@dataclass
class Write:
    body: dict | None = None
    # Ids for the address, in the place of the club's usual ones.
    ids: dict = field(default_factory=dict)


def _unique():
    return f"n{uuid.uuid4().hex[:10]}"


class Stage(BusyClub):
    """A busy club that makes whatever else a write needs."""

    def __init__(self, organiser):
        super().__init__(organiser, public=True)
        self.user, self.season = organiser, Season.objects.get(pk=self.ids["seasons"])
        self.ada, self.bram, self.cleo, self.dov = (player.id for player in self.players)

    def write(self, method, path):
        """`path` is as in the OpenAPI, after /api/v1/."""
        return WRITES.get(f"{method.upper()} {path}", lambda _: Write())(self)

    def player(self):
        return create_player(self.user, self.club, _unique())

    def league(self):
        return create_league(self.user, self.club, _unique(), "hockey")

    def friendly(self, game="hockey", *events):
        match = create_friendly(self.user, self.club, game, *self.players[:2])
        if events:
            play(match, *events)
        return {"matches": match.id}

    def new_season(self, *steps):
        """Of Ada and Bram, after each of `steps` has been called with the user and the season."""
        season = create_season(self.user, self.league(), _unique())
        entry = enter_many(self.user, season, self.players[:2])[0]
        for step in steps:
            step(self.user, season)
        return {"seasons": season.id, "entries": entry.id, "leagues": season.league_id}

    def home_squad(self):
        return squad(self.team_season, self.team_match.home)

    def new_team_match(self):
        teams = self.team_match.home_id, self.team_match.away_id
        return {"team-matches": add_fixture(self.user, self.team_season, *teams).match_id}

    def drawn(self, user, season):
        schedule(user, season)
        beat(season, self.players[0], 1, 1, self.players[1])

    def won(self, user, season):
        schedule(user, season)
        beat(season, self.players[0], 2, 1, self.players[1])

    def divided(self, user, season):
        enter_many(user, season, self.players[2:4])
        plans = [Plan("Upper", [self.ada, self.bram]), Plan("Lower", [self.cleo, self.dov])]
        set_divisions(user, season, plans)

    def divisions_won(self, user, season):
        for winner, loser in (self.players[:2], self.players[2:4]):
            beat(season, winner, 1, 0, loser)

    def fixture(self, *steps):
        ids = self.new_season(*steps)
        return ids | {"matches": Fixture.objects.get(season=ids["seasons"]).match_id}


def _invitation(stage):
    """To a club that the organiser is not in yet."""
    return create_invite(stage.watching, create_club(stage.watching, _unique()), "player")[1]


def _withdrawn(user, season):
    withdraw(user, season.entries.order_by("id").first(), "void")


def _voided(user, season):
    void_result(user, season.fixtures.get().match)


def _with_finals(user, season):
    set_finals(user, season, "knockout", 2)


def _with_stage(format):
    return lambda user, season: set_stages(user, season, [StageRules(format=format)])


def _with_day(user, season):
    start_day(user, season, 2, 20)


def _closed(user, season):
    close_season(user, season, early=True)


def _of_four(stage):
    return stage.new_season(lambda user, season: enter_many(user, season, stage.players[2:4]))


def _next_divisions(stage):
    ids = stage.new_season(stage.divided, stage.divisions_won)
    last = Season.objects.get(pk=ids["seasons"])
    key = preview(stage.user, last, Choices(new_names=["Esme"], placed={stage.dov: 2})).key
    placed = [{"player": stage.dov, "division": 2}]
    return Write({"key": key, "new_names": ["Esme"], "placed": placed, "leavers": []}, ids)


def _seeding_by_circuit(stage):
    over = stage.new_season(stage.won, _closed)["seasons"]
    circuit = create_circuit(stage.user, stage.club, _unique(), events={over: 1})
    return Write({"season": stage.new_season()["seasons"]}, {"circuits": circuit.id})


def _circuit(stage):
    events = [{"season": stage.season.id, "weight": 1.5}]
    return {"name": _unique(), "scale": [3, 1], "best": 2, "decay_months": 12, "events": events}


_SETTINGS = {"points": {"win": 3}, "tiebreaks": ["wins"], "rules": {"periods": 2}}
_SWISS = {"format": "swiss", "rounds": 3, "bye_score": [2, 0]}
_CUP = {"format": "knockout", "entrants": [{"stage": 1, "position": 1}]}
_START = {"type": "period_start"}

WRITES = {
    "POST account/join/": lambda s: Write({"secret": _invitation(s)}),
    "POST account/password/": lambda s: Write({"old_password": PASSWORD, "password": PASSWORD}),
    "POST account/reset-password/": lambda s: Write(
        {"secret": create_reset_link(s.watching, None)[1], "password": PASSWORD}
    ),
    "POST account/sign-in/": lambda s: Write({"username": s.user.username, "password": PASSWORD}),
    "POST account/sign-up/": lambda s: Write(
        {"secret": _invitation(s), "username": _unique(), "password": PASSWORD}
    ),
    "POST account/tokens/": lambda s: Write({"name": "Script"}),
    "POST circuits/": lambda s: Write({"club": s.club.id, **_circuit(s)}),
    "PATCH circuits/{id}/": lambda s: Write(_circuit(s)),
    "DELETE circuits/{id}/": lambda s: Write(
        None, {"circuits": create_circuit(s.user, s.club, _unique()).id}
    ),
    "POST circuits/{id}/seeding/": _seeding_by_circuit,
    "POST clubs/": lambda s: Write({"name": _unique()}),
    "PATCH clubs/{id}/": lambda s: Write(
        {"time_zone": "Australia/Perth"}, {"clubs": create_club(s.user, _unique()).id}
    ),
    "POST clubs/{id}/invites/": lambda s: Write({"role": "player"}),
    "POST clubs/{id}/logs/": lambda s: Write(LOG),
    "POST leagues/": lambda s: Write({"club": s.club.id, "name": _unique(), "game": "footy"}),
    "PATCH leagues/{id}/": lambda s: Write({"name": _unique()}),
    "DELETE leagues/{id}/": lambda s: Write(None, s.new_season()),
    "PUT leagues/{id}/season-order/": lambda s: Write(
        {
            "seasons": list(
                Season.objects.filter(league=s.ids["leagues"]).values_list("id", flat=True)
            )
        }
    ),
    "DELETE leagues/{id}/season-order/": lambda s: Write(None),
    "POST matches/": lambda s: Write(
        {"club": s.club.id, "game": "footy", "home": s.ada, "away": s.bram}
    ),
    "POST matches/{id}/clock/": lambda s: Write(
        {"period": 1, "elapsed": 30, "running": False}, s.friendly("hockey", _START)
    ),
    "POST matches/{id}/confirm/": lambda s: Write({}, s.fixture(s.won)),
    "POST matches/{id}/detail/": lambda s: Write({"detail": "key"}, s.friendly()),
    "POST matches/{id}/events/": lambda s: Write(
        {"expected_version": 0, "events": [_START]}, s.friendly()
    ),
    "POST matches/{id}/log/": lambda s: Write(LOG, s.friendly()),
    "POST matches/{id}/result/": lambda s: Write(
        {"score": result(2, 0)["score"], "played_at": "2020-03-03"}, s.fixture(s.won)
    ),
    "POST matches/{id}/throws/": lambda s: Write(
        {"expected_version": 1, "id": str(uuid.uuid4())}, s.friendly("footy", _START)
    ),
    "POST matches/{id}/void/": lambda s: Write({}, s.fixture(s.won)),
    "DELETE matches/{id}/void/": lambda s: Write(None, s.fixture(s.won, _voided)),
    "PATCH members/{id}/": lambda s: Write({"role": "player"}),
    "POST players/": lambda s: Write({"club": s.club.id, "name": _unique()}),
    "PATCH players/{id}/": lambda s: Write({"name": _unique()}, {"players": s.player().id}),
    "DELETE players/{id}/": lambda s: Write(None, {"players": s.player().id}),
    "POST players/{id}/anonymise/": lambda s: Write(None, {"players": s.player().id}),
    "POST players/{id}/merge/": lambda s: Write({"into": s.ada}, {"players": s.player().id}),
    "POST seasons/": lambda s: Write({"league": s.ids["leagues"], "name": _unique(), **_SETTINGS}),
    "PATCH seasons/{id}/": lambda s: Write({"name": _unique(), **_SETTINGS}),
    "DELETE seasons/{id}/": lambda s: Write(None, s.new_season()),
    "POST seasons/{id}/adjustments/": lambda s: Write(
        {"player": s.ada, "points": -2, "reason": "Late"}
    ),
    "POST seasons/{id}/close/": lambda s: Write({"early": True}, s.new_season(s.won)),
    "POST seasons/{id}/day/": lambda s: Write({"tables": 2, "minutes": 20}, s.new_season()),
    "PATCH seasons/{id}/day/": lambda s: Write(
        {"tables": 1, "away": [s.ada]}, s.new_season(_with_day)
    ),
    "DELETE seasons/{id}/day/": lambda s: Write(None, s.new_season(_with_day)),
    "POST seasons/{id}/deciders/": lambda s: Write(
        {"players": [s.bram, s.ada]}, s.new_season(s.drawn)
    ),
    "PUT seasons/{id}/divisions/": lambda s: Write(
        {
            "divisions": [
                {"name": "Upper", "players": [s.ada, s.bram], "play_off_down": 1},
                {"name": "Lower", "players": [s.cleo, s.dov], "play_off_up": 1},
            ],
            "legs": 2,
        },
        _of_four(s),
    ),
    "DELETE seasons/{id}/divisions/": lambda s: Write(None, s.new_season(s.divided)),
    "POST seasons/{id}/divisions/next/": _next_divisions,
    "POST seasons/{id}/entries/": lambda s: Write({"player": s.player().id}, s.new_season()),
    "PATCH seasons/{id}/entries/{entry}/": lambda s: Write({"team_name": "Rovers"}),
    "DELETE seasons/{id}/entries/{entry}/": lambda s: Write(None, s.new_season()),
    "POST seasons/{id}/entries/{entry}/withdrawal/": lambda s: Write(
        {"policy": "void"}, s.new_season(s.drawn)
    ),
    "DELETE seasons/{id}/entries/{entry}/withdrawal/": lambda s: Write(
        None, s.new_season(s.drawn, _withdrawn)
    ),
    "POST seasons/{id}/finals/": lambda s: Write({"system": "knockout"}, s.new_season()),
    "DELETE seasons/{id}/finals/": lambda s: Write(None, s.new_season(_with_finals)),
    "POST seasons/{id}/finals/start/": lambda s: Write(None, s.new_season(s.won, _with_finals)),
    "POST seasons/{id}/import/": lambda s: Write({"file": SHEET}, s.new_season()),
    "POST seasons/{id}/matches/": lambda s: Write(
        {"home": s.ada, "away": s.bram, "starts_at": WHEN}
    ),
    "PATCH seasons/{id}/matches/{match}/": lambda s: Write(
        {"starts_at": WHEN}, s.fixture(schedule)
    ),
    "DELETE seasons/{id}/matches/{match}/": lambda s: Write(None, s.fixture(schedule)),
    "POST seasons/{id}/next/": lambda s: Write({}),
    "POST seasons/{id}/night/": lambda s: Write({"present": [s.bram, s.cleo], "tables": 1}),
    "PUT seasons/{id}/night/": lambda s: Write({"present": [s.bram, s.cleo], "tables": 2}),
    "POST seasons/{id}/reopen/": lambda s: Write(None, s.new_season(s.won, _closed)),
    "PATCH seasons/{id}/rounds/{round}/": lambda s: Write({"starts_at": WHEN}),
    "PUT seasons/{id}/stages/": lambda s: Write({"stages": [_SWISS, _CUP]}, s.new_season()),
    "POST seasons/{id}/stages/{stage}/draw/": lambda s: Write(None, s.new_season()),
    "POST seasons/{id}/stages/{stage}/swap/": lambda s: Write(
        {"players": [s.ada, s.bram]}, s.new_season(_with_stage("knockout"))
    ),
    "POST seasons/{id}/stages/{stage}/rounds/": lambda s: Write(
        {"pairs": [[s.ada, s.bram]]}, s.new_season(_with_stage("swiss"))
    ),
    "DELETE seasons/{id}/stages/{stage}/rounds/": lambda s: Write(
        None, s.new_season(_with_stage("swiss"), lambda user, season: pair_round(user, season, 1))
    ),
    "PUT seasons/{id}/seeding/": lambda s: Write({"players": [s.bram, s.ada]}),
    "POST seasons/{id}/squads/": lambda s: Write(
        {"name": _unique(), "players": [s.player().id for _ in range(3)]},
        {"seasons": s.team_season.id},
    ),
    "PATCH squads/{id}/": lambda s: Write({"name": _unique(), "captain": None}),
    "PUT team-matches/{id}/line-up/": lambda s: Write(
        {"side": "home", "players": [s.home_squad()[0], None]}
    ),
    "PUT team-matches/{id}/substitution/": lambda s: Write(
        {"side": "home", "game": 1, "player": s.home_squad()[2]}
    ),
    "PUT team-matches/{id}/ruling/": lambda s: Write({"forfeit": "away"}, s.new_team_match()),
    "POST seasons/{id}/schedule/": lambda s: Write(
        {"legs": 2, "starts_at": WHEN, "skip": ["2031-03-11"]}, s.new_season()
    ),
}
