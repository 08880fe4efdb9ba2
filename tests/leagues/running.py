"""A hockey season in progress, driven through the API by players' names."""

from clubs.models import Player
from leagues.models import Season
from leagues.standings import season_table
from matches.models import Match
from tests.support.club import account_for, api_as, result

NAMES = ("Ada", "Bram", "Cleo", "Dov", "Esme", "Finn", "Gus", "Hana")


class Running:
    def __init__(self, api, club, size=4, *, legs=1, game="hockey", **settings):
        self.api, self.accounts = api, {}
        league = self.make("leagues/", club=club.id, name="Tuesdays", game=game)
        self.id = self.make("seasons/", league=league["id"], name="Spring", **settings)["id"]
        self.players = {name: Player.objects.create(club=club, name=name) for name in NAMES[:size]}
        self.names = {player.id: name for name, player in self.players.items()}
        for player in self.players.values():
            self.make(f"seasons/{self.id}/entries/", player=player.id)
        if legs:
            self.make(f"seasons/{self.id}/schedule/", legs=legs)

    @property
    def season(self):
        return Season.objects.get(pk=self.id)

    def ids(self, names):
        return [self.players[name].id for name in names.split()]

    def account(self, name):
        if name not in self.accounts:
            self.accounts[name] = account_for(self.players[name])
        return self.accounts[name]

    def post(self, path, by=None, **body):
        api = api_as(self.account(by)) if by else self.api
        return api.post(f"/api/v1/{path}", body)

    def make(self, path, by=None, **body):
        answer = self.post(path, by, **body)
        assert answer.status_code in (200, 201), answer.json()
        return answer.json()

    def get(self, path):
        return self.api.get(f"/api/v1/{path}").json()

    def match(self, pair):
        """The latest match between two players, such as "Ada Bram"."""
        ids = self.ids(pair)
        return Match.objects.filter(home__in=ids, away__in=ids).last()

    def sides(self, pair, first, second):
        at_home = self.match(pair).home_id == self.ids(pair)[0]
        return (first, second) if at_home else (second, first)

    def report(self, pair, first, second, by=None, **more):
        score = result(*self.sides(pair, first, second))["score"]
        return self.post(f"matches/{self.match(pair).id}/result/", by, score=score, **more)

    def append(self, pair, *events, by=None):
        match = self.match(pair)
        path = f"matches/{match.id}/events/"
        return self.post(path, by, expected_version=match.version, events=list(events))

    def send(self, pair, first, second, by=None):
        """As `report`, but by the events route."""
        return self.append(pair, result(*self.sides(pair, first, second)), by=by)

    def status(self, pair):
        return self.get(f"matches/{self.match(pair).id}/result/")["status"]

    def favourites_win(self):
        """Finish every regular match so that the table is in the order of the alphabet."""
        for match in Match.objects.filter(fixture__stage="regular", status="scheduled"):
            pair = " ".join(sorted((match.home.name, match.away.name)))
            assert self.report(pair, 1, 0).status_code == 201

    def points(self):
        return {self.names[row.player]: row.record.points for row in season_table(self.season)}

    def set_finals(self, system, **more):
        return self.make(f"seasons/{self.id}/finals/", system=system, **more)

    def finals(self):
        return self.get(f"seasons/{self.id}/finals/")

    def tie(self, key):
        return next(tie for tie in self.finals()["ties"] if tie["key"] == key)

    def pair(self, key):
        tie = self.tie(key)
        return f"{tie['home']['name']} {tie['away']['name']}"

    def champion(self):
        return self.names.get(self.season.champion_id)
