"""Other ways to rank a season: as it stood after each round, and with the luck taken out."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any
from zoneinfo import ZoneInfo

from msgspec.structs import asdict

from competition.ranking import rank
from competition.records import Result
from leagues.standings import Standings
from stats.values.season import LuckRow, LuckTable, PlayerPositions, PositionsByRound

_MOST_ROUNDS = 60


def positions_by_round(standings: Standings, zone: ZoneInfo) -> PositionsByRound:
    """By round where every match has one, else by day. Adjustments count throughout."""
    by_round = all(played.round is not None for played in standings.played)
    groups: dict[Any, list[Result]] = defaultdict(list)
    for played in standings.played:
        day = played.when.day(zone).isoformat() if played.when else ""
        groups[played.round if by_round else day].append(played.result)

    stride = -(-len(groups) // _MOST_ROUNDS)
    rounds: list[str] = []
    so_far: list[Result] = []
    positions: dict[int, list[int]] = {row.player: [] for row in standings.table()}
    for index, key in enumerate(sorted(groups), 1):
        so_far += groups[key]
        if (len(groups) - index) % stride:
            continue
        rounds.append(f"Round {key}" if by_round else key)
        deciders = standings.deciders if index == len(groups) else []
        for row in rank(
            standings.entrants, so_far, standings.rules, standings.adjustments, deciders
        ):
            positions[row.player].append(row.position)
    rows = [PlayerPositions(player=player, positions=found) for player, found in positions.items()]
    return PositionsByRound(rounds=rounds, rows=rows)


def luck_table(standings: Standings, luck: Mapping[int, float]) -> LuckTable | None:
    """The table with each margin less what the dice gave. `luck` is home's, by match."""
    results = []
    total: dict[int, float] = defaultdict(float)
    known = [played for played in standings.played if played.match in luck]
    for result, match, *_ in standings.played:
        if match in luck:
            total[result.home] += luck[match]
            total[result.away] -= luck[match]
            result = _without(result, round(luck[match]))
        results.append(result)
    if not known:
        return None
    actual = {row.player: row for row in standings.table()}
    rows = [
        LuckRow(
            **asdict(row.line()),
            luck=round(total[row.player], 1),
            actual_position=actual[row.player].position,
            actual_points=actual[row.player].record.points,
        )
        for row in rank(standings.entrants, results, standings.rules, standings.adjustments)
    ]
    return LuckTable(matches=len(known), rows=rows)


def _without(result: Result, luck: int) -> Result:
    """Half comes off one score and half goes on the other, and neither goes below nought."""
    home, away = result.home_points - luck // 2, result.away_points + (luck - luck // 2)
    short = max(0, -home, -away)
    return result._replace(home_points=home + short, away_points=away + short)
