"""Which column holds what: from the header, from the cells, or as the user says."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import combinations, pairwise

from basics.refusal import Unreadable
from basics.sides import SIDES
from games.game import AnyGame
from imports.files.sheet import Line, column_letter, quote
from imports.reading.scores import looks_like_score, units_of
from imports.reading.tables.column_headings import (
    kind_of,
    kind_of_column,
    may_name_players,
    read_heading,
)
from imports.reading.tables.score_columns import Column, Roles, choose_scores, side_of
from imports.vocabulary import mentions

_NAMING = ("home", "away", "player", "opponent", "winner", "loser")
_PLAIN = {
    "date": ("date", "time", "round", "match", "played"),
    "time": ("time", "match"),
    "round": ("round", "player", "match"),
    "stage": ("stage", "player", "round"),
    "group": ("group", "player"),
    "status": ("status", "match"),
    "ground": ("ground",),
}


@dataclass(frozen=True)
class Layout:
    """Unless `sure`, the roles are only a suggestion.

    With a `player` role, each row is one side of a match. `second_scores` are columns that hold a
    score and were not chosen. `one_sided`: rows are a player's view. `winner_first`: home has won.
    `away_first`: the away player stands first, and the score's heading does not say who does in it.
    """

    roles: Roles
    sure: bool
    second_scores: list[tuple[int, ...]] = field(default_factory=list)
    one_sided: bool = False
    winner_first: bool = False
    away_first: bool = False


def role_labels(game: AnyGame) -> dict[str, str]:
    """Every role that a column can have in this game, with its name for people."""
    labels = {"date": "Date", "time": "Time", "round": "Round", "stage": "Stage (league or finals)"}
    labels |= {"group": "Group", "home": "Home player", "away": "Away player"}
    labels |= {"match": "Both players", "player": "Player (a row for each side)"}
    labels |= {"score": "Score (both sides)"}
    parts = [*units_of(game), "points"] if units_of(game) else []
    for side in SIDES:
        labels |= {f"{side}_{part}": f"{side.title()} {part}" for part in ("score", *parts)}
    labels |= {"status": "Status", "winner": "Winner", "ground": "At home or away"}
    for role, words in (("extra_time", "Score after extra time"), ("shootout", "Shoot-out")):
        labels |= {role: words} | {f"{side}_{role}": f"{words}: {side}" for side in SIDES}
    return labels


def missing_role(roles: Roles, game: AnyGame, *, scores: bool) -> str | None:
    """A role that these columns need and lack. Without `scores` they may be a fixture list."""
    sides = ["home"] if "player" in roles else list(SIDES)
    needed: list[str] = [] if roles.keys() & {"match", "player"} else list(SIDES)
    names = len(needed)
    for part in ("score", "points", *units_of(game)):
        if any(f"{side}_{part}" in roles for side in SIDES):
            parts = units_of(game) if part in units_of(game) else [part]
            needed += [f"{side}_{each}" for side in sides for each in parts]
    if (scores or "player" in roles) and len(needed) == names:
        needed.append("home_score" if "player" in roles else "score")
    return next((role for role in needed if role not in roles), None)


def is_header(line: Line, *, first: bool) -> bool:
    """Whether it names the players' columns. A later header must say more than a fixture would."""
    texts = line.texts
    if len(texts) < 2 or not any(map(may_name_players, texts)):
        return False
    if any(text[0].isdigit() and kind_of(text) in ("date", "pair") for text in texts):
        return False
    # “Team 1, Team 2, 3, 0” is a match. A header has a number only among many words.
    if len(texts) <= 3 * sum(map(looks_like_score, texts)):
        return False
    headings = [read_heading(text) for text in texts]
    names = sum(each.only(*_NAMING) and not each.period for each in headings)
    scores = any(
        each.said & {"score", "result", "goals", "points"} or each.period for each in headings
    )
    known = sum(not each.odd and bool(each.said or each.period) for each in headings)
    matched = any(each.only("match") for each in headings)
    if names < 2 and not ((names and scores) or (matched and known > 1)):
        return False
    return first or (known > 2 and known > names) or not any(each.sign for each in headings)


