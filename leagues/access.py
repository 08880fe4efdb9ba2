"""Finding a league, a season or one of its rows, for someone who may read or change it."""

from typing import TypeVar

from django.db.models import Model
from django.http import Http404

from clubs.access import Visitor, get_organised, get_visible, require_organiser
from leagues.models import League, Season

M = TypeVar("M", bound=Model)


def organised_league(user: Visitor, pk: int) -> League:
    return get_organised(League.objects.select_related("club"), user, pk)


def visible_season(user: Visitor, pk: int) -> Season:
    return get_visible(Season.objects.select_related("league__club"), user, pk, "league__club")


def organised_season(user: Visitor, pk: int) -> Season:
    season = visible_season(user, pk)
    require_organiser(user, season.league.club_id)
    return season


def organised_part(user: Visitor, season_id: int, kind: type[M], **lookup: int) -> M:
    """One of a season's entries, fixtures or rulings, for an organiser."""
    season = organised_season(user, season_id)
    # An id too large for the database would overflow in a lookup by foreign key.
    possible = all(value < 2**63 for value in lookup.values())
    found = kind._default_manager.filter(season=season, **lookup).first() if possible else None
    if found is None:
        raise Http404(f"This season has no such {kind._meta.verbose_name}.")
    return found
