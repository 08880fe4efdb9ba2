"""Ratings, form, streaks, head-to-head and records, from results in playing order. Pure."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from msgspec.structs import asdict, astuple
from openskill.models import PlackettLuce

from stats.values.career import (
    Appearance,
    Career,
    HeadToHead,
    LongestRuns,
    MatchRecord,
    Outcome,
    RatedPlayer,
    Rating,
    Records,
    Results,
    Streak,
    StreakRecord,
)

PROVISIONAL_BELOW = 8
FORM_LENGTH = 5
# The matches that are stored in a career. The rest are kept beside it, and read only on request.
RECENT_MATCHES = 100
_RECORDS_KEPT = 5
# openskill starts a player at 25; this puts that at 1500, on a scale that chess players know.
_START, _POINTS_PER_MU = 1500, 30


class Played(NamedTuple):
    match: int
    at: str | None
    home: int
    away: int
    home_points: int
    away_points: int


def outcome(scored: int, conceded: int) -> Outcome:
    return "W" if scored > conceded else "L" if scored < conceded else "D"


def careers(results: Iterable[Played]) -> dict[int, Career]:
    """Each player's career, by their id, with all of its history and without its honours."""
    return {player: _career(played) for player, played in _appearances(results).items()}


def take_earlier(career: Career) -> list[tuple[Any, ...]]:
    """Cut the history down to its recent matches. Returns the others, each as its fields."""
    earlier, career.history = career.history[:-RECENT_MATCHES], career.history[-RECENT_MATCHES:]
    return [astuple(match) for match in earlier]


def ratings(careers: Mapping[int, Career]) -> list[RatedPlayer]:
    """The club's players, best first. A provisional rating is listed below every settled one."""
    rows = [
        RatedPlayer(player, career.record.played, career.form, **asdict(career.rating))
        for player, career in careers.items()
    ]
    return sorted(rows, key=lambda row: (row.provisional, -row.rating, row.player))


def records(results: Sequence[Played], careers: Mapping[int, Career]) -> Records:
    """The best few of each kind. Of equals, the earlier match comes first."""

    def best(measure: Callable[[Played], int]) -> list[MatchRecord]:
        top = sorted(results, key=lambda played: -measure(played))[:_RECORDS_KEPT]
        return [MatchRecord(*played, measure(played)) for played in top if measure(played) > 0]

    def longest(measure: Callable[[LongestRuns], int]) -> list[StreakRecord]:
        rows = [StreakRecord(player, measure(career.longest)) for player, career in careers.items()]
        rows.sort(key=lambda row: (-row.value, row.player))
        return [row for row in rows[:_RECORDS_KEPT] if row.value]

    return Records(
        biggest_win=best(lambda played: abs(played.home_points - played.away_points)),
        highest_score=best(lambda played: max(played.home_points, played.away_points)),
        highest_total=best(lambda played: played.home_points + played.away_points),
        winning_streak=longest(lambda runs: runs.winning),
        unbeaten_streak=longest(lambda runs: runs.unbeaten),
    )


def _appearances(results: Iterable[Played]) -> dict[int, list[Appearance]]:
    model = PlackettLuce()
    skill: dict[int, Any] = defaultdict(model.rating)
    found: dict[int, list[Appearance]] = defaultdict(list)
    for match, at, home, away, home_points, away_points in results:
        places = [int(home_points < away_points), int(away_points < home_points)]
        [skill[home]], [skill[away]] = model.rate(
            [[skill[home]], [skill[away]]], ranks=list(places)
        )
        for player, opponent, scored, conceded in (
            (home, away, home_points, away_points),
            (away, home, away_points, home_points),
        ):
            rating = round(_START + (skill[player].mu - model.mu) * _POINTS_PER_MU)
            spread = round(skill[player].sigma * _POINTS_PER_MU)
            result = outcome(scored, conceded)
            found[player].append(
                Appearance(match, at, opponent, scored, conceded, rating, spread, result)
            )
    return found


def _career(played: list[Appearance]) -> Career:
    outcomes = "".join(match.outcome for match in played)
    opponents: dict[int, list[Appearance]] = defaultdict(list)
    for match in played:
        opponents[match.opponent].append(match)
    return Career(
        record=_record(played),
        rating=Rating(
            rating=played[-1].rating,
            uncertainty=played[-1].uncertainty,
            provisional=len(played) < PROVISIONAL_BELOW,
            best=max(match.rating for match in played),
        ),
        history=played,
        form=[match.outcome for match in played[-FORM_LENGTH:]],
        streak=Streak(
            outcome=played[-1].outcome,
            length=len(outcomes) - len(outcomes.rstrip(outcomes[-1])),
        ),
        longest=LongestRuns(
            winning=_longest_run(outcomes, "W"),
            unbeaten=_longest_run(outcomes, "WD"),
            losing=_longest_run(outcomes, "L"),
        ),
        head_to_head=[
            HeadToHead(opponent=opponent, **asdict(_record(matches)))
            for opponent, matches in sorted(opponents.items(), key=lambda o: (-len(o[1]), o[0]))
        ],
    )


def _record(played: list[Appearance]) -> Results:
    outcomes = [match.outcome for match in played]
    return Results(
        played=len(played),
        won=outcomes.count("W"),
        drawn=outcomes.count("D"),
        lost=outcomes.count("L"),
        scored=sum(match.scored for match in played),
        conceded=sum(match.conceded for match in played),
    )


def _longest_run(outcomes: str, of: str) -> int:
    runs = groupby(outcomes, key=lambda letter: letter in of)
    return max((len(list(run)) for wanted, run in runs if wanted), default=0)
