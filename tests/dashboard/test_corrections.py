"""Fans are told what changed after a match had its result, when and why."""

import re

import pytest
from django.test import Client

from basics.sides import Pair
from clubs.people import anonymise_player
from dashboard import moments
from leagues.models import Voiding
from leagues.seasons.withdrawal import withdraw
from stats.worker import settle
from tests.dashboard.support import MARKUP, components, page_at, text_of
from tests.leagues.running import Running
from tests.support.club import play, result
from tests.support.forms import signed_in
from tests.support.statistics import simulated

PAIR = "Ada Bram"
WHEN = r" \d{1,2} \w{3} \d{4}, \d\d:\d\d$"


@pytest.fixture
def run(api, club):
    return Running(api, club, 3, rules={"periods": 1})


def page_of(match):
    settle()
    return page_at(Client(), f"/matches/{match.id}/")["content"]


def told(match):
    """The corrections on the match's page, without their times."""
    parts = components(page_of(match))
    lists = [part for part in parts if part["props"].get("className") == "rows corrections"]
    rows = [text_of(row) for each in lists for row in each["props"]["children"]]
    assert all(re.search(WHEN, row) or row.endswith("not recorded") for row in rows)
    return [re.sub(WHEN, "", row) for row in rows]


def enter(run, home, away, by=None, **more):
    run.make(f"matches/{run.match(PAIR).id}/result/", by, score=result(home, away)["score"], **more)


def test_a_corrected_log_says_from_what_and_why(api, club):
    run = Running(api, club, 2, game="footy", rules={"periods": 1})
    match = run.match(PAIR)
    play(match, *simulated(match, 1))
    match.refresh_from_db()
    assert told(match) == []
    old = [match.rulebook.write_score(match.score[side]) for side in ("home", "away")]
    score = {"home": {"points": 6}, "away": {"points": 19}}
    run.make(f"matches/{match.id}/result/", score=score, reason=MARKUP)
    assert told(match) == [f"Result corrected from {old[0]} – {old[1]} to 6–19. Reason: {MARKUP}"]
    text = text_of(page_of(match))
    assert f"ends {match.score['home']['points']}–{match.score['away']['points']}." in text
    assert "organiser" not in text and "user:" not in text
    reason = moments.feed(match.id, run.match(PAIR).head, Pair("A", "B"), "0.").moments[-1]
    assert (reason.text, reason.kind) == (f"Note: {MARKUP}", "note late")


def test_each_change_is_listed_with_its_own_reason_newest_first(run):
    match = run.match(PAIR)
    enter(run, 2, 1, "Ada")
    enter(run, 1, 1, "Bram")
    run.append(PAIR, {"type": "note", "text": "I still say 2–1"}, by="Ada")
    enter(run, 1, 2, reason="Wrong way round")
    run.make(f"matches/{match.id}/result/", forfeit="away")
    assert told(match) == [
        f"Result corrected from 1–2 to “{match.away} forfeited”.",
        "Result corrected from 1–1 to 1–2. Reason: Wrong way round",
        "Reported again, as 1–1 instead of 2–1.",
    ]
    assert run.account("Ada").username not in text_of(page_of(match))


def test_a_result_taken_back_is_told_until_the_same_is_given_again(run):
    enter(run, 2, 1)
    run.append(PAIR, {"type": "undo"})
    assert told(run.match(PAIR)) == ["Result taken back. It was 2–1."]
    enter(run, 2, 1)
    assert told(run.match(PAIR)) == []


def test_a_void_is_told_whoever_or_whatever_made_it(run, api, organiser):
    enter(run, 2, 1)
    match, desk = run.match(PAIR), signed_in(organiser)
    path = f"/organise/matches/{match.id}/result/"
    answer = desk.post(path, {"action": "void", "void_reason": "Ada had 12 men"}, follow=True)
    assert "Voided. Reason: Ada had 12 men" in answer.text
    api.delete(f"/api/v1/matches/{match.id}/void/")
    withdraw(organiser, run.season.entries.get(player=match.home), "wipe")
    anonymise_player(organiser, run.players["Ada"])
    *later, first = told(match)
    assert later == ["Voided. Reason: A player withdrew.", "Restored, so it counts again."]
    assert first.endswith("had 12 men") and "Ada" not in first
    Voiding.objects.all().delete()
    assert told(match) == ["Voided. Time not recorded"]


def test_a_shoot_out_is_a_correction_only_once_there_was_one(run):
    run.favourites_win()
    run.set_finals("knockout", size=2)
    enter(run, 2, 2)
    enter(run, 2, 2, shootout={"home": 4, "away": 3})
    assert told(run.match(PAIR)) == []
    assert "Ada won the shoot-out, 4–3." in text_of(page_of(run.match(PAIR)))
    enter(run, 2, 2, shootout={"home": 4, "away": 5}, reason="Miscounted")
    assert "Bram won the shoot-out, 5–4." in text_of(page_of(run.match(PAIR)))
    assert told(run.match(PAIR)) == [
        "Result corrected from 2–2, shoot-out 4–3 to 2–2, shoot-out 4–5. Reason: Miscounted"
    ]


def test_a_new_date_is_told_with_the_reason_that_follows_it(run):
    enter(run, 2, 1, played_at="2020-03-03")
    match = run.match(PAIR)
    run.make(f"matches/{match.id}/result/", played_at="2020-03-04", reason="Misread the card")
    enter(run, 2, 0, played_at="2020-03-05", reason="The wrong card")
    assert told(match) == [
        "Result corrected from 2–1 to 2–0. "
        "Date corrected from Wed 4 Mar 2020 to Thu 5 Mar 2020. Reason: The wrong card",
        "Date corrected from Tue 3 Mar 2020 to Wed 4 Mar 2020. Reason: Misread the card",
    ]


def test_words_that_someone_typed_do_not_pass_for_a_new_date(run):
    words = "Date corrected from Tue 3 Mar 2020 to Wed 4 Mar 2020."
    enter(run, 2, 1, "Ada")
    run.append(PAIR, {"type": "note", "text": words}, by="Bram")
    assert told(run.match(PAIR)) == []
    enter(run, 1, 1, "Bram", reason=words)
    assert told(run.match(PAIR)) == [f"Reported again, as 1–1 instead of 2–1. Reason: {words}"]
