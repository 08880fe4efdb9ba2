"""`flickroll replay`. It needs no settings and no database, so it imports nothing of Django."""

import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from basics import limits
from basics.decoding import decode, guess_note
from basics.refusal import Refusal, Unreadable
from basics.strict_json import check_size
from games.notation.reader import LogFile, read_log_file

SUMMARY = "Replay log files, in JSON or notation, and show each box score. Uses no database."


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a log; - is standard input")
    parser.add_argument(
        "--json", action="store_true", help="one line for each file: its state or its refusal"
    )
    parser.add_argument("--analysis", action="store_true", help="add the position's equity")
    parser.add_argument("--encoding", help="such as cp1253, for files that are not Unicode")


def main(arguments: list[str]) -> int:
    parser = ArgumentParser(prog="flickroll replay", description=SUMMARY)
    add_arguments(parser)
    given = parser.parse_intermixed_args(arguments)
    return replay_files(
        given.files, as_json=given.json, analyse=given.analysis, encoding=given.encoding
    )


def replay_files(
    names: list[str], *, as_json: bool, analyse: bool, encoding: str | None = None
) -> int:
    """Replay and print each file. Returns the exit status: 1 if any was refused."""
    status = 0
    for name in names:
        try:
            found = read_log_file(_text(name, encoding))
            analysis = found.log.game.evaluate(found.replay) if analyse else None
        except Refusal as refusal:
            status = 1
            _report(name, refusal, as_json=as_json)
        else:
            _show(name, found, analysis, as_json=as_json)
    return status


def _text(name: str, encoding: str | None) -> str:
    try:
        check_size(len(data := _contents(name)))
        text, guessed = decode(data, encoding)
    except Refusal as refusal:
        refusal.seq = 0
        raise
    if guessed:
        print(f"{name}: {guess_note(guessed)} Use --encoding to name another.", file=sys.stderr)
    return text


def _contents(name: str) -> bytes:
    # One byte past the limit is enough to refuse the file.
    try:
        if name == "-":
            return sys.stdin.buffer.read(limits.LOG_BYTES + 1)
        with Path(name).open("rb") as file:
            return file.read(limits.LOG_BYTES + 1)
    except OSError as error:
        raise Unreadable(f"The file cannot be opened: {error.strerror}.", seq=0) from None


def _report(name: str, refusal: Refusal, *, as_json: bool) -> None:
    if as_json:
        print(json.dumps(refusal.as_json()))
    else:
        event = f"event {refusal.seq}: " if refusal.seq and "line" not in refusal.place else ""
        message = "".join(char if char.isprintable() else "?" for char in refusal.message)
        print(f"{name}: {event}{message}", file=sys.stderr)


def _show(name: str, found: LogFile, analysis: dict[str, Any] | None, *, as_json: bool) -> None:
    if as_json:
        print(
            json.dumps(found.replay.state() | ({} if analysis is None else {"analysis": analysis}))
        )
    else:
        # Imported here so that `--json` does not wait for rich.
        from matches.logs.box_score import print_box_score

        print_box_score(name, found, analysis)
