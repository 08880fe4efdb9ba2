"""Finding what an OpenAPI document no longer offers, however its schemas are named or nested."""

from dataclasses import dataclass, field

_JSON_TYPES = {"object", "array", "string", "number", "integer", "boolean", "null"}


@dataclass
class Offer:
    """All that may stand at one place in a request or an answer."""

    types: set = field(default_factory=set)
    values: set = field(default_factory=set)
    any_value: bool = False
    required: bool = True


def withdrawn(was, now):
    """Yields a line for each thing that a program written against `was` would miss in `now`."""
    for path, operations in was["paths"].items():
        for method, old in operations.items():
            route = f"{method.upper()} {path}"
            if (new := now["paths"].get(path, {}).get(method)) is None:
                yield f"{route} is gone"
                continue
            if {} in old.get("security", []) and {} not in new.get("security", [{}]):
                yield f"{route} now needs signing in"
            for line in _changes(_offers(was, old), _offers(now, new)):
                yield f"{route}: {_words(line[0])} {line[1]}"


def _words(place):
    return " ".join([*place[:2], ".".join(place[2:])]).strip()


def _changes(old, new):
    for place, was in old.items():
        now, sent = new.get(place), place[0] != "answer"
        if now is None:
            if place[:-1] in new or place[:-1] not in old:
                yield place, "is gone"
        elif not sent:
            if was.types - {"null"} and not (was.types - {"null"}) & now.types:
                yield place, f"was {sorted(was.types)}, and is {sorted(now.types)}"
        elif now.required and not was.required:
            yield place, "has become required"
        elif lost := was.types - now.types:
            yield place, f"no longer takes {sorted(lost)}"
        elif not now.any_value and (was.any_value or was.values - now.values):
            yield place, f"now takes only {sorted(now.values)}"
    for place, now in new.items():
        beside_old = place[0] == "parameter" if len(place) == 2 else place[:-1] in old
        if place not in old and place[0] != "answer" and now.required and beside_old:
            yield place, "is new and required"


def _offers(document, operation):
    found = {}

    def visit(schema, place, required, within=()):
        offer = found.setdefault(place, Offer())
        offer.required &= required
        for each, inside in _alternatives(document, schema, within):
            types = each.get("type", "object" if "properties" in each else _JSON_TYPES)
            offer.types |= {types} if isinstance(types, str) else set(types)
            if "number" in offer.types:
                offer.types.add("integer")
            offer.values |= set(map(str, _values(each)))
            offer.any_value |= not _values(each) and types != "null"
            properties, at = each.get("properties", {}), place
            # Events are told apart by their `type`.
            if len(tags := _values(properties.get("type", {}))) == 1:
                at = (*place, f"<{tags[0]}>")
                found.setdefault(at, Offer(required=False))
            for name, part in properties.items():
                visit(part, (*at, name), name in each.get("required", ()), inside)
            for key in ("items", "additionalProperties"):
                if isinstance(each.get(key), dict) and each[key]:
                    visit(each[key], (*at, "*"), False, inside)

    for each in operation.get("parameters", ()):
        place = "parameter", f"{each['name']} ({each['in']})"
        visit(each["schema"], place, each.get("required", False))
    body = operation.get("requestBody", {})
    for kind, content in body.get("content", {}).items():
        visit(content["schema"], ("request", kind), body.get("required", False))
    for status, answer in operation["responses"].items():
        if status.startswith("2"):
            for kind, content in answer.get("content", {"empty": {}}).items():
                visit(content.get("schema", {}), ("answer", f"{status} {kind}"), False)
    return found


def _values(schema):
    return [schema["const"]] if "const" in schema else schema.get("enum", [])


def _alternatives(document, schema, within):
    """Plain schemas, each with the references that led to it, so that a circle ends."""
    if reference := schema.get("$ref"):
        if reference not in within:
            target = document["components"]["schemas"][reference.rpartition("/")[2]]
            yield from _alternatives(document, target, (*within, reference))
    elif parts := [part for key in ("oneOf", "anyOf", "allOf") for part in schema.get(key, ())]:
        for part in parts:
            yield from _alternatives(document, part, within)
    else:
        yield schema, within
