"""The big screen's tables: a league's, or a tournament's groups, ties and placings."""

from collections.abc import Iterator, Sequence

from dashboard.panels import standings
from dashboard.panels.standings import FORM, PLAYED, POINTS, POSITION
from dashboard.panels.tournament import stages_in_hand
from dashboard.parts import figure, form_guide
from dashboard.screen.slides import Block, fitted, table_blocks
from dashboard.tables import Column, Row
from stats.values.info import SeasonInfo
from stats.values.season import TableRow
from stats.values.tournament import Group, StageSummary, TableAndTournament, Tournament


def season_blocks(season: SeasonInfo, table: TableAndTournament) -> list[Block]:
    name, who = f"{season.league.name}, {season.name}", standings.name_column(season.rules)
    if table.tournament and table.divisions:
        return list(_divisions(name, who, table.tournament))
    if table.tournament:
        return list(_tournament(name, who, table.tournament))
    return _league(name, season, table.rows)


def _league(name: str, season: SeasonInfo, rows: Sequence[TableRow]) -> list[Block]:
    rules = season.rules
    points = standings.PER_GAME if rules.points_per_game else POINTS
    columns = [POSITION, standings.name_column(rules), PLAYED]
    columns += [standings.margin_column(rules), points, FORM]
    lines = [
        Row(
            [
                *(row.position, fitted(row.name), row.played, standings.margin(rules, row)),
                figure(row.points_per_game, 2) if rules.points_per_game else figure(row.points),
                form_guide(row.form),
            ]
        )
        for row in rows
    ]
    won = f"Champion: {season.champion.name}" if season.champion else ""
    return table_blocks(name, columns, lines, won)


def _tournament(name: str, who: Column, tournament: Tournament) -> Iterator[Block]:
    if tournament.ended:
        columns = [POSITION, who, Column("Reached", style="words")]
        lines = [Row([run.place, fitted(run.name), fitted(run.reached)]) for run in tournament.runs]
        yield from table_blocks(f"{name}: Placings", columns, lines)
        return
    for stage in stages_in_hand(tournament):
        for group in stage.groups:
            yield from _group(f"{name}: {group.title or stage.name}", who, group)
        yield from _ties(f"{name}: {stage.name}", who, stage)


def _divisions(name: str, who: Column, tournament: Tournament) -> Iterator[Block]:
    """The tables stay up through the play-offs, and after them."""
    first, *play_offs = tournament.stages
    for group in first.groups:
        yield from _group(f"{name}: {group.title}", who, group)
    for stage in play_offs:
        yield from _ties(f"{name}: {stage.name}", who, stage)


def _group(title: str, who: Column, group: Group) -> list[Block]:
    leads = min((row.goes_to for row in group.rows if row.goes_to), default=0)
    columns = [POSITION, who, PLAYED, Column("F–A", "scored, and scored against"), POINTS]
    lines = [
        Row(
            [
                *(row.position, fitted(row.name), row.played),
                *(f"{row.scored}–{row.conceded}", figure(row.points)),
            ],
            f"zone-{row.zone}" if row.zone else "qualifies" * (row.goes_to == leads),
        )
        for row in group.rows
    ]
    return table_blocks(title, columns, lines)


def _ties(title: str, who: Column, stage: StageSummary) -> list[Block]:
    columns = [who, Column("Score", style="centre key")]
    columns.append(Column("Opponent", style="words"))
    lines = [
        Row(
            [
                fitted(tie.home.name or tie.home.comes_from),
                f"{tie.home.score}–{tie.away.score}" if tie.home.score else "v",
                fitted(tie.away.name or tie.away.comes_from),
            ]
        )
        for tie in stage.ties
    ]
    return table_blocks(title, columns, lines, stage.progress.capitalize())
