"""The small forms of the organiser's pages."""

import datetime
from collections.abc import Iterable
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone

from basics.limits import NAME_LENGTH
from clubs.models import Player
from clubs.names import name_key
from games.registry import all_games
from games.rule_words import COMMON_RULE_WORDS
from leagues import limits
from leagues.models import REASON_LENGTH, Entry, Season
from leagues.seasons.schedule import Upcoming
from leagues.when_form import as_typed, date_field, joined, time_field
from matches.when import When

_SPARE_HOLIDAYS = 4


def _by_name(players: Iterable[Player]) -> list[tuple[int, str]]:
    return sorted(((p.id, p.name) for p in players), key=lambda choice: name_key(choice[1]))


def _player_field(label: str, players: Iterable[Player]) -> forms.TypedChoiceField:
    choices = [("", "Choose…"), *_by_name(players)]
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int)


def game_field() -> forms.ChoiceField:
    return forms.ChoiceField(
        choices=lambda: [(key, game.name) for key, game in all_games().items()],
        widget=forms.RadioSelect(attrs={"class": "chips"}),
    )


def names_with_clubs_field(label: str, *, required: bool, rows: int) -> forms.CharField:
    return forms.CharField(
        label=label,
        help_text="One name a line. Add a home club after a comma, and club-mates are kept apart.",
        required=required,
        strip=False,
        widget=forms.Textarea({"rows": rows, "placeholder": "Ada Voss, Leeds\nBram Okafor"}),
    )


class NewLeagueForm(forms.Form):
    game = game_field()
    name = forms.CharField(
        label="League’s name",
        max_length=NAME_LENGTH,
        widget=forms.TextInput({"placeholder": "Tuesday League"}),
    )
    season = forms.CharField(
        label="First season’s name",
        max_length=NAME_LENGTH,
        initial=lambda: str(timezone.now().year),
    )


class NameForm(forms.Form):
    name = forms.CharField(max_length=NAME_LENGTH)


class NewSeasonForm(NameForm):
    prefix = "season"
    copy = forms.BooleanField(required=False, initial=True)

    def __init__(self, seasons: list[Season], data: Any, name: str) -> None:
        """`seasons` are the league's, latest first."""
        super().__init__(data, initial={"name": name})
        self.seasons = {season.id: season for season in seasons}
        if not seasons:
            del self.fields["copy"]
            return
        which = "an earlier" if len(seasons) > 1 else "the last"
        self.fields["copy"].label = f"Keep {which} season’s {seasons[0].entrant}s and settings"
        if len(seasons) > 1:
            self.fields["source"] = forms.TypedChoiceField(
                label="Season to copy",
                choices=[(season.id, season.name) for season in seasons],
                coerce=int,
                required=False,
            )

    def to_copy(self) -> Season | None:
        if not self.cleaned_data.get("copy"):
            return None
        return self.seasons[self.cleaned_data.get("source") or next(iter(self.seasons))]


class PairForm(forms.Form):
    def __init__(self, players: list[Player], data: Any = None) -> None:
        super().__init__(data)
        self.fields["home"] = _player_field("Home", players)
        self.fields["away"] = _player_field("Away", players)
        self.order_fields(["game", "home", "away"])


class FriendlyForm(PairForm):
    game = game_field()
    detail = forms.ChoiceField(
        label=COMMON_RULE_WORDS["detail"].label,
        choices=COMMON_RULE_WORDS["detail"].choices,
        initial="full",
        widget=forms.RadioSelect,
    )


class EnterForm(forms.Form):
    names = forms.CharField(
        label="New players",
        help_text="One name a line. They need no account.",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 5}),
    )

    def __init__(self, others: list[Player], data: Any = None, *, clubs: bool = False) -> None:
        super().__init__(data)
        if clubs:
            self.fields["names"] = names_with_clubs_field("New players", required=False, rows=5)
        if others:
            self.fields["players"] = forms.TypedMultipleChoiceField(
                label="From the club",
                choices=_by_name(others),
                coerce=int,
                required=False,
                widget=forms.CheckboxSelectMultiple(attrs={"class": "chips"}),
            )
            self.order_fields(["players"])


class TeamNameForm(forms.Form):
    team_name = forms.CharField(
        help_text="The side that they play as this season, if any.",
        max_length=NAME_LENGTH,
        required=False,
    )


class TeamAndClubForm(TeamNameForm):
    home_club = forms.CharField(
        help_text="A draw keeps club-mates apart.", max_length=NAME_LENGTH, required=False
    )


class WithdrawalForm(forms.Form):
    policy = forms.ChoiceField(choices=Entry.Withdrawal)


