"""The OpenAPI's schemas for statistics, generated from their structs."""

from typing import Any

from msgspec import json

from games.registry import all_games
from games.stat_types import Analysis, Guide, Insights
from web.schemas import Schema, component


def schema_of(answer: Any) -> Schema:
    """The JSON Schema of a struct as the API sends it, with the structs inside it written out."""
    games = all_games().values()
    of_games: dict[type, list[type]] = {
        Analysis: [game.analysis_type for game in games],
        Insights: [game.insights_type for game in games],
        Guide: [game.guide_type for game in games],
    }
    kinds = [answer, *(kind for own in of_games.values() for kind in own)]
    refs, structs = json.schema_components(kinds, ref_template="{name}")
    ref_of = dict(zip(kinds, refs, strict=True))
    for base, own in of_games.items():
        # A field that is typed as the base holds one of the games' own structs, or is empty.
        choices = [ref_of[kind] for kind in own if kind is not base]
        empty = {"type": "object", "maxProperties": 0}
        structs[base.__name__] = {"type": "object", "anyOf": [*choices, empty]}
    written: Schema = _written_out(refs[0], structs)
    return written


def _written_out(schema: Any, structs: dict[str, Schema]) -> Any:
    if isinstance(schema, list):
        return [_written_out(each, structs) for each in schema]
    if not isinstance(schema, dict):
        return schema
    if "component" in schema:
        return component(schema["component"])
    if "$ref" in schema:
        beside = {key: part for key, part in schema.items() if key not in ("$ref", "default")}
        return _written_out(structs[schema["$ref"]], structs) | beside
    if "properties" not in schema:
        return {
            key: _written_out(part, structs) for key, part in schema.items() if key != "default"
        }
    fields = schema["properties"]
    # A field with a default is always sent. Only one that may be unset is optional.
    sent = [name for name in fields if name in schema["required"] or "default" in fields[name]]
    properties = {name: _written_out(field, structs) for name, field in fields.items()}
    described = {"description": schema["description"]} if "description" in schema else {}
    return {"type": "object", **described, "properties": properties, "required": sent}
