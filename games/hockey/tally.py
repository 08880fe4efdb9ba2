"""A hockey match's statistics, as whole numbers that add up over many matches.

| section | cells |
| `box`, `period.N` | the box score |
| `matches` | `played`, and `every_flick` for one at full detail |
| `figure.N` | a figure's line; N is 1 to 11, or `unnamed` |
| `map.KIND`, `map.KIND.N` | a heatmap of the side or of a figure: `COLUMN,ROW`, or `unknown` |
| `xg.shots`, `xg.goals`, `xg.faced` | shots by their bin of expected goals |
"""

from basics.sides import OPPONENT, SIDES, Pair, Side
from games.game import PlayedMatch
from games.hockey import pitch
from games.hockey.actions import Action, steps_and_actions
from games.hockey.box import unpack
from games.hockey.counters import NEED_EVERY_FLICK
from games.hockey.events import Flick
from games.hockey.pitch import Point
from games.hockey.shots import shot_bin
from games.packed import Box
from games.state import Step
from games.tally import Tally

MAPS = ("touches", "losses", "fouls", "shots")
FIGURE_LINE = ("flicks", "hits", "losses", "shots", "goals", "blocks", "fouls", "offsides")
UNNAMED = "unnamed"
UNKNOWN_PLACE = "unknown"
CELL_YARDS = 5
COLUMNS = int(pitch.LENGTH) // CELL_YARDS
ROWS = int(pitch.WIDTH) // CELL_YARDS


def tally(replay: PlayedMatch) -> Pair[Tally]:
    if not replay.lifecycle.period:
        return Pair({}, {})
    steps, done = steps_and_actions(replay)
    every_flick = replay.rules.detail == "full"
    unrecorded = frozenset() if every_flick else NEED_EVERY_FLICK
    if not any(_shows_a_path(action) for action in done):
        unrecorded |= {"circle_entries"}

    found: Pair[Tally] = Pair({}, {})
    for name, box in {"box": replay.lifecycle.play.box, **_period_boxes(steps)}.items():
        both = unpack(box)
        for side in SIDES:
            found[side][name] = {k: v for k, v in both[side].items() if k not in unrecorded}
    if every_flick:
        _put_longest_moves(found, done, replay.lifecycle.period)

    maps = [kind for kind in MAPS if kind not in unrecorded]
    line = [key for key in FIGURE_LINE if key not in unrecorded]
    for side in SIDES:
        found[side]["matches"] = {"played": 1, "every_flick": int(every_flick)}
        found[side].update({f"map.{kind}": {} for kind in maps})
    for action in done:
        _count_action(found, action, maps, line)
    return found


def cell_of(side: Side, place: Point | None) -> str:
    if place is None:
        return UNKNOWN_PLACE
    x, y = pitch.as_seen_by(side, place)
    return f"{min(int(x // CELL_YARDS), COLUMNS - 1)},{min(int(y // CELL_YARDS), ROWS - 1)}"


def _shows_a_path(action: Action) -> bool:
    return bool(action.place and getattr(action.step.event, "to", None))


def _period_boxes(steps: list[Step]) -> dict[str, Box]:
    so_far = {0: 0} | {step.after.period: step.after.play.box for step in steps}
    return {f"period.{period}": so_far[period] - so_far[period - 1] for period in so_far if period}


def _put_longest_moves(found: Pair[Tally], done: list[Action], periods: int) -> None:
    """A period's longest move is the one counter that subtraction cannot give."""
    for side in SIDES:
        for period in range(1, periods + 1):
            found[side][f"period.{period}"]["longest_move"] = 0
    for action in done:
        if "hits" in action.counts:
            step = action.step
            length = step.before.play.move + 1 if isinstance(step.event, Flick) else 1
            box = found[action.side][f"period.{step.after.period}"]
            box["longest_move"] = max(box["longest_move"], length)


def _count_action(found: Pair[Tally], action: Action, maps: list[str], line: list[str]) -> None:
    own, counts = found[action.side], action.counts
    figure = action.figure or UNNAMED
    if f"figure.{figure}" not in own:
        own[f"figure.{figure}"] = dict.fromkeys(line, 0)
    for key in counts.intersection(line):
        own[f"figure.{figure}"][key] += 1
    cell = cell_of(action.side, action.place)
    for kind in maps:
        if kind in counts:
            _add(own, f"map.{kind}", cell)
            if action.figure:
                _add(own, f"map.{kind}.{figure}", cell)
    if "shots" in counts:
        name = shot_bin(action)
        _add(own, "xg.shots", name)
        _add(found[OPPONENT[action.side]], "xg.faced", name)
        if "goals" in counts:
            _add(own, "xg.goals", name)


def _add(tally: Tally, section: str, cell: str) -> None:
    cells = tally.setdefault(section, {})
    cells[cell] = cells.get(cell, 0) + 1
