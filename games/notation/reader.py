"""The one reader of a log file's bytes, whether JSON or notation."""

import re
from typing import Any

from msgspec import Struct, to_builtins

from basics import limits
from basics.decoding import decode
from basics.refusal import Illegal, Refusal, TooLarge, Unreadable
from basics.sides import SIDES, Pair
from basics.strict_json import check_size, read_json
from games.log import Log, read_log
from games.notation.header import Header, read_header
from games.notation.parser import Parser
from games.notation.scanner import NotationError, with_position
from games.notation.vocabulary import fold, vocabulary_of
from games.plain_words import add_plain_words
from games.replay import Replay

# JSON has no comments, but a file that begins with one should be told so.
_JSON = re.compile(r"(?:\s++|(?:#|//)[^\n]*+)*+[{\[]")


class LogFile(Struct, frozen=True):
    """A log that replays legally, and that replay."""

    log: Log
    replay: Replay
    # Of a log in notation: its text, and where each event begins in it.
    text: str = ""
    starts: list[int] = []

    def line_of(self, seq: int) -> int | None:
        return self.text.count("\n", 0, self.starts[seq - 1]) + 1 if self.starts else None


def read_log_file(data: bytes | str, match: Log | None = None) -> LogFile:
    """Read and replay a log, or raise a `Refusal`; in notation, with its line and column.

    `match` is the header of the match that the log is meant for. Its game, rules and names stand
    in for whatever the log leaves out.
    """
    try:
        check_size(len(data))
        # A log copied from a chat or a document may come between code fences.
        text = re.sub(r"(?m)^```\w*$", "", decode(data).text)
        if _JSON.match(text):
            return _replayed(_completed(read_json(text), match))
        return _read_notation(text, match)
    except Refusal as refusal:
        refusal.seq = refusal.seq or 0
        raise


def _completed(given: Any, match: Log | None) -> Any:
    if match is None or not isinstance(given, dict):
        return given
    game = match.game
    if given.get("game") not in (None, game.key):
        other = str(given["game"])[:40]
        raise Unreadable(f"This is a log of `{other}`, but the match is of {game.name}.", seq=0)
    stated = given.get("rules")
    if isinstance(stated, dict | None):
        stated = to_builtins(match.rules) | {
            k: v for k, v in (stated or {}).items() if v is not None
        }
    names = {side: given.get(side) or getattr(match, side) for side in SIDES}
    return given | names | {"game": game.key, "rules": stated}


def _replayed(given: Any) -> LogFile:
    try:
        log = read_log(given)
        return LogFile(log, log.replay())
    except Illegal as refusal:
        add_plain_words(refusal, Pair(given.get("home") or "Home", given.get("away") or "Away"))
        raise


def _read_notation(text: str, match: Log | None) -> LogFile:
    try:
        header = read_header(text, match.game if match else None)
    except NotationError as misread:
        raise with_position(Unreadable(str(misread), seq=0), text, misread.at) from None
    starts: list[int] = []
    events: list[dict[str, Any]] = []
    misreading = None
    try:
        given = _completed(header.fields, match)
        empty = read_log(given | {"events": []})
        words = vocabulary_of(empty.game, empty.rules.detail)
        try:
            for start, event in Parser(text, header.end, words, _sides_by_name(empty)).events():
                starts.append(start)
                if len(starts) > limits.EVENTS_PER_MATCH:
                    message = f"A match holds at most {limits.EVENTS_PER_MATCH:,} events."
                    raise TooLarge(message, seq=len(starts))
                events.append(event)
        except NotationError as misread:
            misreading = with_position(
                Unreadable(str(misread), seq=len(events) + 1), text, misread.at
            )
        # Of two faults the earlier is reported, so what could be read is replayed first.
        found = _replayed(given | {"events": events})
    except Refusal as refusal:
        at = starts[refusal.seq - 1] if refusal.seq else _place_in(header, refusal)
        raise with_position(refusal, text, at) from None
    if misreading:
        raise misreading
    return LogFile(found.log, found.replay, text, starts)


def _place_in(header: Header, refusal: Refusal) -> int:
    named = re.findall(r"`(\w+)", refusal.message)
    return next((header.places[name] for name in named if name in header.places), 0)


def _sides_by_name(log: Log) -> dict[str, str]:
    """Any word of a player's name that the other's lacks."""
    home, away = ({fold(word) for word in (name or "").split()} for name in (log.home, log.away))
    return dict.fromkeys(home - away, SIDES[0]) | dict.fromkeys(away - home, SIDES[1])
