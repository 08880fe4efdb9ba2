"""Short ways to write a hockey log."""

import pytest

from basics.refusal import Refusal
from games.log import read_log

START = {"type": "period_start"}
END = {"type": "period_end"}
PLAY_ON = {"type": "play_on"}
NOTE = {"type": "note", "text": "Tea."}


def bully(half="home", to=None):
    return {"type": "bully", "half": half, "to": to}


def flick(outcome="hit", **fields):
    return {"type": "flick", "outcome": outcome, **fields}


def restart(kind, outcome="hit", **fields):
    return {"type": "restart", "kind": kind, "outcome": outcome, **fields}


def foul(by, kind="contact", **fields):
    return {"type": "foul", "by": by, "kind": kind, **fields}


def ruling(due, side="home", at=None):
    return {"type": "ruling", "due": due, "side": side, "at": at}


def event(name, **fields):
    return {"type": name, **fields}


def replay(*events, **rules):
    return read_log({"game": "hockey", "rules": rules, "events": [START, *events]}).replay()


def state(*events, **rules):
    return replay(*events, **rules).state()


def up_next(*events, **rules):
    now = state(*events, **rules)
    return now["due"], now["possession"], now["ball"]


def refusal(*events, **rules):
    """The refusal of the last of `events`."""
    with pytest.raises(Refusal) as caught:
        replay(*events, **rules)
    assert caught.value.seq == len(events) + 1
    return caught.value
