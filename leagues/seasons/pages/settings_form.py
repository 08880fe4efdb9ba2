"""The form for a season's name and how its tables are ranked."""

from collections.abc import Sequence
from typing import Any, cast

from django import forms
from django.utils.html import format_html

from basics import limits as game_limits
from competition.criteria import Points, Preset, presets_for, tiebreaks_for
from leagues import limits
from leagues.models import Season
from leagues.seasons.setup import preset_in_use

_OWN = "own"
_RESULTS = ("win", "draw", "loss")
_SHOOTOUTS = {"shootout_win": "Shoot-out won", "shootout_loss": "Shoot-out lost"}
_BYE_FIELDS = {"bye_for": "Scored", "bye_against": "Conceded"}
_ORDINALS = (
    *("First", "Second", "Third", "Fourth", "Fifth", "Sixth"),
    *("Seventh", "Eighth", "Ninth", "Tenth", "Eleventh"),
)
_TIEBREAK_FIELDS = [f"tiebreak_{number}" for number in range(1, len(_ORDINALS) + 1)]


def in_words(worth: Points, tiebreaks: Sequence[str], team_games: int | None) -> str:
    order = ", ".join(tiebreaks_for(team_games)[key].name for key in tiebreaks)
    ties = f"Ties are split by {order}." if order else "There are no tie-breaks."
    if worth.has_shootouts:
        won, lost = worth.for_draw(True), worth.for_draw(False)
        ties = f"After a shoot-out, {won} for its winner and {lost} for its loser. {ties}"
    return f"{worth.win} for a win, {worth.draw} for a draw, {worth.loss} for a loss. {ties}"


def _preset_label(preset: Preset, team_games: int | None) -> str:
    summary = in_words(preset.points, preset.tiebreaks, team_games)
    return format_html("<span>{} <small>{}</small></span>", preset.name, summary)


def _points_field(label: str) -> forms.IntegerField:
    most = limits.POINTS_FOR_A_RESULT
    return forms.IntegerField(label=label, min_value=-most, max_value=most, required=False)


class RankingForm(forms.Form):
    """Boxes for a table's own points and tie-breaks, for a season's form and a stage's."""

    def __init__(
        self,
        data: Any,
        initial: dict[str, Any],
        points: dict[str, int],
        tiebreaks: Sequence[str],
        team_games: int | None,
    ) -> None:
        listed = dict(zip(_TIEBREAK_FIELDS, tiebreaks, strict=False))
        super().__init__(data, initial=initial | points | listed)
        for result in _RESULTS:
            self.fields[result] = _points_field(result.title())
        known = tiebreaks_for(team_games)
        choices = [("", "None"), *((key, c.name.capitalize()) for key, c in known.items())]
        for name, ordinal in zip(_TIEBREAK_FIELDS, _ORDINALS, strict=True):
            self.fields[name] = forms.ChoiceField(
                label=f"{ordinal} tie-break", choices=choices, required=False
            )

    def points_fields(self) -> list[forms.BoundField]:
        return [self[result] for result in _RESULTS]

    def tiebreak_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _TIEBREAK_FIELDS]

    def points(self) -> dict[str, int]:
        return {result: self.cleaned_data[result] or 0 for result in _RESULTS}

    def tiebreaks(self) -> list[str]:
        return [key for name in _TIEBREAK_FIELDS if (key := self.cleaned_data[name])]


class SettingsForm(RankingForm):
    name = forms.CharField(label="Season’s name", max_length=game_limits.NAME_LENGTH)
    preset = forms.ChoiceField(label="Points and tie-breaks", widget=forms.RadioSelect)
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
    cap_to_nil = forms.BooleanField(
        label="A win by the cap or more counts as the cap to nil",
        help_text="With a cap of 5, both 6–1 and 9–1 count as 5–0.",
        required=False,
    )
    head_to_head_again = forms.BooleanField(
        label="Apply head-to-head again",
        help_text="Those whom a head-to-head mini-table leaves level get a fresh one.",
        required=False,
    )

    def __init__(self, season: Season, data: Any = None) -> None:
        usual = Season(points={n: season.points[n] for n in _RESULTS}, tiebreaks=season.tiebreaks)
        usual.team_games = games = season.team_games
        initial = {name: getattr(season, name) for name in self.base_fields}
        initial |= {"preset": preset_in_use(usual) or _OWN}
        initial |= dict(zip(_BYE_FIELDS, season.bye_score or (), strict=False))
        super().__init__(data, initial, season.points, season.tiebreaks, games)
        presets = [(key, _preset_label(each, games)) for key, each in presets_for(games).items()]
        cast(forms.ChoiceField, self.fields["preset"]).choices = [
            *presets,
            (_OWN, "Our own points and tie-breaks"),
        ]
        if games:
            self.fields["forfeit_score"].label = "Score awarded for a forfeited game"
        for name, label in _SHOOTOUTS.items():
            self.fields[name] = _points_field(label)
        for name, label in _BYE_FIELDS.items():
            self.fields[name] = forms.IntegerField(
                label=label, min_value=0, max_value=game_limits.SCORE, required=False
            )

    def uses_more(self) -> bool:
        """Whether any of the settings that are tucked away is in use, or at fault."""
        more = ("cap_to_nil", "head_to_head_again", *_SHOOTOUTS, *_BYE_FIELDS)
        return any(self[name].value() or self[name].errors for name in more)

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("cap_to_nil") and not (given.get("margin_cap") or self.errors):
            self.add_error("cap_to_nil", "Set a cap on the winning margin too.")
        if (given.get("bye_against") or 0) > (given.get("bye_for") or 0):
            self.add_error("bye_against", "A bye is a win, so this cannot be the higher score.")

    def chosen(self) -> dict[str, Any]:
        """The changes, as `update_season` takes them."""
        given = self.cleaned_data
        changes = {name: given[name] for name in self.base_fields}
        changes["points"] = {name: given[name] for name in _SHOOTOUTS}
        is_scored = given["bye_for"] is not None
        changes["bye_score"] = [given["bye_for"], given["bye_against"] or 0] if is_scored else None
        if given["preset"] == _OWN:
            del changes["preset"]
            changes["points"] |= self.points()
            changes["tiebreaks"] = self.tiebreaks()
        return changes
