"""The transaction that every organiser's change to a season runs in."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import Model
from django.http import Http404

from clubs.access import Visitor, require_organiser
from clubs.planning import Plan, writing_by_plan
from clubs.writing import writing
from leagues.models import Season
from leagues.settling import Settlement, settle_at_end


def reread(row: Model) -> None:
    """Bring up to date a row that was read before the club's lock was held."""
    columns = [field.attname for field in row._meta.concrete_fields if not field.is_relation]
    try:
        row.refresh_from_db(fields=columns)
    except ObjectDoesNotExist:
        raise Http404(f"This {row._meta.verbose_name} has just been removed.") from None


@contextmanager
def changing(user: Visitor, season: Season, *rows: Model) -> Iterator[Settlement]:
    """Check the role, take the club's lock, and read `season` and `rows` again under it.

    The write ends by settling the season.
    """
    club_id = season.league.club_id
    require_organiser(user, club_id)
    with writing(club_id):
        for row in (season, *rows):
            reread(row)
        yield settle_at_end(season)


@contextmanager
def changing_by_plan(
    user: Visitor, season: Season, make_plan: Callable[[], Plan], *rows: Model
) -> Iterator[Plan]:
    """`changing`, for a change that is slow to work out: see `clubs.planning.writing_by_plan`."""

    def plan_afresh() -> Plan:
        for row in (season, *rows):
            reread(row)
        return make_plan()

    require_organiser(user, season.league.club_id)
    with writing_by_plan(season.league.club_id, plan_afresh) as plan:
        settle_at_end(season)
        yield plan
