"""Of all the columns that hold scores, which hold the result."""

import re
from collections import defaultdict
from dataclasses import dataclass

from basics.refusal import Unreadable
from basics.sides import SIDES, Side
from games.game import AnyGame
from games.registry import all_games
from imports.files.sheet import Line
from imports.reading.scores import looks_like_score, rough_points, units_of
from imports.reading.tables.column_headings import ColumnHeading, Kind

Roles = dict[str, int]

_PARTS = ("behinds", "goals", "score", "result", "points")
_WHOSE = ("home", "away", "player", "opponent", "winner", "loser", "for", "against", "match")
# What a win, a draw and a loss are worth in a table.
_TABLE_POINTS = [{(3, 0), (1, 1), (0, 3)}, {(4, 0), (2, 2), (0, 4)}]


@dataclass(frozen=True)
class Column:
    index: int
    text: str
    heading: ColumnHeading
    kind: Kind


@dataclass(frozen=True)
class _Source:
    """One column with both sides' scores, or a column for each side."""

    columns: tuple[Column, ...]
    part: str | None
    period: str | None

    @property
    def indexes(self) -> tuple[int, ...]:
        return tuple(column.index for column in self.columns)

    def as_roles(self, name: str, *, per_side: bool = False) -> Roles:
        if len(self.columns) == 1 and not per_side:
            return {name: self.indexes[0]}
        return {f"{side}_{name}": index for side, index in zip(SIDES, self.indexes, strict=False)}

    def values(self, body: list[Line]) -> list[list[str]]:
        rows = ([line[index].text for index in self.indexes] for line in body)
        return [row for row in rows if all(map(looks_like_score, row))]


def side_of(column: Column, columns: list[Column], view: str = "sides") -> Side | None:
    """Whose column it is. A is the first of A and B, but the second of H and A."""
    said, sign = column.heading.said, column.heading.sign
    if said & {"away", "opponent", "against"} or (view == "winner" and "loser" in said):
        return None if "home" in said else "away"
    if said & {"home", "for"} or (view == "winner" and "winner" in said):
        return "home"
    if sign == "a":
        return "home" if any(other.heading.sign == "b" for other in columns) else "away"
    if view == "opponent" and column.text.upper() == "F":
        return "home"
    return None if sign is None else "home" if sign in "1h" else "away"


def choose_scores(
    columns: list[Column], body: list[Line], game: AnyGame, view: str
) -> tuple[Roles, list[tuple[int, ...]]]:
    """The roles of the columns that give the result, and the other columns that claim to."""
    per_side = view == "player"
    sources = _sources(columns, view)
    roles: Roles = {}
    for period in ("extra_time", "shootout"):
        if found := [source for source in sources if source.period == period]:
            roles |= found[0].as_roles(period, per_side=per_side)
    whole = [source for source in sources if source.period in (None, "full_time")]
    whole.sort(key=lambda source: _rank(source, per_side=per_side))
    _refuse_another_game(whole, game)
    chosen = _in_units(whole, body, game) if units_of(game) else {}
    best = next((source for source in whole if source.part not in units_of(game)), None)
    if not chosen and best and not _is_table_points(best, body):
        chosen = {"score": best}
    for name, source in chosen.items():
        roles |= source.as_roles(name, per_side=per_side)
    others = [
        s
        for s in whole
        if s not in chosen.values() and s.part in ("score", "result", "goals", None)
    ]
    # Goals for and against, beside the results, are a table's.
    second = [s.indexes for s in others if "for" not in s.columns[0].heading.said and chosen]
    return roles, [] if per_side else second


