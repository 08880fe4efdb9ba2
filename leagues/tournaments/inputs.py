"""What the routes of stages take."""

from typing import Any

import msgspec
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from competition.formats import FORMATS
from competition.stage import StageRules
from leagues import limits
from leagues.seasons.api.inputs import TableSettings, whole
from web.schemas import INTEGER, list_of
from web.serializers import Id, Input, Name, Words


class SourceInput(Input):
    player = Id(required=False)
    bye = serializers.BooleanField(required=False, help_text="Nobody, for `as_listed`.")
    stage = whole(1, limits.STAGES, required=False)
    group = Words(max_length=limits.GROUP_NAME, required=False, help_text="By default, every one.")
    position = whole(1, limits.LINES, required=False)
    after = whole(0, limits.LINES, required=False, help_text="Pass over this many of the best.")
    best = whole(1, limits.LINES, required=False, help_text="Take this many.")


def _sources(**options: Any) -> serializers.ListField:
    return serializers.ListField(
        child=SourceInput(), min_length=1, max_length=limits.LINES, **options
    )


class GroupInput(Input):
    name = Words(max_length=limits.GROUP_NAME)
    entrants = _sources()


@extend_schema_field(
    {
        "oneOf": [
            INTEGER | {"minimum": 1, "maximum": limits.GROUPS},
            list_of(
                {
                    "type": "object",
                    "properties": {
                        "name": {"type": "string"},
                        "entrants": list_of({"$ref": "#/components/schemas/SourceInputRequest"}),
                    },
                    "required": ["name", "entrants"],
                }
            ),
        ]
    }
)
class Groups(serializers.Field[Any, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, list):
            listed = serializers.ListField(
                child=GroupInput(), min_length=1, max_length=limits.GROUPS
            )
            return listed.run_validation(data)
        return whole(1, limits.GROUPS).run_validation(data)


def _choice(*choices: str) -> serializers.ChoiceField:
    return serializers.ChoiceField(choices, required=False)


class StageInput(TableSettings):
    name = Name(required=False, allow_blank=True)
    format = serializers.ChoiceField(tuple(FORMATS))
    entrants = _sources(required=False, help_text="Best seed first. By default, every entry.")
    groups = Groups(required=False, help_text="How many to draw, or each with its entrants.")
    legs = whole(1, limits.LEGS, required=False)
    title = serializers.BooleanField(required=False, help_text="Its winner is the champion.")
    across_groups = _choice("per_game", "totals", "drop_last")
    draw = _choice("snake", "pots")
    random_seed = whole(1, limits.RANDOM_SEED, required=False, help_text="For a draw from `pots`.")
    third_place = serializers.BooleanField(required=False)
    seeding = _choice("seeded", "as_listed")
    extra_time = serializers.BooleanField(required=False)
    keep_draw = serializers.BooleanField(
        required=False, help_text="Once it has begun, no correction changes who is in it."
    )
    rounds = whole(1, limits.ROUNDS, required=False)
    pairing = _choice("adjacent", "halves")


class StagesInput(Input):
    stages = serializers.ListField(child=StageInput(), min_length=1, max_length=limits.STAGES)


def rules_of(given: dict[str, Any]) -> StageRules:
    if points := given.get("points"):
        given["points"] = {result: worth for result, worth in points.items() if worth is not None}
    return msgspec.convert(given, StageRules)


def _players(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=Id(), **{"max_length": limits.ENTRIES, **options})


class SeedingInput(Input):
    players = _players(help_text="Best first. Any entry that is left out follows them.")


class SwapInput(Input):
    players = _players(min_length=2, max_length=2)


class ByeInput(Input):
    player = Id()
    worth = serializers.ChoiceField(("win", "draw", "loss"), default="win")


class Pair(serializers.ListField):
    """Home and away, as a list or by name."""

    def to_internal_value(self, data: Any) -> Any:
        by_name = isinstance(data, dict) and data.keys() == {"home", "away"}
        return tuple(super().to_internal_value([data["home"], data["away"]] if by_name else data))


class RoundInput(Input):
    absent = _players(default=list, help_text="Who misses this round.")
    pairs = serializers.ListField(
        child=Pair(child=Id(), min_length=2, max_length=2),
        max_length=limits.ENTRIES,
        required=False,
        help_text="To pair by hand: each is home, then away.",
    )
    byes = serializers.ListField(child=ByeInput(), max_length=limits.ENTRIES, required=False)
