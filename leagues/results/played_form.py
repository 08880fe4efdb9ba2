"""The part of a result's form that says when it was played."""

from datetime import date
from typing import Any
from zoneinfo import ZoneInfo

from django import forms

from leagues.when_form import as_typed, date_field, joined, time_field
from matches.when import When


class PlayedForm(forms.Form):
    # The page sends back what it showed, to tell a date that was typed from one that was left.
    played_on = date_field("Played on", show_hidden_initial=True)
    played_time = time_field("Time (optional)", show_hidden_initial=True)

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("played_time") and not given.get("played_on") and not self.errors:
            self.add_error("played_on", "Give a date to go with the time.")

    def played_fields(self) -> list[forms.BoundField]:
        return [self["played_on"], self["played_time"]]

    def played_at(self) -> date | None:
        """The day or time that was typed, or None if the boxes were left as they were."""
        if {"played_on", "played_time"}.isdisjoint(self.changed_data):
            return None
        return joined(self.cleaned_data["played_on"], self.cleaned_data["played_time"])


def played_as_typed(when: When | None, zone: ZoneInfo) -> dict[str, Any]:
    """The form's initial values. For None, which stands for now, it shows today."""
    day, clock = as_typed(when or When.on(When.now().day(zone)), zone)
    return {"played_on": day, "played_time": clock}
