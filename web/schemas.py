"""Shorthand for JSON Schema, for answers that no serializer describes."""

from typing import Any

Schema = dict[str, Any]

BOOLEAN: Schema = {"type": "boolean"}
INTEGER: Schema = {"type": "integer"}
NUMBER: Schema = {"type": "number"}
TEXT: Schema = {"type": "string"}
OBJECT: Schema = {"type": "object"}


def component(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def fields(optional: tuple[str, ...] = (), /, **properties: Schema) -> Schema:
    """Return an object's schema. Each property is required unless `optional` names it."""
    required = [name for name in properties if name not in optional]
    return {"type": "object", "properties": properties, "required": required}


def list_of(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def map_of(values: Schema) -> Schema:
    return {"type": "object", "additionalProperties": values}


def or_null(schema: Schema) -> Schema:
    return {"anyOf": [schema, {"type": "null"}]}


def per_side(schema: Schema) -> Schema:
    return fields(home=schema, away=schema)


def page_of(items: Schema, **more: Schema) -> Schema:
    return fields(results=list_of(items), next=or_null(TEXT), **more)
