"""The scorer's page, and the page that shows a match's link."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from clubs.access import get_visible, require_organiser
from matches.models import Match
from matches.recorders import link_recorder, recorder_for
from matches.scorer.links import REVOKED, key_is_valid, link_of, qr_code, revoke_link
from matches.scorer.page import initial_data, pad_file
from web.network import is_local, origin_for_phones


@require_safe
@never_cache
@ensure_csrf_cookie
def score_page(request: HttpRequest, pk: int) -> HttpResponse:
    matches = Match.objects.select_related("home", "away")
    match, key = matches.filter(pk=pk).first(), request.GET.get("key")
    # An account comes before a link, so that the log says who scored.
    if match and _may_record(request, match):
        key = None
    elif key is None:
        if not request.user.is_authenticated:
            return redirect_to_login(request.path)
        get_visible(matches, request.user, pk)
        return _no_entry(request, "It is for its two players, organisers, and its scoring link.")
    elif match is None or not key_is_valid(key, match):
        return _no_entry(request, REVOKED)
    if match.is_team_match:  # it is scored game by game
        return redirect(f"/matches/{pk}/")
    recorder = link_recorder(match) if key else recorder_for(request.user, match)
    context = {
        "match": match,
        "data": initial_data(match, request.user, recorder, key),
        "pad_css": pad_file(match, "pad.css"),
    }
    return render(request, "scorer/score.html", context)


def _may_record(request: HttpRequest, match: Match) -> bool:
    try:
        recorder_for(request.user, match)
    except PermissionDenied:
        return False
    return True


def _no_entry(request: HttpRequest, reason: str) -> HttpResponse:
    return render(request, "scorer/no_entry.html", {"reason": reason}, status=403)


@login_required
@never_cache
def link_page(request: HttpRequest, pk: int) -> HttpResponse:
    match = get_visible(Match.objects.select_related("club", "home", "away"), request.user, pk)
    require_organiser(request.user, match.club_id)
    if match.is_team_match:  # each of its games has a link
        return redirect(f"/organise/team-matches/{pk}/")
    if request.method == "POST":
        revoke_link(request.user, match)
        messages.success(request, "The old link no longer works. This is the new one.")
        return redirect(request.path)
    url = link_of(match, origin_for_phones(request))
    context = {
        "match": match,
        "url": url,
        "qr": qr_code(url),
        "no_network": is_local(url),
        "on_the_server": is_local(request.build_absolute_uri()),
    }
    return render(request, "scorer/link.html", context)
