"""Timing, and the line that reports it."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple


class Line(NamedTuple):
    """One row of the report: our figure, the peer's, their ratio, and whether the target holds."""

    work: str
    ours: str
    beside: str
    ratio: float | None
    target: str
    holds: bool | None

    def __str__(self) -> str:
        verdict = {True: "yes", False: "**no**", None: ""}[self.holds]
        ratio = "" if self.ratio is None else f"{self.ratio:.2f}"
        cells = self.work, self.ours, self.beside, ratio, self.target, verdict
        return f"| {' | '.join(cells)} |"


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def cpu_seconds(pid: int) -> float:
    """The processor time of a process and its children, living or not. Linux only."""
    ticks = 0
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(FileNotFoundError, ProcessLookupError):  # it has just ended
            fields = path.read_text().rpartition(")")[2].split()
            if str(pid) in (path.parent.name, fields[1]):
                ticks += sum(map(int, fields[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")


def in_turns(rounds: int, *timers: Callable[[], float]) -> list[float]:
    """Return each timer's median. They take turns, so that a busy moment falls on all alike."""
    taken = [[timer() for timer in timers] for _ in range(rounds)]
    return [median(column) for column in zip(*taken, strict=True)]


@contextmanager
def on_one_core() -> Iterator[None]:
    """Pin processes started inside it to one core, as a virtual machine's are seldom equal."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def p99(values: Sequence[float]) -> float:
    return sorted(values)[min(len(values) - 1, int(len(values) * 0.99))]


def ms(value: float) -> str:
    return f"{value * 1000:.1f} ms" if value < 0.1 else f"{value * 1000:,.0f} ms"
