"""Writing iCalendar (RFC 5545). The `icalendar` library takes seconds over a large season."""

import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from functools import lru_cache

_LINE_BYTES = 75
_SPECIAL = re.compile(r"[\\;,]")
# A calendar needs at least one component, and a time zone is one that no app shows.
_UTC = (
    *("BEGIN:VTIMEZONE", "TZID:UTC", "BEGIN:STANDARD", "DTSTART:19700101T000000"),
    *("TZOFFSETFROM:+0000", "TZOFFSETTO:+0000", "END:STANDARD", "END:VTIMEZONE"),
)


def calendar(name: str, events: Sequence[Iterable[str]]) -> bytes:
    """A calendar of `events`, each given as its lines."""
    lines = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Flickroll//Fixtures//EN"]
    # Readers that do not know these two would show an escape. A name is always one line.
    lines += [f"NAME:{name}", f"X-WR-CALNAME:{name}"]
    lines += ["REFRESH-INTERVAL;VALUE=DURATION:PT1H", *(() if events else _UTC)]
    for event in events:
        lines += ["BEGIN:VEVENT", *event, "END:VEVENT"]
    return b"\r\n".join(map(_folded, [*lines, "END:VCALENDAR", ""]))


def text(value: str) -> str:
    """Users' text as a property's value."""
    return r"\n".join(_SPECIAL.sub(lambda found: "\\" + found[0], value).splitlines())


@lru_cache(maxsize=16)  # a round's matches start together
def moment(name: str, at: datetime) -> str:
    """The line of a property that is a time."""
    return f"{name}:{at.astimezone(UTC):%Y%m%dT%H%M%SZ}"


def _folded(line: str) -> bytes:
    rest, done = line.encode(), b""
    while len(rest) > _LINE_BYTES:
        # Never within a character.
        part = rest[:_LINE_BYTES].decode(errors="ignore").encode()
        done, rest = done + part + b"\r\n", b" " + rest[len(part) :]
    return done + rest