def _sources(columns: list[Column], view: str) -> list[_Source]:
    alike: defaultdict[tuple[str | None, str | None], list[Column]] = defaultdict(list)
    for column in columns:
        heading = column.heading
        part = next((part for part in _PARTS if part in heading.said), None)
        lettered = view == "opponent" and column.text.upper() == "F"
        if (heading.odd and not lettered) or not heading.said <= {*_PARTS, *_WHOSE}:
            continue
        if part or heading.period or (side_of(column, columns, view) and column.kind == "number"):
            alike[part, heading.period].append(column)
    sources = []
    for (part, period), group in alike.items():
        both = [c for c in group if c.kind == "pair" or (c.kind == "time" and part != "points")]
        sides = [column for column in group if column not in both]
        homes, aways, neither = (
            [column for column in sides if side_of(column, columns, view) == side]
            for side in (*SIDES, None)
        )
        if view == "player":
            sources += [_Source((c,), part, period) for c in sides if c.kind == "number"]
            continue
        if aways and not homes and neither:
            homes, neither = neither[:1], neither[1:]
        elif len(neither) == 2 and neither[0].text.casefold() == neither[1].text.casefold():
            homes, aways, neither = homes + neither[:1], aways + neither[1:], []
        sources += [_Source(pair, part, period) for pair in zip(homes, aways, strict=False)]
        for column in neither:
            # One heading over two columns, or over “2”, “-” and “1”.
            beside = [
                c
                for c in columns
                if 0 < c.index - column.index < 3 and not c.text and c.kind == "number"
            ]
            if column.kind == "number" and beside:
                sources.append(_Source((column, beside[0]), part, period))
            elif (
                part in ("score", "result", None)
                and not (column.kind == "name" and part == "result")
                and (period != "extra_time" or column.kind != "number")
            ):
                both.append(column)
        sources += [_Source((column,), part, period) for column in both]
    return sources


def _rank(source: _Source, *, per_side: bool) -> tuple[bool, ...]:
    """Best first: it has scores; it is not a table's points; it says that it is the last score."""
    return (
        # One number, such as a “Total”, is not both sides' scores.
        not per_side and len(source.columns) == 1 and source.columns[0].kind == "number",
        source.columns[0].kind not in ("pair", "number"),
        source.part == "points" or "for" in source.columns[0].heading.said,
        source.period is None,
        source.part == "result" and len(source.columns) == 2,
        len(source.columns) == 1,
    )


def _in_units(sources: list[_Source], body: list[Line], game: AnyGame) -> dict[str, _Source]:
    """Goals and behinds, in their own columns or as 12.10, and their total if one agrees."""
    by_part = {source.part: source for source in reversed(sources)}
    chosen = {unit: by_part[unit] for unit in units_of(game) if unit in by_part}
    if len(chosen) == len(units_of(game)):
        goals, behinds = (chosen[unit].indexes[0] for unit in units_of(game))
        written = [f"{_whole(line[goals].text)}.{_whole(line[behinds].text)}" for line in body]
    else:
        dotted = (
            s for s in sources if any(re.search(r"[.,]0*[1-9]", v[0]) for v in s.values(body))
        )
        if not (source := next(dotted, None)):
            return {}
        chosen, written = {"score": source}, [line[source.indexes[0]].text for line in body]
    for total in sources:
        if total in chosen.values() or len(total.columns) != len(
            next(iter(chosen.values())).columns
        ):
            continue
        given = [line[total.indexes[0]].text for line in body]
        agree = [
            rough_points(_whole(points))
            in (rough_points(score), rough_points(f"{score}0"), 6 * rough_points(score))
            for score, points in zip(written, given, strict=True)
            if looks_like_score(score) and looks_like_score(points)
        ]
        tabled = all(rough_points(_whole(text)) <= 5 for text in given if looks_like_score(text))
        if (agree and sum(agree) * 2 >= len(agree)) or (total.part == "points" and not tabled):
            return chosen | {"points": total}
    return chosen


def _whole(text: str) -> str:
    return re.sub(r"[.,]0+$", "", text)


def _is_table_points(source: _Source, body: list[Line]) -> bool:
    if source.part != "points" or len(source.columns) != 2:
        return False
    pairs = [tuple(rough_points(_whole(text)) for text in row) for row in source.values(body)]
    return len(pairs) > 1 and any(set(pairs) <= awarded for awarded in _TABLE_POINTS)


def _refuse_another_game(sources: list[_Source], game: AnyGame) -> None:
    parts = {source.part for source in sources}
    for other in all_games().values():
        units = units_of(other)
        if units and units != units_of(game) and parts >= set(units):
            raise Unreadable(
                f"This file has {' and '.join(units)}, as in {other.name}, "
                f"but the season is of {game.name}."
            )
