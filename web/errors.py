"""Every error of the API in one shape: {"error": {"code", "message", ...}}."""

import logging
from typing import Any

from django.core.exceptions import PermissionDenied, SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions
from rest_framework.response import Response

from basics.refusal import Refusal

logger = logging.getLogger(__name__)

STATUS = {
    "unreadable": 400,
    "unauthenticated": 401,
    "forbidden": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "conflict": 409,
    "too_large": 413,
    "unsupported_media_type": 415,
    "illegal": 422,
    "throttled": 429,
    "unavailable": 503,
}
_CODES = {status: code for code, status in STATUS.items()}


def error_body(code: str, message: str, **more: Any) -> dict[str, Any]:
    return {"error": {"code": code, "message": message, **more}}


def describe(error: Exception) -> dict[str, Any] | None:
    """Return the error body for an expected error, or `None` for a bug in Flickroll."""
    match error:
        case Refusal():
            return error.as_json()
        case exceptions.ValidationError():
            field, message = _first_problem(error.detail)
            if not field:
                return error_body("unreadable", message)
            return error_body("unreadable", f"`{field}`: {message}", field=field)
        case exceptions.UnsupportedMediaType():
            hint = "JSON needs the header `Content-Type: application/json`."
            return error_body("unsupported_media_type", f"{error.detail} {hint}")
        case exceptions.APIException():
            return error_body(_CODES.get(error.status_code, "unreadable"), str(error.detail))
        case Http404():
            return error_body("not_found", str(error) or "There is nothing here.")
        case PermissionDenied():
            return error_body("forbidden", str(error) or "You may not do that.")
        case SuspiciousOperation():
            return error_body("unreadable", str(error))
        case OperationalError() | InterfaceError():
            logger.error("The database failed: %s", error)
            full = "full" in str(error) or "space" in str(error) or "I/O" in str(error)
            cause = (
                "The server's disk is full or failing" if full else "The database is not answering"
            )
            return error_body("unavailable", f"{cause}. Send this again shortly.")
    return None


def api_exception_handler(error: Exception, context: dict[str, Any]) -> Response | None:
    """Turn an expected error into the API's response. `None` lets any other through."""
    body = describe(error)
    if body is None:
        return None
    status = STATUS[body["error"]["code"]]
    headers = {}
    if status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    if status in (429, 503):
        headers["Retry-After"] = str(int(getattr(error, "wait", None) or 2))
    return Response(body, status=status, headers=headers)


@csrf_exempt
def no_such_route(request: HttpRequest) -> JsonResponse:
    hint = "See /api/docs/." if request.path.endswith("/") else "Every route ends with a slash."
    return JsonResponse(error_body("not_found", f"There is no such route. {hint}"), status=404)


def _first_problem(detail: Any, field: str = "") -> tuple[str, str]:
    if isinstance(detail, dict):
        name, inner = next(iter(detail.items()))
        if name != "non_field_errors":
            field = f"{field}.{name}" if field else str(name)
        return _first_problem(inner, field)
    if isinstance(detail, list):
        return _first_problem(next((item for item in detail if item), ""), field)
    return field, str(detail)
