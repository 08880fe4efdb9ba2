"""Finding where today's answer differs from a release's, other than by gaining keys."""

import math
import reprlib
from itertools import zip_longest
from typing import Any, NamedTuple

ABSENT = type("Absent", (), {"__repr__": lambda self: "absent"})()
_short = reprlib.Repr()
_short.maxstring, _short.maxdict = 120, 12


class Difference(NamedTuple):
    place: str
    was: Any
    now: Any

    def __str__(self):
        return f"{self.place}: was {_short.repr(self.was)}, is {_short.repr(self.now)}"


def differences(was, now, place=""):
    """Yields each `Difference`, at a place such as `body.rows.0.points`."""
    if isinstance(was, dict) and isinstance(now, dict):
        for key, value in was.items():
            yield from differences(value, now.get(key, ABSENT), f"{place}.{key}".lstrip("."))
    elif isinstance(was, list) and isinstance(now, list):
        # A sheet may gain columns, after the old ones: a spreadsheet finds a column by its letter.
        kept = now[: len(was)] if place.endswith(".headings") else now
        for index, pair in enumerate(zip_longest(was, kept, fillvalue=ABSENT)):
            yield from differences(*pair, f"{place}.{index}")
    elif not _same(was, now):
        yield Difference(place, was, now)


def _same(was, now):
    if {type(was), type(now)} <= {int, float}:
        # The last digits of a sum depend on its order.
        return math.isclose(was, now, rel_tol=1e-12, abs_tol=1e-9)
    return type(was) is type(now) and was == now


def report(lines, heading, most=40):
    more = [f"... and {len(lines) - most} more"] if len(lines) > most else []
    return "\n  ".join([heading, *lines[:most], *more])
