"""Calendar feeds of a season's or a player's matches."""

import math
from datetime import datetime, timedelta
from typing import Literal

from django.contrib.auth.models import AnonymousUser, User
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from icalendar import Calendar, Event, Timezone, TimezoneStandard, vDuration

from clubs.access import Visitor, get_visible
from clubs.models import Club, Player
from leagues.access import visible_season
from leagues.fixture_status import status_of, written_score
from leagues.models import Fixture, FixtureQuerySet, Season
from leagues.stages.annotation import annotated_rules, stage_settings
from leagues.stages.wording import match_place

Kind = Literal["seasons", "players"]

_REFRESH = timedelta(hours=1)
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
            self.fixtures = Fixture.objects.filter(season=season)
        else:
            player = get_visible(Player.objects.select_related("club", "merged_into"), user, pk)
            player = player.merged_into or player
            self.club, self.name = player.club, f"{player} at {player.club}"
            self.fixtures = Fixture.objects.involving(player.id)
        self.fixtures = self.fixtures.exclude(starts_at=None)

    def address(self, origin: str) -> str:
        """A calendar app cannot sign in, so a private club's address holds a key."""
        address = f"{origin}/api/v1/{self.kind}/{self.pk}/calendar.ics"
        if self.club.public or not isinstance(self.user, User):
            return address
        return f"{address}?key={_key(self.user, self.kind, self.pk)}"

    def as_ical(self, origin: str) -> bytes:
        calendar = Calendar()
        calendar.add("prodid", "-//Flickroll//Fixtures//EN")
        calendar.add("version", "2.0")
        name = self.name + " (simulated)" * self.club.simulated
        calendar.add("name", name)
        calendar.add("x-wr-calname", name)
        calendar.add("refresh-interval", vDuration(_REFRESH), parameters={"VALUE": "DURATION"})
        related = ("match__home", "match__away", "season__league")
        fixtures = self.fixtures.select_related(*related).annotate(stage_settings=stage_settings())
        for fixture in fixtures.order_by("starts_at", "id"):
            calendar.add_component(self._event(fixture, origin))
        if not calendar.subcomponents:
            calendar.add_component(_utc())
        return bytes(calendar.to_ical())

    def _event(self, fixture: Fixture, origin: str) -> Event:
        when = fixture.date_shown(self.club.zone)
        assert when
        match, season, status = fixture.match, fixture.season, status_of(fixture)
        event = Event()
        event.add("uid", str(fixture.uid))
        event.add("sequence", fixture.sequence)
        event.add("dtstamp", timezone.now())
        if not when.timed:
            event.add("dtstart", when.day(self.club.zone))
        else:
            start = when.at
            playing = match.rules["periods"] * match.rules["period_minutes"]
            event.add("dtstart", start)
            event.add("dtend", start + timedelta(minutes=15 * math.ceil((playing + 5) / 15)))
        score = written_score(fixture)
        summary = f"{match.home} {' - '.join(score) if score else 'v'} {match.away}"
        event.add("summary", summary + f" ({status})" * (status not in ("played", "scheduled")))
        event.add("status", _STATUSES.get(status, "CONFIRMED"))
        place = match_place(annotated_rules(fixture), fixture)
        event.add("description", ", ".join(filter(None, (f"{season.league} {season}", place))))
        event.add("url", f"{origin}/matches/{match.id}/")
        return event


def _utc() -> Timezone:
    """RFC 5545 wants at least one component, and a time zone is one that no calendar shows."""
    always = TimezoneStandard()
    always.add("dtstart", datetime.fromisoformat("1970-01-01"))
    always.add("tzoffsetfrom", timedelta())
    always.add("tzoffsetto", timedelta())
    zone = Timezone()
    zone.add("tzid", "UTC")
    zone.add_component(always)
    return zone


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
