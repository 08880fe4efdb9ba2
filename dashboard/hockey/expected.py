"""Expected goals over many matches: who makes chances, who takes them, and from where."""

from collections import Counter
from collections.abc import Mapping
from itertools import pairwise
from math import cos, radians, sin, sqrt
from typing import Any

from basics.words import plural
from dashboard import parts
from dashboard.drawings import GroupView, PlayerView, Sample
from dashboard.hockey.pitch import CIRCLE_ONLY, label, markings, path, turned_upright
from dashboard.hockey.restarts import conversion
from dashboard.page import Node, Visit
from dashboard.sheets import with_sheet
from dashboard.svg import heat, picture, shape
from dashboard.tables import Column, table
from games import tally
from games.hockey import pitch
from games.hockey.expected_goals import DEGREES, YARDS, ExpectedGoals, HockeyInsights, zone_of
from games.hockey.pitch import Point

XG_MEANS = (
    "Expected goals (xG) add up each shot's chance of scoring, judged by its distance, its angle"
    " and the restart that led to it."
)
_XG = tally.Counter("expected_goals", "Expected goals (xG)", XG_MEANS, "Attack", headline=True)
XG_COLUMN = Column("xG", "expected goals", "num hk-xg")
_SHOWN = {"shots": "Shots", "goals": "Goals", "chance": "xG a shot"}
_HALF_MOUTH = pitch.POSTS[1] - pitch.CENTRE[1]


def expected_of(sample: Sample) -> ExpectedGoals | None:
    return sample.insights.expected_goals if isinstance(sample.insights, HockeyInsights) else None


def chance_in(sample: Sample, shot_bin: str) -> float | None:
    """The chance of a goal from one of the bins that the sample has shots in."""
    found = expected_of(sample)
    return found.bins.get(shot_bin) if found else None


def estimates(sample: Sample) -> list[tuple[tally.Counter, float | None]]:
    found = expected_of(sample)
    return [(_XG, found.created if found else None)]


def model_note(sample: Sample) -> Node:
    if not (found := expected_of(sample)):
        return None
    shots = plural(found.club_shots, "shot")
    return parts.note(f"The chances start from an assumption, updated by this club's {shots}.")


def of_player(view: PlayerView) -> list[Node]:
    found, matches = expected_of(view.player), view.player.matches_with("box")
    if not (found and matches):
        return [parts.not_recorded("Expected goals")]
    usual = _per_shot(expected_of(view.everyone))
    summary = parts.stats(
        parts.stat("xG", parts.figure(found.created, 1), f"{found.created / matches:.2f} a match"),
        parts.stat("Goals", f"{found.goals:,}", f"from {plural(found.shots, 'shot')}"),
        parts.stat("Finishing", _finishing(found), "goals less xG"),
        parts.stat("xG a shot", _per_shot(found), f"league {usual}"),
        parts.stat(
            "xG against",
            parts.figure(found.allowed, 1),
            f"{found.allowed / matches:.2f} a match",
        ),
    )
    return [
        parts.card(
            "Expected goals", summary, model_note(view.player), explain=XG_MEANS, matches=matches
        ),
        parts.grid(_zones(view.visit, view.player), conversion([view.player, view.everyone])),
    ]


def of_group(view: GroupView) -> list[Node]:
    players = [
        (one, found)
        for one in view.players
        if (found := expected_of(one)) and one.matches_with("box")
    ]
    if not players:
        return [parts.not_recorded("Expected goals")]
    columns = [
        Column("Player", style="name"),
        Column("M", "matches with shots recorded"),
        Column("Shots", style="num optional"),
        Column("Goals", style="num optional"),
        XG_COLUMN,
        Column("Fin", "finishing: goals from shots, less xG"),
        Column("xGA", "expected goals against", "num optional hk-xg"),
        Column("Net", "xG less xG against, a match", "num key"),
    ]
    rows = [_row(*each) for each in sorted(players, key=lambda each: _net(*each), reverse=True)]
    return [
        parts.card(
            "Expected goals",
            table("Expected goals", columns, rows, style="compact"),
            model_note(view.everyone),
            explain=XG_MEANS,
            matches=view.everyone.matches_with("box"),
        ),
        parts.grid(_zones(view.visit, view.everyone), conversion([view.everyone])),
    ]


