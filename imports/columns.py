"""Which column holds what: from the header, from the cells, or as the user says."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from basics.refusal import Unreadable
from basics.sides import SIDES
from games.game import AnyGame
from games.registry import all_games
from imports import words
from imports.dates import is_date, read_time
from imports.scores import PAIR, looks_like_score, units_of
from imports.sheet import Line, column_letter, quote

Roles = dict[str, int]

_TITLE_LINES = 30
_SIDES = {
    "home": r"home|hosts?|heim|thuis|local|casa|domicile|winner"
    r"|(?:team|player|side|p|t)(?:1|a|one)",
    "away": r"away|visit(?:ors?|ing|ante)|guests?|gast|uit|exterieur|opponent|loser"
    r"|(?:team|player|side|p|t)(?:2|b|two)",
}
_INITIALS = {"home": "h|1", "away": "a|v|2"}
_FILLER = re.compile(r"team|player|side|club|name|final|fulltime|total|^ft|ft$")
_SIDED = {"": "", "score": "score|result|tore", "points": "points|pts", "goals": "goals?|g"}
_PLAIN = {
    "date": r"(?:match|week|game|fixture|start|local)?(?:date|datum|fecha|data)(?:time|played)?"
    r"|played(?:on)?|when|kickoff",
    "time": r"(?:start|kickoff|local|match)?time(?:ofmatch)?|ko|start",
    "round": r"(?:round|rnd|rd|week|wk|matchday|matchweek|gameweek|spieltag)(?:num|number|no)?",
    "stage": r"stage|phase",
    "score": r"(?:ft|fulltime|final)?(?:scores?|scoreline|result|ergebnis)(?:ft)?|ft|fulltime",
    "status": r"(?:match)?status",
    "shootout": r"shootout|pens|penalties",
    "goals": r"goals",
    "player": r"team|player|name",
}


@dataclass(frozen=True)
class Layout:
    """`header` is an index into the lines. Unless `sure`, the roles are only a suggestion."""

    roles: Roles
    header: int | None
    sure: bool


def role_labels(game: AnyGame) -> dict[str, str]:
    """Every role that a column can have in this game, with its name for people."""
    labels = {"date": "Date", "time": "Time", "round": "Round", "stage": "Stage (league or finals)"}
    labels |= {"home": "Home player", "away": "Away player", "score": "Score (both sides)"}
    parts = [*units_of(game), "points"] if units_of(game) else []
    for side in SIDES:
        labels |= {f"{side}_{part}": f"{side.title()} {part}" for part in ("score", *parts)}
    return labels | {"status": "Status", "shootout": "Shoot-out"}


def find_layout(lines: list[Line], game: AnyGame) -> Layout:
    for index, line in enumerate(lines[:_TITLE_LINES]):
        if len(line.filled) > 1 and (layout := _from_header(lines, index, game)):
            return layout
    return _from_cells(lines)


def map_by_hand(lines: list[Line], game: AnyGame, mapping: Mapping[str, str]) -> Layout:
    """`mapping` gives each role's column by its heading, its letter or its number: `3` or `#3`."""
    header = find_layout(lines, game).header
    width = max(len(line.cells) for line in lines)
    names = {str(column + 1): column for column in range(width)}
    if header is not None:
        names |= {lines[header][c].text.casefold(): c for c in reversed(lines[header].filled)}
    names |= {f"#{column + 1}": column for column in range(width)}
    letters = {column_letter(column): column for column in range(width)}
    roles: Roles = {}
    for role, name in mapping.items():
        if role not in role_labels(game):
            raise Unreadable(
                f"In `columns`: {quote(role)} is not one of: {', '.join(role_labels(game))}."
            )
        column = names.get(name.strip().casefold(), letters.get(name.upper()))
        if column is None:
            raise Unreadable(f"In `columns`: the file has no column {quote(name)}.")
        if column in roles.values():
            raise Unreadable(f"In `columns`: column {quote(name)} is given two meanings.")
        roles[role] = column
    return Layout(roles, header, sure=missing_role(roles, game, scores=False) is None)


def missing_role(roles: Roles, game: AnyGame, *, scores: bool) -> str | None:
    """A role that these columns need and lack. Without `scores` they may be a fixture list."""
    needed: list[str] = list(SIDES)
    for part in ("score", "points", *units_of(game)):
        if any(f"{side}_{part}" in roles for side in SIDES):
            parts = units_of(game) if part in units_of(game) else [part]
            needed += [f"{side}_{each}" for side in SIDES for each in parts]
    if scores and len(needed) == len(SIDES):
        needed.append("score")
    return next((role for role in needed if role not in roles), None)


def _compact(heading: str) -> str:
    letters = unicodedata.normalize("NFKD", re.sub(r"\((?![ha12]\)).*\)", "", heading[:80].lower()))
    return re.sub(r"[^a-z0-9]", "", letters)


def _role(heading: str) -> str | None:
    name = _compact(heading)
    for role, pattern in _PLAIN.items():
        if re.fullmatch(pattern, name):
            return role
    parts = _SIDED | {unit: f"{unit}?" for g in all_games().values() for unit in units_of(g)}
    parts["goals"] = _SIDED["goals"]
    for markers, text in ((_SIDES, name), (_INITIALS, _FILLER.sub("", name))):
        for side, marker in markers.items():
            for pattern in (f"(?:ft|final)?(?:{marker})(.*)", f"(.*?)(?:{marker})"):
                found = re.fullmatch(pattern, text)
                for part, spelling in parts.items():
                    if found and re.fullmatch(spelling, _FILLER.sub("", found[1])):
                        return f"{side}_{part}".rstrip("_")
    return None


