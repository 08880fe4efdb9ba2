"""Calendar feeds of a season's or a player's matches."""

import math
from collections.abc import Iterator, Mapping
from datetime import timedelta
from typing import Any, Literal

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from clubs.access import Visitor, get_visible
from clubs.models import Club, Player
from leagues.access import visible_season
from leagues.calendars import ical
from leagues.fixture_status import status_of, written_score
from leagues.models import Fixture, FixtureQuerySet, Season, Stage
from leagues.stages.wording import match_place
from matches.models import Match
from web.bulk import partly_read, relate

Kind = Literal["seasons", "players"]

# The columns that an event is made from. Any other would cost a query for each match.
_OF_FIXTURE = (
    *("id", "season_id", "stage", "stage_number", "group", "round", "label", "state", "confirmed"),
    *("starts_at", "starts_timed", "dated_when_typed", "settled_by_id", "uid", "sequence"),
    *("home_name", "away_name"),
)
_OF_MATCH = ("id", "game", "rules", "status", "score", "forfeit", "played_at", "played_timed")
_STATUSES = {"cancelled": "CANCELLED", "void": "CANCELLED", "postponed": "TENTATIVE"}


class Feed:
    """The matches of a season or a player that `user` may read."""

    def __init__(self, user: Visitor, kind: Kind, pk: int) -> None:
        self.user, self.kind, self.pk = user, kind, pk
        self.club: Club
        self.fixtures: FixtureQuerySet
        if kind == "seasons":
            season: Season = visible_season(user, pk)
            self.club, self.name = season.league.club, f"{season.league} {season}"
            self.fixtures = season.fixtures.whole()
        else:
            player = get_visible(Player.objects.select_related("club", "merged_into"), user, pk)
            player = player.merged_into or player
            self.club, self.name = player.club, f"{player} at {player.club}"
            # Their team's matches stand for their games, which are made only on the day.
            self.fixtures = Fixture.objects.whole().involving(player.id)
            for season_id, team in player.squads.values_list("entry__season", "entry__player"):
                self.fixtures |= Fixture.objects.filter(season=season_id).involving(team)
        self.fixtures = self.fixtures.exclude(starts_at=None)

    def address(self, origin: str) -> str:
        """A calendar app cannot sign in, so a private club's address holds a key."""
        address = f"{origin}/api/v1/{self.kind}/{self.pk}/calendar.ics"
        if self.club.public or not isinstance(self.user, User):
            return address
        return f"{address}?key={_key(self.user, self.kind, self.pk)}"

    def as_ical(self, origin: str) -> bytes:
        name = self.name + " (simulated)" * self.club.simulated
        fixtures = self._read()
        seasons = {fixture.season_id for fixture in fixtures}
        stages = Stage.objects.filter(season__in=seasons).select_related("season__league")
        by_number = {(stage.season_id, stage.number): stage for stage in stages}
        stamp = ical.moment("DTSTAMP", timezone.now())
        return ical.calendar(
            name, [[stamp, *self._event(each, by_number, origin)] for each in fixtures]
        )

    def _read(self) -> list[Fixture]:
        named = self.fixtures.annotate(
            home_name=F("match__home__name"), away_name=F("match__away__name")
        )
        columns = (*_OF_FIXTURE, *(f"match__{name}" for name in _OF_MATCH))
        fixtures = []
        for values in named.order_by("starts_at", "id").values_list(*columns):
            fixture = partly_read(Fixture, _OF_FIXTURE, values[: len(_OF_FIXTURE)])
            relate(fixture, match=partly_read(Match, _OF_MATCH, values[len(_OF_FIXTURE) :]))
            fixtures.append(fixture)
        return fixtures

    def _event(
        self, fixture: Any, stages: Mapping[tuple[int, int], Stage], origin: str
    ) -> Iterator[str]:
        """The lines of a fixture from `_read`."""
        match, status, zone = fixture.match, status_of(fixture), self.club.zone
        when, score = fixture.date_shown(zone), written_score(fixture)
        summary = f"{fixture.home_name} {' - '.join(score) if score else 'v'} {fixture.away_name}"
        summary += f" ({status})" * (status not in ("played", "scheduled"))
        yield f"SUMMARY:{ical.text(summary)}"
        if when.timed:
            playing = match.rules["periods"] * match.rules["period_minutes"]
            length = timedelta(minutes=15 * math.ceil((playing + 5) / 15))
            yield ical.moment("DTSTART", when.at)
            yield ical.moment("DTEND", when.at + length)
        else:
            yield f"DTSTART;VALUE=DATE:{when.day(zone):%Y%m%d}"
        yield f"UID:{fixture.uid}"
        yield f"SEQUENCE:{fixture.sequence}"
        season = stages[fixture.season_id, 1].season
        stage = stages.get((fixture.season_id, fixture.stage_number))
        place = match_place(stage.rules if stage else None, fixture)
        description = ", ".join(filter(None, (f"{season.league} {season}", place)))
        yield f"DESCRIPTION:{ical.text(description)}"
        yield f"STATUS:{_STATUSES.get(status, 'CONFIRMED')}"
        yield f"URL:{origin}/matches/{match.id}/"


def reader_of(request: HttpRequest, kind: Kind, pk: int) -> Visitor:
    """Whoever's key is in the address; without one, whoever is signed in."""
    key = request.GET.get("key", "")
    if not key:
        return request.user
    number = key.partition("-")[0]
    if number.isascii() and number.isdigit() and len(number) < 19:
        user = User.objects.filter(pk=number, is_active=True).first()
        if user and constant_time_compare(key, _key(user, kind, pk)):
            return user
    return AnonymousUser()


def _key(user: User, kind: Kind, pk: int) -> str:
    """It opens one feed, for as long as this account has its role and its password."""
    signed = f"{kind}/{pk}/{user.pk}/{user.password}"
    return f"{user.pk}-{salted_hmac('calendar', signed, algorithm='sha256').hexdigest()[:32]}"
