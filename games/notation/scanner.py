"""The notation's tokens, and where in the text each one is."""

import json
import re
from typing import Any, NamedTuple

from basics.refusal import Refusal, Unreadable
from basics.strict_json import read_json

_NUMBER = r"[0-9]{1,20}(?:\.[0-9]{1,30})?(?:e[-+]?[0-9]{1,3})?"
_SIGNED = rf"-?{_NUMBER}"
_GAP = r"[^\S\n]"
_COMMENT = r"(?:\#(?![0-9])|//)[^\n]*"
_TOKENS = {
    "stop": rf"[\n;,](?:[\s;,]++|{_COMMENT})*+",
    "text": r'"(?:[^"\\\n]|\\.)*+"|[“„][^“”"\n]*+[”“"]',
    "uuid": r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}",
    "point": rf"[(\[]{_GAP}*{_SIGNED}{_GAP}*,{_GAP}*{_SIGNED}{_GAP}*[)\]]"
    rf"|{_SIGNED}{_GAP}*,{_GAP}*{_SIGNED}(?![0-9:])",
    "clock": r"[0-9]{1,4}:[0-5][0-9](?:\.[0-9]{1,20})?(?![0-9])",
    "label": r"[0-9]{1,6}\.(?![0-9])",
    "number": rf"\#?{_SIGNED}(?!\w)",
    "word": r"[^\W_](?:[\w\u0300-\u036f]|[-‐‑–&'’](?=[^\W\d]))*+|->|[*@>★→]",
    "equals": r"[=:]",
    "open": r"[({]",
    "close": r"[)}]",
    "end": r"\Z",
    "stray": r".",
}
_TOKEN = re.compile(
    rf"(?:{_GAP}|[\u200b\ufeff])*+(?:{_COMMENT})?+"
    rf"(?:{'|'.join(f'(?P<{kind}>{pattern})' for kind, pattern in _TOKENS.items())})",
    re.I,
)


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


def token_at(text: str, at: int) -> Token:
    """Return the first token from offset `at`, past spaces and a comment."""
    found = _TOKEN.match(text, at)
    assert found and found.lastgroup
    return Token(found.lastgroup, found[found.lastgroup], *found.span(found.lastgroup))


class NotationError(Exception):
    """A fault in the notation, at offset `at` of the text."""

    def __init__(self, at: int, message: str) -> None:
        super().__init__(message)
        self.at = at


def with_position(refusal: Refusal, text: str, at: int) -> Refusal:
    """Return a copy of `refusal` with the line and column of offset `at`."""
    line, column = text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)
    message = f"Line {line}, column {column}: {refusal.message}"
    return type(refusal)(
        message, seq=refusal.seq, **refusal.place | {"line": line, "column": column}
    )


def quoted(text: str) -> str:
    """Quote a user's text for a message: cut short, and with control characters escaped."""
    cut = text[:30] + "…" * (len(text) > 30)
    return f"`{cut if cut.isprintable() else cut.encode('unicode_escape').decode()}`"


def number_of(text: str) -> int | float:
    text = text.strip().removeprefix("#")
    return int(text) if text.lstrip("-").isdigit() else float(text)


def value_of(token: Token) -> Any:
    """The value of a token that is not a word."""
    match token.kind:
        case "number" | "label":
            return number_of(token.text.rstrip("."))
        case "point":
            return [number_of(part) for part in token.text.strip("()[]").split(",")]
        case "clock":
            minutes, _, rest = token.text.partition(":")
            seconds, point, fraction = rest.partition(".")
            return number_of(f"{int(minutes) * 60 + int(seconds)}{point}{fraction}")
        case "text" if token.text.startswith('"'):
            # A backslash that begins no escape, and a tab, are taken as typed.
            escaped = re.sub(
                r'\\(?:["\\nrtbf]|u[0-9a-fA-F]{4})|([\\\x00-\x1f])', _escape, token.text
            )
            return _strict(escaped, token.start)
        case "text":
            return token.text[1:-1]
    return token.text


def _escape(found: re.Match[str]) -> str:
    return json.dumps(found[1])[1:-1] if found[1] else found[0]


def json_at(text: str, at: int) -> tuple[Any, int]:
    """The JSON value that begins at this offset, and the offset after it."""
    try:
        _, end = json.JSONDecoder(parse_int=str).raw_decode(text, at)
    except json.JSONDecodeError as error:
        raise NotationError(error.pos, f"This value is not valid JSON: {error.msg}.") from None
    except RecursionError:
        raise NotationError(at, "This value is nested too deeply.") from None
    return _strict(text[at:end], at), end


def _strict(text: str, at: int) -> Any:
    try:
        return read_json(text)
    except Unreadable as refusal:
        raise NotationError(at, refusal.message) from None
