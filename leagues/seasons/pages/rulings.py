"""A season's points adjustments and deciders."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from competition.ranking import shared_positions
from leagues.access import organised_part, organised_season
from leagues.models import Adjustment, Decider
from leagues.seasons import rulings
from leagues.seasons.pages import forms
from leagues.standings import load_standings
from web.forms import posted, refusals_as_messages, refusals_on


@login_required
def adjustments(request: HttpRequest, pk: int) -> HttpResponse:
    season = organised_season(request.user, pk)
    players = [entry.player for entry in season.entries.select_related("player")]
    form = forms.AdjustmentForm(players, posted(request))
    if form.is_valid():
        with refusals_on(form):
            made = rulings.adjust(request.user, season, **form.cleaned_data)
            messages.success(request, f"{made.player}’s points are adjusted by {made.points:+}.")
            return redirect("organise-season", pk)
    context = {
        "season": season,
        "tab": "overview",
        "form": form,
        "adjustments": season.adjustments.select_related("player"),
    }
    return render(request, "leagues/seasons/adjustments.html", context)


@login_required
def deciders(request: HttpRequest, pk: int) -> HttpResponse:
    season = organised_season(request.user, pk)
    standings = load_standings(season)
    ties = []
    for rows in shared_positions(standings.table()) if standings.played else ():
        players = [standings.entries[row.player].player for row in rows]
        position = rows[0].position
        data = request.POST if f"tie{position}" in request.POST else None
        ties.append(form := forms.DeciderForm(position, players, data))
        if form.is_valid():
            with refusals_on(form):
                reason = form.cleaned_data["reason"]
                rulings.record_decider(request.user, season, form.order(), reason)
                messages.success(request, "The decider is recorded.")
                return redirect("organise-season", pk)
    if request.method == "POST" and not any(form.is_bound for form in ties):
        messages.error(request, "The table has changed, and that tie is no longer in it.")
    names = dict(season.league.club.players.values_list("id", "name"))
    recorded = [
        (decider, [names[player] for player in decider.players if player in names])
        for decider in season.deciders.all()
    ]
    context = {"season": season, "tab": "overview", "ties": ties, "recorded": recorded}
    return render(request, "leagues/seasons/deciders.html", context)


@login_required
@require_POST
def delete_adjustment(request: HttpRequest, pk: int, adjustment: int) -> HttpResponse:
    _remove(request, organised_part(request.user, pk, Adjustment, pk=adjustment))
    return redirect("season-adjustments", pk)


@login_required
@require_POST
def delete_decider(request: HttpRequest, pk: int, decider: int) -> HttpResponse:
    _remove(request, organised_part(request.user, pk, Decider, pk=decider))
    return redirect("season-deciders", pk)


def _remove(request: HttpRequest, ruling: Adjustment | Decider) -> None:
    with refusals_as_messages(request):
        rulings.remove_ruling(request.user, ruling)
        messages.success(request, f"The {ruling._meta.verbose_name} is removed.")
