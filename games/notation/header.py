"""The `name: value` lines that come before a log's first event."""

import re
from typing import Any, NamedTuple

from basics.explain import suggest
from basics.sides import SIDES
from games.game import AnyGame
from games.notation.scanner import NotationError, json_at, quoted, token_at, value_of
from games.notation.vocabulary import TRUTHS, fold
from games.registry import all_games

_LINE = re.compile(r"(?P<name>[^\W\d][\w \-]{0,40}?)[^\S\n]*+[:=][^\S\n]*+(?P<value>[^\n]*)")
_FIELDS = ("game", "home", "away", "format", "simulated")
_MOST_LINES = 100


class Header(NamedTuple):
    """`fields` is a JSON log without its events; `places` is each line's offset, by its name."""

    fields: dict[str, Any]
    game: AnyGame
    places: dict[str, int]
    end: int


def read_header(text: str, assumed: AnyGame | None) -> Header:
    lines, end = _lines(text)
    game = _game(lines.get("game"), assumed)
    rules = {fold(name): name for name in game.rules_type.__struct_fields__}
    fields: dict[str, Any] = {"game": game.key, "rules": {}}
    places = {}
    for name, line in lines.items():
        if name not in _FIELDS and name not in rules:
            hint = suggest(line["name"], [*_FIELDS, *rules.values()])
            raise NotationError(
                line.start(), f"A log's header has no {quoted(line['name'])}. {hint}"
            )
        places[rules.get(name, name)] = line.start("value")
        if name in SIDES:
            fields[name] = _name(text, line)
        elif name != "game":
            (fields["rules"] if name in rules else fields)[rules.get(name, name)] = _value(
                text, line
            )
    return Header(fields, game, places, end)


def _lines(text: str) -> tuple[dict[str, re.Match[str]], int]:
    lines: dict[str, re.Match[str]] = {}
    at = 0
    while len(lines) < _MOST_LINES:
        while (token := token_at(text, at)).kind == "stop":
            at = token.end
        line = _LINE.match(text, token.start)
        # `note text="…"` and `start 0:00` are events, not the header.
        if not line or _is_event(line["name"]):
            break
        if fold(line["name"]) in lines:
            raise NotationError(line.start(), f"The header gives {quoted(line['name'])} twice.")
        lines[fold(line["name"])], at = line, line.end()
    return lines, at


def _is_event(name: str) -> bool:
    rules = (rule for game in all_games().values() for rule in game.rules_type.__struct_fields__)
    return fold(name) == "note" or (" " in name and fold(name) not in map(fold, rules))


def _game(line: re.Match[str] | None, assumed: AnyGame | None) -> AnyGame:
    games = all_games()
    if line is None:
        if assumed:
            return assumed
        examples = " or ".join(f"`game: {key}`" for key in games)
        raise NotationError(0, f"A log is JSON, or notation that begins with {examples}.")
    wanted = re.split(r"#|//", line["value"])[0].strip('\t "“”;,')
    for game in games.values():
        if fold(wanted) in (fold(game.key), fold(game.name)):
            return game
    raise NotationError(
        line.start("value"), f"There is no game {quoted(wanted)}. {suggest(wanted, games)}"
    )


def _name(text: str, line: re.Match[str]) -> str | None:
    token = token_at(text, line.start("value"))
    if token.kind == "text" and token_at(text, token.end).kind in ("stop", "end"):
        return str(value_of(token))
    return " ".join(re.split(r"\s(?:#\s|//)", line["value"])[0].split()) or None


def _value(text: str, line: re.Match[str]) -> Any:
    token = token_at(text, line.start("value"))
    if token.text in ("{", "["):
        value, end = json_at(text, token.start)
    elif token.kind == "word":
        value, end = TRUTHS.get(token.text.lower(), token.text.lower()), token.end
    elif token.kind in ("number", "text", "point"):
        value, end = value_of(token), token.end
    else:
        raise NotationError(token.start, f"{quoted(line['name'])} needs a value.")
    after = token_at(text, end)
    if end > line.end() or text[after.start : line.end()].strip(",; \t"):
        raise NotationError(after.start, "The header takes one value, on one line, for each name.")
    return value
