"""The form for a season's name and how its table is ranked."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.html import format_html

from basics import limits as game_limits
from competition.criteria import PRESETS, TIEBREAKS, Points, Preset
from leagues import limits
from leagues.models import Season
from leagues.seasons.setup import preset_in_use

_OWN = "own"
_RESULTS = ("win", "draw", "loss")
_ORDINALS = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth")
_TIEBREAK_FIELDS = [f"tiebreak_{number}" for number in range(1, len(_ORDINALS) + 1)]


def in_words(worth: Points, tiebreaks: Sequence[str]) -> str:
    order = ", ".join(TIEBREAKS[key].name for key in tiebreaks)
    ties = f"Ties are split by {order}." if order else "There are no tie-breaks."
    return f"{worth.win} for a win, {worth.draw} for a draw, {worth.loss} for a loss. {ties}"


def _preset_label(preset: Preset) -> str:
    summary = in_words(preset.points, preset.tiebreaks)
    return format_html("<span>{} <small>{}</small></span>", preset.name, summary)


class SettingsForm(forms.Form):
    name = forms.CharField(label="Season’s name", max_length=game_limits.NAME_LENGTH)
    preset = forms.ChoiceField(
        label="Points and tie-breaks",
        choices=[
            *((key, _preset_label(preset)) for key, preset in PRESETS.items()),
            (_OWN, "Our own points and tie-breaks"),
        ],
        widget=forms.RadioSelect,
    )
    points_per_game = forms.BooleanField(
        label="Rank by points per game",
        help_text="Fairer when some play far more matches than others.",
        required=False,
    )
    margin_cap = forms.IntegerField(
        label="Cap on the winning margin",
        help_text="With a cap of 5, a 9–0 counts in the table as 5–0. Leave empty for none.",
        min_value=1,
        max_value=game_limits.SCORE,
        required=False,
    )
    forfeit_score = forms.IntegerField(
        label="Score awarded for a forfeit",
        help_text="To nil. It counts in the table, but not in ratings or statistics.",
        min_value=0,
        max_value=game_limits.SCORE,
    )
    needs_confirmation = forms.BooleanField(
        label="A player’s result needs the opponent’s confirmation",
        help_text="A result that an organiser enters never does.",
        required=False,
    )

    def __init__(self, season: Season, data: Any = None) -> None:
        initial = {name: getattr(season, name) for name in self.base_fields}
        initial |= season.points | {"preset": preset_in_use(season) or _OWN}
        initial |= dict(zip(_TIEBREAK_FIELDS, season.tiebreaks, strict=False))
        super().__init__(data, initial=initial)
        most = limits.POINTS_FOR_A_RESULT
        for result in _RESULTS:
            self.fields[result] = forms.IntegerField(
                label=result.title(), min_value=-most, max_value=most, required=False
            )
        choices = [("", "None"), *((key, c.name.capitalize()) for key, c in TIEBREAKS.items())]
        for name, ordinal in zip(_TIEBREAK_FIELDS, _ORDINALS, strict=True):
            self.fields[name] = forms.ChoiceField(
                label=f"{ordinal} tie-break", choices=choices, required=False
            )

    def points_fields(self) -> list[forms.BoundField]:
        return [self[result] for result in _RESULTS]

    def tiebreak_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _TIEBREAK_FIELDS]

    def chosen(self) -> dict[str, Any]:
        """The changes, as `update_season` takes them."""
        given = self.cleaned_data
        changes = {name: given[name] for name in self.base_fields}
        if given["preset"] == _OWN:
            del changes["preset"]
            changes["points"] = {result: given[result] or 0 for result in _RESULTS}
            changes["tiebreaks"] = [given[name] for name in _TIEBREAK_FIELDS if given[name]]
        return changes
