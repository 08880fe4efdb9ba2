"""A replayed log for people, in a terminal."""

import io
import sys
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from msgspec import structs
from rich import box
from rich.console import Console, Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from basics.sides import SIDES, Pair
from games.lifecycle import score_of
from games.notation.reader import LogFile
from games.replay import Replay
from games.state import Lifecycle
from games.tally import Counter, counter_value

_WIDTH = 76
_COLOURS = Pair("cyan", "yellow")


def print_box_score(file_name: str, found: LogFile, analysis: dict[str, Any] | None) -> None:
    log, replay = found.log, found.replay
    names = Pair(_plain(log.home or "Home"), _plain(log.away or "Away"))
    parts: list[RenderableType] = [_headline(replay, names)]
    if replay.lifecycle.period:
        parts += [_periods(replay, names), _counters(replay, names)]
    if analysis is not None:
        parts.append(_equity(replay, names, analysis["equity"]))
    title = Text(log.game.name + " (simulated)" * log.simulated, "bold")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    console = Console()
    subtitle = Text(_plain(file_name)[-60:], "dim")
    width = min(console.width, _WIDTH)
    console.print(Panel(Group(*parts), title=title, subtitle=subtitle, width=width, padding=(1, 2)))


def _plain(text: str) -> str:
    """Make text safe to print, so that a name in a log cannot steer the terminal."""
    return "".join(char if char.isprintable() else " " for char in text)


def _written(replay: Replay, lifecycle: Lifecycle) -> list[str]:
    score = score_of(replay.game, lifecycle)
    return [replay.game.write_score(structs.asdict(score[side])) for side in SIDES]


def _headline(replay: Replay, names: Pair[str]) -> Text:
    home, away = _written(replay, replay.lifecycle)
    return Text.assemble(
        (names.home, f"bold {_COLOURS.home}"),
        (
            f"  {home} - {away}  "
            if replay.lifecycle.period or replay.lifecycle.official
            else " v ",
            "bold",
        ),
        (names.away, f"bold {_COLOURS.away}"),
        f"\n{_outcome(replay.state(), names)}",
        justify="center",
    )


def _outcome(state: dict[str, Any], names: Pair[str]) -> str:
    if state["forfeit"]:
        return f"{'Both' if state['forfeit'] == 'both' else names[state['forfeit']]} forfeited."
    if shootout := state["shootout"]:
        winner = max(SIDES, key=shootout.get)
        return f"{names[winner]} won the shoot-out, {shootout['home']} - {shootout['away']}."
    if state["winner"] in SIDES:
        margin = abs(state["score"]["home"]["points"] - state["score"]["away"]["points"])
        return f"{names[state['winner']]} won by {margin}."
    if state["status"] == "live":
        return f"Not finished, after {state['version']} events. {state['prompt']}"
    return {"finished": "A draw.", "abandoned": "Abandoned."}.get(state["status"], "Not started.")


def _table(first: str, names: Pair[str]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, expand=True, pad_edge=False)
    table.add_column(first, ratio=2)
    for side in SIDES:
        table.add_column(Text(names[side], _COLOURS[side]), justify="right", ratio=1)
    return table


def _periods(replay: Replay, names: Pair[str]) -> Table:
    table = _table("Score after", names)
    ends = {step.after.period: step.after for step in replay.steps() if not step.after.official}
    for period, lifecycle in ends.items():
        if period:
            label = f"Period {period}" if period <= replay.rules.periods else "Extra time"
            table.add_row(label + " (so far)" * lifecycle.running, *_written(replay, lifecycle))
    return table


def _counters(replay: Replay, names: Pair[str]) -> Table:
    table = _table("Box score", names)
    tally = replay.game.tally(replay)
    boxes = [tally[side].get("box", {}) for side in SIDES]
    for group, counters in groupby(replay.game.counters, lambda counter: counter.group):
        rows = [row for counter in counters for row in _row(counter, boxes)]
        if rows and group:
            table.add_row(Text(group, "bold"))
        for index, row in enumerate(rows, 1):
            table.add_row(*row, end_section=index == len(rows))
    return table


def _row(counter: Counter, boxes: list[dict[str, int]]) -> Iterator[list[str]]:
    """Nothing for a counter that was not recorded, or that neither side has any of."""
    values = [counter_value(counter, each) for each in boxes]
    if any(values) or (counter.headline and values != [None, None]):
        unit = "%" * (counter.kind == "ratio")
        yield [f"  {counter.label}", *("-" if n is None else f"{n:.0f}{unit}" for n in values)]


def _equity(replay: Replay, names: Pair[str], equity: float | None) -> Text:
    side = replay.lifecycle.play.possession
    if equity is None:
        return Text("No equity: it needs a running period of a game that can be solved.", "dim")
    whose = f"for {names[side]}, who has the ball" if side else "at the centre"
    return Text(f"Equity {equity:+.2f} points {whose}: the expected margin up to the next goal.")
