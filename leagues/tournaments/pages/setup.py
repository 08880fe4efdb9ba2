"""Starting a tournament from pasted names, and choosing a format that fits the day."""

from datetime import date, datetime, time, timedelta
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from basics.refusal import Conflict
from basics.words import plural
from clubs.access import organised_club
from competition.proposals import Proposal, designs, propose
from leagues.access import organised_season
from leagues.models import Season
from leagues.stages.loading import Stages
from leagues.tournaments import services, starting
from leagues.tournaments.pages import forms
from web.forms import posted, refusals_as_messages, refusals_on

_ANY_DAY = date(2000, 1, 1)


class Offer(NamedTuple):
    """A proposal in words. `ends` is `None` if that would be a day or more after the start."""

    proposal: Proposal
    lasts: str
    ends: time | None


@login_required
def new_tournament(request: HttpRequest, pk: int) -> HttpResponse:
    club = organised_club(request.user, pk)
    form = forms.NewTournamentForm(posted(request))
    if form.is_valid():
        given = form.cleaned_data
        with refusals_on(form):
            season = starting.start_tournament(
                request.user, club, given["name"], given["game"], given["names"]
            )
            day = urlencode({"tables": given["tables"], "hours": f"{given['hours']:g}"})
            return redirect(f"{reverse('choose-format', args=[season.id])}?{day}")
    context = {"club": club, "tab": "leagues", "form": form}
    return render(request, "leagues/tournaments/new.html", context)


@login_required
def choose_format(request: HttpRequest, pk: int) -> HttpResponse:
    season = organised_season(request.user, pk)
    stages = Stages(season)
    players = sum(not entry.withdrawn for entry in stages.entries.values())
    if request.method == "POST":
        with refusals_as_messages(request):
            key = request.POST.get("format")
            design = next((each for each in designs(players) if each.key == key), None)
            if design is None:
                entered = plural(players, season.entrant)
                raise Conflict(f"That format is not among those for {entered}.")
            services.set_stages(request.user, season, design.stages)
            return redirect(f"{reverse('stage-draw', args=[pk, 1])}?{request.GET.urlencode()}")
    form = forms.TimeForm(_usual_day(season) | request.GET.dict())
    is_fixed = season.closed or any(map(stages.has_begun, stages.rows))
    context = {
        "season": season,
        "tab": "stages",
        "form": form,
        "players": players,
        "is_fixed": is_fixed,
        "is_drawn": stages.is_drawn(stages[1]),
        "offers": _offers(players, **form.cleaned_data) if form.is_valid() and not is_fixed else [],
    }
    return render(request, "leagues/tournaments/format.html", context)


def _usual_day(season: Season) -> dict[str, Any]:
    now = timezone.localtime(None, season.league.club.zone)
    soon = now + timedelta(minutes=-now.minute % 5)
    usual = {name: field.initial for name, field in forms.TimeForm.base_fields.items()}
    return usual | {"minutes": forms.usual_minutes(season), "starts": f"{soon:%H:%M}"}


def _offers(players: int, tables: int, minutes: int, hours: float, starts: time) -> list[Offer]:
    offers = []
    for proposal in propose(players, tables, minutes, round(hours * 60)):
        length = timedelta(minutes=proposal.estimate.minutes)
        ends = None if length.days else (datetime.combine(_ANY_DAY, starts) + length).time()
        whole, rest = divmod(proposal.estimate.minutes, 60)
        lasts = f"{whole} h " * bool(whole) + f"{rest} min" * bool(rest)
        offers.append(Offer(proposal, lasts.strip(), ends))
    return offers
