"""Deleting a club in which nothing has been played. Events are never deleted."""

from collections import defaultdict
from typing import Any

from django.db.models import Exists, OuterRef, ProtectedError, QuerySet

from basics.refusal import Conflict
from clubs.access import Visitor, require_organiser
from clubs.models import Club
from clubs.owners import is_owner
from clubs.writing import writing
from matches.models import Match
from stats.models import Job

_DELETED_AT_ONCE = 500


def clubs_without_play() -> QuerySet[Club]:
    return Club.objects.filter(~Exists(Match.objects.filter(club=OuterRef("pk"), version__gt=0)))


def delete_club(user: Visitor, club: Club) -> None:
    """Delete a club with all that is in it, as its organiser or an owner. Accounts stay.

    Raises `Conflict` if any of its matches has an event.
    """
    with writing(club.id):
        if not is_owner(user):
            require_organiser(user, club.id)
        if club.matches.filter(version__gt=0).exists():
            raise Conflict(f"{club.name} has recorded play, so it cannot be deleted.")
        Job.objects.filter(club_id=club.id).delete()
        _delete_with_dependants(Club.objects.filter(pk=club.id))


def _delete_with_dependants(rows: QuerySet[Any]) -> None:
    """Delete `rows`, and first whatever protects them, so that no table has to be listed here."""
    try:
        rows.delete()
    except ProtectedError as error:
        dependants = defaultdict(list)
        for row in error.protected_objects:
            dependants[type(row)].append(row.pk)
        for model, keys in dependants.items():
            for start in range(0, len(keys), _DELETED_AT_ONCE):
                some = keys[start : start + _DELETED_AT_ONCE]
                _delete_with_dependants(model._default_manager.filter(pk__in=some))
        rows.delete()
