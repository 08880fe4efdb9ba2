"""Refuses a write that asks for a dry run in a way that its route would miss, and so would save.

A view that has a dry run says where it looks for the flag, in `dry_run_in`. Any other unknown
parameter is let through, as a program may always have sent it.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import islice
from typing import Any

import msgspec
from django.conf import settings
from django.core.exceptions import BadRequest, SuspiciousOperation
from django.http import HttpRequest, QueryDict
from django.http.multipartparser import MultiPartParserError
from django.utils.datastructures import MultiValueDict
from rest_framework.fields import BooleanField

from basics.refusal import Unreadable

# Logs call it `preview` and imports `dry_run`. In a query either will do.
NAMES = ("preview", "dry_run")
_WORDS = ("preview", "dryrun")
_OTHER_WORDINGS = re.compile(r"dry|validateonly|(is)?(preview|dryrun)(only|mode)?")
_FIELDS = msgspec.json.Decoder(dict[str, msgspec.Raw])


def check_dry_run(request: HttpRequest, view: Any) -> None:
    """Raise `Unreadable` if `request` asks for a dry run that `view` would not give it."""
    route = getattr(view, "cls", None)
    if not hasattr(route, str(request.method).lower()):
        return  # its 404 or 405 says more
    places = getattr(route, "dry_run_in", ())
    for place, name, value in _parameters(request):
        if not _means_dry_run(name) or is_no(value) or (place in places and name in NAMES):
            continue
        if not places:
            advice = "This route has no dry run. To save, leave it out."
        elif name in NAMES:
            advice = f"For a dry run, put it in the address: `?{name}=true`."
        else:
            advice = "No such parameter. For a dry run, put `?dry_run=true` in the address."
        raise Unreadable(f"`{name[:40]}`: {advice} Nothing has been saved.", field=name[:40])


def is_no(value: object) -> bool:
    return str(value).lower() in BooleanField.FALSE_VALUES


def _means_dry_run(name: str) -> bool:
    letters = re.sub("[^a-z]", "", name[:40].lower())
    # One slip of the fingers, so that `review` and `previous` stay other words.
    return bool(_OTHER_WORDINGS.fullmatch(letters)) or any(
        letters[:1] == word[0]
        and abs(len(letters) - len(word)) < 2
        and SequenceMatcher(None, letters, word).ratio() > 0.8
        for word in _WORDS
    )


def _parameters(request: HttpRequest) -> Iterator[tuple[str, str, str]]:
    """The place, name and value of each. What cannot be read is left for the view to refuse."""
    for place, read in (("query", lambda: request.GET), ("body", lambda: _body(request))):
        with suppress(BadRequest, SuspiciousOperation, MultiPartParserError):
            for name, values in read().lists():
                yield from ((place, name, str(value)) for value in values)


def _body(request: HttpRequest) -> "MultiValueDict[str, Any]":
    """Read here, as many routes take no body and never look at it."""
    # Read first, so that Django keeps it for the view.
    body = request.body
    if request.content_type == "multipart/form-data":
        return request.POST
    with suppress(ValueError, RecursionError, msgspec.MsgspecError):
        # No more than a form may have: likening every name in 5 MB takes many seconds.
        fields = islice(_FIELDS.decode(body).items(), settings.DATA_UPLOAD_MAX_NUMBER_FIELDS)
        given = {name: bytes(value)[:40].decode("latin-1") for name, value in fields}
        return MultiValueDict({k: [v.strip('"')] for k, v in given.items() if v != "null"})
    # curl gives a log this type too, but a form has only one line.
    is_form = request.content_type == "application/x-www-form-urlencoded"
    return QueryDict(body if is_form and b"\n" not in body.strip() else None)
