"""A game's counters: side by side, as leaders, and for every player."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from dash import html
from msgspec import Struct

from basics.sides import SIDES, Pair
from basics.words import plural
from dashboard.page import Node, Visit
from dashboard.panels.standings import PLAYER
from dashboard.parts import card, chips, element, figure, not_recorded, note, player_link
from dashboard.sheets import with_sheet
from dashboard.tables import Column, table
from games.game import AnyGame
from games.replay import Replay
from games.tally import Counter, counter_value
from stats.values.totals import BoxLine, Leader, PlayerTotals

_LEADERS_SHOWN = 5


class Line(NamedTuple):
    counter: Counter
    values: Pair[float | None]
    digits: int = 0
    # The name under which box.js gets later figures for this line.
    live_name: str = ""


class Figures(Struct):
    """A line as it is shown. `lead` is above 0 when home does better; `share` is home's bar."""

    home: str
    away: str
    lead: float
    share: str


def figures_of(line: Line) -> Figures:
    counter, values = line.counter, line.values
    home, away = values.home or 0, values.away or 0
    compared = values.home is not None and values.away is not None
    return Figures(
        written(counter, values.home, line.digits),
        written(counter, values.away, line.digits),
        (home - away) * {"more": 1, "fewer": -1, "neither": 0}[counter.better] * compared,
        f"{100 * home / (home + away):.0f}%" if compared and home + away else "",
    )


def live_box(match_id: int, replay: Replay) -> dict[str, Figures]:
    """The lines that the rules count as they go, by `live_name`. A best needs the worker."""
    box, found = replay.game.box(replay.lifecycle.play), {}
    for counter in replay.game.counters:
        if counter.kind != "max" and (counter.of or counter.key) in box.home:
            values = (counter_value(counter, box[side]) for side in SIDES)
            # Rounded as the stored figures are, so that the two never differ in the last place.
            line = Line(counter, Pair(*(value and round(value, 1) for value in values)))
            found[f"{match_id}:{counter.key}"] = figures_of(line)
    return found


def written(counter: Counter, value: float | None, digits: int = 0) -> str:
    if counter.kind == "ratio":
        return figure(value, 0, "%")
    return figure(value, digits if counter.kind == "sum" else 0)


def average(counter: Counter, box: Mapping[str, BoxLine]) -> float | None:
    """A sum for each match; a ratio or a best as it is."""
    line = box[counter.key]
    return line.per_match if counter.kind == "sum" else line.total


def by_group(counters: Iterable[Counter]) -> dict[str, list[Counter]]:
    groups = defaultdict(list)
    for counter in counters:
        groups[counter.group or "Play"].append(counter)
    return groups


def side_by_side(
    title: str, lines: Sequence[Line], names: Pair[str], *, in_play: bool = False
) -> list[Node]:
    """A table for each group of counters, with a bar for each side's share.

    Lines of 0–0 go into a note. While the match is `in_play` they wait, hidden, for box.js.
    """
    recorded = {line.counter: line for line in lines if line.values != Pair(None, None)}
    nil = [line.counter.label.lower() for line in lines if _is_nil(line)]
    nothing = f"None for either: {', '.join(nil)}."
    if in_play:
        nothing = "More lines appear as they happen."
    shown = [counter for counter, line in recorded.items() if in_play or not _is_nil(line)]
    tables = [
        _group(name, [recorded[counter] for counter in counters], names)
        for name, counters in by_group(shown).items()
    ]
    missing = [line.counter.label.lower() for line in lines if line.counter not in recorded]
    key = [html.Span([html.Span(className=f"swatch {side}"), names[side]]) for side in SIDES]

    def sheet() -> Iterator[list[str]]:
        yield ["Statistic", names.home, names.away]
        for counter, line in recorded.items():
            figures = figures_of(line)
            yield [counter.label, figures.home, figures.away]

    return [
        html.P(key, className="sides-key"),
        with_sheet(element("Div", tables, className="versus-groups"), title, sheet),
        note(nothing) if nil else None,
        note(f"Not recorded, or nothing to measure: {', '.join(missing)}.") if missing else None,
        glossary(recorded),
    ]


def glossary(counters: Iterable[Counter]) -> Node:
    terms = [part for c in counters for part in (element("Dt", c.label), element("Dd", c.meaning))]
    return html.Details(
        [html.Summary("What these mean"), html.Dl(terms, className="facts")], className="glossary"
    )


