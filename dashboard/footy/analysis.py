"""A match's analysis: luck against skill, win probability, swings and mistakes."""

from collections.abc import Mapping
from math import floor
from typing import Any

from dash import html
from msgspec.structs import asdict

from basics.sides import OPPONENT, SIDES, Pair, Side
from basics.words import plural
from dashboard import parts
from dashboard.charts import chart
from dashboard.drawings import MatchView
from dashboard.footy.words import die_swatch, period_name
from dashboard.page import Node
from dashboard.sheets import with_sheet
from games.events import PeriodStart
from games.footy.dice import LABELS
from games.footy.events import FootyRules
from games.footy.stat_types import (
    Choice,
    FootyAnalysis,
    MarginParts,
    SideSummary,
    Swing,
    WinProbability,
)
from games.replay import Step

# Each part of the margin: its label, and its words in the verdict.
_PARTS = {
    "dice": ("The dice", "from the dice"),
    "decisions": ("Decisions", "from decisions"),
    "cut_short": ("Cut short", "from play cut short by sirens and rulings"),
    "in_play": ("Not yet scored", "for points that are in play but not yet scored"),
    "official": ("Official result", "from the official result"),
}
_ALWAYS = ("dice", "decisions")


def overview(view: MatchView) -> list[Node]:
    analysis = view.analysis
    if not isinstance(analysis, FootyAnalysis):
        return []
    if analysis.unavailable:
        return [parts.card("Luck or skill?", parts.empty("No analysis", analysis.unavailable))]
    steps = view.replay.steps()
    chances = (
        _win_probability(view, analysis.win_probability, steps)
        if analysis.win_probability
        else None
    )
    if not (analysis.parts and analysis.sides):
        return [chances]
    by_seq = {step.seq: step for step in steps}
    swings = _moments(
        view,
        "Biggest swings",
        "The rolls that most changed the roller's chance of winning, in percentage points.",
        [(roll, _say_swing(roll), 100 * roll.chance) for roll in analysis.swings or ()],
        by_seq,
    )
    mistakes = _moments(
        view,
        "Biggest mistakes",
        "The points that a choice about stars cost, whatever was rolled next.",
        [(choice, _say_mistake(choice), -choice.cost) for choice in analysis.mistakes or ()],
        by_seq,
    )
    stars = "decisions" in view.sides.home.tally
    return [
        parts.grid(_luck(view, analysis.margin or 0, analysis.parts, analysis.sides), chances),
        parts.grid(swings, mistakes if stars else None),
    ]


def whole_points(shares: Mapping[str, float], total: int) -> dict[str, int]:
    """Rounded so that they still add up to `total`: the largest remainders go up."""
    whole = {name: floor(share) for name, share in shares.items()}
    by_remainder = sorted(shares, key=lambda name: whole[name] - shares[name])
    for name in by_remainder[: total - sum(whole.values())]:
        whole[name] += 1
    return whole


def _luck(view: MatchView, margin: int, split: MarginParts, sides: Pair[SideSummary]) -> Node:
    lifecycle = view.replay.lifecycle
    leader: Side = "away" if margin < 0 else "home"
    sign, name = -1 if margin < 0 else 1, view.sides[leader].name
    shares = {part: sign * points for part, points in asdict(split).items()}
    causes = ", ".join(
        f"{parts.figure(points, signed=True)} {_PARTS[part][1]}"
        for part, points in whole_points(shares, abs(margin)).items()
        if points or part in _ALWAYS
    )
    won = lifecycle.status == "finished" and not lifecycle.forfeit
    verb = "won" if won else "led" if lifecycle.over else "leads"
    verdict = f"{name} {verb} by {abs(margin)}" if margin else f"Scores level. For {name}"
    widest = max(1, *map(abs, shares.values()))
    bars = [
        _bar(view, part, sign * share, widest)
        for part, share in shares.items()
        if share or part in _ALWAYS
    ]
    return parts.card(
        "Luck or skill?",
        html.P([html.Strong(verdict), f": {causes}."], className="ft-verdict"),
        html.Div(bars, className="ft-parts"),
        *(parts.note(_say_side(view.sides[side].name, sides[side])) for side in SIDES),
        explain="Every roll and every choice about a star, weighed against perfect play.",
    )


def _bar(view: MatchView, part: str, for_home: float, widest: float) -> Node:
    side: Side = "away" if for_home < 0 else "home"
    bar = html.Span(className=f"ft-{side}", style={"width": f"{50 * abs(for_home) / widest:.1f}%"})
    gained = f"{abs(for_home):.1f} to {view.sides[side].name}" if round(for_home, 1) else "even"
    if part == "in_play":
        gained = f"{abs(for_home):.1f} that {view.sides[OPPONENT[side]].name} can expect"
    return html.Div(
        [html.B(_PARTS[part][0]), html.Span(gained), html.Div(bar, className="ft-track")]
    )


def _say_side(name: str, own: SideSummary) -> str:
    rolled = f"{name}: {parts.figure(own.luck, 1, signed=True)} points of luck"
    if not own.decisions:
        return f"{rolled}."
    mistakes, choices = plural(own.mistakes, "mistake"), own.decisions
    return f"{rolled}; {mistakes} in {plural(choices, 'choice')} cost {own.cost:.1f}."


