"""What the routes of leagues and seasons take."""

from typing import Any

from rest_framework import serializers

from basics import limits as game_limits
from competition.criteria import PRESETS, TEAM_TIEBREAKS, TIEBREAKS
from competition.teams import LARGEST_SQUAD
from leagues import limits
from leagues.models import REASON_LENGTH, Entry, Fixture
from matches.serializers import component
from matches.when_fields import ClubTime
from web.serializers import GameKey, Id, Input, Name, Words, described_as


def whole(low: int, high: int, **options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=low, max_value=high, **options)


def _worth(**options: Any) -> serializers.IntegerField:
    return whole(-limits.POINTS_FOR_A_RESULT, limits.POINTS_FOR_A_RESULT, required=False, **options)


def _round() -> serializers.IntegerField:
    return whole(1, limits.ROUNDS, required=False, allow_null=True)


class LeagueChange(Input):
    name = Name()


class LeagueInput(LeagueChange):
    club = Id()
    game = GameKey()


class PointsInput(Input):
    win = _worth()
    draw = _worth()
    loss = _worth()
    shootout_win = _worth(allow_null=True, help_text="For a draw, and then a shoot-out won.")
    shootout_loss = _worth(allow_null=True)


class TableSettings(Input):
    """What a season sets for its tables, and a stage can set for its own."""

    points = PointsInput(required=False)
    tiebreaks = serializers.ListField(
        child=Words(),
        required=False,
        max_length=len(TEAM_TIEBREAKS),
        help_text=f"In order, from: {', '.join(TIEBREAKS)}. For teams, also: "
        f"{', '.join(key for key in TEAM_TIEBREAKS if key not in TIEBREAKS)}.",
    )
    margin_cap = whole(1, game_limits.SCORE, required=False, allow_null=True)
    cap_to_nil = serializers.BooleanField(
        required=False, help_text="A win by `margin_cap` or more counts as the cap to nil."
    )
    head_to_head_again = serializers.BooleanField(
        required=False, help_text="Those whom head-to-head leaves level get a fresh mini-table."
    )
    bye_score = serializers.ListField(
        child=whole(0, game_limits.SCORE),
        min_length=2,
        max_length=2,
        required=False,
        allow_null=True,
        help_text="With `[2, 0]`, a bye or a rest counts as a match won 2–0.",
    )


class SeasonChange(TableSettings):
    name = Name(required=False)
    preset = Words(
        required=False,
        help_text=f"One of {', '.join(PRESETS)}. Sets `points` and `tiebreaks` unless given too.",
    )
    points_per_game = serializers.BooleanField(required=False)
    forfeit_score = whole(
        0, game_limits.SCORE, required=False, help_text="Awarded, to nil, for a forfeit."
    )
    needs_confirmation = serializers.BooleanField(required=False)
    rules = described_as(component("Rules"), required=False)
    team_games = whole(
        1,
        LARGEST_SQUAD,
        required=False,
        allow_null=True,
        help_text="Makes it a season between teams, with this many games in a team match.",
    )


class SeasonInput(SeasonChange):
    league = Id()
    name = Name()


class NextSeasonInput(Input):
    name = Name(required=False, help_text="By default the last name, counted on by one.")


class SeasonOrderInput(Input):
    seasons = serializers.ListField(
        child=Id(), max_length=limits.SEASONS_ORDERED, help_text="All of them, earliest first."
    )


class EntryChange(Input):
    team_name = Name(allow_blank=True, required=False)
    home_club = Name(allow_blank=True, required=False, help_text="A draw keeps club-mates apart.")


class EntryInput(EntryChange):
    player = Id()


class WithdrawalInput(Input):
    policy = serializers.ChoiceField(Entry.Withdrawal.choices)


class ScheduleInput(Input):
    legs = whole(
        1, limits.LEGS, required=False, help_text="How often everyone meets: as before, or once."
    )
    starts_at = ClubTime(required=False)
    every_days = whole(0, limits.DAYS_BETWEEN_ROUNDS, required=False, help_text="As before, or 7.")
    skip = serializers.ListField(
        child=serializers.DateField(),
        required=False,
        max_length=limits.SKIPPED_DATES,
        help_text="Days on which no round is played. Left out, they stay as before.",
    )
    redraw = serializers.BooleanField(
        default=False, help_text="Pack the unplayed matches into as few rounds as can be."
    )


class RoundChange(Input):
    starts_at = ClubTime()


class FixtureInput(Input):
    home = Id()
    away = Id()
    round = _round()
    starts_at = ClubTime(required=False)


class FixtureChange(Input):
    round = _round()
    starts_at = ClubTime(required=False, allow_null=True)
    state = serializers.ChoiceField(
        [state.value for state in Fixture.State if state != Fixture.State.VOID], required=False
    )


class AdjustmentInput(Input):
    stage = whole(1, limits.STAGES, default=1)
    player = Id()
    points = whole(-limits.ADJUSTMENT, limits.ADJUSTMENT)
    reason = Words(max_length=REASON_LENGTH)


class DeciderInput(Input):
    stage = whole(1, limits.STAGES, default=1)
    players = serializers.ListField(
        child=Id(), min_length=2, max_length=limits.ENTRIES, help_text="Best first."
    )
    reason = Words(max_length=REASON_LENGTH, allow_blank=True, default="")