def describe(header: Line | None, body: list[Line]) -> list[Column]:
    used = sorted({column for line in (*filter(None, [header]), *body) for column in line.filled})
    texts = [header[column].text if header else "" for column in used]
    # After G for goals, B is behinds and not the second side.
    meant = ["behinds" if pair == ("G", "B") else pair[1] for pair in pairwise(["", *texts])]
    return [
        Column(column, text, read_heading(words), kind_of_column(body, column))
        for column, text, words in zip(used, texts, meant, strict=True)
    ]


def from_header(columns: list[Column], body: list[Line], game: AnyGame) -> Layout:
    roles, view = _name_roles(columns)
    for role, allowed in _PLAIN.items():
        for column in columns:
            heading = column.heading
            if (
                role in heading.said
                and heading.only(*allowed)
                and column.index not in roles.values()
            ):
                roles.setdefault(_plain_role(role, column), column.index)
    roles.pop("", None)
    spare = [column for column in columns if column.index not in roles.values()]
    scores, second = choose_scores(spare, body, game, view)
    roles |= scores
    spare = [
        c for c in spare if c.index not in roles.values() and not any(c.index in s for s in second)
    ]
    if missing_role(roles, game, scores=True) == "score":
        unnamed = [c for c in spare if not c.heading.said and not c.heading.period]
        after = [c for c in unnamed if not c.text and c.index > min(roles.values())]
        roles |= _score_roles(after) or _score_roles([c for c in unnamed if c.kind == "pair"])
    roles |= _by_content([c for c in spare if c.index not in roles.values()], roles, body)
    numbers = any(
        c.kind in ("number", "pair") and not c.heading.only("aside", "match", "season")
        for c in spare
        if c.index not in roles.values()
    )
    sure = missing_role(roles, game, scores=numbers and "match" not in roles) is None
    away_first = False
    if view == "sides" and roles.keys() >= {*SIDES} and roles["away"] < roles["home"]:
        unsided = {
            c.index for c in columns if not side_of(c, columns) and "home" not in c.heading.said
        }
        roles |= _in_order_of_names(roles, unsided)
        away_first = roles.get("score") in unsided
    return Layout(roles, sure, second, view == "opponent", view == "winner", away_first)


def _in_order_of_names(roles: Roles, unsided: set[int]) -> Roles:
    """In “Visitor, G, Home, G” the first score is the visitor's."""
    turned: Roles = {}
    for home in (role for role in roles if role.startswith("home_")):
        away = home.replace("home", "away")
        if {roles[home], roles.get(away)} <= unsided:
            turned[away], turned[home] = sorted((roles[home], roles[away]))
    return turned


def from_cells(columns: list[Column], body: list[Line], *, headed: bool) -> Layout:
    """Without known headings: two columns of names and one way to read a score, or not sure."""
    names = [column.index for column in columns if column.kind == "name"]
    if len(names) > 2:
        scored = [column.index for column in columns if column.kind in ("number", "pair")]
        around = any(names[0] < index < names[1] for index in scored) and max(scored) < names[2]
        names = _opposed(names, body) or (names[:2] if around else names)
    roles: Roles = dict(zip(SIDES, names, strict=False))
    numbers = [column for column in columns if column.kind in ("number", "pair")]
    counting = names and numbers and numbers[0].kind == "number" and numbers[0].index < names[0]
    if counting and _score_roles(numbers[1:]):
        first = numbers.pop(0).index
        counts = [line[first].text for line in body if line[first].text]
        # A number that never comes twice in a long list counts the matches.
        if len(set(counts)) < len(counts) or len(counts) < 4 or len(counts) < len(body):
            roles["round"] = first
    roles |= (scores := _score_roles(numbers))
    roles |= _by_content([c for c in columns if c.index not in roles.values()], roles, body)
    return Layout(roles, len(names) == 2 and bool(scores) and (not headed or "score" in scores))


def by_hand(header: Line | None, width: int, game: AnyGame, mapping: Mapping[str, str]) -> Layout:
    """`mapping` gives each role's column by its heading, its letter or its number: `3` or `#3`."""
    names = {str(column + 1): column for column in range(width)}
    if header is not None:
        names |= {header[column].text.casefold(): column for column in reversed(header.filled)}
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
    away = read_heading(header[roles.get("away")].text if header else "").said
    sure = missing_role(roles, game, scores=False) is None
    return Layout(roles, sure, one_sided="opponent" in away, winner_first="loser" in away)


