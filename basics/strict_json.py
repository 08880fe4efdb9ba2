"""Reads JSON from outside, within limits."""

from typing import Any

import msgspec

from basics import limits
from basics.json_faults import LONGEST_NUMBER, check_depth, check_text
from basics.refusal import TooLarge, Unreadable

_DIGITS_TO_ZERO = bytes.maketrans(b"123456789", b"0" * 9)


def read_json(text: str) -> Any:
    """Parse `text` into a value that is safe to store.

    Raises `Unreadable`, with the place, for bad syntax, a repeated key, a number that is not finite
    or is too long, a NUL or half a character in a string, and nesting past the limit.
    """
    try:
        value = msgspec.json.decode(text)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        check_text(text)
        raise Unreadable(f"This is not valid JSON: {error}.") from None
    check_depth(value)
    if _may_hide_a_fault(text.encode(), value):
        check_text(text)
    return value


def check_size(size: int) -> None:
    """Raise `TooLarge` if a request or a log of `size` bytes is past the limit."""
    if size > limits.LOG_BYTES:
        raise TooLarge(f"A request or a log may be at most {limits.LOG_BYTES // 2**20} MB.")


def _may_hide_a_fault(raw: bytes, value: Any) -> bool:
    """Whether `raw` may hold what msgspec accepts: a NUL, a huge number or a repeated key."""
    return (
        b"\\u0000" in raw
        or b"0" * LONGEST_NUMBER in raw.translate(_DIGITS_TO_ZERO)
        # A repeated key loses its colon when written again, unless an escaped colon makes it up.
        or raw.count(b":") != msgspec.json.encode(value).count(b":")
        or b"\\u003" in raw
    )
