"""A season as the pure ranking takes it, read from the database in four queries."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from clubs.names import name_key
from competition.criteria import Points
from competition.ranking import Result, Row, TableRules, rank
from leagues.models import Entry, Season
from leagues.ordering import order_of_play
from matches.when import When


class Played(NamedTuple):
    result: Result
    match: int
    round: int | None
    when: When | None


@dataclass(frozen=True)
class Standings:
    """The regular season so far. Whoever withdrew and was wiped is no part of it."""

    # By player id, in the order of their names.
    entries: dict[int, Entry]
    played: list[Played]
    # Home and away of each match that may yet count: unplayed, unfinished or unconfirmed.
    remaining: list[tuple[int, int]]
    rules: TableRules
    adjustments: dict[int, int]
    deciders: list[list[int]]

    @property
    def entrants(self) -> list[int]:
        return list(self.entries)

    @property
    def withdrawn(self) -> list[int]:
        return [player for player, entry in self.entries.items() if entry.withdrawn]

    @property
    def results(self) -> list[Result]:
        return [played.result for played in self.played]

    def table(self) -> list[Row]:
        return rank(self.entries, self.results, self.rules, self.adjustments, self.deciders)


def table_rules(season: Season) -> TableRules:
    return TableRules(
        points=Points(**season.points),
        tiebreaks=tuple(season.tiebreaks),
        margin_cap=season.margin_cap,
        points_per_game=season.points_per_game,
        forfeit_score=(season.forfeit_score, 0),
    )


def load_standings(season: Season) -> Standings:
    listed = season.entries.exclude(withdrawn=Entry.Withdrawal.WIPE).select_related("player")
    by_name = sorted(listed, key=lambda entry: name_key(entry.player.name))
    entries = {entry.player_id: entry for entry in by_name}

    played, remaining = [], []
    standing = season.fixtures.regular().active()
    of_match = ("id", "played_at", "played_timed", "home", "away", "status", "score", "forfeit")
    columns = ("round", "confirmed", *(f"match__{name}" for name in of_match))
    for row in standing.order_by(*order_of_play("match__")).values_list(*columns):
        round_, confirmed, match, at, timed, home, away, status, score, forfeit = row
        if home not in entries or away not in entries:
            continue
        if status != "finished" or not confirmed:
            remaining.append((home, away))
            continue
        points = (score["home"]["points"], score["away"]["points"]) if score else (0, 0)
        result = Result(home, away, points[0], points[1], forfeit)
        played.append(Played(result, match, round_, When.stored(at, timed)))

    adjustments: Counter[int] = Counter()
    for player, change in season.adjustments.values_list("player", "points"):
        adjustments[player] += change
    deciders = list(season.deciders.values_list("players", flat=True))
    return Standings(entries, played, remaining, table_rules(season), dict(adjustments), deciders)


def season_table(season: Season) -> list[Row]:
    """The table as it stands in this transaction, without waiting for a worker."""
    return load_standings(season).table()


def active_entrants(season: Season) -> dict[int, str]:
    """The name of everyone who has not withdrawn, by id, in the order of the alphabet."""
    entries = season.entries.filter(withdrawn=None).values_list("player_id", "player__name")
    return dict(sorted(entries, key=lambda entry: name_key(entry[1])))
