"""The dice tab: each face's count beside what the league's dice should give."""

from dash import html

from basics.words import plural
from dashboard import parts
from dashboard.drawings import GroupView
from dashboard.footy.insights import insights_of
from dashboard.footy.words import die_swatch
from dashboard.page import Node
from dashboard.sheets import with_sheet
from games.footy.dice import DICE, LABELS
from games.footy.fairness import DieCheck

# A verdict's badge, the badge's kind, and what it means.
_VERDICTS = {
    "fair": ("Looks fair", "good", "No further from the expected counts than chance allows."),
    "suspect": ("Suspect", "bad", "Further from the expected counts than chance explains."),
    "too_few": ("Too few throws", "info", "Each face must be expected five times for a verdict."),
    "other_die": (
        "A different die",
        "warn",
        "It showed a face that the league's die does not have. Check the season's dice.",
    ),
}


def of_group(view: GroupView) -> list[Node]:
    dice = insights_of(view.everyone).dice
    if not dice:
        return [parts.not_recorded("Throws of the dice")]
    doubtful = [DICE[die.die].label for die in dice if die.verdict in ("suspect", "other_die")]
    untested = sum(die.verdict == "too_few" for die in dice)
    verdict = f"Take a look at: {', '.join(doubtful)}." if doubtful else "No die looks loaded."
    if untested == len(dice):
        verdict = "There are too few throws to tell."
    elif untested:
        verdict += f" There are too few throws to judge {plural(untested, 'die', 'dice')}."
    summary = parts.card(
        "Are these dice fair?",
        html.P(html.Strong(verdict), className="ft-verdict"),
        explain=(
            "A bar is how often a face came up, and its tick is how often it should have. Each die"
            " gets a chi-square test, corrected for testing seven, so a fair set is flagged one"
            " time in twenty at most."
        ),
        matches=view.everyone.matches_with("throws"),
    )
    tallest_first = sorted(dice, key=lambda die: -len(die.faces))
    return [summary, parts.grid(*map(_die, tallest_first), wide=False)]


def _die(die: DieCheck) -> Node:
    badge, kind, meaning = _VERDICTS[die.verdict]
    most = 1.05 * max([1, *(max(face.seen, face.expected) for face in die.faces)])
    rows = []
    for face in die.faces:
        bar = html.Span(style={"width": f"{100 * face.seen / most:.1f}%"})
        tick = html.I(style={"left": f"{100 * face.expected / most:.1f}%"})
        counts: list[Node] = [html.B(f"{face.seen:,}"), f", expected {face.expected:,.0f}"]
        track = html.Div([bar, tick], className="ft-throws")
        rows.append(html.Div([html.Span(LABELS[face.face]), html.Span(counts), track]))
    bars = parts.element("Div", rows, className="ft-parts")
    faces = ([LABELS[face.face], face.seen, round(face.expected)] for face in die.faces)
    p_value = die.p_value
    tested = "" if p_value is None else f" Corrected p-value: {p_value:.3f}."
    heading = html.H2([die_swatch(die.die), DICE[die.die].label])
    return html.Section(
        [
            html.Div([heading, parts.badge(badge, kind)], className="card-head"),
            with_sheet(bars, DICE[die.die].label, lambda: [["Face", "Seen", "Expected"], *faces]),
            parts.note(f"{plural(die.throws, 'throw')}. {meaning}{tested}"),
        ],
        className="card panel",
    )
