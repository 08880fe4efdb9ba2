"""The route that tells a program what has changed in a club."""

from typing import Any

from drf_spectacular.utils import extend_schema
from msgspec import to_builtins
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from clubs.access import visible_club
from stats.change_feed import Changes, changes_since
from stats.openapi import schema_of
from web.serializers import read


class ChangesQuery(serializers.Serializer[Any]):
    cursor = serializers.RegexField(
        r"^[0-9]{1,18}$",
        default="0",
        help_text="The `cursor` of your last answer. Without one, everything is listed.",
        error_messages={"invalid": "Send the `cursor` of an earlier answer, as it was."},
    )


class ClubChanges(APIView):
    @extend_schema(parameters=[ChangesQuery], responses={200: schema_of(Changes)})
    def get(self, request: Request, pk: int) -> Response:
        """The matches, seasons and players that are new, changed or deleted since `cursor`."""
        club = visible_club(request.user, pk)
        cursor = read(ChangesQuery, request.query_params)["cursor"]
        found, more = changes_since(club.id, int(cursor))
        if more:
            found.next = replace_query_param(request.build_absolute_uri(), "cursor", found.cursor)
        return Response(to_builtins(found))
