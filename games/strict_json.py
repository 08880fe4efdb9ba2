"""JSON from outside, read within limits and refused with a place."""

import json
import math
from typing import Any, NoReturn

from games import limits
from games.refusal import TooLarge, Unreadable

_LONGEST_NUMBER = 30


def read_json(text: str) -> Any:
    """Parse `text`. What comes back is safe to store: finite numbers, whole characters, no NUL."""
    try:
        value = json.loads(
            text,
            parse_constant=_not_a_number,
            parse_int=_whole_number,
            parse_float=_finite_number,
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
    _check_depth(value)
    # Only an escape can put a NUL or half a character into a string.
    if "\\u" in text:
        _check_text(value, ())
    return value


def _not_a_number(word: str) -> NoReturn:
    raise Unreadable(f"{word} is not a number that JSON allows.")


def _whole_number(digits: str) -> int:
    if len(digits) > _LONGEST_NUMBER:
        raise Unreadable(f"The number {digits[:_LONGEST_NUMBER]}… is too large.")
    return int(digits)


def _finite_number(digits: str) -> float:
    if not math.isfinite(number := float(digits)):
        raise Unreadable(f"The number {digits[:_LONGEST_NUMBER]} is too large.")
    return number


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        seen: set[str] = set()
        for name, _ in pairs:
            if name in seen:
                raise Unreadable(f"The field {name[:40]!a} is given twice in one object.")
            seen.add(name)
    return fields


def _too_deep() -> Unreadable:
    return Unreadable(f"JSON may nest at most {limits.JSON_DEPTH} levels deep.")


def _check_depth(value: Any) -> None:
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


class BadText(Unreadable):
    """A string that no database will hold. `path` leads to it."""

    def __init__(self, path: tuple[str | int, ...]) -> None:
        where = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in path)
        where = where.lstrip(".") or "the top"
        super().__init__(f"The text at `{where}` holds a NUL or half a character.")
        self.path = path


def _check_text(value: Any, path: tuple[str | int, ...]) -> None:
    if isinstance(value, str):
        if "\0" in value or value.encode(errors="ignore").decode() != value:
            raise BadText(path)
    elif isinstance(value, dict):
        for name, child in value.items():
            _check_text(name, path)
            _check_text(child, (*path, name))
    elif isinstance(value, list):
        for index, child in enumerate(value):
            _check_text(child, (*path, index))


def check_size(size: int) -> None:
    if size > limits.LOG_BYTES:
        raise TooLarge(f"A request or a log may be at most {limits.LOG_BYTES // 2**20} MB.")
