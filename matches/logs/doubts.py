"""What in a legal log may not be what its writer meant."""

from datetime import date
from typing import NamedTuple

from django.utils import dateformat, timezone

from basics.words import plural
from games.events import PeriodStart, Result
from games.lifecycle import score_of
from games.notation.reader import LogFile
from matches.models import Match

# Of those about single events.
_MOST = 20


class Doubt(NamedTuple):
    """`seq` is the event's number in the log, and `line` is given for a log in notation."""

    message: str
    seq: int | None = None
    line: int | None = None


def doubts_about(found: LogFile, match: Match, played_on: date | None) -> list[Doubt]:
    of_events = sorted([*found.log.game.doubts(found.replay), *_odd_events(found)])
    doubts = [Doubt(message, seq, found.line_of(seq)) for seq, message in of_events[:_MOST]]
    if len(of_events) > _MOST:
        doubts.append(
            Doubt(f"There are {plural(len(of_events) - _MOST, 'more doubt')} like these.")
        )
    if unfinished := _unfinished(found):
        doubts.append(Doubt(unfinished))
    if played_on and played_on > timezone.localdate(timezone=match.club.zone):
        doubts.append(
            Doubt(f"Its date, {dateformat.format(played_on, 'j F Y')}, is in the future.")
        )
    return doubts


def _unfinished(found: LogFile) -> str | None:
    lifecycle, periods = found.replay.lifecycle, found.log.rules.periods
    if lifecycle.status == "finished":
        return None
    if lifecycle.status == "abandoned":
        return "The match is abandoned, so it counts for nothing."
    if lifecycle.running:
        why = f"Period {lifecycle.period} has no “end”"
    elif lifecycle.period < periods:
        why = f"The log has {lifecycle.period} of the {plural(periods, 'period')}"
    else:
        why = "The scores are level and extra time is due"
    return f"{why}, so the match stays unfinished and has no result."


def _odd_events(found: LogFile) -> list[tuple[int, str]]:
    odd, latest, game = [], 0.0, found.log.game
    for step in found.replay.steps():
        event = step.event
        if isinstance(event, PeriodStart):
            latest = 0
        elif event.t is not None and step.before.running:
            if event.t < latest:
                odd.append((step.seq, "Its time is earlier than that of the event before."))
            latest = event.t
        if isinstance(event, Result) and step.before.period:
            was, now = (score_of(game, each) for each in (step.before, step.after))
            if (was.home.points, was.away.points) != (now.home.points, now.away.points):
                played = f"{was.home.points}–{was.away.points}"
                odd.append((step.seq, f"This result overrides the {played} that came before it."))
    return odd
