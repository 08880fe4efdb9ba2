"""The forms in which a score is typed."""

from contextlib import suppress
from typing import Any

from django import forms

from basics import limits
from basics.refusal import Refusal, Unreadable
from basics.sides import SIDES
from games.game import AnyGame
from leagues.models import REASON_LENGTH
from leagues.results.outcome import Outcome
from leagues.results.played_form import PlayedForm

_SCORE_BOX = {"class": "score-input", "inputmode": "decimal", "autocomplete": "off"}


class ScoreForm(PlayedForm):
    """Each side's score, written the way its game's players write it."""

    home = forms.CharField(max_length=30, widget=forms.TextInput(_SCORE_BOX))
    away = forms.CharField(max_length=30, widget=forms.TextInput(_SCORE_BOX))

    def __init__(self, game: AnyGame, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.game = game

    def clean(self) -> None:
        super().clean()
        for side in SIDES:
            if side in self.cleaned_data:
                try:
                    self.cleaned_data[side] = self._read(self.cleaned_data[side])
                except Refusal as refusal:
                    self.add_error(side, refusal.message)

    def _read(self, typed: str) -> dict[str, int]:
        # In much of the world, a phone's decimal keypad has a comma and no point.
        with suppress(Refusal):
            return self.game.read_score(typed.replace(",", "."))
        return self.game.read_score(typed)

    def outcome(self) -> Outcome:
        return Outcome({side: self.cleaned_data[side] for side in SIDES})


def _shootout_box() -> forms.IntegerField:
    widget = forms.NumberInput({"class": "score-input"})
    return forms.IntegerField(min_value=0, max_value=limits.SCORE, required=False, widget=widget)


class ResultForm(ScoreForm):
    shootout_home = _shootout_box()
    shootout_away = _shootout_box()
    reason = forms.CharField(
        label="Reason for the change (optional)",
        help_text="Fans can read it on the match’s page.",
        max_length=limits.TEXT_LENGTH,
        required=False,
    )

    def clean(self) -> None:
        super().clean()
        if sum(self.cleaned_data.get(f"shootout_{side}") is None for side in SIDES) == 1:
            self.add_error(None, "Give both sides of the shoot-out, or neither.")

    def outcome(self) -> Outcome:
        shootout: dict[str, Any] = {side: self.cleaned_data[f"shootout_{side}"] for side in SIDES}
        return Outcome(
            super().outcome().score, shootout=None if shootout["home"] is None else shootout
        )


class VoidForm(forms.Form):
    """Named apart from `ResultForm`'s reason, which is on the same page."""

    void_reason = forms.CharField(
        label="Reason for voiding it (optional)",
        help_text="Fans can read it on the match’s page.",
        max_length=REASON_LENGTH,
        required=False,
    )

    def reason(self) -> str:
        """Raises `Unreadable` for what a browser would not have sent."""
        if not self.is_valid():
            raise Unreadable(str(self.errors["void_reason"][0]))
        return self.cleaned_data["void_reason"]


class AnyResultForm(ScoreForm):
    """A result between any two entrants, whether or not it is on the schedule."""

    home_player = forms.TypedChoiceField(coerce=int)
    away_player = forms.TypedChoiceField(coerce=int)

    def __init__(self, game: AnyGame, entrants: dict[int, str], *args: Any) -> None:
        super().__init__(game, *args)
        for side in SIDES:
            field: Any = self.fields[f"{side}_player"]
            field.choices = [("", "Player"), *entrants.items()]
