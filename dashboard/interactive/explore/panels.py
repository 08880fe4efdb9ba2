"""The parts of Explore's answer that are text."""

from collections.abc import Sequence
from urllib.parse import urlencode

from dash import dcc, html

from basics.words import plural
from dashboard.dash_apps import here
from dashboard.interactive.explore import words
from dashboard.page import Node
from dashboard.parts import aria, empty, note
from stats.plays.explorer import Explorer
from stats.plays.view import View
from stats.values.explore import Exploration, Group, PlayLine

_VALUES_NAMED = 3


def search_of(view: View, page: int = 1) -> str:
    """The view as the end of an address."""
    return "?" + urlencode(view.query() | ({"page": str(page)} if page > 1 else {}), safe=",")


def questions(offered: Sequence[tuple[str, View]], view: View) -> list[Node]:
    return [
        dcc.Link(
            text, href=here().path + search_of(each), className=f"chip {'asked' * (each == view)}"
        )
        for text, each in offered
    ]


def applied(explorer: Explorer) -> list[Node]:
    """A chip for each filter, which takes it off."""
    view, chips = explorer.view, []
    for key, values in view.filters.items():
        label, named = explorer.table.columns[key].label, [explorer.label(key, v) for v in values]
        text = ", ".join(named) if len(named) <= _VALUES_NAMED else f"{len(named)} chosen"
        text = text if len(named) == 1 and text.startswith(label) else f"{label}: {text}"
        address = here().path + search_of(view.without(key))
        chips.append(dcc.Link(text, href=address, className="chip", title="Take it off"))
    return [html.Span("Only:", className="muted small"), *chips] if chips else []


def summary(explorer: Explorer, found: Exploration) -> list[Node]:
    measure, total = explorer.view.measure, found.total
    split = explorer.table.columns[found.split].label
    title = f"{measure.label}, by {split[0].lower()}{split[1:]}"
    parts = [html.H2(title, className="question"), note(measure.meaning)]
    if not total.n:
        return [*parts, empty(f"No {measure.sample[1]} match", "Take a filter off to see more.")]
    likely = words.interval(measure, total)
    # Most clubs log few of their matches, and these figures know nothing of the rest.
    basis = f"in {plural(explorer.matches(), 'logged match', 'logged matches')}"
    if measure.share or measure.mean:
        basis = f"from {words.sample(measure, total.n)} {basis}"
    headline = [
        html.Span(words.value(measure, total.value), className="stat-value"),
        html.Span(f"{basis}, likely {likely}" if likely else basis, className="stat-note"),
    ]
    verdict = words.verdict(found.groups, found.baseline)
    return [
        *parts,
        html.P(headline, className="headline"),
        html.P(verdict, className="verdict") if verdict else None,
    ]


def figures(explorer: Explorer, found: Exploration, shown: Sequence[Group]) -> list[Node]:
    """How to read the bars, the same as a table, and the downloads."""
    view, measure = explorer.view, explorer.view.measure
    key = "Choose a bar to keep only its plays."
    if measure.share or measure.mean:
        overall = words.value(measure, found.baseline.value)
        key += (
            f" A whisker is the 95% interval, and the dotted line is all bars together ({overall})."
            " Grey bars do not stand clear of it."
        )
    if len(shown) < len(found.groups):
        key += f" These are {len(shown)} of {len(found.groups):,}; the download has them all."
    api = f"/api/v1{here().path}"
    links = [
        html.A(text, href=f"{api}{name}.csv{search_of(view)}", className="button small")
        for text, name in (("Figures (CSV)", "answer"), ("Plays (CSV)", "plays"))
    ]
    folded = html.Details([html.Summary("As a table"), as_table(explorer, shown)])
    return [*([note(key), folded] if shown else []), html.Div(links, className="links")]


def as_table(explorer: Explorer, shown: Sequence[Group]) -> Node:
    view, measure = explorer.view, explorer.view.measure
    head = (explorer.table.columns[view.split].label, measure.label, "95% interval", "Sample")
    rows = [
        (g.label, words.value(measure, g.value), words.interval(measure, g) or "–", f"{g.n:,}")
        for g in shown
    ]
    table = html.Table(
        [html.Thead(_row(head, html.Th)), html.Tbody([_row(row, html.Td) for row in rows])],
        className="table",
    )
    return html.Div(
        table, className="table-wrap", tabIndex=0, role="region", **aria(label="The figures")
    )


def play(line: PlayLine) -> Node:
    clock = "" if line.t is None else f", {int(line.t // 60)}:{int(line.t % 60):02}"
    score = f"{line.score_for}–\N{WORD JOINER}{line.score_against}"
    context = f"{line.name}, at {score} v {line.opponent_name} · period {line.period}{clock}"
    text = [html.Strong(" · ".join(line.what)), html.Small(context)]
    address = f"/matches/{line.match}/?at={line.seq}"
    return html.Li(
        [html.Span(text), html.A("Replay", href=address, className="button small quiet")]
    )


def _row(cells: Sequence[str], cell: type[html.Th] | type[html.Td]) -> Node:
    return html.Tr([cell(text, className="num" if at else "name") for at, text in enumerate(cells)])
