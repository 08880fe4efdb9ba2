"""What the routes of leagues and seasons give."""

from typing import Any

from rest_framework import serializers

from competition.formats.groups import group_name
from leagues.models import Adjustment, Decider, Entry, Fixture, League, Season
from leagues.seasons.setup import SETTINGS
from matches.serializers import component
from matches.when_fields import ClockOutput, DayOutput, InstantOutput
from web.schemas import INTEGER, or_null, per_side
from web.serializers import described_as


class LeagueOutput(serializers.ModelSerializer[League]):
    class Meta:
        model = League
        fields = read_only_fields = ("id", "club", "name", "game")


class PointsOutput(serializers.Serializer[Any]):
    win = serializers.IntegerField()
    draw = serializers.IntegerField()
    loss = serializers.IntegerField()
    shootout_win = serializers.IntegerField(required=False)
    shootout_loss = serializers.IntegerField(required=False)


class SeasonOutput(serializers.ModelSerializer[Season]):
    club = serializers.IntegerField(source="league.club_id")
    game = serializers.CharField(source="league.game")
    points = PointsOutput()
    tiebreaks = serializers.ListField(child=serializers.CharField())
    bye_score = serializers.ListField(child=serializers.IntegerField(), allow_null=True)
    rules = described_as(component("Rules"))
    skip = serializers.ListField(child=serializers.DateField(), source="holidays")

    class Meta:
        model = Season
        fields = read_only_fields = (
            *("id", "league", "club", "game", "name"),
            *(*SETTINGS, "legs", "every_days", "skip", "champion"),
        )


class SeasonOrderOutput(serializers.Serializer[Any]):
    seasons = serializers.ListField(child=serializers.IntegerField(), help_text="Earliest first.")


class EntryOutput(serializers.ModelSerializer[Entry]):
    name = serializers.CharField(source="player.name")

    class Meta:
        model = Entry
        fields = read_only_fields = (
            "id",
            "season",
            "player",
            "name",
            "team_name",
            "withdrawn",
            "home_club",
        )


class FixtureOutput(serializers.ModelSerializer[Fixture]):
    id = serializers.IntegerField(source="match_id", help_text="The id under `matches/`.")
    home = serializers.IntegerField(source="match.home_id")
    away = serializers.IntegerField(source="match.away_id")
    home_name = serializers.CharField(source="match.home.name")
    away_name = serializers.CharField(source="match.away.name")
    version = serializers.IntegerField(source="match.version")
    group = serializers.SerializerMethodField(help_text="Null in a bracket.")
    status = serializers.CharField(source="match.status")
    score = described_as(or_null(component("Scores")), source="match.score")
    winner = serializers.CharField(source="match.winner", allow_null=True)
    forfeit = serializers.CharField(source="match.forfeit", allow_null=True)
    shootout = described_as(or_null(per_side(INTEGER)), source="match.shootout")
    starts_at = InstantOutput("starts", "match.club")
    starts_on = DayOutput("starts", "match.club")
    starts_time = ClockOutput("starts", "match.club")
    played_at = InstantOutput("match.played", "match.club")
    played_on = DayOutput("match.played", "match.club")
    played_time = ClockOutput("match.played", "match.club")

    class Meta:
        model = Fixture
        fields = read_only_fields = (
            *("id", "season", "home", "away", "home_name", "away_name"),
            *("stage_number", "group"),
            *("stage", "round", "label", "starts_at", "state", "confirmed"),
            *("version", "status", "score", "winner", "forfeit", "shootout", "played_at"),
            *("starts_on", "starts_time", "played_on", "played_time"),
        )

    def get_group(self, fixture: Fixture) -> str | None:
        if fixture.stage != Fixture.Stage.REGULAR:
            return None
        return fixture.group or group_name(0)


class WholeList(serializers.Serializer[Any]):
    # Never paged, but in the shape of every other list.
    next = serializers.CharField(allow_null=True, default=None)


class FixturesOutput(WholeList):
    results = FixtureOutput(many=True)


class ScheduleOutput(FixturesOutput):
    legs = serializers.IntegerField()
    added = serializers.IntegerField(help_text="How many of `results` are new.")


class AdjustmentOutput(serializers.ModelSerializer[Adjustment]):
    class Meta:
        model = Adjustment
        fields = read_only_fields = ("id", "season", "player", "points", "reason", "stage")


class DeciderOutput(serializers.ModelSerializer[Decider]):
    players = serializers.ListField(child=serializers.IntegerField())

    class Meta:
        model = Decider
        fields = read_only_fields = ("id", "season", "players", "reason", "stage")


class PreviewRowOutput(serializers.Serializer[Any]):
    position = serializers.IntegerField()
    player = serializers.IntegerField()
    played = serializers.IntegerField(source="record.played")
    points = serializers.IntegerField(source="record.points")


class MatchIds(serializers.ListField):
    child = serializers.IntegerField()

    def to_representation(self, data: list[Fixture]) -> list[int]:
        return [fixture.match_id for fixture in data]


class OutcomeOutput(serializers.Serializer[Any]):
    """The ids of the matches that a policy would touch, and the table that it would leave."""

    policy = serializers.ChoiceField(Entry.Withdrawal.choices)
    awarded = MatchIds()
    cancelled = MatchIds()
    wiped = MatchIds()
    rows = PreviewRowOutput(many=True, source="standings.table")


class PreviewOutput(WholeList):
    results = OutcomeOutput(many=True)
