"""Lists are {"results": [...], "next": address or null}."""

from typing import Any

from rest_framework.pagination import LimitOffsetPagination
from rest_framework.request import Request
from rest_framework.response import Response

from web.schemas import TEXT, fields, list_of, or_null
from web.unknown_filters import KEY


class Pages(LimitOffsetPagination):
    default_limit = 500
    max_limit = 2000

    def get_offset(self, request: Request) -> int:
        return min(super().get_offset(request), 2**31)

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self.get_next_link()})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        unknown = list_of(TEXT) | {"description": "Parameters that you sent, and that did nothing."}
        return fields((KEY,), results=schema, next=or_null(TEXT), **{KEY: unknown})