def podium(
    title: str, header: Sequence[str], rows: Sequence[tuple[Node, str, Node]], top: int = 0
) -> Node:
    """A short list of the best, whose first `top` stand out.

    A row is a link, a remark beneath it, and a figure.
    """
    items = [
        html.Li(
            [link, html.Small(remark) if remark else None, html.B(value)],
            className="top" * (place < top),
        )
        for place, (link, remark, value) in enumerate(rows)
    ]
    return with_sheet(element("Ol", items, className="podium"), title, lambda: [header, *rows])


def leader_cards(game: AnyGame, leaders: Mapping[str, Sequence[Leader]]) -> Node:
    cards = [_leaders(c, leaders[c.key]) for c in game.counters if leaders.get(c.key)]
    if not cards:
        return card("Leaders", not_recorded("Leaders"))
    return html.Div(cards, className="grid fill")


def everyone_card(visit: Visit, game: AnyGame, players: Sequence[PlayerTotals]) -> Node:
    """Every player's averages for one group of counters, sorted by the filter `sort`."""
    groups = by_group(c for c in game.counters if any(p.box[c.key].matches for p in players))
    if not groups:
        return None
    counters = {counter.key: counter for counter in groups[visit.choice("group", groups)]}
    order = counters[visit.choice("sort", counters)]

    def best_first(player: PlayerTotals) -> tuple[bool, float]:
        value = average(order, player.box)
        return value is None, (value or 0) * (1 if order.better == "fewer" else -1)

    columns = [
        PLAYER,
        Column("Matches", f"those that recorded {order.label.lower()}"),
        *(
            Column(c.label, c.meaning, "num sorted" if c is order else "num", visit.link(sort=key))
            for key, c in counters.items()
        ),
    ]
    rows = [
        [
            player_link(player.player, player.name),
            player.box[order.key].matches,
            *(written(c, average(c, player.box), 1) for c in counters.values()),
        ]
        for player in sorted(players, key=best_first)
    ]
    return card(
        "Every player",
        chips(visit, "group", {name: name for name in groups}, "Kind of statistic")
        if len(groups) > 1
        else None,
        table("Every player", columns, rows, style="wrapping"),
        explain="Averages for a match. Choose a heading to sort by it. A dash is not recorded.",
    )


def _group(name: str, lines: Sequence[Line], names: Pair[str]) -> Node:
    home, away = (
        html.Th(html.Span(names[side], className="visually-hidden"), scope="col") for side in SIDES
    )
    head = html.Thead(html.Tr([home, html.Th(name, scope="col"), away]))
    return html.Table([head, html.Tbody([_line(line) for line in lines])], className="versus")


def _is_nil(line: Line) -> bool:
    counter = line.counter
    plain = not counter.headline and counter.kind != "ratio"
    return bool(line.live_name) and plain and line.values == Pair(0, 0)


def _line(line: Line) -> Node:
    shown = figures_of(line)
    label = element(
        "Th",
        line.counter.label,
        scope="row",
        title=line.counter.meaning,
        style={"--share": shown.share} if shown.share else None,
        className="shared" if shown.share else "",
    )
    home = element("Td", shown.home, className="ahead" if shown.lead > 0 else "")
    away = element("Td", shown.away, className="ahead" if shown.lead < 0 else "")
    # The key keeps React from using a row that box.js has written in for another line.
    live = {"data-counter": line.live_name, "key": line.live_name} if line.live_name else {}
    return element("Tr", [home, label, away], className="nil" * _is_nil(line), **live)


def _leaders(counter: Counter, lines: Sequence[Leader]) -> Node:
    rows = [
        (
            player_link(line.player, line.name),
            plural(line.matches, "match", "matches"),
            written(counter, line.value, 1),
        )
        for line in lines[:_LEADERS_SHOWN]
    ]
    how = {"sum": " Average for a match.", "max": " Best in a match.", "ratio": ""}[counter.kind]
    fewest = " Fewest first." if counter.better == "fewer" else ""
    explain = counter.meaning + how + fewest
    level = sum(line.value == lines[0].value for line in lines)
    drawn = podium(f"Leaders: {counter.label}", ["Player", "From", counter.label], rows, level)
    more = note("Others are level with these.") if level > len(rows) else None
    return card(counter.label, drawn, more, explain=explain)
