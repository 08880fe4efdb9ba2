"""How a season is found, and the transaction that every change to one runs in."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import Model
from django.http import Http404

from clubs.access import Visitor, get_organised, get_visible, require_organiser
from clubs.writing import writing
from leagues.models import League, Season
from leagues.signals import season_changed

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


def reread(row: Model) -> None:
    """Bring up to date a row that was read before the club's lock was held."""
    columns = [field.attname for field in row._meta.concrete_fields if not field.is_relation]
    try:
        row.refresh_from_db(fields=columns)
    except ObjectDoesNotExist:
        raise Http404(f"This {row._meta.verbose_name} has just been removed.") from None


@contextmanager
def changing(user: Visitor, season: Season, *rows: Model) -> Iterator[None]:
    """Checks the role, rereads `season` and `rows` under the lock, and announces the change."""
    club_id = season.league.club_id
    require_organiser(user, club_id)
    with writing(club_id):
        for row in (season, *rows):
            reread(row)
        yield
        season_changed.send(Season, season=season)
