"""Explore's app. The address holds the whole view, and one callback keeps the page in step."""

from typing import Any
from urllib.parse import parse_qs

import msgspec
from dash import ALL, Input, Output, ctx, html, no_update
from dash.exceptions import PreventUpdate
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from basics.refusal import Unreadable
from dashboard.dash_apps import here, page_app
from dashboard.drawings import drawings_for
from dashboard.interactive.explore import figures, panels
from dashboard.interactive.explore.layout import layout
from dashboard.page import Node
from dashboard.parts import badge, note, updating
from games.game import AnyGame
from games.registry import all_games, get_game
from stats.plays.explorer import Explorer
from stats.plays.view import View, dimensions, read_view, view_of, written
from stats.queries.clubs import find_club
from stats.queries.explore import explore
from stats.queries.plays import games_with_plays, usual_periods
from stats.values.explore import Group

_PLAYS_A_PAGE = 8
_MOST_BARS = 40
# Each is both an input and an output: it changes the address, and the address sets it.
_CONTROLS: dict[str, tuple[Any, str]] = {
    "search": ("address", "search"),
    "measure": ("measure", "value"),
    "split": ("split", "value"),
    "period": ("period", "value"),
    "filters": ({"filter": ALL}, "value"),
    "bar": ("bars", "clickData"),
    "dot": ("field", "clickData"),
    "area": ("field", "selectedData"),
}
_TEXTS = ("questions", "problems", "applied", "summary", "figures", "plays", "shown")

app = page_app("Explore")
app.layout = layout


class _Point(msgspec.Struct):
    customdata: str


class _Chosen(msgspec.Struct):
    points: list[_Point]


@require_safe
def first_game(request: HttpRequest, pk: int) -> HttpResponse:
    """Leads to Explore for the first game of which the club has plays."""
    game = [*games_with_plays(find_club(request.user, pk).id), *all_games().values()][0]
    return redirect(f"/clubs/{pk}/games/{game.key}/explore/")


@app.callback(
    output={
        **{name: Output(*control) for name, control in _CONTROLS.items()},
        **{name: Output(name, "children") for name in _TEXTS},
        "periods": Output("period", "options"),
        "bars": Output("bars", "figure"),
        "bars_style": Output("bars", "style"),
        "field": Output("field", "figure"),
        "no_newer": Output("newer", "disabled"),
        "no_older": Output("older", "disabled"),
    },
    inputs={
        **{name: Input(*control) for name, control in _CONTROLS.items()},
        **{name: Input(name, "n_clicks") for name in ("newer", "older")},
    },
)
def show(search: Any, **controls: Any) -> dict[str, Any]:
    club, game = here().club, get_game(here().ids["key"])
    offered, opening, query = _asked(game, str(search or ""))
    problems = _unknown(game, query)
    try:
        view = read_view(game, query := _after_the_change(game, query, controls))
    except Unreadable as refusal:
        view, query = opening, {}
        problems.append(_refused(refusal))

    explorer = explore(club.id, game, view)
    shown = _answer(explorer, _page(query))
    view, query = explorer.view, explorer.view.query()
    keys = [slot["id"]["filter"] for slot in ctx.outputs_grouping["filters"]]
    from_the_address = ctx.triggered_id in (None, "address")
    page = shown.pop("page")
    return shown | {
        "search": no_update if from_the_address else panels.search_of(view, page),
        "measure": view.measure.key,
        "split": view.split,
        "period": _listed(query.get("period")),
        "filters": [_listed(query.get(key)) for key in keys],
        # Forgotten, so that choosing the same again is a change.
        **dict.fromkeys(("bar", "dot", "area")),
        "questions": panels.questions(offered, view),
        "problems": [*problems, *_caveats(explorer)],
    }


def first_answer(search: str) -> tuple[Node, str] | None:
    """The address's answer in words and as a table, to read while the controls and charts load."""
    club, game = here().club, get_game(here().ids["key"])
    if game not in games_with_plays(club.id):
        return None
    offered, opening, query = _asked(game, search)
    problems = _unknown(game, query)
    try:
        view = read_view(game, query)
    except Unreadable as refusal:
        view = opening
        problems.append(_refused(refusal))
    explorer = explore(club.id, game, view)
    found = explorer.exploration()
    answer = [
        html.Div(panels.summary(explorer, found)),
        panels.as_table(explorer, _largest(found.groups)) if found.groups else None,
        note("The controls and charts are on their way."),
    ]
    parts = [
        html.Nav(panels.questions(offered, explorer.view), className="chips questions"),
        html.Div([*problems, *_caveats(explorer)], className="problems stack"),
        html.Div(panels.applied(explorer), className="chips applied"),
        html.Section(answer, className="card panel"),
    ]
    return html.Div(parts, className="explore"), "summary"


