"""Deleting a club in which nothing has been played. Events are never deleted."""

from django.db.models import Exists, OuterRef, QuerySet

from basics.refusal import Conflict
from clubs.access import Visitor, require_organiser
from clubs.models import Club
from clubs.owners import is_owner
from clubs.writing import writing
from matches.models import Match
from stats.models import Job
from web.bulk import delete_all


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
        delete_all(Club.objects.filter(pk=club.id), protected_too=True)
