"""Building blocks for what the API takes in."""

from collections.abc import Mapping
from typing import Any, TypeVar
from uuid import UUID

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.fields import empty
from rest_framework.request import Request

from basics import limits
from basics.explain import suggest
from games.registry import all_games
from web.dry_runs import NAMES, is_no

S = TypeVar("S", bound=serializers.Serializer[Any])


class Input(serializers.Serializer[Any]):
    """An unknown field is refused by name. An optional one that is null counts as left out."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping):
            for name in data:
                if name not in self.fields:
                    hint = suggest(name, self.fields)
                    raise serializers.ValidationError({name[:40]: [f"No such field. {hint}"]})
        if type(data) is dict:
            data = {
                name: value
                for name, value in data.items()
                if value is not None or self.fields[name].allow_null
            }
        return super().to_internal_value(data)


class Words(serializers.CharField):
    """Text, and not a number that could pass for it."""

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


class Name(Words):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=limits.NAME_LENGTH, **options)


class GameKey(Words):
    def __init__(self, **options: Any) -> None:
        super().__init__(help_text=f"One of: {', '.join(all_games())}.", **options)


class Uuid(serializers.UUIDField):
    """As text only: DRF would take a number for one, and fails on `true`."""

    def to_internal_value(self, data: Any) -> UUID:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


class Id(serializers.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=2**53, **options)


class DryRun(serializers.BooleanField):
    """A wish that nothing be saved. Missing it would save, so it is read generously.

    Either name will do, with or without a value, and a yes outweighs a no.
    """

    def get_value(self, dictionary: Any) -> Any:
        given = (value for name in NAMES for value in dictionary.getlist(name))
        return next((value or True for value in given if not is_no(value)), empty)


def described_as(schema: dict[str, Any], **options: Any) -> serializers.JSONField:
    """A field that is passed through as it is, with `schema` in the OpenAPI."""
    field = extend_schema_field(schema)(type("Described", (serializers.JSONField,), {}))
    return field(**options)


def read(kind: type[S], given: Request | Mapping[str, Any], **options: Any) -> dict[str, Any]:
    """Validate a request's body or a query string with `kind`. Raises DRF's `ValidationError`."""
    serializer = kind(data=given.data if isinstance(given, Request) else given, **options)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
