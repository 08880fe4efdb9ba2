"""One match's panels: period scores, the worm, the replay and the box score."""

from collections.abc import Callable

from dash import html

from basics.sides import SIDES, Pair, Side
from dashboard.charts import Plotly, chart
from dashboard.drawings import MatchView, drawings_for
from dashboard.page import Node
from dashboard.panels.counters import Line, by_group, glossary, side_by_side
from dashboard.parts import card, empty, figure, not_recorded, widget
from dashboard.sheets import with_sheet
from dashboard.tables import Column, Row, table
from stats.values.match import MatchStatistics, WormPoint

_DETAIL_NOTES = {
    "key": "Only the key moments of this match were logged.",
    "partial": "This log stops before the last period, so it is left out of averages.",
}


def period_scores(view: MatchView, stats: MatchStatistics) -> Node:
    periods = stats.periods
    if not periods:
        return None
    write = view.replay.game.write_score
    columns = [
        Column("Score after", style="name"),
        *(Column(_period_namer(view)(period.period)) for period in periods),
    ]
    rows = [
        [
            [html.Span(className=f"swatch {side}"), view.sides[side].name],
            *(write(period.score[side]) for period in periods),
        ]
        for side in SIDES
    ]
    return html.Div(table("Period scores", columns, rows, style="compact"), className="periods")


def worm_card(view: MatchView, stats: MatchStatistics) -> Node:
    steps = view.replay.steps()
    if not stats.periods or not steps:
        return None
    names, worm, end = _names(view), stats.worm, max(step.seq for step in steps)
    margins = [point.home - point.away for point in worm]
    xs = [steps[0].seq, *(point.seq for point in worm), end]
    ys = [0, *margins, margins[-1] if margins else 0]
    stairs: Plotly = {"x": xs, "mode": "lines", "hoverinfo": "skip"}
    traces = [
        stairs
        | {"y": [clip(y, 0) for y in ys], "fill": "tozeroy", "fillcolor": f"var(--{side})/0.35"}
        | {"line": {"shape": "hv", "width": 0}}
        for side, clip in (("home", max), ("away", min))
    ]
    traces.append(stairs | {"y": ys, "line": {"shape": "hv", "width": 2, "color": "var(--text)"}})
    traces.append(
        {
            "x": xs[1:-1],
            "y": margins,
            "text": [f"{names.home} {p.home}, {names.away} {p.away}" for p in worm],
            "mode": "markers",
            "marker": {"size": 5, "color": "var(--text)"},
            "hoverinfo": "text",
        }
    )
    starts: dict[int, int] = {}
    for step in steps:
        if step.after.period:
            starts.setdefault(step.after.period, step.seq)
    leads = Pair(max(ys), -min(ys))
    layout = _worm_layout(view, starts, end, leads)
    summary = ", and ".join(
        f"{names[side]} led by as many as {leads[side]}"
        if leads[side]
        else f"{names[side]} never led"
        for side in SIDES
    )
    drawn = chart(traces, layout, alt=f"Score worm. {summary}.", height=230, moments=True)
    scores = ([_period_namer(view)(p.period), p.seq, p.home, p.away] for p in worm)
    header = ["Period", "Event", names.home, names.away]
    drawn = with_sheet(drawn, "Score worm", lambda: [header, *scores])
    hint = html.Span(" Choose a point to go to that moment.", className="needs-dash")
    explain = [f"{summary}. {_lead_taken(view, worm)}", hint] if worm else "No score."
    return card("Score worm", drawn, explain=explain)


def last_lead(worm: list[WormPoint]) -> tuple[Side, WormPoint] | None:
    """Who is ahead, and the score since which they have been."""
    found = None
    for point in worm:
        side: Side = "home" if point.home > point.away else "away"
        if point.home == point.away:
            found = None
        elif not found or found[0] != side:
            found = side, point
    return found


def _lead_taken(view: MatchView, worm: list[WormPoint]) -> str:
    if not (found := last_lead(worm)):
        return ""
    side, point = found
    # A typed result may have overturned the play, and a live match may yet turn.
    held = "took the lead for good" if view.replay.state()["winner"] == side else "last went ahead"
    period = _period_namer(view)(point.period)
    return f"{view.sides[side].name} {held} in {period}, at {point.home}–{point.away}."


