"""Backups that nobody has to ask for: daily, and once play has stopped."""

import logging
import threading
import time
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path

from django.core.management import CommandError
from django.db import DatabaseError, InterfaceError, close_old_connections
from django.db.models import Sum
from django.dispatch import receiver
from django.utils import timezone

from clubs.models import Club
from clubs.writing import NO_CLUB, writing, written
from flickroll.backups import archive, folders, saving
from flickroll.models import Installation
from flickroll.verifying import record_verdict, verify
from matches.models import Match

logger = logging.getLogger(__name__)

# `alone` counts on this to tell that a server is running.
LOOK_SECONDS = 10
_AFTER_START_SECONDS = 60
_QUIET_SECONDS = 5 * 60
_LONGEST_WAIT_SECONDS = 3600
_EVERY = timedelta(days=1)
_AFTER_FAILURE = timedelta(hours=1)
# Time enough for another process to finish the one that it has begun.
_BETWEEN_TRIES = timedelta(minutes=5)

# Voiding a result, docking points or closing a season stores no event.
_changed = threading.Event()


def back_up() -> Installation:
    """Verify the events, write a backup, read it back and prune the old. Gives how that went.

    If the owner's folder fails, as when a disk is unplugged, the data folder gets the backup.
    """
    _changed.clear()
    now, chosen = timezone.now(), Installation.read().backup_folder
    record_verdict(verdict := verify())
    problems, outcome = [], {}
    for folder in [Path(chosen)] * bool(chosen) + [folders.default_folder()]:
        path = folder / folders.name_for(now)
        try:
            # The owner's is never made here: it would hide that its disk is missing.
            if folder == folders.default_folder():
                folder.mkdir(exist_ok=True)
            events = saving.save(path).manifest.tables[archive.EVENTS].rows
            outcome = {"backup_at": now, "backup_file": str(path), "backup_events": events}
            # While events are damaged, an old backup may be the only sound one.
            if not verdict.problems:
                folders.prune(folder, now)
        except CommandError as error:
            problems.append(str(error))
        except OSError as error:
            problems.append(f"Cannot tidy {folder}: {error.strerror}.")
        if outcome:
            if chosen and folder != Path(chosen):
                problems.append("It went to this computer’s own folder instead.")
            break
    if problems:
        logger.error("A backup failed: %s", " ".join(problems))
    if verdict.problems:
        logger.error("The stored events are not sound: %s", verdict.problems[0])
    Installation.store(backup_tried_at=now, backup_problem=" ".join(problems), **outcome)
    return Installation.read()


def stored_events() -> int:
    return Match.objects.aggregate(events=Sum("version"))["events"] or 0


@dataclass
class Schedule:
    """Says when a backup is due. Seconds are those of a clock that cannot be set."""

    started: float
    _events: int | None = field(default=None, init=False)
    _not_before: float = field(default=0, init=False)
    _owed_since: float | None = field(default=None, init=False)

    def is_due(self, state: Installation, events: int, now: datetime, seconds: float) -> bool:
        """One that is owed waits for a lull in play, but no longer than an hour."""
        if self._events is None:
            self._not_before = self.started + _AFTER_START_SECONDS
        elif events != self._events:
            self._not_before = seconds + _QUIET_SECONDS
        self._events = events
        if not _is_owed(state, events, now):
            self._owed_since = None
            return False
        if self._owed_since is None:
            self._owed_since = seconds
        return seconds >= min(self._not_before, self._owed_since + _LONGEST_WAIT_SECONDS)


def _is_owed(state: Installation, events: int, now: datetime) -> bool:
    def within(span: timedelta, at: datetime | None) -> bool:
        # A time in the future means that the clock was set back, and must hold nothing up.
        return at is not None and timedelta() <= now - at < span

    if within(_BETWEEN_TRIES, state.backup_tried_at):
        return False
    if state.backup_problem and not within(_AFTER_FAILURE, state.backup_tried_at):
        return True
    return events != state.backup_events or not within(_EVERY, state.backup_at)


def back_up_if_due(schedule: Schedule) -> None:
    state = Installation.read()
    due = schedule.is_due(state, stored_events(), timezone.now(), time.monotonic())
    if not (due and Club.objects.exists()):
        return
    # Of several web processes, the first to note its try goes on.
    with writing(NO_CLUB):
        if Installation.read().backup_tried_at != state.backup_tried_at:
            return
        Installation.store(backup_tried_at=timezone.now())
    try:
        back_up()
    except Exception as error:
        Installation.store(backup_problem=f"It stopped part-way: {error}")
        raise


def has_unsaved_work() -> bool:
    """Whether the owner's folder lacks an event, or a change that this process made to a season."""
    state = Installation.read()
    return _changed.is_set() or bool(state.backup_problem) or stored_events() != state.backup_events


@receiver(written)
def _note_change(**_: object) -> None:
    _changed.set()


def start() -> None:
    """Make backups from a thread, for as long as this process runs."""
    threading.Thread(target=_run, name="backups", daemon=True).start()


def _run() -> None:
    schedule = Schedule(time.monotonic())
    while True:
        try:
            close_old_connections()
            back_up_if_due(schedule)
        except (DatabaseError, InterfaceError) as error:
            logger.warning("Backups wait for the database: %s", error)
        except Exception:
            logger.exception("A backup failed")
        time.sleep(LOOK_SECONDS)