def _name_roles(columns: list[Column]) -> tuple[Roles, str]:
    """The players' columns, and the rows' view: `sides`, `opponent`, `winner`, `player`."""
    named = [c for c in columns if c.heading.only(*_NAMING) and not c.heading.period]
    # “Home, Away, H, A”: the same word may head a name and a score. Names may be numbers too.
    named = [c for c in named if c.kind not in ("number", "pair")] or named

    def first(*meanings: str) -> int | None:
        return next((c.index for c in named if c.heading.said & {*meanings}), None)

    sided = {
        side_of(column, columns): column.index
        for column in reversed(named)
        if not column.heading.said & {"winner", "loser", "opponent"}
    }
    players = [c.index for c in named if c.heading.only("player") and not c.heading.sign]
    winner, loser, opponent = first("winner"), first("loser"), first("opponent")
    more = {} if winner is None else {"winner": winner}
    if "home" in sided and "away" in sided:
        return {side: sided[side] for side in SIDES} | more, "sides"
    if opponent is not None and (own := sided.get("home", next(iter(players), None))) is not None:
        return {"home": own, "away": opponent} | more, "opponent"
    if len(players) == 2:
        return dict(zip(SIDES, players, strict=True)) | more, "sides"
    if winner is not None and loser is not None:
        return {"home": winner, "away": loser}, "winner"
    for column in columns:
        if (
            column.heading.only("match", "player", "home", "away")
            and column.kind
            in (
                "match",
                "name",
            )
            and (column.kind == "match" or column.heading.only("match"))
        ):
            return {"match": column.index} | more, "sides"
    if players and sum(column.kind == "name" and column.heading.odd for column in columns) == 0:
        return {"player": players[0]}, "player"
    return {side: sided[side] for side in SIDES if side in sided}, "sides"


def _plain_role(role: str, column: Column) -> str:
    """A column headed “Day” may hold rounds, dates or weekdays."""
    if role in ("round", "time") and column.kind == "date":
        return "date"
    if role == "date" and column.kind in ("label", "time"):
        return "round" if column.kind == "label" else "time"
    return "" if column.kind == "weekday" else role


def _by_content(spare: list[Column], taken: Roles, body: list[Line]) -> Roles:
    """Dates and the names of rounds are plain whatever heads them."""
    roles: Roles = {}
    top = next((line for line in body if len(line.filled) > 1), None)
    for column in spare:
        free = [role for role in ("round", "stage") if role not in taken and role not in roles]
        unknown = not column.heading.said - {"played", "match", "round", "date", "time"}
        unknown = unknown and not mentions(column.text, "excluded", "cancelled", "postponed")
        if (
            column.kind == "label"
            and free
            and top
            and top[column.index].text
            and "note" not in column.heading.said
        ):
            if (
                len({line[column.index].text for line in body if len(line.filled) > 1}) > 1
                or not column.text
            ):
                roles[free[0]] = column.index
        elif (
            column.kind in ("date", "time")
            and column.kind not in taken
            and unknown
            and (
                not column.text
                or (column.kind == "date" and top and not top[column.index].text.isdigit())
            )
        ):
            roles.setdefault(column.kind, column.index)
    return roles


def _score_roles(columns: list[Column]) -> Roles:
    columns = [column for column in columns if column.kind in ("number", "pair")]
    kinds = [column.kind for column in columns]
    if kinds == ["pair"]:
        return {"score": columns[0].index}
    if kinds == ["number", "number"]:
        return {"home_score": columns[0].index, "away_score": columns[1].index}
    return {}


def _opposed(columns: list[int], body: list[Line]) -> list[int] | None:
    """Of several columns of words, the only two that share names and never on one line."""
    values = {column: [line[column].text for line in body[:200]] for column in columns[:8]}
    pairs = [
        [one, other]
        for one, other in combinations(values, 2)
        if (set(values[one]) & set(values[other])) - {""}
        and not any(a and a == b for a, b in zip(values[one], values[other], strict=True))
    ]
    return pairs[0] if len(pairs) == 1 else None
