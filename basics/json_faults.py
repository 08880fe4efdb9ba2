"""Finds what is wrong with a JSON text, and where.

msgspec keeps the last of a repeated key, and reports other faults by byte alone. The hooks of the
standard parser let a refusal name the field and the event.
"""

import json
import math
from typing import Any

from basics import limits
from basics.refusal import Unreadable

LONGEST_NUMBER = 30
_Path = tuple[str | int, ...]


class _Fault:
    """Stands in for a value that was refused, so that its place can be found afterwards."""

    def __init__(self, problem: str) -> None:
        self.problem = problem


def _constant(word: str) -> _Fault:
    return _Fault(f"is {word}, which JSON does not allow")


def _whole_number(digits: str) -> int | _Fault:
    return int(digits) if len(digits) <= LONGEST_NUMBER else _Fault("is too large")


def _fraction(digits: str) -> float | _Fault:
    return number if math.isfinite(number := float(digits)) else _Fault("is too large")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        fields = {}
        for name, value in pairs:
            fields[name] = _Fault("is given twice") if name in fields else value
    return fields


def check_text(text: str) -> None:
    """Raise `Unreadable`, with its place, for the first fault in `text`, if it has one."""
    try:
        value = json.loads(
            text,
            parse_constant=_constant,
            parse_int=_whole_number,
            parse_float=_fraction,
            object_pairs_hook=_object,
        )
    except json.JSONDecodeError as error:
        raise Unreadable(
            f"This is not valid JSON: {error.msg.removesuffix(' at')} "
            f"at line {error.lineno}, column {error.colno}.",
            line=error.lineno,
            column=error.colno,
        ) from None
    except RecursionError:
        raise _too_deep() from None
    check_depth(value)
    if found := _first_fault(value, ()):
        path, problem = found
        where = "".join(f"[{part}]" if isinstance(part, int) else f".{part[:40]}" for part in path)
        raise Unreadable(f"`{where.lstrip('.') or '$'}` {problem}.", seq=_seq_at(value, path))


def _too_deep() -> Unreadable:
    return Unreadable(f"JSON may nest at most {limits.JSON_DEPTH} levels deep.")


def check_depth(value: Any) -> None:
    """Raise `Unreadable` if a parsed value nests deeper than the limit."""
    level = [value] if type(value) in (dict, list) else []
    for _ in range(limits.JSON_DEPTH):
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) is dict or type(child) is list
        ]
        if not level:
            return
    raise _too_deep()


def _first_fault(value: Any, path: _Path) -> tuple[_Path, str] | None:
    if isinstance(value, _Fault):
        return path, value.problem
    if isinstance(value, str) and (
        "\0" in value or value.encode(errors="ignore").decode() != value
    ):
        return path, "holds a NUL or half a character"
    if isinstance(value, dict | list):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            if found := _first_fault(key, path) or _first_fault(child, (*path, key)):
                return found
    return None


def _seq_at(document: Any, path: _Path) -> int | None:
    """The number of the event that `path` leads into, in a log or in a batch."""
    match path:
        case ("events", int(index), *_):
            version = document.get("expected_version")
            return (version if type(version) is int else 0) + index + 1
    return None