def replay_card(view: MatchView) -> Node:
    field = drawings_for(view.replay.game.key).field
    return card(
        "Replay",
        widget(
            "Replay",
            path=view.visit.path,
            live=not view.replay.lifecycle.over,
            viewBox=field and field.view_box,
            ground=field and field.ground(view.replay.rules),
            caption=field and field.caption(_names(view)),
        ),
    )


def box_card(view: MatchView, stats: MatchStatistics) -> Node:
    game, box = view.replay.game, stats.box
    if not box:
        return card("Box score", _no_box(view))
    lines = [
        Line(c, Pair(box.home[c.key], box.away[c.key]), live_name=f"{view.match_id}:{c.key}")
        for c in game.counters
    ]
    home, away = (dict(drawings_for(game.key).estimates(view.sides[side])) for side in SIDES)
    lines += [Line(counter, Pair(value, away.get(counter)), 2) for counter, value in home.items()]
    return card(
        "Box score",
        *side_by_side("Box score", lines, _names(view), in_play=not view.replay.lifecycle.over),
        explain=_DETAIL_NOTES.get(stats.detail),
        more=("By period", f"{view.visit.path}?tab=box"),
    )


def box_by_period(view: MatchView, stats: MatchStatistics) -> Node:
    title, name_of, names = "Box score by period", _period_namer(view), _names(view)
    if not stats.box:
        return card(title, _no_box(view))
    boxes = {name_of(period.period): period.box for period in stats.periods if period.box}
    boxes["Total"] = stats.box
    columns = [
        Column("Statistic", style="name"),
        *(Column(name, style="centre key" if name == "Total" else "centre") for name in boxes),
    ]
    counters = view.replay.game.counters
    rows: list[Row] = []
    happened = [c for c in counters if any(stats.box[side][c.key] for side in SIDES)]
    for group, members in by_group(happened).items():
        rows.append(Row([group, *[""] * len(boxes)], "group"))
        for c in members:
            pairs = (":".join(figure(box[side][c.key]) for side in SIDES) for box in boxes.values())
            rows.append(Row([f"{c.label}, %" if c.kind == "ratio" else c.label, *pairs]))
    return card(
        title,
        table(title, columns, rows, style="compact pairs"),
        glossary(happened),
        explain=(
            f"Each pair is {names.home}, then {names.away}. A dash is not recorded, and what"
            " neither side had is left out."
        ),
    )


def _no_box(view: MatchView) -> Node:
    if view.replay.lifecycle.over:
        return not_recorded("A box score")
    return empty("No play yet", "The box score begins with the first play.")


def _worm_layout(view: MatchView, starts: dict[int, int], end: int, leads: Pair[int]) -> Plotly:
    edges, reach = [*starts.values(), end], max(leads.home, leads.away, 1)
    stride = next(size for size in (1, 2, 6, 12, 24, 48, reach) if reach / size <= 3)
    ticks = range(-(reach // stride) * stride, reach + 1, stride)
    return {
        "hovermode": "closest",
        "xaxis": {
            "range": [0, end + 1],
            "zeroline": False,
            "tickvals": [(edges[index] + edges[index + 1]) / 2 for index in range(len(starts))],
            "ticktext": [_period_namer(view)(period) for period in starts],
        },
        "yaxis": {
            "range": [-1.35 * reach, 1.35 * reach],
            "tickvals": ticks,
            "ticktext": [str(abs(tick)) for tick in ticks],
        },
        "shapes": [
            {"type": "line", "x0": edge, "x1": edge, "yref": "paper", "y0": 0, "y1": 1}
            | {"line": {"color": "var(--line-strong)", "width": 1, "dash": "dot"}}
            for edge in edges[1:-1]
        ],
        "annotations": [
            {"xref": "paper", "yref": "paper", "x": 0, "y": y, "showarrow": False}
            | {"text": f"{view.sides[side].name} ahead", "font": {"color": f"var(--{side})"}}
            for side, y in zip(SIDES, (1, 0), strict=True)
        ],
    }


def _names(view: MatchView) -> Pair[str]:
    return Pair(view.sides.home.name, view.sides.away.name)


def _period_namer(view: MatchView) -> Callable[[int], str]:
    name = drawings_for(view.replay.game.key).period_name
    return lambda period: name(period, view.replay.rules)