def _win_probability(view: MatchView, chances: WinProbability, steps: list[Step]) -> Node:
    home, away = (view.sides[side].name for side in SIDES)
    seqs, percents = chances.seq, [round(100 * chance, 1) for chance in chances.home]
    if not seqs:
        return None
    level = {"x": [seqs[0], seqs[-1]], "y": [50, 50], "mode": "lines", "line": {"width": 0}}
    traces: list[dict[str, Any]] = []
    for side, bound in (("home", max), ("away", min)):
        area = {"x": seqs, "y": [bound(50, percent) for percent in percents], "fill": "tonexty"}
        traces += [level, level | area | {"fillcolor": f"var(--{side})/0.3"}]
    traces = [trace | {"hoverinfo": "skip"} for trace in traces]
    traces.append(
        {
            "x": seqs,
            "y": percents,
            "mode": "lines",
            "name": home,
            "line": {"width": 1.5, "color": "var(--text)"},
            "hovertemplate": "%{y:.0f}%",
        }
    )
    starts = [step for step in steps if isinstance(step.event, PeriodStart)]
    layout = {
        "hovermode": "x",
        "xaxis": {
            "tickvals": [step.seq for step in starts],
            "ticktext": [_period(view, step) for step in starts],
            "showgrid": True,
            "zeroline": False,
        },
        "yaxis": {
            "range": [-2, 102],
            "zeroline": False,
            "tickvals": [0, 25, 50, 75, 100],
            "ticktext": ["100%", "75%", "50%", "75%", "100%"],
        },
        "annotations": [_corner(home, "home"), _corner(away, "away")],
    }
    ahead, chance = (home, percents[-1]) if percents[-1] >= 50 else (away, 100 - percents[-1])
    now = "" if view.replay.lifecycle.over else f" Now: {ahead}, {min(chance, 99):.0f}%."
    alt = f"{home}'s chance of winning ran between {min(percents):.0f}% and {max(percents):.0f}%."
    drawn = chart(traces, layout, alt=alt, height=240, moments=True)
    rows = ([seq, mine, round(100 - mine, 1)] for seq, mine in zip(seqs, percents, strict=True))
    header = ["Event", f"{home}, %", f"{away}, %"]
    return parts.card(
        "Win probability",
        with_sheet(drawn, "Win probability", lambda: [header, *rows]),
        explain=(
            "Who was likelier to win, from the score, the position and the time left, if both"
            f" played perfectly from there. A draw counts as half.{now}"
        ),
    )


def _corner(name: str, side: Side) -> dict[str, Any]:
    height, anchor = (98, "top") if side == "home" else (2, "bottom")
    place = {"xref": "paper", "x": 0.01, "xanchor": "left", "y": height, "yanchor": anchor}
    return {"text": name, "showarrow": False, "font": {"color": f"var(--{side})"}, **place}


def _period(view: MatchView, step: Step) -> str:
    assert isinstance(view.replay.rules, FootyRules)
    return period_name(step.after.period, view.replay.rules)


def _when(view: MatchView, step: Step) -> str:
    t = step.event.t
    return _period(view, step) + ("" if t is None else f" {int(t) // 60}:{int(t) % 60:02}")


def _moments(
    view: MatchView,
    title: str,
    explain: str,
    moments: list[tuple[Swing | Choice, Node, float]],
    steps: Mapping[int, Step],
) -> Node:
    rows = []
    for moment, said, points in moments:
        seq, side = moment.seq, moment.side
        who = html.B(view.sides[side].name, className=f"text-{side}")
        when = _when(view, steps[seq]) if seq in steps else f"Event {seq}"
        cells = [
            parts.moment_link(view.match_id, seq, when),
            html.Span([who, " ", said]),
            html.B(parts.figure(points, 1 if abs(points) >= 0.1 else 2, signed=True)),
        ]
        rows.append(html.Li(cells))
    nothing = "Nothing in this match" if view.replay.lifecycle.over else "Nothing so far"
    listed = html.Ol(rows, className="ft-moments") if rows else parts.empty(nothing)
    return parts.card(title, listed, explain=explain)


def _say_swing(roll: Swing) -> Node:
    die, face = roll.die, LABELS[roll.face]
    luck = html.Span(f" (luck {parts.figure(roll.luck, 1, signed=True)})", className="muted")
    return html.Span(["rolled ", die_swatch(die), face, luck])


def _say_mistake(choice: Choice) -> str:
    face, chosen, best = (
        LABELS.get(key or "") for key in (choice.face, choice.chosen, choice.best)
    )
    return {
        "missed_reroll": f"should have rerolled {face}",
        "wasted_reroll": f"rerolled {face}, which was better kept",
        "missed_nomination": f"should have nominated {best}",
        "wasted_nomination": f"nominated {chosen} when the stars were better kept",
        "wrong_nomination": f"nominated {chosen} when {best} was better",
    }[choice.mistake or ""]
