"""Checking the stored events against their hash chains."""

from typing import NamedTuple

from django.db import connection
from django.utils import timezone

from events import store, triggers
from events.chain import Head, find_breaks
from flickroll.models import Installation
from matches.models import Match

_PROBLEMS_KEPT = 20


class Verdict(NamedTuple):
    problems: list[str]
    matches: int
    events: int


def verify() -> Verdict:
    """Check every chain, and that the triggers are there. Holds up no writer."""
    found = Match.objects.values_list("id", "version", "head")
    heads = {pk: Head(version, head) for pk, version, head in found}
    problems = [str(each) for each in find_breaks(store.every_row(), heads)]
    problems += [
        f"the trigger {name} is missing; starting Flickroll again puts it back"
        for name in triggers.missing(connection)
    ]
    return Verdict(problems, len(heads), sum(head.version for head in heads.values()))


def record_verdict(verdict: Verdict) -> None:
    """Keep `verdict` for the owner's page."""
    shown, more = verdict.problems[:_PROBLEMS_KEPT], len(verdict.problems) - _PROBLEMS_KEPT
    shown += [f"and {more:,} more"] if more > 0 else []
    Installation.store(verified_at=timezone.now(), verify_problems=shown)