def _from_header(lines: list[Line], index: int, game: AnyGame) -> Layout | None:
    header, body = lines[index], lines[index + 1 :]
    if any(is_date(cell.text) or PAIR.fullmatch(cell.text) for cell in header.cells):
        return None
    # “Team 1, Team 2, 3, 0” is a match. A header has a number only among many words.
    if len(header.filled) <= 3 * sum(looks_like_score(cell.text) for cell in header.cells):
        return None
    claims: dict[str, list[int]] = {}
    for column in header.filled:
        if role := _role(header[column].text):
            # “Home, Away, H, A”: the same word heads a name and a score.
            if role in SIDES and _kind(body, column) == "number":
                role = f"{role}_score"
            claims.setdefault(role, []).append(column)
    # “Player, Score, Player, Score”: the first of each is the home side's.
    for role, suffix in (("player", ""), ("goals", "_goals"), ("score", "_score")):
        pair = claims.get(role, [])
        if len(pair) == 2 and all(_kind(body, column) != "pair" for column in pair):
            for side, column in zip(SIDES, claims.pop(role), strict=True):
                claims.setdefault(side + suffix, [column])
    if not all(side in claims for side in SIDES):
        return None
    _refuse_another_game(claims, game)
    _choose_score_columns(claims, body, game)
    roles = {role: columns[0] for role, columns in claims.items() if role in role_labels(game)}
    doubled = any(len(claims[role]) > 1 for role in roles if role.startswith(("home_", "away_")))
    spare = [
        column
        for column in range(max(len(line.cells) for line in lines))
        if column not in roles.values() and _kind(body, column) in ("number", "pair")
    ]
    if missing_role(roles, game, scores=True) == "score":
        unheaded = [c for c in spare if not header[c].text and c > roles["home"]]
        roles |= _score_roles(unheaded, body)
    complete = missing_role(roles, game, scores=bool(spare)) is None
    return Layout(roles, index, sure=complete and not doubled)


def _refuse_another_game(claims: dict[str, list[int]], game: AnyGame) -> None:
    for other in all_games().values():
        units = units_of(other)
        if units and units != units_of(game) and all(f"home_{unit}" in claims for unit in units):
            raise Unreadable(
                f"This file has {' and '.join(units)}, as in {other.name}, "
                f"but the season is of {game.name}."
            )


def _choose_score_columns(claims: dict[str, list[int]], body: list[Line], game: AnyGame) -> None:
    if not units_of(game):
        # With goals at hand, “points” are league points.
        for side in SIDES:
            for part in ("goals", "points"):
                if f"{side}_{part}" in claims and (part == "goals" or "score" not in claims):
                    claims.setdefault(f"{side}_score", claims.pop(f"{side}_{part}"))
    both = claims.pop("score", [])
    # A “Result” column may hold H, D and A instead.
    both.sort(key=lambda column: _kind(body, column) != "pair")
    if both and not any(role in claims for role in ("home_score", "home_goals")):
        claims["score"] = both


def _kind(lines: list[Line], column: int) -> str:
    """What most cells of a column look like."""
    texts = [line[column].text for line in lines[:200] if len(line.filled) > 1]
    kinds = Counter(_kind_of(text) for text in texts if not words.is_blank(text))
    return kinds.most_common(1)[0][0] if kinds else "empty"


def _kind_of(text: str) -> str:
    if is_date(text):
        return "date"
    if re.fullmatch(r"(1\d|2[0-3]|0\d):[0-5][05](:00)?", text) and read_time(text):
        return "time"
    if PAIR.fullmatch(text):
        return "pair"
    if looks_like_score(text):
        return "number"
    if words.is_round_heading(text):
        return "round"
    return "phrase" if PAIR.search(text) else "name"


def _score_roles(columns: list[int], body: list[Line]) -> Roles:
    kinds = [_kind(body, column) for column in columns]
    if kinds == ["pair"]:
        return {"score": columns[0]}
    if kinds == ["number", "number"]:
        return {"home_score": columns[0], "away_score": columns[1]}
    return {}


def _from_cells(lines: list[Line]) -> Layout:
    """Without a known header: two columns of names and one way to read a score, or not sure."""
    width = max(len(line.cells) for line in lines)
    first = next((index for index, line in enumerate(lines) if len(line.filled) > 2), 0)
    top, rest = lines[first], lines[first + 1 :]
    unknown_header = (
        len(top.filled) > 2
        and any(char.isdigit() for line in rest for char in line.text)
        and all(_kind_of(top[column].text) == "name" for column in top.filled)
        and not any(words.read_status(top[column].text) for column in top.filled[2:3])
    )
    body = rest if unknown_header else lines[first:]
    by_kind: dict[str, list[int]] = {}
    for column in range(width):
        by_kind.setdefault(_kind(body, column), []).append(column)
    roles: Roles = {kind: by_kind[kind][0] for kind in ("date", "time", "round") if kind in by_kind}
    names = by_kind.get("name", [])
    roles |= dict(zip(SIDES, names, strict=False))
    numbers = sorted(by_kind.get("number", []) + by_kind.get("pair", []))
    if names and numbers and numbers[0] < names[0] and _score_roles(numbers[1:], body):
        roles.setdefault("round", numbers.pop(0))
    scores = _score_roles(numbers, body)
    sure = len(names) == 2 and bool(scores) and not unknown_header
    return Layout(roles | scores, first if unknown_header else None, sure)
