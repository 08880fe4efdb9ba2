"""The API of squads and team matches."""

from typing import Any

from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from basics.sides import SIDES
from clubs.access import require_organiser
from competition.teams import LARGEST_SQUAD, SMALLEST_SQUAD
from leagues.access import organised_season, visible_season
from leagues.models import Entry
from leagues.results.api import Shootout
from leagues.results.outcome import FORFEITS
from leagues.teams import line_ups, rulings, squads
from leagues.teams.access import require_leader, sides_led_by, visible_team_match
from leagues.teams.scoreboard import Named, Scoreboard, scoreboard_of
from matches.models import Match
from web.serializers import Id, Input, Name, read
from web.struct_schemas import schema_of


class Squad(Struct):
    """`id` is its entry's. `team` stands wherever a table, draw or match has a `player`."""

    id: int
    season: int
    team: int
    name: str
    captain: int | None
    players: list[Named]
    withdrawn: str | None


class SquadList(Struct):
    results: list[Squad]
    next: str | None = None


def _players(**options: Any) -> serializers.ListField:
    return serializers.ListField(
        child=Id(), min_length=SMALLEST_SQUAD, max_length=LARGEST_SQUAD, **options
    )


class SquadChange(Input):
    name = Name(required=False)
    players = _players(required=False)
    captain = Id(required=False, allow_null=True, help_text="Who may name its line-ups.")


class SquadInput(SquadChange):
    name = Name(help_text="The club's team of this name is entered, or else a new one.")
    players = _players()


class LineUpInput(Input):
    side = serializers.ChoiceField(SIDES)
    players = serializers.ListField(
        child=Id(allow_null=True),
        max_length=LARGEST_SQUAD,
        help_text="One for each game, in order. Null is a missing player, who forfeits that game.",
    )


class SubstitutionInput(Input):
    side = serializers.ChoiceField(SIDES)
    game = serializers.IntegerField(min_value=1, max_value=LARGEST_SQUAD)
    player = Id(allow_null=True, help_text="Who took over. Null takes the substitution back.")


class RulingInput(Input):
    forfeit = serializers.ChoiceField(FORFEITS, required=False)
    shootout = Shootout(required=False, help_text="For a tie that is level in games and goals.")


def _squad(entry: Entry) -> Squad:
    members = entry.squad.all()
    captain = next((each.player_id for each in members if each.captain), None)
    players = [Named(each.player_id, each.player.name) for each in members]
    team = entry.player
    return Squad(entry.id, entry.season_id, team.id, team.name, captain, players, entry.withdrawn)


def _scoreboard(request: Request, match: Match) -> Response:
    return Response(scoreboard_of(match.id, sides_led_by(request.user, match)))


class Squads(APIView):
    @extend_schema(operation_id="seasons_squads_list", responses={200: schema_of(SquadList)})
    def get(self, request: Request, pk: int) -> Response:
        """A team season's teams, each with its players."""
        entries = squads.team_entries().filter(season=visible_season(request.user, pk))
        return Response(SquadList(list(map(_squad, entries))))

    @extend_schema(request=SquadInput, responses={201: schema_of(Squad)})
    def post(self, request: Request, pk: int) -> Response:
        """Enter a team. It is deleted or withdrawn as any entry is."""
        season = organised_season(request.user, pk)
        entry = squads.enter_team(request.user, season, **read(SquadInput, request))
        return Response(_squad(entry), 201)


class SquadDetail(APIView):
    @extend_schema(responses={200: schema_of(Squad)})
    def get(self, request: Request, pk: int) -> Response:
        return Response(_squad(squads.visible_squad(request.user, pk)))

    @extend_schema(request=SquadChange, responses={200: schema_of(Squad)})
    def patch(self, request: Request, pk: int) -> Response:
        """Change this season's players or captain, or rename the team in every season."""
        entry = squads.organised_squad(request.user, pk)
        squads.change_squad(request.user, entry, **read(SquadChange, request))
        return self.get(request, pk)


class TeamMatch(APIView):
    @extend_schema(responses={200: schema_of(Scoreboard)})
    def get(self, request: Request, pk: int) -> Response:
        """A team match's score, line-ups and games. Its id is the one under `matches/`."""
        return _scoreboard(request, visible_team_match(request.user, pk))


class LineUp(APIView):
    @extend_schema(request=LineUpInput, responses={200: schema_of(Scoreboard)})
    def put(self, request: Request, pk: int) -> Response:
        """For a captain or an organiser: name one side's players. The second makes the games."""
        match = visible_team_match(request.user, pk)
        require_leader(request.user, match)
        line_ups.name_line_up(request.user, match, **read(LineUpInput, request))
        return _scoreboard(request, match)


class Substitution(APIView):
    @extend_schema(request=SubstitutionInput, responses={200: schema_of(Scoreboard)})
    def put(self, request: Request, pk: int) -> Response:
        """For a captain or an organiser: say who took over a game that had begun."""
        match = visible_team_match(request.user, pk)
        require_leader(request.user, match)
        line_ups.substitute(request.user, match, **read(SubstitutionInput, request))
        return _scoreboard(request, match)


class Ruling(APIView):
    @extend_schema(request=RulingInput, responses={200: schema_of(Scoreboard)})
    def put(self, request: Request, pk: int) -> Response:
        """Record a team's forfeit or a shoot-out. With neither, take back whichever stands."""
        match = visible_team_match(request.user, pk)
        require_organiser(request.user, match.club_id)
        rulings.rule(request.user, match, **read(RulingInput, request))
        return _scoreboard(request, match)
