"""The forms of setting a tournament up, of its draw and of a Swiss round."""

import math
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django import forms

from basics.limits import NAME_LENGTH
from leagues import limits
from leagues.models import Season
from leagues.seasons.pages.forms import game_field, names_with_clubs_field

_CHANGEOVER = 10


def usual_minutes(season: Season) -> int:
    """A match under the season's rules, with its breaks and the changeover."""
    playing: float = season.rules["periods"] * season.rules["period_minutes"]
    return min(math.ceil(playing) + _CHANGEOVER, limits.MINUTES_A_MATCH)


def _tables_field() -> forms.IntegerField:
    return forms.IntegerField(min_value=1, max_value=limits.TABLES, initial=4)


def _hours_field() -> forms.FloatField:
    return forms.FloatField(label="Hours you have", min_value=0.25, max_value=100, initial=7)


class NewTournamentForm(forms.Form):
    game = game_field()
    name = forms.CharField(
        label="Tournament’s name",
        max_length=NAME_LENGTH,
        widget=forms.TextInput({"placeholder": "Spring Open"}),
    )
    names = names_with_clubs_field("Players", required=True, rows=10)
    tables = _tables_field()
    hours = _hours_field()


class DayForm(forms.Form):
    tables = _tables_field()
    minutes = forms.IntegerField(
        label="Minutes a match", min_value=1, max_value=limits.MINUTES_A_MATCH
    )


class TimeForm(DayForm):
    hours = _hours_field()
    starts = forms.TimeField(label="Starting at", widget=forms.TimeInput({"type": "time"}))


class SeedingForm(forms.Form):
    """A box for each of `names`, which come best seed first."""

    def __init__(self, names: Mapping[int, str], data: Any = None) -> None:
        super().__init__(data)
        self.players = list(names)
        for seed, (player, name) in enumerate(names.items(), start=1):
            self.fields[f"seed_{player}"] = forms.IntegerField(
                label=name, min_value=1, max_value=limits.ENTRIES, required=False, initial=seed
            )

    def order(self) -> list[int]:
        """Whoever was given a new number takes that place, and the rest close up round them."""
        given = {player: self.cleaned_data[f"seed_{player}"] for player in self.players}
        moved = [player for player in self.players if f"seed_{player}" in self.changed_data]
        order = [player for player in self.players if player not in moved]
        for player in sorted(filter(given.get, moved), key=given.__getitem__):
            order.insert(given[player] - 1, player)
        return order + [player for player in moved if not given[player]]

    def clean(self) -> None:
        typed = [seed for name in self.changed_data if (seed := self.cleaned_data.get(name))]
        if len(set(typed)) < len(typed):
            self.add_error(None, "The same seed has been given twice.")


class PlayersForm(forms.Form):
    """Any of `names`, ticked."""

    def __init__(self, names: Mapping[int, str], data: Any = None, label: str = "") -> None:
        super().__init__(data)
        self.fields["players"] = forms.TypedMultipleChoiceField(
            label=label,
            choices=list(names.items()),
            coerce=int,
            required=False,
            widget=forms.CheckboxSelectMultiple({"class": "chips"}),
        )


class PairByHandForm(forms.Form):
    """Two players who are given the same number meet. The one listed first is at home."""

    _BYES = (("", "No bye"), *((worth, f"Bye: a {worth}") for worth in ("win", "draw", "loss")))

    def __init__(self, names: Mapping[int, str], data: Any = None) -> None:
        super().__init__(data)
        self.names = names
        self.pairs: list[tuple[int, int]] = []
        self.byes: list[tuple[int, str]] = []
        for player, name in names.items():
            self.fields[f"match_{player}"] = forms.IntegerField(
                label=name, min_value=1, max_value=limits.ENTRIES, required=False
            )
            self.fields[f"bye_{player}"] = forms.ChoiceField(
                choices=self._BYES,
                required=False,
                widget=forms.Select({"aria-label": f"A bye for {name}"}),
            )

    def lines(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"match_{player}"], self[f"bye_{player}"]) for player in self.names]

    def clean(self) -> None:
        matches = defaultdict(list)
        for player in self.names:
            if number := self.cleaned_data.get(f"match_{player}"):
                matches[number].append(player)
            if worth := self.cleaned_data.get(f"bye_{player}"):
                self.byes.append((player, worth))
        for number, players in sorted(matches.items()):
            if len(players) == 2:
                self.pairs.append((players[0], players[1]))
            else:
                named = ", ".join(self.names[player] for player in players)
                self.add_error(None, f"Match {number} needs two sides. It has: {named}.")
