"""The page that offers a calendar feed."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from leagues.calendars.feeds import Feed, Kind
from web.network import origin_for_phones


@require_safe
def calendar_page(request: HttpRequest, pk: int, kind: Kind) -> HttpResponse:
    feed = Feed(request.user, kind, pk)
    address = feed.address(origin_for_phones(request))
    context = {
        "feed": feed,
        "address": address,
        "webcal": f"webcal:{address.partition(':')[2]}",
        "dated": feed.fixtures.count(),
    }
    return render(request, "leagues/calendar.html", context)
