"""What a large tournament costs: pairing a Swiss round, and entering a result."""

from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from statistics import mean

from django.test import Client

from benchmarks.measuring import Line, in_turns, ms, seconds
from benchmarks.play import Club
from competition.formats import swiss
from competition.stage import Source, StageRules
from leagues.models import Season
from leagues.nights.services import start_day
from leagues.results.outcome import Outcome
from leagues.results.services import report_result
from leagues.seasons.entries import enter_many
from leagues.seasons.schedule import schedule
from leagues.seasons.setup import create_league, create_season
from leagues.stages.loading import Stages
from leagues.tournaments.rounds import pair_round
from leagues.tournaments.services import draw_stage, set_stages

SWISS_ROUNDS = 8


def pairing_a_swiss(folder: Path) -> Iterator[Line]:
    """The slowest of eight rounds, whole, beside the pairing alone, which holds no lock."""
    for size in (200, 199):
        club, rng = Club(size), Random(size)
        season = _season(club)
        set_stages(club.user, season, [StageRules(format="swiss", rounds=SWISS_ROUNDS)])
        draw_stage(club.user, season, 1)
        taken = []
        for _ in range(SWISS_ROUNDS):
            taken.append(_pair(club, season))
            for fixture in season.fixtures.outstanding().select_related("match"):
                report_result(club.user, fixture.match, Outcome(_score(rng.randrange(3), 1)))
        whole, alone = max(taken)
        work = f"pair a Swiss round of {size}, and the part of it outside the lock"
        yield Line(work, ms(whole), ms(alone), whole / alone, "under 2,000 ms", whole < 2)


def a_result_in_an_open(folder: Path) -> Iterator[Line]:
    yield from _results(tables=0)
    yield from _results(tables=16)


def _results(tables: int) -> Iterator[Line]:
    """Every result of 32 groups, a knock-out and a plate, each beside one in a league of 8.

    With `tables`, the open is run as a day, so each result also calls the next match.
    """
    club, small = Club(128), Club(8)
    season = _season(club)
    later = ([Source(stage=1, position=each) for each in pair] for pair in ((1, 2), (3, 4)))
    knockouts = [StageRules(format="knockout", entrants=entrants) for entrants in later]
    set_stages(club.user, season, [StageRules(format="round_robin", groups=32), *knockouts])
    draw_stage(club.user, season, 1)
    if tables:
        start_day(club.user, season, tables, 30)
    leagues = [_season(small) for _ in range(12)]
    for league in leagues:
        schedule(small.user, league)
    in_open, in_league = _entering(club, [season]), _entering(small, leagues)
    all_taken: list[float] = []

    def in_open_noted() -> float:
        all_taken.append(in_open())
        return all_taken[-1]

    at_desk = f" on {tables} tables" if tables else ""
    for part, matches in (("groups", 192), ("knock-outs", 126)):
        ours, theirs = in_turns(matches, in_open_noted, in_league)
        work = f"a result in a 128-player open's {part}{at_desk}, and in a league of 8"
        yield Line(work, ms(ours), ms(theirs), ours / theirs, "at most 1.5", ours <= 1.5 * theirs)
    for work, ours in (("on average", mean(all_taken)), ("at worst", max(all_taken))):
        yield Line(f"the same, {work}", ms(ours), ms(theirs), ours / theirs, "none", None)


def _season(club: Club) -> Season:
    season = create_season(club.user, create_league(club.user, club.club, "Open", "hockey"), "1")
    enter_many(club.user, season, club.players)
    return season


def _pair(club: Club, season: Season) -> tuple[float, float]:
    stages = Stages(season)
    alone = seconds(lambda: swiss.pair_round(stages.progress(stages[1])))
    return seconds(lambda: pair_round(club.user, season, 1)), alone


def _entering(club: Club, seasons: list[Season]) -> Callable[[], float]:
    """Times the next result by the API. The lower id wins, so that nothing needs a decider."""
    client = Client(headers={"Authorization": f"Bearer {club.token}"})

    def enter() -> float:
        left = (each.fixtures.outstanding().in_order() for each in seasons)
        waiting = (each.exclude(seat=None).first() or each.first() for each in left)
        match = next(filter(None, waiting)).match
        body = {"score": _score(*((1, 0) if match.home_id < match.away_id else (0, 1)))}
        path, answers = f"/api/v1/matches/{match.id}/result/", []
        taken = seconds(lambda: answers.append(client.post(path, body, "application/json")))
        assert answers[0].status_code == 201
        return taken

    return enter


def _score(home: int, away: int) -> dict[str, dict[str, int]]:
    return {"home": {"goals": home}, "away": {"goals": away}}
