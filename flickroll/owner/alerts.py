"""Tells an owner of a failed backup or damaged events, on whichever organiser's page they open."""

from functools import partial
from typing import Any

from django.http import HttpRequest

from clubs.owners import is_owner
from flickroll.models import Installation


def server_alert(request: HttpRequest) -> dict[str, Any]:
    """A context processor. The template calls the function, so other pages pay nothing."""
    wanted = request.path.startswith("/organise/") and "/server/" not in request.path
    return {"server_alert": partial(_alert, request)} if wanted else {}


def _alert(request: HttpRequest) -> str:
    if not request.user.is_authenticated:
        return ""
    state = Installation.read()
    if not (state.verify_problems or state.backup_problem) or not is_owner(request.user):
        return ""
    return "Some stored events are damaged." if state.verify_problems else "The last backup failed."
