"""The page that shows a match's link."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from clubs.access import get_visible, require_organiser
from matches.models import Match
from matches.scorer.links import link_of, qr_code, revoke_link
from web.network import is_local, origin_for_phones


@login_required
@never_cache
def link_page(request: HttpRequest, pk: int) -> HttpResponse:
    match = get_visible(Match.objects.select_related("club", "home", "away"), request.user, pk)
    require_organiser(request.user, match.club_id)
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
