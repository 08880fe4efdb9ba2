"""A match's shots: on the pitch, sized by expected goals, and as a list."""

from math import sqrt
from typing import Any

from dash import html

from basics.sides import SIDES, Side
from basics.words import plural
from dashboard import parts
from dashboard.drawings import MatchView
from dashboard.hockey.expected import XG_COLUMN, XG_MEANS, chance_in, expected_of, model_note
from dashboard.hockey.figures import FIGURES
from dashboard.hockey.periods import period_name
from dashboard.hockey.pitch import END, markings, turned_upright, upright
from dashboard.hockey.restarts import conversion
from dashboard.page import Node
from dashboard.sheets import with_sheet
from dashboard.svg import Svg, picture, shape
from dashboard.tables import Column, table
from games.hockey import pitch
from games.hockey.counters import RESTART_NAMES
from games.hockey.shots import HockeyAnalysis, Shot

# A shot from beyond the picture is drawn at its edge.
_ACROSS, _FURTHEST = (8.5, 51.5), 22.0


def overview(view: MatchView) -> list[Node]:
    return [_shot_map(view)] if view.analysis else []


def tab(view: MatchView) -> list[Node]:
    if not view.analysis:
        return [parts.not_recorded("Shots")]
    sides = [view.sides[side] for side in SIDES]
    return [_shot_map(view), parts.grid(_shot_list(view), conversion(sides))]


def _shots(view: MatchView) -> list[Shot]:
    return view.analysis.shots if isinstance(view.analysis, HockeyAnalysis) else []


def _shot_map(view: MatchView) -> Node:
    if not _shots(view):
        return parts.card("Shot map", parts.empty("No shots", "Neither side has had one recorded."))
    key = [
        html.Span([html.I(className=f"hk-key hk-{result}"), text])
        for result, text in {"scored": "Goal", "saved": "Saved", "missed": "Other"}.items()
    ]
    return parts.card(
        "Shot map",
        html.Div([_end(view, side) for side in SIDES], className="hk-ends"),
        html.P(key, className="hk-keys"),
        model_note(view.sides.home),
        explain=f"The larger the disc, the better the chance. {XG_MEANS}",
    )


def _end(view: MatchView, side: Side) -> Node:
    sample = view.sides[side]
    expected = expected_of(sample)
    shots = [shot for shot in _shots(view) if shot.side == side]
    placed = [shot for shot in shots if shot.at]
    goals = sum(shot.result == "goal" for shot in shots)
    summary = (
        f"{plural(goals, 'goal')} from {plural(len(shots), 'shot')},"
        f" {parts.figure(expected.created if expected else None, 2)} xG"
    )
    # Goals go on top, and otherwise small discs on large ones.
    placed.sort(key=lambda shot: (shot.result == "goal", -(chance_in(sample, shot.bin) or 0)))
    ground = shape("rect", x=7, y=-3.5, width=46, height=27, rx=1, class_="hk-plain")
    shapes = [ground, turned_upright(markings("hk-ink hk-close"))]
    shapes += [_disc(shot, chance_in(sample, shot.bin)) for shot in placed]
    unplaced = len(shots) - len(placed)
    heading = html.B([html.Span(className=f"swatch {side}"), " ", sample.name])
    drawn = picture(END, shapes, alt=f"Shots by {sample.name}: {summary}.")
    header = ["Player", "Event", "Yards along", "Yards across", "Result", "xG"]
    rows = (
        [sample.name, s.seq, *(s.at or (None, None)), s.result, chance_in(sample, s.bin)]
        for s in shots
    )
    return html.Div(
        [
            html.P([heading, html.Span(summary, className="muted")], className="hk-end-head"),
            with_sheet(drawn, f"{sample.name}: shots", lambda: [header, *rows]),
            parts.note(f"{unplaced} with no place recorded.") if unplaced else None,
        ],
        className=f"hk-end hk-{side}",
    )


def _disc(shot: Shot, chance: float | None) -> Svg:
    assert shot.at is not None
    x, y = upright(pitch.as_seen_by(shot.side, (shot.at[0], shot.at[1])))
    style = {"goal": "scored", "saved": "saved"}.get(shot.result, "missed")
    return shape(
        "circle",
        tip=f"{shot.result.capitalize()}, {parts.figure(chance, 2)} xG",
        cx=min(max(x, _ACROSS[0]), _ACROSS[1]),
        cy=min(y, _FURTHEST),
        r=max(0.45, 2 * sqrt(chance or 0)),
        class_=f"hk-shot hk-{style}",
    )


def _shot_list(view: MatchView) -> Node:
    if not _shots(view):
        return None
    columns = [
        Column("When", style="nowrap"),
        Column("Who", style="name"),
        Column("Result", style=""),
        XG_COLUMN,
    ]
    rows = []
    for shot in _shots(view):
        sample, result = view.sides[shot.side], shot.result.capitalize()
        how = [FIGURES.get(str(shot.figure)), RESTART_NAMES.get(shot.origin or "", "open play")]
        swatch = html.Span(className=f"swatch {shot.side}")
        rows.append(
            [
                parts.moment_link(view.match_id, shot.seq, _when(shot, view.replay.rules)),
                [swatch, " ", sample.name, html.Small(", ".join(filter(None, how)).capitalize())],
                html.B(result) if shot.result == "goal" else result,
                parts.figure(chance_in(sample, shot.bin), 2),
            ]
        )
    return parts.card(
        "Every shot",
        table("Every shot", columns, rows, style="compact"),
        explain="With the restart that began its move. Choose a time to watch it in the replay.",
    )


def _when(shot: Shot, rules: Any) -> str:
    period = period_name(shot.period, rules)
    if shot.t is None:
        return f"{period}, event {shot.seq}"
    minutes, seconds = divmod(int(shot.t), 60)
    return f"{period} {minutes}:{seconds:02}"
