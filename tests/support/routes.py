"""Every route of the site, and a club with something at each one."""

import re
from dataclasses import dataclass

from django.urls import get_resolver

from clubs.members import create_invite
from clubs.services import create_club, create_player
from clubs.tokens import create_token
from leagues.circuits.services import create_circuit
from leagues.finals.services import set_finals
from leagues.models import Decider
from leagues.nights.services import start_night
from leagues.seasons.entries import enter_many, name_team
from leagues.seasons.rulings import adjust
from leagues.seasons.schedule import schedule
from leagues.seasons.setup import create_league, create_season
from stats.worker import settle
from tests.support.club import account_for, play
from tests.support.seasons import beat, fixture_between
from tests.support.teams import line_up, team_season

# In every name and every text of the club below.
MARK = "Hush"
_PARAMETER = re.compile(r"([\w-]+)/<\w+:(\w+)>")


@dataclass(frozen=True)
class Route:
    pattern: str
    view: object

    @property
    def is_api(self):
        return self.pattern.startswith("api/")

    @property
    def writes(self):
        """A function view does not say which methods it takes, and pages use only POST."""
        kind = getattr(self.view, "view_class", None)
        methods = ("post", "put", "patch", "delete")
        return [method for method in methods if hasattr(kind, method)] if kind else ["post"]

    @property
    def reads(self):
        kind = getattr(self.view, "view_class", None)
        return kind is None or hasattr(kind, "get")

    @property
    def parameters(self):
        """Each with the word before it."""
        return _PARAMETER.findall(self.pattern)

    def address(self, ids):
        """Each parameter is known by the word before it. A new word is a `KeyError` here."""

        if self.pattern.startswith("^csv"):
            return f"/csv/seasons/{ids['seasons']}/table.csv"

        def fill(found):
            word, name = found.groups()
            if name == "sheet":
                return f"{word}/{next(iter(self.view.view_class.columns))}"
            return f"{word}/{ids['entries' if name == 'entry' else word]}"

        return "/" + _PARAMETER.sub(fill, self.pattern)


def all_routes(patterns=None, prefix=""):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        pattern = prefix + str(entry.pattern)
        if hasattr(entry, "url_patterns"):
            yield from all_routes(entry.url_patterns, pattern)
        else:
            yield Route(pattern, entry.callback)


def fill_in(path, operation, ids):
    """The parameters of one of the OpenAPI's paths."""
    schemas = {each["name"]: each["schema"] for each in operation.get("parameters", ())}
    return {
        name: schemas[name]["enum"][0] if name == "sheet" else ids[word]
        for word, name in re.findall(r"([\w-]+)/\{(\w+)\}", path)
    }


class BusyClub:
    """Ada and Bram are in mid-match. Ada and Cleo have accounts."""

    def __init__(self, organiser, public, mark=MARK):
        self.club = club = create_club(organiser, f"{mark} Club", public=public)
        names = ("Ada", "Bram", "Cleo", "Dov")
        self.players = [create_player(organiser, club, f"{mark} {name}") for name in names]
        ada, bram, cleo, dov = self.players
        league = create_league(organiser, club, f"{mark} League", "hockey")
        season = create_season(organiser, league, f"{mark} Season")
        entry = enter_many(organiser, season, self.players)[0]
        name_team(organiser, entry, f"{mark} Rovers")
        schedule(organiser, season)
        set_finals(organiser, season, "knockout", 2)
        start_night(organiser, season, [player.id for player in self.players], tables=1)
        self.other_match = fixture_between(season, bram, dov).match
        self.finished = beat(season, ada, 2, 1, dov)
        self.match = fixture_between(season, ada, bram).match
        play(self.match, {"type": "period_start"}, {"type": "note", "text": f"{mark} note"})
        self.playing, self.watching = account_for(ada), account_for(cleo)
        self.ids = {
            "clubs": club.id,
            "players": ada.id,
            "vs": bram.id,
            "games": league.game,
            "leagues": league.id,
            "seasons": season.id,
            "entries": entry.id,
            "stages": 1,
            "circuits": create_circuit(organiser, club, f"{mark} Tour", events={season.id: 1}).id,
            "matches": self.match.id,
            "score": self.match.id,
            "rounds": season.fixtures.outstanding().first().round,
            "adjustments": adjust(organiser, season, dov.id, -1, f"{mark} reason").id,
            "deciders": Decider.objects.create(season=season, players=[bram.id, cleo.id]).id,
            "members": account_for(dov).memberships.get().id,
            "invites": create_invite(organiser, club, "player")[0].id,
            "tokens": create_token(organiser, f"{mark} token")[0].id,
        }
        self.ids |= self._with_teams(organiser, mark)
        settle()

    def _with_teams(self, organiser, mark):
        """A team match whose first game is under way. None of its players has an account."""
        season, teams = team_season(organiser, self.club, [f"{mark} Ash", f"{mark} Elm"], 3, 2)
        schedule(organiser, season)
        self.team_season, self.team_match = season, season.fixtures.get().match
        play(line_up(organiser, self.team_match)[0], {"type": "period_start"})
        entry = season.entries.get(player=teams[0])
        return {"squads": entry.id, "team-matches": self.team_match.id}
