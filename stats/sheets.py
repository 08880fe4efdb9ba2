"""Statistics laid out as the rows of a spreadsheet. An empty cell means "not recorded"."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import asdict

from basics.sides import SIDES, Pair
from games.game import AnyGame
from games.replay import Replay
from games.stat_types import Analysis
from games.tally import Tally
from stats.values.career import Appearance, Career, ClubSummary
from stats.values.match import MatchStatistics, Moment
from stats.values.season import SeasonSummary
from stats.values.totals import PlayerTotals

# A row's cells by their column.
Cells = dict[str, Any]
Sheets = dict[str, Iterable[Struct | Cells]]

_COMMENTARY = ("step", "seq", "period", "t", "type", "text", "score")
_SAID = ("type", "t", "id", "text")
_CAREER = ("record", "rating", "form", "streak", "longest")


def as_rows(records: Iterable[Struct | Cells], if_empty: Sequence[str] = ()) -> list[list[Any]]:
    """A header and a row for each record. A nested field becomes a column such as `box.kicks`."""
    flat = [dict(_leaves(to_builtins(record))) for record in records]
    header = list(dict.fromkeys(name for record in flat for name in record))
    return [header or list(if_empty), *([record.get(name) for name in header] for record in flat)]


def match_sheets(stats: MatchStatistics, names: Pair[str]) -> Sheets:
    who: dict[str, Cells] = {side: {"side": side, "name": names[side]} for side in SIDES}
    boxes = [("total", stats.box), *((period.period, period.box) for period in stats.periods)]
    return {
        "box": (
            who[side] | {"period": period} | box[side]
            for period, box in boxes
            if box
            for side in SIDES
        ),
        "worm": stats.worm,
        "cells": (cell for side in SIDES for cell in _cells(who[side], stats.tally[side])),
        "analysis": _figures({}, stats.analysis) if stats.analysis else (),
        "insights": (row for side in SIDES for row in _figures(who[side], stats.insights[side])),
    }


def analysis_sheets(game: AnyGame, analysis: Analysis | None, names: Pair[str]) -> Sheets:
    """The game's own sheets of a match's analysis. A row about a side begins with its name."""

    def rows(sheet: str) -> Iterator[Cells]:
        for row in to_builtins(game.analysis_rows(analysis, sheet)) if analysis else ():
            yield {"name": names[row["side"]]} | row if "side" in row else row

    return {sheet: rows(sheet) for sheet in game.analysis_sheets}


def commentary_rows(moments: Iterable[Moment], replay: Replay, names: Pair[str]) -> Iterator[Cells]:
    """Each moment, with whose play it was, the event's own fields and the position that it left."""
    plays = reversed(replay.game.plays(replay, None))
    sides = {(play.step.seq, id(play.step.event)): play.side for play in plays}
    for moment, step in zip(moments, replay.steps(), strict=True):
        side = sides.get((step.seq, id(step.event))) or moment.event.get("side")
        yield _columns(moment, _COMMENTARY) | {
            "side": side,
            "name": names[side] if side else None,
            "due": moment.due,
            "possession": moment.possession,
            "event": {key: part for key, part in moment.event.items() if key not in _SAID},
            "position": {key: part for key, part in moment.position.items() if _is_flat(part)},
        }


def totals_sheets(everyone: Sequence[PlayerTotals]) -> Sheets:
    def who(totals: PlayerTotals) -> Cells:
        return {"player": totals.player, "name": totals.name, "matches": totals.matches}

    logged = [totals for totals in everyone if totals.matches]
    return {
        "box": (who(totals) | totals.box for totals in everyone),
        "cells": (cell for totals in everyone for cell in _cells(who(totals), totals.tally)),
        "insights": (row for totals in logged for row in _figures(who(totals), totals.insights)),
    }


def season_sheets(summary: SeasonSummary) -> Sheets:
    rounds = summary.positions.rounds
    return {
        "positions": (
            to_builtins(row) | {"positions": dict(zip(rounds, row.positions, strict=True))}
            for row in summary.positions.rows
        ),
        "leaders": _by_kind("counter", summary.leaders),
        "luck-table": summary.luck_table.rows if summary.luck_table else (),
    }


def career_sheets(career: Career | None, history: Callable[[], Iterable[Appearance]]) -> Sheets:
    def every_match() -> Iterator[Appearance]:
        yield from history()

    return {
        "career": [_columns(career, _CAREER)] if career else (),
        "history": every_match(),
        "head-to-head": career.head_to_head if career else (),
        "honours": career.honours if career else (),
    }


def club_sheets(summary: ClubSummary) -> Sheets:
    records = {kind: rows for kind, rows in asdict(summary.records).items() if rows}
    bests = {key: [best] for key, best in summary.bests.items()}
    return {
        "ratings": summary.ratings,
        "records": _by_kind("record", records | bests),
        "leaders": _by_kind("counter", summary.leaders),
    }


def _columns(record: Struct, names: Iterable[str]) -> Cells:
    return {name: getattr(record, name) for name in names}


def _is_flat(value: object) -> bool:
    """Whether it is a single value or a point, and so fills the same cells in every row."""
    if isinstance(value, list):
        return bool(value) and all(isinstance(part, int | float) for part in value)
    return isinstance(value, str | int | float)


def _by_kind(column: str, lists: Mapping[str, Sequence[Struct]]) -> Iterator[Cells]:
    return ({column: kind} | to_builtins(row) for kind, rows in lists.items() for row in rows)


def _cells(who: Cells, tally: Tally) -> Iterator[Cells]:
    for section, cells in sorted(tally.items()):
        for cell, value in sorted(cells.items()):
            yield who | {"section": section, "cell": cell, "value": value}


def _figures(who: Cells, found: Struct) -> Iterator[Cells]:
    for name, value in _leaves(to_builtins(found)):
        yield who | {"figure": name, "value": value}


def _leaves(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        yield path, " ".join(value)
    elif isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _leaves(inner, f"{path}.{key}" if path else str(key))
    else:
        yield path, value
