"""A season's matches as a table that imports again."""

from datetime import UTC
from itertools import zip_longest
from typing import Any

import msgspec
from django.db.models import QuerySet
from django.db.models.functions import TruncMinute

from competition.formats import RECORDED
from competition.recorded_finals import decided_by_label
from games.registry import get_game
from imports.reading import setup
from imports.reading.scores import units_of
from imports.stages import with_players
from leagues.fixture_status import status_of, written_score
from leagues.models import Entry, Fixture, Season
from leagues.ordering import order_of_play
from leagues.stages.loading import Stages
from leagues.standings import load_standings
from leagues.teams.export import team_results_sheet

_IN_A_CELL = 20
# With its quotes doubled, a cell must fit in a line that an import takes.
_CELL_LENGTH = 5_000
_TABLE = ("position", "name", "played", "won", "drawn", "lost", "for", "against", "points")


def results_sheet(season: Season) -> list[list[Any]]:
    """A row for each match. Only a result that counts has its score.

    A season with stages or rulings has further columns: see `imports.reading.setup`.
    """
    if season.team_games:
        return team_results_sheet(season)
    zone = season.league.club.zone
    fixtures = season.fixtures.select_related("match__home", "match__away")
    # A footy score stays text, where 82 points cannot be taken for 82.0.
    whole_numbers = not units_of(get_game(season.league.game))
    rows: list[list[Any]] = [list(setup.HEADER)]
    listed = _in_order(season, fixtures)
    for fixture in listed:
        match, status = fixture.match, status_of(fixture)
        when = match.played if match.status == "finished" else fixture.starts
        scores = written_score(fixture) or (None, None)
        shootout = status == "played" and match.shootout
        finals = fixture.stage == Fixture.Stage.FINALS
        rows.append(
            [
                when and when.day(zone),
                f"{when.clock(zone):%H:%M}" if when and when.timed else None,
                fixture.label if finals else fixture.round,
                "finals" if finals else "league",
                match.home.name,
                match.away.name,
                *(int(score) if score and whole_numbers else score for score in scores),
                status,
                # With a dash, a spreadsheet would take 4-3 for a date.
                f"{shootout['home']} to {shootout['away']}" if shootout else None,
            ]
        )
    items = _stage_items(season) + _ruling_items(season) if listed else []
    if not items and all(f.tie or f.decides == decided_by_label(f.label) for f in listed):
        return rows
    places = [[f.stage_number, f.group, f.tie, f.leg or None, f.decides] for f in listed]
    cells = _in_cells(items, len(listed))
    return [[*setup.HEADER, *setup.MORE]] + [
        [*(row or [None] * len(setup.HEADER)), *(place or [None] * (len(setup.MORE) - 1)), cell]
        for row, place, cell in zip_longest(rows[1:], places, cells)
    ]


def _in_cells(items: list[setup.Item], rows: int) -> list[str]:
    """JSON lists, as few to a cell as the rows allow. A row is added only if a cell overflows."""
    cells: list[list[setup.Item]] = []
    for item in items:
        share = len(items) / rows
        fits = cells and len(msgspec.json.encode([*cells[-1], item])) < _CELL_LENGTH
        if fits and len(cells[-1]) < share:
            cells[-1].append(item)
        else:
            cells.append([item])
    return [msgspec.json.encode(cell).decode() for cell in cells]


def _stage_items(season: Season) -> list[setup.Item]:
    """Nothing for a plain league. Finals that came from a file make their own stage again."""
    stages = [stage for stage in Stages(season).rows if stage.rules.format != RECORDED.key]
    if len(stages) == 1 and stages[0].is_whole_table:
        return []
    entries = list(Entry.objects.filter(season=season).by_seed().select_related("player"))
    numbers = {entry.player_id: number for number, entry in enumerate(entries, 1)}
    entrants = [
        {"name": e.player.name, **{n: getattr(e, n) for n in setup.Entrant.__struct_fields__[1:]}}
        for e in entries
    ]
    items: list[setup.Item] = [
        setup.Entrants([setup.Entrant(**each) for each in some]) for some in _cellfuls(entrants)
    ]
    drawn = ("seed", "line", "group", "from_stage", "from_group", "from_position")
    for stage in stages:
        rules = with_players(stage.rules, lambda player: numbers.get(player, 0))
        items.append(setup.StageItem(rules, stage.drawn, stage.lines, stage.rounds_paired))
        slots = [
            (numbers[p], *rest) for p, *rest in stage.slots.values_list("entry__player", *drawn)
        ]
        byes = [
            (numbers[p], *rest)
            for p, *rest in stage.byes.values_list("entry__player", "round", "worth")
        ]
        items += [setup.Draw(stage.number, some) for some in _cellfuls(slots)]
        items += [setup.Byes(stage.number, some) for some in _cellfuls(byes)]
    return items


def _ruling_items(season: Season) -> list[setup.Item]:
    adjustments = season.adjustments.values_list("player__name", "points", "reason", "stage")
    items: list[setup.Item] = [setup.Adjustment(*row) for row in adjustments]
    names = dict(season.entries.values_list("player", "player__name"))
    for decider in season.deciders.all():
        if len(players := [names[player] for player in decider.players if player in names]) > 1:
            items.append(setup.Decider(players, decider.reason, decider.stage))
    return items


def _cellfuls(values: list[Any]) -> list[list[Any]]:
    return [values[at : at + _IN_A_CELL] for at in range(0, len(values), _IN_A_CELL)]


def _in_order(season: Season, fixtures: QuerySet[Fixture]) -> list[Fixture]:
    """Results that no draw put in their place go by when they were played; the rest as drawn."""
    undrawn = fixtures.filter(match__status="finished", state__in=Fixture.ACTIVE, tie="")
    if season.legs:
        undrawn = undrawn.filter(round=None)
    # A file has no seconds, so a copy of the season could not keep an order that hung on them.
    minute = TruncMinute("match__played_at", tzinfo=UTC)
    played = list(undrawn.order_by(minute, *order_of_play("match__")[1:]))
    others = list(fixtures.exclude(pk__in=undrawn.values("pk")))
    listed = others + played if season.legs else played + others
    return sorted(listed, key=lambda fixture: fixture.stage == Fixture.Stage.FINALS)


def table_sheet(season: Season) -> list[list[Any]]:
    standings = load_standings(season)
    named = (
        msgspec.to_builtins(row.line()) | {"name": standings.entries[row.player].player.name}
        for row in standings.table()
    )
    columns = [*_TABLE, *("goals_for", "goals_against") * bool(season.team_games)]
    return [columns, *([row[column] for column in columns] for row in named)]


def adjustments_sheet(season: Season) -> list[list[Any]]:
    rows = season.adjustments.values_list("player__name", "points", "reason")
    return [list(setup.ADJUSTMENTS_HEADER), *map(list, rows)]
