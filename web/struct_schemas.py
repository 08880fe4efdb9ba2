"""OpenAPI schemas that are generated from msgspec structs."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import json

from web.schemas import Schema, component


def schema_of(answer: Any, kinds_of: Mapping[type, Sequence[type]] | None = None) -> Schema:
    """The JSON Schema of a struct as the API sends it, with the structs inside it written out.

    A field that is typed as a key of `kinds_of` holds one of that key's structs, or is empty.
    """
    kinds_of = kinds_of or {}
    kinds = [answer, *(kind for own in kinds_of.values() for kind in own)]
    refs, structs = json.schema_components(kinds, ref_template="{name}")
    ref_of = dict(zip(kinds, refs, strict=True))
    for base, own in kinds_of.items():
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
