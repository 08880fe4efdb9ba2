"""A log as notation."""

import json
import re
from collections.abc import Iterator
from typing import Any

import msgspec

from basics.sides import SIDES
from games.codec import event_json
from games.events import FORMAT, Amend, Undo, type_of
from games.log import Log
from games.notation.vocabulary import Field, Vocabulary, vocabulary_of

_WIDTH = 88
_PLAIN_NAME = re.compile(r"\w[\w.'’&-]*(?: [\w.'’&-]+)*")


def write_notation(log: Log) -> str:
    return "\n".join([*_header(log), *_body(log)]) + "\n"


def _header(log: Log) -> Iterator[str]:
    yield f"game: {log.game.key}"
    for side, name in zip(SIDES, (log.home, log.away), strict=True):
        if name:
            yield f"{side}: {name if _PLAIN_NAME.fullmatch(name) else _json(name)}"
    if log.simulated:
        yield "simulated: yes"
    yield f"format: {FORMAT}"
    usual = msgspec.to_builtins(log.game.rules_type())
    for name, value in msgspec.to_builtins(log.rules).items():
        if value is not None and not (isinstance(value, dict) and value == usual.get(name)):
            yield f"{name}: {_value(value)}"


def _body(log: Log) -> Iterator[str]:
    """A passage of play to a line. A timed event, and any but the game's own, has its own line."""
    words = vocabulary_of(log.game, log.rules.detail)
    own = {type_of(kind) for kind in log.game.event_types}
    numbered = any(
        isinstance(event, Amend) or (isinstance(event, Undo) and event.back_to)
        for event in log.events
    )
    line, joinable = "", False
    for seq, event in enumerate(log.events, 1):
        fields = event_json(event)
        text = _event(fields, words)
        alone = fields["type"] not in own or "t" in fields or numbered
        if joinable and not alone and len(line) + len(text) + 2 <= _WIDTH:
            line += f", {text}"
        else:
            yield line
            if fields["type"] == "period_start" and line:
                yield ""
            line = f"{seq}. {text}" if numbered else text
        ends = any(
            value in words.forms.line_ends for value in fields.values() if type(value) is str
        )
        joinable = not alone and not ends
    yield line


def _event(fields: dict[str, Any], words: Vocabulary) -> str:
    head = next(
        (word for word, short in words.shorts.items() if short.items() <= fields.items()),
        fields["type"],
    )
    given = dict(words.heads[head])
    before, after = [], [head]
    for name, field in words.fields[fields["type"]].items():
        value = fields.get(name)
        if value is None or name in given or name in ("t", "id"):
            continue
        if name == "side" and words.field_for_word(words.heads[head], value) is field:
            before.append(value)
        else:
            after.append(_field(head, given, field, value, words))
        given[name] = value
    if "t" in fields:
        if re.fullmatch(r"\d+(\.\d{1,20})?", seconds := _json(fields["t"])):
            whole, point, fraction = seconds.partition(".")
            before.insert(0, f"{int(whole) // 60}:{int(whole) % 60:02}{point}{fraction}")
        else:
            after.append(f"t={seconds}")
    if "id" in fields:
        after.append(f"id={fields['id']}")
    return " ".join(before + after)


def _field(head: str, given: dict[str, Any], field: Field, value: Any, words: Vocabulary) -> str:
    """A value alone where the reader would put it in this field, and otherwise with its name."""
    if (head, field.name) == ("result", "score"):
        game = words.game
        scores = (
            game.settle_score(msgspec.convert(value[side], game.score_type)) for side in SIDES
        )
        return " - ".join(game.write_score(msgspec.structs.asdict(score)) for score in scores)
    if (head, field.name) == ("shootout", "score"):
        return f"{value['home']} - {value['away']}"
    if (head, field.name) == ("amend", "events"):
        return f"( {'; '.join(_event(event, words) for event in value)} )"
    if field.kind == "word" and field.required and words.field_for_word(given, value) is field:
        return str(value)
    if field.kind == "flag" and value and field.name not in words.heads:
        return field.name
    written = ",".join(map(_json, value)) if field.kind == "point" else _value(value)
    if field.kind == "text":
        written = _json(value)
    if (
        field.kind in ("point", "count", "text")
        and words.field_for_value(head, field.kind) is field
    ):
        return f"#{written}" if field.kind == "count" and head not in ("undo", "amend") else written
    return f"{field.name}{' ' if field.kind == 'point' else '='}{written}"


def _value(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    plain = isinstance(value, str) and re.fullmatch(r"[a-z][a-z_]{3,}", value)
    return value if plain and value not in ("true", "false") else _json(value)


def _json(value: Any) -> str:
    whole = isinstance(value, float) and value.is_integer()
    return json.dumps(int(value) if whole else value, ensure_ascii=False, separators=(",", ":"))