def _asked(game: AnyGame, search: str) -> tuple[list[tuple[str, View]], View, dict[str, str]]:
    """The questions on offer, the first one's view, and the query that `search` asks."""
    periods = usual_periods(here().club.id, game)
    offered = [(each.text, view_of(game, each, periods)) for each in game.questions]
    opening = offered[0][1] if offered else read_view(game, {})
    query = {key: ",".join(values) for key, values in parse_qs(search.removeprefix("?")).items()}
    return offered, opening, query or opening.query()


def _caveats(explorer: Explorer) -> list[Node]:
    mixed = explorer.table.any_simulated() and not here().club.simulated
    label = [html.P(badge("Includes simulated matches", "simulated"))] if mixed else []
    return label if explorer.up_to_date else [*label, updating()]


def _largest(groups: list[Group]) -> list[Group]:
    largest = sorted(groups, key=lambda group: (not group.chosen, -group.n))[:_MOST_BARS]
    return sorted(largest, key=groups.index)


def _after_the_change(
    game: AnyGame, query: dict[str, str], given: dict[str, Any]
) -> dict[str, str]:
    """The address's query, with whatever the visitor has just done."""
    ground, changed = drawings_for(game.key).play_map, ctx.triggered_id
    place = ground.column if ground else ""
    if changed in (None, "address"):
        return query
    if changed in ("newer", "older"):
        return query | {"page": str(_page(query) + (1 if changed == "older" else -1))}
    if changed == "bars":
        change = _toggled(query, query.get("split", "player"), _keys(given["bar"]))
    elif "field.selectedData" in ctx.triggered_prop_ids and given["area"]:
        change = {place: ",".join(_keys(given["area"]))}
    elif changed == "field":
        change = _toggled(query, place, _keys(given["dot"]))
    elif isinstance(changed, dict):
        change = {changed["filter"]: _joined(ctx.triggered[0]["value"])}
    else:
        change = {changed: _joined(given[changed])}
    return query | change | {"page": "1"}


def _answer(explorer: Explorer, page: int) -> dict[str, Any]:
    found, measure = explorer.exploration(), explorer.view.measure
    ground = drawings_for(explorer.table.game.key).play_map
    groups = _largest(found.groups)
    page = min(page, max(1, -(-found.total.n // _PLAYS_A_PAGE)))
    skip = (page - 1) * _PLAYS_A_PAGE
    plays = explorer.plays(skip, _PLAYS_A_PAGE)
    periods = {
        *range(1, explorer.table.last_period() + 1),
        *explorer.view.filters.get("period", ()),
    }
    return {
        "page": page,
        "periods": [
            {"label": explorer.label("period", n), "value": written(n)}
            for n in sorted(periods, key=lambda n: n or 0)
        ],
        "applied": panels.applied(explorer),
        "summary": panels.summary(explorer, found),
        "bars": figures.bars(measure, groups, found.baseline),
        "bars_style": {
            "height": f"{figures.bars_height(groups)}px",
            "visibility": "visible" if groups else "hidden",
        },
        "figures": panels.figures(explorer, found, groups),
        "field": figures.field(measure, explorer.groups(ground.column), ground)
        if ground
        else no_update,
        "plays": [panels.play(line) for line in plays],
        "shown": f"{skip + 1:,}–{skip + len(plays):,} of {found.total.n:,}" if plays else "None",
        "no_newer": page == 1,
        "no_older": skip + len(plays) >= found.total.n,
    }


def _unknown(game: AnyGame, query: dict[str, str]) -> list[Node]:
    unknown = [
        key[:40] for key in query if key not in ("measure", "split", "page", *dimensions(game))
    ]
    return [
        _warning(f"There is no filter called “{key}”, so it does nothing.") for key in unknown[:3]
    ]


def _refused(refusal: Unreadable) -> Node:
    return _warning(f"{refusal.message} This is the first question instead.")


def _warning(text: str) -> Node:
    return html.P(text.replace("`", ""), className="notice warning")


def _page(query: dict[str, str]) -> int:
    text = query.get("page", "")[:9]
    return max(1, int(text)) if text.isascii() and text.isdigit() else 1


def _keys(event: Any) -> list[str]:
    """The keys of the points in a click or a drag. Plotly also reports a selection's end."""
    try:
        keys = [point.customdata for point in msgspec.convert(event, _Chosen).points]
    except msgspec.ValidationError:
        keys = []
    if not keys:
        raise PreventUpdate
    return list(dict.fromkeys(keys))


def _toggled(query: dict[str, str], name: str, keys: list[str]) -> dict[str, str]:
    return {name: ",".join(sorted({*_listed(query.get(name))} ^ {keys[0]}))}


def _listed(text: str | None) -> list[str]:
    return text.split(",") if text else []


def _joined(value: Any) -> str:
    return ",".join(map(str, value)) if isinstance(value, list) else str(value or "")
