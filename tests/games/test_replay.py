"""Periods, results, undo, amend and the limits, which every game shares."""

import pytest

from basics import limits
from basics.refusal import Illegal, TooLarge, Unreadable
from tests.games.pennies import GAME
from tests.games.random_logs import send, start

START, END, UNDO = {"type": "period_start"}, {"type": "period_end"}, {"type": "undo"}
BED, LINE = {"type": "shove", "lands": "bed"}, {"type": "shove", "lands": "line"}
NOTE, ABANDON = {"type": "note", "text": "Close"}, {"type": "abandon"}
RESULT = {"type": "result", "score": {"home": {"points": 1}, "away": {"points": 5}}}


def amend(target, *events):
    return {"type": "amend", "target": target, "events": list(events)}


def forfeit(by):
    return {"type": "forfeit", "by": by}


def state(*events, **rules):
    return send(start(GAME, **rules), *events).state()


@pytest.mark.parametrize(
    ("events", "home", "away"),
    [
        ([START, BED, NOTE, UNDO], 1, 0),
        ([START, BED, BED, UNDO, UNDO], 0, 0),
        ([START, BED, BED, BED, {"type": "undo", "back_to": 2}], 1, 0),
        ([START, BED, BED, amend(2)], 1, 0),
        ([START, BED, amend(2, LINE, BED)], 0, 1),
        ([START, BED, amend(2, LINE), UNDO], 1, 0),
        ([START, BED, amend(2, LINE), amend(2, BED, BED)], 1, 1),
        ([START, BED, amend(2, LINE), amend(2, BED, BED), UNDO], 0, 0),
        ([START, BED, amend(2, LINE), BED, UNDO, UNDO, UNDO], 0, 0),
        ([START, BED, amend(2, LINE), amend(3)], 1, 0),
        ([START, BED, RESULT], 1, 5),
        ([START, BED, RESULT, UNDO], 1, 0),
        ([START, BED, forfeit("home")], 1, 0),
    ],
)
def test_what_stands_makes_the_score(events, home, away):
    found = state(*events)
    assert found["score"] == {"home": {"points": home}, "away": {"points": away}}
    assert found["version"] == len(events)


@pytest.mark.parametrize(
    ("events", "status", "winner"),
    [
        ([NOTE], "scheduled", None),
        ([START, END], "live", None),
        ([START, END, START, END], "finished", "draw"),
        ([START, BED, ABANDON], "abandoned", None),
        ([START, ABANDON, RESULT], "finished", "away"),
        ([RESULT, forfeit("away")], "finished", "home"),
        ([forfeit("away"), RESULT], "finished", "away"),
        ([forfeit("both")], "finished", None),
    ],
)
def test_how_a_match_stands_or_ends(events, status, winner):
    found = state(*events)
    assert (found["status"], found["winner"], found["possession"]) == (status, winner, None)


def test_extra_time_is_due_while_the_scores_are_level():
    rules = {"periods": 1, "extra_time": True}
    assert state(START, END, START, END, **rules)["due"] == "period_start"
    assert state(START, END, START, BED, END, **rules)["winner"] == "home"


@pytest.mark.parametrize(
    ("events", "refusal"),
    [
        ([UNDO], Illegal),
        ([START, UNDO, UNDO], Illegal),
        ([START, {"type": "undo", "back_to": 1}], Illegal),
        ([START, BED, UNDO, {"type": "undo", "back_to": 1}], Illegal),
        ([START, amend(2)], Illegal),
        ([START, BED, UNDO, amend(2)], Illegal),
        ([START, BED, UNDO, amend(3)], Illegal),
        ([START, BED, amend(1)], Illegal),
        ([START, BED, amend(2, END, END)], Illegal),
        ([START, START], Illegal),
        ([ABANDON], Illegal),
        ([RESULT, START], Illegal),
        ([START, END, BED], Illegal),
        ([START, amend(1, UNDO)], Unreadable),
        ([START, amend(1, amend(1))], Unreadable),
        ([START, amend(1, *[NOTE] * (limits.EVENTS_PER_AMEND + 1))], TooLarge),
    ],
)
def test_a_refusal_names_the_number_that_the_event_would_have_had(events, refusal):
    with pytest.raises(refusal) as caught:
        state(*events)
    assert caught.value.seq == len(events)


def test_a_match_holds_its_limit_of_events_and_no_more():
    full = send(start(GAME), START, *[BED] * (limits.EVENTS_PER_MATCH - 1))
    with pytest.raises(TooLarge) as caught:
        send(full, UNDO)
    assert caught.value.seq == limits.EVENTS_PER_MATCH + 1


def test_endless_amending_is_cut_short(monkeypatch):
    monkeypatch.setattr(limits, "STEPS_REPLAYED_BY_AMENDS", 1000)
    with pytest.raises(TooLarge, match="amended too often"):
        state(START, *[BED] * 100, *[amend(2, LINE)] * 20)
