"""The page that offers a calendar feed."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from basics.words import plural
from leagues.calendars.feeds import Feed, Kind
from web.network import origin_for_phones
from web.previews import preview


@require_safe
def calendar_page(request: HttpRequest, pk: int, kind: Kind) -> HttpResponse:
    feed = Feed(request.user, kind, pk)
    address = feed.address(origin_for_phones(request))
    dated = feed.fixtures.count()
    summary = f"Add {plural(dated, 'match', 'matches')} to your calendar."
    summary = summary if dated else "No match has a date yet."
    context = {
        "preview": preview(
            request, f"Calendar · {feed.name}", summary, simulated=feed.club.simulated
        ),
        "feed": feed,
        "address": address,
        "webcal": f"webcal:{address.partition(':')[2]}",
        "dated": dated,
    }
    return render(request, "leagues/calendar.html", context)
