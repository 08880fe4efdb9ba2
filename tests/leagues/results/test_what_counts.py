"""What the workers publish, and what holds after any run of reports and corrections."""

from collections import Counter
from random import Random

import pytest

from leagues.models import Fixture
from matches.models import Match
from matches.scorer.links import key_of
from stats.worker import settle
from tests.leagues.running import Running
from tests.support.club import api_as, result


def ratings(run, club):
    settle()
    rows = run.get(f"clubs/{club.id}/stats/?game=hockey")["ratings"]
    assert rows
    return rows


def test_after_an_early_result_is_voided_later_ratings_are_as_if_it_was_never_played(api, club):
    run = Running(api, club, 3)
    early = run.match("Ada Bram")
    run.report("Ada Cleo", 1, 0)
    run.report("Bram Cleo", 0, 2)
    without = ratings(run, club)
    run.report("Ada Bram", 0, 5)
    first = run.match("Ada Cleo").played_at
    Match.objects.filter(pk=early.pk).update(played_at=first.replace(year=2000))
    assert ratings(run, club) != without
    run.make(f"matches/{early.id}/void/")
    assert ratings(run, club) == without


def test_a_result_by_scoring_link_reaches_the_published_table_only_once_confirmed(api, club):
    run = Running(api, club, 2, needs_confirmation=True)
    match, link = run.match("Ada Bram"), api_as()
    link.credentials(HTTP_AUTHORIZATION=f"Bearer {key_of(match)}")
    events = [{"type": "period_start"}, result(2, 1)]
    sent = link.post(
        f"/api/v1/matches/{match.id}/events/", {"expected_version": 0, "events": events}
    )
    assert sent.status_code == 201

    def played():
        settle()
        return [row["played"] for row in run.get(f"seasons/{run.id}/table/")["rows"]]

    assert played() == [0, 0]
    run.make(f"matches/{match.id}/confirm/")
    assert played() == [1, 1]


def test_the_published_forecast_follows_the_finals(api, club):
    run = Running(api, club, 2, legs=0)
    run.set_finals("knockout", seeds=run.ids("Ada Bram"))
    run.report("Ada Bram", 1, 1)
    settle()
    run.report("Ada Bram", 1, 1, shootout={"home": 2, "away": 3})
    settle()
    rows = run.get(f"seasons/{run.id}/forecast/")["rows"]
    statuses = {run.names[row["player"]]: row["title_status"] for row in rows}
    assert statuses == {"Ada": "eliminated", "Bram": "clinched"}


@pytest.mark.parametrize("seed", range(2))
def test_the_bracket_and_its_matches_agree_after_any_run_of_changes(api, club, seed):
    rng, run = Random(seed), Running(api, club, 4, legs=0, needs_confirmation=bool(seed % 2))
    run.set_finals("final_four", seeds=list(run.names))
    accepted, bracket_moves = Counter(), 0
    for _ in range(50):
        match = rng.choice(Match.objects.filter(fixture__state="planned"))
        score = result(rng.randrange(2), rng.randrange(2))
        shootout = dict(zip(("home", "away"), rng.sample(range(2), 2), strict=True))
        agreed = {"void_finals": rng.random() < 0.5}
        route, body = rng.choice(
            [
                *[("result", {"score": score["score"], **agreed})] * 4,
                ("result", {"score": result(1, 1)["score"], "shootout": shootout, **agreed}),
                ("result", {"forfeit": rng.choice(["home", "both"]), **agreed}),
                ("events", {"expected_version": match.version, "events": [score]}),
                ("events", {"expected_version": match.version, "events": [{"type": "undo"}]}),
                ("confirm", {}),
                ("void", agreed),
            ]
        )
        who, before = rng.choice([None, None, match.home.name, match.away.name]), run.finals()
        answer = run.post(f"matches/{match.id}/{route}/", who, **body)
        finals = run.finals()
        if answer.status_code in (200, 201):
            accepted[route] += 1
            bracket_moves += finals != before
        else:
            assert answer.status_code in (403, 409, 422), answer.json()
            assert finals == before
        in_bracket = {
            (tie["match"], tie["home"]["player"], tie["away"]["player"])
            for tie in finals["ties"]
            if tie["match"] or (tie["home"]["player"] and tie["away"]["player"])
        }
        standing = Fixture.objects.active().values_list("match", "match__home", "match__away")
        assert in_bracket == set(standing)
        assert finals["champion"] == run.season.champion_id
    # Or a run in which nothing happened would pass.
    assert 20 <= accepted.total() < 50
    assert {"result", "events", "confirm"} <= set(accepted)
    assert bracket_moves >= 10
