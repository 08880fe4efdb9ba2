"""Counts of a season's players, and of its matches played and to play."""

from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from leagues.models import Entry, Fixture, Season


def with_progress(seasons: QuerySet[Season]) -> QuerySet[Season]:
    """Adds to each season its numbers of `players`, and of matches `played` and `to_play`."""
    counted = {
        "players": Entry.objects.filter(withdrawn=None),
        "played": Fixture.objects.whole().counted(),
        "to_play": Fixture.objects.whole().outstanding(),
    }
    for name, rows in counted.items():
        own = rows.filter(season=OuterRef("pk")).order_by().values("season")
        total = Subquery(own.annotate(total=Count("*")).values("total"))
        seasons = seasons.annotate(**{name: Coalesce(total, 0)})
    return seasons
