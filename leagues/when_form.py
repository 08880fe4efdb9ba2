"""The two boxes in which a day, and perhaps a time, are typed."""

from datetime import date, datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from django import forms

from matches.when import When


def date_field(label: str, **options: Any) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    return forms.DateField(label=label, widget=widget, required=False, **options)


def time_field(label: str, **options: Any) -> forms.TimeField:
    widget = forms.TimeInput({"type": "time"}, format="%H:%M")
    return forms.TimeField(label=label, widget=widget, required=False, **options)


def as_typed(when: When, zone: ZoneInfo) -> tuple[date, time | None]:
    """What the boxes show, which is to the minute."""
    clock = when.clock(zone)
    return when.day(zone), clock and clock.replace(second=0, microsecond=0, fold=0)


def joined(day: date | None, clock: time | None) -> date | None:
    """What was typed, for `When.of`."""
    return datetime.combine(day, clock) if day and clock else day