class WhenForm(forms.Form):
    """A day, and perhaps a time on the club's clocks."""

    date = date_field("Date")
    time = time_field("Time")

    def clean(self) -> None:
        if self.cleaned_data.get("time") and not self.cleaned_data.get("date") and not self.errors:
            self.add_error("date", "Give a date to go with the time.")

    def starts_at(self) -> datetime.date | None:
        return joined(self.cleaned_data["date"], self.cleaned_data["time"])


def when_as_typed(when: When | None, zone: ZoneInfo) -> dict[str, Any]:
    """The initial values of a `WhenForm`."""
    return dict(zip(("date", "time"), as_typed(when, zone), strict=True)) if when else {}


class ScheduleForm(WhenForm):
    legs = forms.IntegerField(
        label="Times that everyone meets",
        help_text="2 is home and away.",
        min_value=1,
        max_value=limits.LEGS,
    )
    every_days = forms.IntegerField(
        label="Days between rounds",
        min_value=0,
        max_value=limits.DAYS_BETWEEN_ROUNDS,
    )
    redraw = forms.BooleanField(
        label="Pack into fewer rounds",
        help_text="After someone joins late. Unplayed matches may change round and date.",
        required=False,
    )

    def __init__(self, data: Any, season: Season, upcoming: Upcoming, *, only_dates: bool) -> None:
        """It opens with the season's rhythm, and with no date, which leaves the rounds alone."""
        super().__init__(data, initial={"legs": season.legs or 1, "every_days": season.every_days})
        self.upcoming = upcoming
        if only_dates:
            del self.fields["legs"], self.fields["redraw"]
        self.fields["date"].label = "Next round’s date" if season.legs else "First round’s date"
        holidays = [datetime.date.fromisoformat(day) for day in season.holidays]
        if rhythm := upcoming.rhythm:
            self.initial["every_days"] = rhythm.every_days
            self.initial["time"] = as_typed(rhythm.start, rhythm.zone)[1]
            holidays = sorted(rhythm.holidays)
        self.holidays = holidays
        boxes = min(len(holidays) + _SPARE_HOLIDAYS, limits.SKIPPED_DATES)
        self.breaks = [f"break_{number}" for number in range(1, boxes + 1)]
        self.initial.update(zip(self.breaks, holidays, strict=False))
        for number, name in enumerate(self.breaks, start=1):
            self.fields[name] = date_field(f"Day off {number}")

    def break_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.breaks]

    def clean(self) -> None:
        rhythm, starts = self.upcoming.rhythm, self.upcoming.starts
        changed = not {"time", "every_days", *self.breaks}.isdisjoint(self.changed_data)
        if rhythm and starts and changed and not (self.errors or self.cleaned_data["date"]):
            # A new time, interval or holiday takes effect from the next round.
            self.cleaned_data["date"] = rhythm.usual_day(starts)
        if "time" in self.changed_data:
            super().clean()

    def chosen(self) -> dict[str, Any]:
        """The arguments of `schedule`."""
        given = self.cleaned_data
        plain = {name: given[name] for name in given.keys() & {"legs", "every_days", "redraw"}}
        skip = {given[name] for name in self.breaks if given[name]}
        return plain | {"starts_at": self.starts_at(), "skip": skip}


class FixtureForm(WhenForm):
    round = forms.IntegerField(min_value=1, max_value=limits.ROUNDS, required=False)


class NewFixtureForm(PairForm, FixtureForm):
    pass


class AdjustmentForm(forms.Form):
    points = forms.IntegerField(
        help_text="Negative to take points off.",
        min_value=-limits.ADJUSTMENT,
        max_value=limits.ADJUSTMENT,
    )
    reason = forms.CharField(
        help_text="Anyone who sees the table can read it.", max_length=REASON_LENGTH
    )

    def __init__(self, players: list[Player], tables: dict[int, str], data: Any = None) -> None:
        """`tables` names each stage that has one, by its number."""
        super().__init__(data)
        of_teams = any(player.is_team for player in players)
        self.fields["player"] = _player_field("Team" if of_teams else "Player", players)
        if list(tables) != [1]:
            self.fields["stage"] = forms.TypedChoiceField(choices=list(tables.items()), coerce=int)
        self.order_fields(["player", "stage"])


class DeciderForm(forms.Form):
    """One list to choose from for each place that the tied `players` share."""

    reason = forms.CharField(
        label="How it was decided",
        max_length=REASON_LENGTH,
        required=False,
        widget=forms.TextInput({"placeholder": "Play-off, toss of a coin…"}),
    )

    def __init__(self, prefix: str, position: int, players: list[Player], data: Any = None) -> None:
        super().__init__(data, prefix=prefix)
        self.players = players
        self.places = [f"place_{position + step}" for step in range(len(players))]
        for place, name in enumerate(self.places, start=position):
            self.fields[name] = _player_field(f"Position {place}", players)
        self.order_fields(self.places)

    def order(self) -> list[int]:
        return [self.cleaned_data[name] for name in self.places]
