"""How the API takes and gives a `When`."""

from datetime import date, datetime
from operator import attrgetter
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers


@extend_schema_field({"type": "string", "anyOf": [{"format": "date-time"}, {"format": "date"}]})
class ClubTime(serializers.DateTimeField):
    """Left as it was given, since only the service knows the club's time zone.

    A day comes out as its midnight, which `When.of` reads as the day.
    """

    def __init__(self, more: str = "", **options: Any) -> None:
        hint = (
            "A day, such as `2027-03-23`, or a time. Without an offset, such as "
            "`2027-03-23T19:30`, it is the club's own time."
        )
        super().__init__(help_text=f"{hint} {more}".strip(), **options)

    def enforce_timezone(self, value: datetime) -> datetime:
        return value


class _PartOfWhen(serializers.Field[Any, Any, Any, Any]):
    """One part of the `When` at the path `when`, on the clocks of the club at the path `club`."""

    part: str
    hint: str

    def __init__(self, when: str, club: str) -> None:
        super().__init__(read_only=True, allow_null=True, help_text=self.hint)
        self.when_of, self.club_of = attrgetter(when), attrgetter(club)

    def get_attribute(self, instance: Any) -> date | None:
        when = self.when_of(instance)
        return when and getattr(when, self.part)(self.club_of(instance).zone)


class InstantOutput(_PartOfWhen, serializers.DateTimeField):
    part = "instant"
    hint = "For a day with no time, its midnight in the club's time zone."


class DayOutput(_PartOfWhen, serializers.DateField):
    part = "day"
    hint = "The day, in the club's time zone."


# The schema's own format `time` needs an offset, which a clock on the wall does not show.
@extend_schema_field({"type": "string", "pattern": r"^\d\d:\d\d:\d\d$"})
class ClockOutput(_PartOfWhen, serializers.TimeField):
    part = "clock"
    hint = "The time on the club's clocks. Null if only the day is known."

    def to_representation(self, value: Any) -> str:
        return f"{value:%H:%M:%S}"
