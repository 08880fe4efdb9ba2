"""Divisions: their tables with zones, their play-offs, and a player's path through them."""

from collections.abc import Sequence

from dash import html

from basics.words import ordinal
from dashboard.page import Node, Visit
from dashboard.panels import groups, standings
from dashboard.panels.brackets import bracket_cards
from dashboard.parts import badge, card, stack
from dashboard.tables import Column, table
from leagues.divisions.views import DivisionView
from stats.queries.divisions import divisions_in
from stats.queries.seasons import adjustments
from stats.values.divisions import Step
from stats.values.info import SeasonInfo
from stats.values.tournament import TableAndTournament

_ROWS_AT_A_GLANCE = 3
_MOVES = {"promoted": ("Promoted", "good"), "relegated": ("Relegated", "bad")}


def headline(found: TableAndTournament) -> str:
    """Each division's champion, or else who leads it."""
    names, said = {row.player: row.name for row in found.rows}, []
    for division in found.divisions:
        top = [each.player for each in division.places if each.position == 1]
        if division.champion:
            said.append(f"{names[division.champion]} is the champion of {division.name}.")
        elif len(top) == 1:
            said.append(f"{names[top[0]]} leads {division.name}.")
    return " ".join(said) or "No division has a leader yet."


def glance(season: SeasonInfo, found: TableAndTournament) -> list[Node]:
    """The top of each division, for the club's page."""
    parts: list[Node] = []
    for division in found.divisions:
        rows = [row for row in found.rows if row.group == division.name][:_ROWS_AT_A_GLANCE]
        parts += [html.H3(division.name), standings.short_table(season, rows)]
    return parts


def overview(visit: Visit, season: SeasonInfo) -> Node:
    """Every table, highest first, and then the play-offs."""
    view, changes, cards = divisions_in(season.id), adjustments(season.id, 1), list[Node]()
    for division in view.divisions:
        marks = _marks(division)
        key = [html.Span(line.words, className=f"zone-{line.zone}") for line in division.zones]
        cards.append(
            card(
                division.name,
                groups.group_table(division.name, division.rows, season.rules, marks=marks),
                html.P(key, className="note zone-key") if key else None,
                standings.footnotes(division.rows, changes, fold=True),
                more=("Matches", visit.link(tab="stage-1", group=division.name)),
            )
        )
    for play_off in view.play_offs:
        cards += bracket_cards(visit, season, play_off, play_off.name)
    return stack(*cards, standings.ranking_rules(season.rules))


def path_card(steps: Sequence[Step]) -> Node:
    if not steps:
        return None
    columns = [Column("Season", style="name"), Column("Division", style=""), Column("Place")]
    lines = [
        [
            [
                html.A(step.season_name, href=f"/seasons/{step.season}/"),
                html.Small(step.league_name),
            ],
            [step.division, *_badges(step.champion, step.outcome, withdrawn=step.withdrawn)],
            f"{ordinal(step.position)} of {step.size}" if step.position else "–",
        ]
        for step in reversed(steps)
    ]
    return card("Through the divisions", table("Through the divisions", columns, lines))


def _marks(division: DivisionView) -> dict[int, list[Node]]:
    return {r.player: _badges(r.player == division.champion, r.outcome) for r in division.rows}


def _badges(champion: bool, outcome: str | None, *, withdrawn: bool = False) -> list[Node]:
    found = [("Champion", "gold")] * champion + [("Withdrawn", "")] * withdrawn
    found += [_MOVES[outcome]] if outcome in _MOVES else []
    return [part for each in found for part in (" ", badge(*each))]
