"""A season with divisions, driven through the API by players' names."""

from tests.leagues.tournaments.open import Open
from tests.support.seasons import beat

UPPER, LOWER = "Ada Bram Cleo Dov", "Esme Finn Gus Hana"


class Divisible(Open):
    def divide(self, *divisions, **more):
        listed = [
            {"name": f"Division {rank}", "players": self.ids(names), **zones}
            for rank, (names, zones) in enumerate(divisions, start=1)
        ]
        return self.api.put(f"/api/v1/seasons/{self.id}/divisions/", {"divisions": listed, **more})

    def view(self):
        return self.get(f"seasons/{self.id}/divisions/")

    def column(self, key):
        rows = (row for division in self.view()["divisions"] for row in division["rows"])
        return {row["name"]: row[key] for row in rows if row[key] not in (None, "stays")}

    def champions(self):
        return [self.names.get(each["champion"]) for each in self.view()["divisions"]]

    def finish(self, *orders):
        """Play what is left of each division, so that it ends in the order of these names."""
        season = self.season
        for order in (names.split() for names in orders):
            for index, winner in enumerate(order):
                for loser in order[index + 1 :]:
                    if self.match(f"{winner} {loser}").status == "scheduled":
                        beat(season, self.players[winner], 1, 0, self.players[loser])
        return self

    def next(self, **choices):
        return self.post(f"seasons/{self.id}/divisions/next/", **choices)

    def previewed(self, **choices):
        divisions = self.next(**choices).json()["divisions"]
        return [" ".join(sorted(p["name"] for p in each["players"])) for each in divisions]

    def go_on(self, **choices):
        """Start the next season as previewed, and be that one."""
        key = self.next(**choices).json()["key"]
        self.id = self.make(f"seasons/{self.id}/divisions/next/", key=key, **choices)["id"]
        return self


class Pyramid(Divisible):
    """Each division is its players' names and its zones."""

    def __init__(self, api, club, *divisions, **settings):
        super().__init__(api, club, " ".join(names for names, _ in divisions).split(), **settings)
        answer = self.divide(*divisions)
        assert answer.status_code == 200, answer.json()


def one_up_one_down(api, club):
    return Pyramid(api, club, (UPPER, {"down": 1}), (LOWER, {"up": 1}))
