"""Statistics laid out as the rows of a spreadsheet. An empty cell means "not recorded"."""

from collections.abc import Iterable, Iterator
from typing import Any

from basics.sides import SIDES

Json = dict[str, Any]


def as_rows(records: Iterable[Json]) -> list[list[Any]]:
    """A header and a row for each record. A nested field becomes a column such as `box.kicks`."""
    flat = [dict(_leaves(record)) for record in records]
    header = list(dict.fromkeys(name for record in flat for name in record))
    return [header, *([record.get(name) for name in header] for record in flat)]


def match_sheets(stats: Json, names: dict[str, str]) -> dict[str, Iterable[Json]]:
    sides = [{"side": side, "name": names[side]} for side in SIDES]
    boxes = [("total", stats["box"]), *((p["period"], p["box"]) for p in stats["periods"])]
    return {
        "box": (
            who | {"period": period} | box[who["side"]]
            for period, box in boxes
            if box
            for who in sides
        ),
        "worm": stats["worm"],
        "cells": (cell for who in sides for cell in _cells(who, stats["tally"][who["side"]])),
        "analysis": _figures({}, stats["analysis"] or {}),
        "insights": (row for who in sides for row in _figures(who, stats["insights"][who["side"]])),
    }


def totals_sheets(everyone: list[Json]) -> dict[str, Iterable[Json]]:
    def who(totals: Json) -> Json:
        return {key: totals[key] for key in ("player", "name", "matches")}

    return {
        "box": (who(totals) | totals["box"] for totals in everyone),
        "cells": (cell for totals in everyone for cell in _cells(who(totals), totals["tally"])),
        "insights": (
            row for totals in everyone for row in _figures(who(totals), totals["insights"])
        ),
    }


def review_sheets(review: Json) -> dict[str, Iterable[Json]]:
    rounds = review["positions"]["rounds"]
    return {
        "positions": (
            row | {"positions": dict(zip(rounds, row["positions"], strict=True))}
            for row in review["positions"]["rows"]
        ),
        "leaders": _by_kind("counter", review["leaders"]),
        "luck-table": review["luck_table"]["rows"] if review["luck_table"] else (),
    }


def career_sheets(career: Json) -> dict[str, Iterable[Json]]:
    summary = {
        key: career[key] for key in ("record", "rating", "form", "streak", "longest") if career
    }
    return {
        "career": [summary],
        "history": career.get("history", ()),
        "head-to-head": career.get("head_to_head", ()),
        "honours": career.get("honours", ()),
    }


def club_sheets(story: Json) -> dict[str, Iterable[Json]]:
    bests = {key: [best] for key, best in story.get("bests", {}).items()}
    return {
        "ratings": story.get("ratings", ()),
        "records": _by_kind("record", story.get("records", {}) | bests),
        "leaders": _by_kind("counter", story.get("leaders", {})),
    }


def _by_kind(column: str, lists: dict[str, list[Json]]) -> Iterator[Json]:
    return ({column: kind} | row for kind, rows in lists.items() for row in rows)


def _cells(who: Json, tally: Json) -> Iterator[Json]:
    for section, cells in sorted(tally.items()):
        for cell, value in sorted(cells.items()):
            yield who | {"section": section, "cell": cell, "value": value}


def _figures(who: Json, found: Json) -> Iterator[Json]:
    return (who | {"figure": name, "value": value} for name, value in _leaves(found))


def _leaves(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        yield path, " ".join(value)
    elif isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _leaves(inner, f"{path}.{key}" if path else str(key))
    else:
        yield path, value