def _row(player: Sample, found: ExpectedGoals) -> list[Node]:
    return [
        parts.player_link(player.player_id, player.name) if player.player_id else player.name,
        player.matches_with("box"),
        found.shots,
        found.goals,
        parts.figure(found.created, 1),
        _finishing(found),
        parts.figure(found.allowed, 1),
        parts.figure(_net(player, found), 2, signed=True),
    ]


def _net(player: Sample, found: ExpectedGoals) -> float:
    return (found.created - found.allowed) / player.matches_with("box")


def _finishing(found: ExpectedGoals) -> str:
    return parts.figure(found.goals - found.created, 1, signed=True)


def _per_shot(found: ExpectedGoals | None) -> str:
    return parts.figure(found.created / found.shots if found and found.shots else None, 2)


def _zones(visit: Visit, sample: Sample) -> Node:
    shots: Counter[tuple[int, int] | None] = Counter()
    goals: Counter[tuple[int, int] | None] = Counter()
    worth: dict[tuple[int, int] | None, float] = {}
    for name, taken in sample.tally.get("xg.shots", {}).items():
        zone = zone_of(name)
        shots[zone] += taken
        goals[zone] += sample.tally.get("xg.goals", {}).get(name, 0)
        worth[zone] = worth.get(zone, 0) + taken * (chance_in(sample, name) or 0)
    elsewhere = shots.pop(None, 0)
    chance = {zone: worth[zone] / taken for zone, taken in shots.items()}
    shown = visit.choice("show", _SHOWN)
    values: Mapping[Any, float] = chance if shown == "chance" else shots
    if shown == "goals":
        values = {zone: goals[zone] for zone in shots}

    shapes, numbers = [], []
    for yards in pairwise(YARDS):
        for angles in pairwise(DEGREES):
            zone = yards[0], angles[0]
            fill, ink = heat(values.get(zone, 0), max(values.values(), default=0))
            tip = f"{plural(goals[zone], 'goal')} from {plural(shots[zone], 'shot')}"
            for wedge in _wedges(*angles):
                outline = _outline(yards, wedge)
                shapes.append(shape("path", tip=tip, d=outline, fill=fill, class_="hk-zone"))
            if zone in values:
                text = f"{values[zone]:.0%}" if shown == "chance" else str(values[zone])
                middle = _point(max(sum(yards) / 2, 2.9), sum(_wedges(*angles)[0]) / 2)
                numbers.append(
                    label(text, middle, "hk-zone-count" if yards[0] else "hk-tight", ink)
                )
    rest = f"Not drawn: {plural(elsewhere, 'shot')} (strokes, from outside, or unplaced)."
    drawing = [*shapes, turned_upright(markings("hk-ink hk-close")), *numbers]
    title = "Where the shots come from"
    drawn = picture(CIRCLE_ONLY, drawing, alt=f"{_SHOWN[shown]} in each part of the circle.")
    header = ["From yards", "From degrees", *_SHOWN.values()]
    rows = ([*z, shots[z], goals[z], round(chance[z], 2)] for z in sorted(filter(None, shots)))
    return parts.card(
        title,
        parts.chips(visit, "show", _SHOWN, "What to show in the circle"),
        with_sheet(drawn, title, lambda: [header, *rows]),
        parts.heat_key("less", "more"),
        parts.note(rest) if elsewhere else None,
        explain="The circle by distance and angle. Left and right are counted together.",
        matches=sample.matches_with("box"),
    )


def _wedges(low: int, high: int) -> list[tuple[int, int]]:
    return [(low, high), (-high, -low)] if low else [(-high, high)]


def _outline(yards: tuple[int, int], angles: tuple[int, int]) -> str:
    sweep = range(angles[0], angles[1] + 1, 5)
    near = [_point(yards[0], angle) if yards[0] else (pitch.CENTRE[1], 0.0) for angle in sweep]
    return path([*near, *(_point(yards[1], angle) for angle in reversed(sweep))]) + "z"


def _point(yards: float, angle: float) -> Point:
    """The upright point that is `yards` from the goal mouth, at `angle` from the goal's middle."""
    across, out = sin(radians(angle)), cos(radians(angle))
    if yards * abs(across) <= _HALF_MOUTH * out:
        reach = yards / out
    else:
        reach = _HALF_MOUTH * abs(across) + sqrt(yards**2 - (_HALF_MOUTH * out) ** 2)
    return pitch.CENTRE[1] + reach * across, round(reach * out, 3)
