"""Other ways to rank a season: as it stood after each round, and with the luck taken out."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from zoneinfo import ZoneInfo

from msgspec import UNSET
from msgspec.structs import asdict

from competition.ranking import Row
from competition.records import Result
from leagues.standings import Standings
from stats.giving_way import give_way
from stats.values.season import LuckRow, LuckTable, PlayerPositions, PositionsByRound

_MOST_ROUNDS = 60


def positions_by_round(standings: Standings, zone: ZoneInfo) -> PositionsByRound:
    """By round where every match has one, else by day. Adjustments count throughout."""
    by_round = all(played.round is not None for played in standings.played)
    groups: dict[Any, dict[int, Result]] = defaultdict(dict)
    for played in standings.played:
        day = played.when.day(zone).isoformat() if played.when else ""
        groups[played.round if by_round else day][played.match] = played.result

    stride, today = -(-len(groups) // _MOST_ROUNDS), standings.table()
    rounds: list[str] = []
    so_far: dict[int, Result] = {}
    rows = {row.player: PlayerPositions(row.player, [], group=row.group or UNSET) for row in today}
    for index, key in enumerate(sorted(groups), 1):
        so_far |= groups[key]
        if (len(groups) - index) % stride:
            continue
        give_way()
        rounds.append(f"Round {key}" if by_round else key)
        last_round = key if by_round else None
        for row in today if index == len(groups) else _table_of(standings, so_far, last_round):
            rows[row.player].positions.append(row.position)
    return PositionsByRound(rounds=rounds, rows=list(rows.values()))


def luck_table(standings: Standings, luck: Mapping[int, float]) -> LuckTable | None:
    """The table with each margin less what the dice gave. `luck` is home's, by match."""
    results = {}
    total: dict[int, float] = defaultdict(float)
    known = [played for played in standings.played if played.match in luck]
    for result, match, *_ in standings.played:
        if match in luck:
            total[result.home] += luck[match]
            total[result.away] -= luck[match]
            result = _without(result, round(luck[match]))
        results[match] = result
    if not known:
        return None
    actual = {row.player: row for row in standings.table()}
    rows = [
        LuckRow(
            **asdict(row.line()),
            luck=round(total[row.player], 1),
            actual_position=actual[row.player].position,
            actual_points=actual[row.player].record.points,
            group=row.group or UNSET,
        )
        for row in _table_of(standings, results)
    ]
    return LuckTable(matches=len(known), rows=rows)


def _table_of(
    standings: Standings, results: Mapping[int, Result], last_round: int | None = None
) -> list[Row]:
    """The stage's tables with only these results, by match, and without its deciders."""
    progress = standings.progress
    paired = min(progress.rounds_paired, last_round or progress.rounds_paired)
    other = replace(
        progress,
        meetings=[each._replace(result=results.get(each.id)) for each in progress.meetings],
        byes=[bye for bye in progress.byes if bye.round <= paired],
        rounds_paired=paired,
        deciders=(),
    )
    return replace(standings, progress=other).table()


def _without(result: Result, luck: int) -> Result:
    """Half comes off one score and half goes on the other, and neither goes below nought."""
    home, away = result.home_points - luck // 2, result.away_points + (luck - luck // 2)
    short = max(0, -home, -away)
    return result._replace(home_points=home + short, away_points=away + short)
