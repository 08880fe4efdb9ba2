"""Reading a file with no database, and saying briefly what came of it."""

import re

import pytest

from games.registry import get_game
from imports.parser import Background, Choices, read_results
from imports.reading.years import SeasonDates
from tests.support.needs import ROOT


def cases(name):
    """Small files, each ended by a line “=> how: what it gives”."""
    text = (ROOT / "tests" / "data" / name).read_text("utf-8")
    found = re.findall(r"(?s)(.*?)\n=> (.*?): (.*?)\n\n", text + "\n")
    return [pytest.param(*case, id=case[0][-30:]) for case in found]


def read(content, game="hockey", season="2027", **choices):
    background = Background(dates=SeasonDates(season))
    return read_results(content, get_game(game), "day_first", Choices(**choices), background)


def brief(reading):
    """Such as “Ada 2-1 Bram R1 03-23 | Ada 1-1 Cleo 4-3 final”, or else its first problem."""
    if reading.problems:
        return f"Line {reading.problems[0].line}: {reading.problems[0].message}"
    return " | ".join(" ".join(filter(None, _words(row))) for row in reading.rows)


def _words(row):
    yield from (row.home, "{}-{}".format(*row.points) if row.points else row.status, row.away)
    yield row.shootout and "{}-{}".format(*row.shootout)
    yield from (row.round and f"R{row.round}", row.group, row.finals and (row.tie or "finals"))
    yield row.day and f"{row.day:%m-%d}"
