"""A match's shots, for the shot map and for expected goals."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from basics.sides import Side
from games.game import PlayedMatch
from games.hockey import pitch
from games.hockey.actions import Action, origin_of, steps_and_actions
from games.hockey.events import AtTheBall, Restart
from games.hockey.expected_goals import bin_of
from games.stat_types import Analysis

_RESULTS = {"goal": "disallowed", "saved": "saved", "intercepted": "blocked"}


class Shot(Struct):
    """`at` is x and y as logged. `origin` is the restart that began the move."""

    seq: int
    period: int
    t: int | float | None
    side: Side
    figure: int | None
    at: list[int | float] | None
    result: str
    origin: str | None
    bin: str


class HockeyAnalysis(Analysis):
    shots: list[Shot]


def analyse(replay: PlayedMatch) -> HockeyAnalysis | None:
    if not replay.lifecycle.period:
        return None
    return HockeyAnalysis(
        shots=[_shot(one) for one in steps_and_actions(replay)[1] if "shots" in one.counts]
    )


SHEETS = {"shots": ("name", *(name for name in Shot.__struct_fields__ if name != "at"), "x", "y")}


def shot_rows(analysis: HockeyAnalysis) -> list[dict[str, Any]]:
    """The shots as the rows of a spreadsheet, with `at` as `x` and `y`."""
    rows = [asdict(shot) for shot in analysis.shots]
    for row in rows:
        row["x"], row["y"] = row.pop("at") or (None, None)
    return rows


def shot_bin(shot: Action) -> str:
    seen = pitch.as_seen_by(shot.side, shot.place) if shot.place else None
    return bin_of(seen, origin_of(shot), from_the_spot=isinstance(shot.step.event, Restart))


def _shot(shot: Action) -> Shot:
    step, event = shot.step, shot.step.event
    assert isinstance(event, AtTheBall)
    return Shot(
        seq=step.seq,
        period=step.after.period,
        t=event.t,
        side=shot.side,
        figure=shot.figure,
        at=list(shot.place) if shot.place else None,
        result="goal" if "goals" in shot.counts else _RESULTS.get(event.outcome, "missed"),
        origin=origin_of(shot),
        bin=shot_bin(shot),
    )
