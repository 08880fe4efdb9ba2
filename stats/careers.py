"""Ratings, form, streaks, head-to-head and records, from results in playing order. Pure."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from openskill.models import PlackettLuce

PROVISIONAL_BELOW = 8
FORM_LENGTH = 5
_RECORDS_KEPT = 5
_HISTORY_KEPT = 100
# openskill starts a player at 25; this puts that at 1500, on a scale that chess players know.
_START, _POINTS_PER_MU = 1500, 30


class Played(NamedTuple):
    match: int
    at: str | None
    home: int
    away: int
    home_points: int
    away_points: int


class _Appearance(NamedTuple):
    match: int
    at: str | None
    opponent: int
    scored: int
    conceded: int
    rating: int
    uncertainty: int

    @property
    def outcome(self) -> str:
        return outcome(self.scored, self.conceded)


def outcome(scored: int, conceded: int) -> str:
    return "W" if scored > conceded else "L" if scored < conceded else "D"


def careers(results: Sequence[Played]) -> dict[int, dict[str, Any]]:
    return {player: _career(played) for player, played in _appearances(results).items()}


def ratings(careers: dict[int, dict[str, Any]]) -> list[dict[str, Any]]:
    """The club's ladder. A provisional rating is listed below every settled one."""
    rows = [
        {"player": player, "played": career["record"]["played"], "form": career["form"]}
        | career["rating"]
        for player, career in careers.items()
    ]
    return sorted(rows, key=lambda row: (row["provisional"], -row["rating"], row["player"]))


def records(results: Sequence[Played], careers: dict[int, dict[str, Any]]) -> dict[str, Any]:
    """The best few of each kind. Of equals, the earlier match comes first."""

    def best(measure: Any) -> list[dict[str, Any]]:
        top = sorted(results, key=lambda played: -measure(played))[:_RECORDS_KEPT]
        return [p._asdict() | {"value": measure(p)} for p in top if measure(p) > 0]

    def longest(kind: str) -> list[dict[str, Any]]:
        rows = [{"player": p, "value": career["longest"][kind]} for p, career in careers.items()]
        rows.sort(key=lambda row: (-row["value"], row["player"]))
        return [row for row in rows[:_RECORDS_KEPT] if row["value"]]

    return {
        "biggest_win": best(lambda played: abs(played.home_points - played.away_points)),
        "highest_score": best(lambda played: max(played.home_points, played.away_points)),
        "highest_total": best(lambda played: played.home_points + played.away_points),
        "winning_streak": longest("winning"),
        "unbeaten_streak": longest("unbeaten"),
    }


def _appearances(results: Sequence[Played]) -> dict[int, list[_Appearance]]:
    model = PlackettLuce()
    skill: dict[int, Any] = defaultdict(model.rating)
    found: dict[int, list[_Appearance]] = defaultdict(list)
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
            found[player].append(_Appearance(match, at, opponent, scored, conceded, rating, spread))
    return found


def _career(played: list[_Appearance]) -> dict[str, Any]:
    outcomes = "".join(match.outcome for match in played)
    opponents: dict[int, list[_Appearance]] = defaultdict(list)
    for match in played:
        opponents[match.opponent].append(match)
    return {
        "record": _record(played),
        "rating": {
            "rating": played[-1].rating,
            "uncertainty": played[-1].uncertainty,
            "provisional": len(played) < PROVISIONAL_BELOW,
            "best": max(match.rating for match in played),
        },
        "history": [
            match._asdict() | {"outcome": match.outcome} for match in played[-_HISTORY_KEPT:]
        ],
        "form": list(outcomes[-FORM_LENGTH:]),
        "streak": {
            "outcome": outcomes[-1],
            "length": len(outcomes) - len(outcomes.rstrip(outcomes[-1])),
        },
        "longest": {
            "winning": _longest_run(outcomes, "W"),
            "unbeaten": _longest_run(outcomes, "WD"),
            "losing": _longest_run(outcomes, "L"),
        },
        "head_to_head": [
            {"opponent": opponent} | _record(matches)
            for opponent, matches in sorted(opponents.items(), key=lambda o: (-len(o[1]), o[0]))
        ],
    }


def _record(played: list[_Appearance]) -> dict[str, int]:
    outcomes = [match.outcome for match in played]
    return {
        "played": len(played),
        "won": outcomes.count("W"),
        "drawn": outcomes.count("D"),
        "lost": outcomes.count("L"),
        "for": sum(match.scored for match in played),
        "against": sum(match.conceded for match in played),
    }


def _longest_run(outcomes: str, of: str) -> int:
    runs = groupby(outcomes, key=lambda letter: letter in of)
    return max((len(list(run)) for wanted, run in runs if wanted), default=0)
