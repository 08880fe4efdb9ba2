"""What the match routes take and give."""

from typing import Any

from rest_framework import serializers

from basics import limits
from matches.models import Match
from matches.when_fields import ClockOutput, DayOutput, InstantOutput
from web.schemas import INTEGER, component, list_of, or_null, per_side
from web.serializers import GameKey, Id, Input, described_as


class FriendlyInput(Input):
    club = Id()
    game = GameKey()
    home = Id()
    away = Id()
    rules = described_as(component("Rules"), required=False)


class MatchOutput(serializers.ModelSerializer[Match]):
    season = serializers.IntegerField(
        source="fixture.season_id", allow_null=True, help_text="Null for a friendly."
    )
    team_match = serializers.IntegerField(
        source="part_of_id", allow_null=True, help_text="The team match that this is a game of."
    )
    home_name = serializers.CharField(source="home.name")
    away_name = serializers.CharField(source="away.name")
    rules = described_as(component("Rules"))
    score = described_as(or_null(component("Scores")))
    shootout = described_as(or_null(per_side(INTEGER)))
    played_at = InstantOutput("played", "club")
    played_on = DayOutput("played", "club")
    played_time = ClockOutput("played", "club")

    class Meta:
        model = Match
        fields = read_only_fields = (
            *("id", "club", "game", "home", "away", "home_name", "away_name", "rules", "format"),
            *("version", "status", "period", "score", "winner", "forfeit", "shootout"),
            *("played_at", "played_on", "played_time", "simulated", "season", "team_match"),
        )


class BatchInput(Input):
    expected_version = serializers.IntegerField(min_value=0, max_value=limits.EVENTS_PER_MATCH)
    events = described_as(list_of(component("Event")) | {"minItems": 1})


class StreamQuery(serializers.Serializer[Any]):
    after = serializers.IntegerField(
        min_value=0, max_value=2**31 - 1, default=0, help_text="Only events with a higher `seq`."
    )


class StateQuery(serializers.Serializer[Any]):
    at = serializers.IntegerField(
        min_value=0, required=False, help_text="The state as it was at this version."
    )
