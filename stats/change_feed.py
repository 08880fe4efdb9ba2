"""What has changed in a club since a cursor: its matches, seasons and players.

Changes are found by comparing each thing with a digest of how it last looked. So no write can
forget to report one, a deletion is seen too, and recording pays nothing for it.
"""

import time
from collections import defaultdict
from collections.abc import Iterator
from hashlib import blake2b
from itertools import islice
from typing import Any, Literal

from django.db.models import Max, Min, Model, TextField
from django.db.models.functions import Cast
from msgspec import Struct

from clubs.models import Player
from clubs.writing import writing
from leagues.models import Fixture, Season
from matches.models import Match
from stats.models import Change, Job
from web.bulk import new_row, upsert_all

PAGE = 500
_NOTED_AT_ONCE = 5000
_OF_A_SEASON = (Job.Kind.TABLE, Job.Kind.SEASON, Job.Kind.FORECAST)

_Thing = tuple[str, int]


class Changed(Struct):
    kind: Literal["match", "season", "player"]
    id: int
    deleted: bool


class Changes(Struct):
    """Send `cursor` next time. `next` is set while there is more to fetch at once.

    With `everything`, this page and those that follow list all that exists: drop whatever else
    you hold.
    """

    results: list[Changed]
    cursor: str
    everything: bool
    next: str | None = None


def changes_since(club_id: int, cursor: int) -> tuple[Changes, bool]:
    """A page of what differs from when `cursor` was given, and whether more follows.

    From 0, that is everything. Each thing is listed once, however often it changed.
    """
    while not _note_changes(club_id):
        pass
    ends = Change.objects.filter(club=club_id).aggregate(first=Min("cursor"), last=Max("cursor"))
    # One beyond the last is from before a restore on a slower clock, and would hide every change.
    everything = not (ends["first"] and ends["first"] <= cursor <= ends["last"])
    cursor = 0 if everything else cursor
    later = Change.objects.filter(club=club_id, cursor__gt=cursor).order_by("cursor")
    rows: list[Any] = list(later.values_list("kind", "key", "digest", "cursor")[: PAGE + 1])
    page = rows[:PAGE]
    found = [Changed(kind, key, not digest) for kind, key, digest, _ in page]
    return Changes(found, str(page[-1][3] if page else cursor), everything), len(rows) > PAGE


def _unnoted(club_id: int) -> dict[_Thing, str]:
    """The new digest of each thing that differs. That of a deleted one is empty."""
    rows = Change.objects.filter(club=club_id).values_list("kind", "key", "digest")
    noted = {(kind, key): digest for kind, key, digest in rows}
    now = dict.fromkeys(noted, "") | {
        thing: blake2b(repr(looks).encode(), digest_size=8).hexdigest()
        for thing, looks in _things(club_id)
    }
    return {thing: digest for thing, digest in now.items() if noted.get(thing) != digest}


def _note_changes(club_id: int) -> bool:
    """Store the new digests, a few thousand to a write. False if another reader got in between."""
    last, digests = _last_cursor(club_id), iter(_unnoted(club_id).items())
    while some := list(islice(digests, _NOTED_AT_ONCE)):
        # From the clock, as a restore empties this table and earlier cursors must be behind.
        first = max(last + 1, time.time_ns() // 1000)
        changes = [
            new_row(Change, club_id=club_id, kind=kind, key=key, digest=digest, cursor=cursor)
            for cursor, ((kind, key), digest) in enumerate(some, first)
        ]
        with writing(club_id):
            if _last_cursor(club_id) != last:
                return False
            upsert_all(changes, unique=["club", "kind", "key"])
        last = changes[-1].cursor
    return True


def _last_cursor(club_id: int) -> int:
    return Change.objects.filter(club=club_id).aggregate(last=Max("cursor"))["last"] or 0


def _things(club_id: int) -> Iterator[tuple[_Thing, object]]:
    for row in Player.objects.filter(club=club_id).values_list(*_columns(Player)):
        yield ("player", row[0]), row

    # Whatever moves a table asks the workers for a new one.
    work = defaultdict(list)
    jobs = Job.objects.filter(club_id=club_id, kind__in=_OF_A_SEASON).order_by("kind")
    for season, *counters in jobs.values_list("key", "wanted", "done"):
        work[season].append(counters)
    for row in Season.objects.filter(league__club=club_id).values_list(*_columns(Season)):
        yield ("season", row[0]), (row, work[row[0]])

    columns = (*_columns(Match), *_columns(Fixture, "fixture__"), "stats__version")
    for row in Match.objects.filter(club=club_id).values_list(*columns):
        yield ("match", row[0]), row


def _columns(model: type[Model], path: str = "") -> list[Any]:
    """The id, then every other column as text, which is quicker than decoding it."""
    names = [path + field.name for field in model._meta.concrete_fields]
    return [names[0], *(Cast(name, TextField()) for name in names[1:])]
