"""Gives each copy of a request the answer of the one that wrote.

Copies that arrive together all run their view, and only the first to store a receipt commits.
"""

import logging
from collections.abc import Callable
from typing import Any

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse

from basics.refusal import Conflict, Refusal
from web.errors import describe, error_body
from web.middleware import error_response, is_api
from web.repeats import answers, keys, receipts
from web.repeats.receipts import AlreadyWritten, Attempt, current_attempt

logger = logging.getLogger(__name__)

_WRITES = ("POST", "PUT", "PATCH", "DELETE")


class RepeatMiddleware:
    """Goes before the session's and the messages' middleware, so that it keeps their cookies."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            response = self.get_response(request)
        finally:
            if attempt := current_attempt.get():
                current_attempt.set(None)
        if attempt is None:
            return response
        try:
            return _final_answer(attempt, request, response)
        except (Refusal, OperationalError, InterfaceError) as error:
            return _refuse(request, error)

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], args: Any, kwargs: Any
    ) -> HttpResponse | None:
        """Runs after the limits, and before the CSRF check, which a copy of a sign-in fails."""
        if request.method not in _WRITES:
            return None
        try:
            if not is_api(request):
                attempt = keys.form_attempt(request)
            elif "HTTP_IDEMPOTENCY_KEY" in request.META:
                attempt = keys.api_attempt(request, view, kwargs)
            else:
                return None
            is_copy = attempt and receipts.find_receipt(attempt)
        except (Refusal, OperationalError, InterfaceError) as error:
            return _refuse(request, error)
        current_attempt.set(attempt)
        return _stand_in(request) if is_copy else None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _stand_in(request) if isinstance(error, AlreadyWritten) else None


def _final_answer(attempt: Attempt, request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """`response`, unless a copy wrote: then that copy's, even if the view refused this one."""
    receipt = receipts.find_receipt(attempt)
    if receipt and receipt.attempt == attempt.id:
        _keep(attempt, request, response)
        return response
    if receipt and receipt.fingerprint == attempt.fingerprint:
        receipt = receipts.wait_for_answer(attempt)
    if receipt is None:
        return response
    if receipt.fingerprint != attempt.fingerprint:
        raise Conflict(f"This `{keys.HEADER}` came with another request. Give each its own.")
    if receipt.answer is None:
        raise Conflict("This was saved the first time that it was sent, but the answer was lost.")
    return answers.repeat_answer(attempt, request, bytes(receipt.answer))


def _keep(attempt: Attempt, request: HttpRequest, response: HttpResponse) -> None:
    try:
        # A refusal may have written, as a wrong password is counted. A download is not kept.
        if 400 <= response.status_code < 500 or response.streaming:
            receipts.delete_receipt(attempt)
        elif response.status_code < 400:
            receipts.store_answer(attempt, answers.encrypt_answer(attempt, request, response))
    except (OperationalError, InterfaceError) as error:
        # The write has committed, so its sender must still hear the answer.
        logger.error("An answer was not kept: %s", error)


def _stand_in(request: HttpRequest) -> HttpResponse:
    """Takes the view's place. It is only sent if the other copy's receipt has gone meanwhile."""
    message = "The same request was under way, and was not carried out. Send this again."
    return error_response(request, error_body("unavailable", message))


def _refuse(request: HttpRequest, error: Exception) -> HttpResponse:
    body = describe(error)
    assert body
    return error_response(request, body)
