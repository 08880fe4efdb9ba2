"""A tournament in progress, driven through the API by players' names."""

from clubs.models import Player
from leagues.seasons.entries import enter_many
from matches.models import Match
from tests.leagues.running import NAMES, Running

GROUPS = {"format": "round_robin", "groups": 2}


def positions(*numbers, stage=1, **more):
    return [{"stage": stage, "position": number, **more} for number in numbers]


def knockout(*numbers, stage=1, **settings):
    return {"format": "knockout", "entrants": positions(*numbers, stage=stage), **settings}


class Open(Running):
    """`entrants` is how many, or their names. They are seeded in that order."""

    def __init__(self, api, club, entrants, *stages, **settings):
        super().__init__(api, club, 0, legs=0, **settings)
        if isinstance(entrants, int):
            entrants = [*NAMES, *(f"P{number:03}" for number in range(9, 200))][:entrants]
        self.organiser = club.memberships.first().user
        self.enter(*entrants)
        if stages:
            self.set_stages(*stages)

    def enter(self, *names):
        club = self.season.league.club
        new = Player.objects.bulk_create(Player(club=club, name=name) for name in names)
        self.players |= {player.name: player for player in new}
        self.names |= {player.id: player.name for player in new}
        enter_many(self.organiser, self.season, new)

    def put_stages(self, *stages):
        return self.api.put(f"/api/v1/seasons/{self.id}/stages/", {"stages": stages})

    def set_stages(self, *stages):
        answer = self.put_stages(*stages)
        assert answer.status_code == 200, answer.json()

    def draw(self):
        self.make(f"seasons/{self.id}/stages/1/draw/")
        return self

    def stage(self, number):
        return self.get(f"seasons/{self.id}/stages/{number}/")

    def groups(self, number=1):
        groups = self.stage(number)["groups"]
        return {each["name"]: " ".join(row["name"] for row in each["rows"]) for each in groups}

    def pairs(self, number):
        ties = (tie for tie in self.stage(number)["ties"] if tie["match"])
        return [f"{tie['home']['name']} {tie['away']['name']}" for tie in ties]

    def match(self, pair):
        ids = self.ids(pair)
        return Match.objects.filter(fixture__season=self.id, home__in=ids, away__in=ids).last()

    def to_play(self, number):
        fixtures = self.season.fixtures.filter(stage_number=number).outstanding().in_order()
        return [fixture.match for fixture in fixtures]

    def seeds_win(self, number):
        """Play out a stage. The better seed wins, by more the further apart they are."""
        seeds = list(self.names)
        while matches := self.to_play(number):
            gap = seeds.index(matches[0].away_id) - seeds.index(matches[0].home_id)
            score = {"home": {"goals": max(gap, 0)}, "away": {"goals": max(-gap, 0)}}
            self.make(f"matches/{matches[0].id}/result/", score=score)

    def withdraw(self, name, policy="award"):
        entry = self.season.entries.get(player=self.players[name])
        return self.post(f"seasons/{self.id}/entries/{entry.id}/withdrawal/", policy=policy)

    def placings(self):
        found = self.get(f"seasons/{self.id}/placings/")["results"]
        return [(each["place"], each["name"]) for each in found]
