"""What a club's earlier imports tell the next one, and what each leaves for those to come."""

from functools import cache

from django.db.models import Max, Min
from django.db.models.functions import Coalesce
from django.utils import timezone
from msgspec import to_builtins

from clubs.encodings import remember_encoding
from imports.models import ImportedLine, RememberedAnswer
from imports.parser import Background
from imports.people import Roster
from imports.planning import Plan
from imports.reading.years import SeasonDates
from leagues.models import Season
from web.bulk import new_row, upsert_all

# These may differ from file to file: whether 0-0 was played, whether a list of names and numbers is
# a table, whether “Jan 2” is a date, and which season is wanted.
_NOT_KEPT = ("nil:", "scored:", "sides:", "month:", "season:")


def background_of(season: Season) -> Background:
    club = season.league.club
    answers = RememberedAnswer.objects.filter(club=club).values_list("question", "answer")
    first = season.fixtures.aggregate(at=Min(Coalesce("starts_at", "match__played_at")))["at"]
    dates = SeasonDates(season.name, first and first.date(), timezone.localdate(timezone=club.zone))
    return Background(Roster(season).knows, dict(answers), club.encoding or None, dates)


def remember(season: Season, plan: Plan, encoding: str | None) -> None:
    """Keeps the user's answers, and what the file said of each match. For use inside the write."""
    club, reading = season.league.club, plan.reading
    remember_encoding(club, encoding if reading.encoding else None)
    settled = reading.ledger.settled.items()
    answers = {key: each.answer for key, each in settled if not each.assumed} | reading.mappings
    RememberedAnswer.objects.bulk_create(
        [
            RememberedAnswer(club=club, question=key, answer=answer)
            for key, answer in answers.items()
            if not key.startswith(_NOT_KEPT)
        ],
        update_conflicts=True,
        update_fields=["answer"],
        unique_fields=["club", "question"],
    )
    held = ImportedLine.objects.filter(fixture__season=season)
    batch = (held.aggregate(last=Max("batch"))["last"] or 0) + 1
    # A fixture list says nothing new of a match that has been played.
    standing = dict(season.fixtures.order_by().values_list("id", "match__status"))
    plain = cache(to_builtins)  # many lines say the same
    lines = [
        new_row(ImportedLine, fixture=step.fixture, batch=batch, said=plain(step.said))
        for step in plan.steps
        if step.fixture and step.fixture.id in standing
        if step.result or standing[step.fixture.id] != "finished"
    ]
    upsert_all(lines, unique=["fixture"])
