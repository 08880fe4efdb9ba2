"""The filters of the list of matches."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Q, QuerySet
from django_filters import rest_framework as filters
from rest_framework.exceptions import ValidationError

from clubs.models import Club
from games.team_match import TEAM_MATCH
from matches.models import Match
from matches.when import When
from web.filters import IdFilter


class MatchFilter(filters.FilterSet):
    club = IdFilter()
    season = IdFilter("fixture__season")
    player = IdFilter(method="with_player")
    game = filters.CharFilter(help_text="`teams` gives team matches, in place of their games.")
    status = filters.CharFilter()
    since = filters.CharFilter(
        method="played_since",
        help_text="Played on or after this day or time, such as 2027-03-04 or 2027-03-04T19:30Z.",
    )

    def filter_queryset(self, queryset: QuerySet[Match]) -> QuerySet[Match]:
        """A team match only repeats its games, so it is listed only by its `game` or team."""
        asked = self.form.cleaned_data
        if not (asked["game"] or asked["player"]):
            queryset = queryset.exclude(game=TEAM_MATCH.key)
        return super().filter_queryset(queryset)

    def with_player(self, matches: QuerySet[Match], name: str, player: int) -> QuerySet[Match]:
        return matches.filter(Q(home=player) | Q(away=player))

    def played_since(self, matches: QuerySet[Match], name: str, text: str) -> QuerySet[Match]:
        """Those whose `played_at` is no earlier. Without an offset, it is each club's own time."""
        try:
            given = datetime.fromisoformat(text)
        except ValueError:
            hint = "Give a day or a time, such as 2027-03-04. For changes, see clubs/ID/changes/."
            raise ValidationError({name: [hint]}) from None
        wanted = Q(pk__in=[])
        for zone in Club.objects.order_by().values_list("time_zone", flat=True).distinct():
            wanted |= Q(club__time_zone=zone) & _not_before(given, ZoneInfo(zone))
        return matches.filter(wanted)


def _not_before(given: date, zone: ZoneInfo) -> Q:
    start = When.of(given, zone)
    # A match with no time counts from its midnight.
    first_day = When.on(start.day(zone) + timedelta(days=start.timed))
    timed = Q(played_timed=True, played_at__gte=start.instant(zone))
    return timed | Q(played_timed=False, played_at__gte=first_day.at)
