"""A season's points adjustments and deciders."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from leagues.access import organised_part, organised_season
from leagues.models import Adjustment, Decider
from leagues.seasons import rulings
from leagues.seasons.pages import forms
from leagues.stages.level import level_sets
from leagues.stages.loading import Stages
from leagues.stages.wording import stage_name
from web.forms import posted, refusals_as_messages, refusals_on


@login_required
def adjustments(request: HttpRequest, pk: int) -> HttpResponse:
    season = organised_season(request.user, pk)
    players = [entry.player for entry in season.entries.select_related("player")]
    tables = {each.number: stage_name(each.rules) for each in season.stages.all() if each.is_table}
    form = forms.AdjustmentForm(players, tables, posted(request))
    if form.is_valid():
        with refusals_on(form):
            made = rulings.adjust(request.user, season, **form.cleaned_data)
            messages.success(request, f"{made.player}’s points are adjusted by {made.points:+}.")
            return redirect("organise-season", pk)
    context = {
        "season": season,
        "tab": "overview",
        "form": form,
        "has_table": bool(tables),
        "adjustments": [
            (each, tables.get(each.stage) if len(tables) > 1 else "")
            for each in season.adjustments.select_related("player")
        ],
    }
    return render(request, "leagues/seasons/adjustments.html", context)


@login_required
def deciders(request: HttpRequest, pk: int) -> HttpResponse:
    season = organised_season(request.user, pk)
    stages, ties = Stages(season), []
    entered = {entry.player_id: entry.player for entry in season.entries.select_related("player")}
    for tie in level_sets(stages):
        data = request.POST if tie.key in request.POST else None
        form = forms.DeciderForm(tie.key, tie.position, [entered[p] for p in tie.players], data)
        ties.append((tie, form))
        if form.is_valid():
            with refusals_on(form):
                reason = form.cleaned_data["reason"]
                rulings.record_decider(request.user, season, form.order(), reason, tie.stage)
                messages.success(request, "The decider is recorded.")
                more = season.is_tournament and any(t.holds_up for t in level_sets(Stages(season)))
                return redirect("season-deciders" if more else "organise-season", pk)
    if request.method == "POST" and not any(form.is_bound for _, form in ties):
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
