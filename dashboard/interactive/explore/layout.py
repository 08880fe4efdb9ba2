"""Explore's controls, and the places that its callback fills."""

from collections.abc import Mapping
from typing import Any

from dash import dcc, html, stringify_id

from dashboard.dash_apps import here
from dashboard.drawings import drawings_for
from dashboard.page import Node
from dashboard.parts import aria, empty
from games.game import AnyGame
from games.registry import get_game
from stats.plays.view import NONE, dimensions
from stats.queries.explore import season_labels
from stats.queries.players import players_of
from stats.queries.plays import games_with_plays

_GRAPH: Any = {"displayModeBar": False, "showTips": False, "doubleClick": False}
_BLANK = {"layout": {"xaxis": {"visible": False}, "yaxis": {"visible": False}}}
_CLEAR = {"paper_bgcolor": "rgba(0,0,0,0)", "plot_bgcolor": "rgba(0,0,0,0)"}


def layout() -> Node:
    club, game = here().club, get_game(here().ids["key"])
    logged = games_with_plays(club.id)
    if game not in logged:
        why = f"Explore needs a finished {game.name} match that was logged play by play."
        return html.Div([_games(game, logged), empty("No plays yet", why)], className="explore")
    return html.Div(
        [
            dcc.Location(id="address", refresh=False),
            _games(game, logged),
            html.Nav(id="questions", className="chips questions", **aria(label="Questions to try")),
            _controls(game),
            html.Div(id="problems", className="problems stack", role="status"),
            html.Div(id="applied", className="chips applied"),
            html.Div([_answer(), _field(game)], className="answer"),
            _plays(),
        ],
        className="explore",
    )


def _games(game: AnyGame, logged: list[AnyGame]) -> Node:
    if not any(other is not game for other in logged):
        return None
    address = f"/clubs/{here().club.id}/games/{{}}/explore/"
    links = [
        html.A(g.name, href=address.format(g.key), **(aria(current="true") if g is game else {}))
        for g in logged
    ]
    return html.Nav(links, className="tabs games", **aria(label="Game"))


def _controls(game: AnyGame) -> Node:
    columns, club = dimensions(game), here().club
    people = {str(player.id): player.name for player in players_of(club.id)}
    seasons = {str(pk): name for pk, name in season_labels(club.id, game).items()}
    options = {
        "player": people,
        "opponent": people,
        "season": seasons | {NONE: "Friendlies"},
        **{key: column.values for key, column in columns.items() if column.kind == "text"},
    }

    def filter_by(key: str) -> Node:
        name = {"filter": key} if key in options else key
        return _dropdown(
            name, columns[key].label, options.get(key, {}), multi=True, placeholder="Any"
        )

    first = [key for key in ("opponent", "season", "period", "zone") if key in columns]
    rest = [key for key in options if key not in ("player", "state", *first)]
    measures = {measure.key: measure.label for measure in game.measures}
    splits = {key: column.label for key, column in columns.items()}
    main = [
        _dropdown("measure", "Measure", measures, clearable=False),
        _dropdown("split", "Split by", splits, clearable=False),
        filter_by("player"),
        filter_by("state"),
    ]
    more = html.Div([filter_by(key) for key in (*first, *rest)], className="controls")
    summary = html.Summary("More filters")
    return html.Section(
        [html.Div(main, className="controls main"), html.Details([summary, more])],
        className="card asking",
        **aria(label="Your question"),
    )


def _dropdown(name: Any, label: str, options: Mapping[str, str], **more: Any) -> Node:
    listed = [{"label": text, "value": value} for value, text in options.items()]
    menu = dcc.Dropdown(id=name, options=listed, searchable=len(listed) > 12, maxHeight=320, **more)
    # A dropdown names itself by its value alone, so the group says what it is for.
    title = html.Label(label, htmlFor=stringify_id(name))
    return html.Div([title, menu], role="group", **aria(label=label))


def _graph(name: str, **style: str) -> Node:
    blank = {"layout": _BLANK["layout"] | _CLEAR}
    return dcc.Graph(id=name, figure=blank, config=_GRAPH, responsive=True, style=style)


def _answer() -> Node:
    parts = [
        html.Div(id="summary", **aria(live="polite")),
        _graph("bars", height="200px"),
        html.Div(id="figures"),
    ]
    return html.Section(parts, className="card panel")


def _field(game: AnyGame) -> Node:
    ground = drawings_for(game.key).play_map
    width, height = ground.size if ground else (1, 1)
    how = (
        "Each player attacks to the right. A warmer dot has a higher figure, and a larger one more "
        "plays. Drag across the field, or choose a dot, to keep only those."
    )
    return html.Section(
        [
            html.H2("Where"),
            html.P(how, className="explain"),
            _graph("field", height="auto", aspectRatio=f"{width} / {height}"),
        ],
        className="card panel where",
        hidden=ground is None,
    )


def _plays() -> Node:
    paging = [
        html.Button("Newer", id="newer", className="button small"),
        html.Span(id="shown"),
        html.Button("Older", id="older", className="button small"),
    ]
    return html.Section(
        [
            html.H2("The plays"),
            html.Ul(id="plays", className="rows plays"),
            html.Div(paging, className="paging"),
        ],
        className="card panel",
    )
