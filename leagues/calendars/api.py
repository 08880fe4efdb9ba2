"""Calendar feeds in the API."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from leagues.calendars.feeds import Feed, Kind, reader_of
from web.network import origin_for_phones


class FeedAddress(serializers.Serializer[Any]):
    url = serializers.CharField(help_text="In a private club it holds a key: keep it to yourself.")


class CalendarFeed(APIView):
    @extend_schema(
        parameters=[OpenApiParameter("key", description="Opens a private club's feed.")],
        responses={(200, "text/calendar"): str},
    )
    def get(self, request: Request, pk: int, kind: Kind) -> HttpResponse:
        """An iCalendar feed of the matches that have a date."""
        feed = Feed(reader_of(request, kind, pk), kind, pk)
        return HttpResponse(
            feed.as_ical(request.build_absolute_uri("/").rstrip("/")),
            "text/calendar; charset=utf-8",
            headers={"Cache-Control": "private, no-cache"},
        )


class CalendarAddress(APIView):
    @extend_schema(responses=FeedAddress)
    def get(self, request: Request, pk: int, kind: Kind) -> Response:
        """The address to subscribe to in a calendar app."""
        return Response({"url": Feed(request.user, kind, pk).address(origin_for_phones(request))})
