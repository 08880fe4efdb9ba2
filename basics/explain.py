"""Turns a validation error into a sentence that says what would have been right."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

import msgspec
from msgspec import inspect

_PLAIN_WORDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "an object",
    "uuid": "a UUID",
}


def suggest(wrong: str, choices: Iterable[str]) -> str:
    """Return a sentence that offers the choice nearest to `wrong`, or else lists them all."""
    choices = list(choices)
    close = get_close_matches(wrong[:40].lower(), choices, n=1)
    return f"Did you mean `{close[0]}`?" if close else f"It can be: {', '.join(choices)}."


def explain(error: msgspec.ValidationError, kind: type[msgspec.Struct]) -> str:
    """Return, in plain words, why a value failed to convert to `kind`."""
    problem, _, path = str(error).rpartition(" - at `")
    if not problem:
        problem, path = path, ""
    field = path.rstrip("`").rpartition("$")[2].lstrip(".")
    inside = f" in `{field}`" if field else ""

    if found := re.fullmatch(r"Object contains unknown field `(.*)`", problem, re.S):
        hint = "" if field else f" {suggest(found[1], kind.__struct_fields__)}"
        return f"there is no field `{found[1][:40]}`{inside}.{hint}"
    if found := re.fullmatch(r"Object missing required field `(.*)`", problem):
        return f"`{found[1]}` is missing{inside}."
    if found := re.fullmatch(r"Invalid enum value (.*)", problem, re.S):
        wrong, choices = found[1].strip("'\""), _choices(kind, field)
        hint = f" {suggest(wrong, choices)}" if choices else ""
        return f"`{field}` cannot be `{wrong[:40]}`.{hint}"
    if "matching regex" in problem:
        return f"`{field}` holds a NUL character."
    problem = re.sub(r"`(\w+)(?: \| null)?`", lambda m: _PLAIN_WORDS.get(m[1], m[0]), problem)
    problem = (problem[0].lower() + problem[1:]).rstrip(".")
    return f"`{field}`: {problem}." if field else f"{problem}."


def _choices(kind: type[msgspec.Struct], name: str) -> list[str]:
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    for field in info.fields:
        if field.name == name:
            types = field.type.types if isinstance(field.type, inspect.UnionType) else [field.type]
            return [str(v) for t in types if isinstance(t, inspect.LiteralType) for v in t.values]
    return []
