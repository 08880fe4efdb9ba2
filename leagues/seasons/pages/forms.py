"""The small forms of the organiser's pages."""

from collections.abc import Iterable
from datetime import datetime, time
from typing import Any

from django import forms
from django.utils import timezone

from basics.limits import NAME_LENGTH
from clubs.models import Player
from clubs.names import name_key
from games.registry import all_games
from games.rule_words import COMMON_RULE_WORDS
from leagues import limits
from leagues.models import REASON_LENGTH, Entry

_BREAKS = ("break_1", "break_2", "break_3", "break_4")


def _by_name(players: Iterable[Player]) -> list[tuple[int, str]]:
    return sorted(((p.id, p.name) for p in players), key=lambda choice: name_key(choice[1]))


def _player_field(label: str, players: Iterable[Player]) -> forms.TypedChoiceField:
    choices = [("", "Choose…"), *_by_name(players)]
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int)


def _game_field() -> forms.ChoiceField:
    return forms.ChoiceField(
        choices=lambda: [(key, game.name) for key, game in all_games().items()],
        widget=forms.RadioSelect(attrs={"class": "chips"}),
    )


def _date_field(label: str, **options: Any) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    return forms.DateField(label=label, widget=widget, required=False, **options)


class NewLeagueForm(forms.Form):
    game = _game_field()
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
    copy = forms.BooleanField(
        label="Keep the last season’s players and settings", required=False, initial=True
    )


class PairForm(forms.Form):
    def __init__(self, players: list[Player], data: Any = None) -> None:
        super().__init__(data)
        self.fields["home"] = _player_field("Home", players)
        self.fields["away"] = _player_field("Away", players)
        self.order_fields(["game", "home", "away"])


class FriendlyForm(PairForm):
    game = _game_field()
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

    def __init__(self, others: list[Player], data: Any = None) -> None:
        super().__init__(data)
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


class WithdrawalForm(forms.Form):
    policy = forms.ChoiceField(choices=Entry.Withdrawal)


class WhenForm(forms.Form):
    """A date and a time on the club's clocks. A date alone is kept as midnight."""

    date = _date_field("Date")
    time = forms.TimeField(required=False, widget=forms.TimeInput({"type": "time"}, format="%H:%M"))

    def clean(self) -> None:
        if self.cleaned_data.get("time") and not self.cleaned_data.get("date") and not self.errors:
            self.add_error("date", "Give a date to go with the time.")

    def starts_at(self) -> datetime | None:
        day = self.cleaned_data["date"]
        return datetime.combine(day, self.cleaned_data["time"] or time()) if day else None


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
        initial=7,
    )
    redraw = forms.BooleanField(
        label="Pack into fewer rounds",
        help_text="After someone joins late. Unplayed matches may change round and date.",
        required=False,
    )

    def __init__(self, data: Any, legs: int | None) -> None:
        super().__init__(data, initial={"legs": legs or 1})
        self.fields["date"].label = "Next round’s date" if legs else "First round’s date"
        for number, name in enumerate(_BREAKS, start=1):
            self.fields[name] = _date_field(f"Day off {number}")

    def break_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _BREAKS]

    def chosen(self) -> dict[str, Any]:
        """The arguments of `schedule`."""
        given = self.cleaned_data
        plain = {name: given[name] for name in ("legs", "every_days", "redraw")}
        skip = {given[name] for name in _BREAKS if given[name]}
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

    def __init__(self, players: list[Player], data: Any = None) -> None:
        super().__init__(data)
        self.fields["player"] = _player_field("Player", players)
        self.order_fields(["player"])


class DeciderForm(forms.Form):
    """One list to choose from for each place that the tied `players` share."""

    reason = forms.CharField(
        label="How it was decided",
        max_length=REASON_LENGTH,
        required=False,
        widget=forms.TextInput({"placeholder": "Play-off, toss of a coin…"}),
    )

    def __init__(self, position: int, players: list[Player], data: Any = None) -> None:
        super().__init__(data, prefix=f"tie{position}")
        self.players = players
        self.places = [f"place_{position + step}" for step in range(len(players))]
        for place, name in enumerate(self.places, start=position):
            self.fields[name] = _player_field(f"Position {place}", players)
        self.order_fields(self.places)

    def order(self) -> list[int]:
        return [self.cleaned_data[name] for name in self.places]
