"""Pairing the next round of a Swiss, with absentees or by hand, and taking one back."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from leagues.access import organised_season
from leagues.stages.loading import Stages
from leagues.stages.views import stage_view
from leagues.tournaments import rounds
from leagues.tournaments.pages import forms
from leagues.tournaments.pages.cards import swiss_round
from leagues.tournaments.services import stage_in
from web.forms import refusals_as_messages, refusals_on


@login_required
def next_round(request: HttpRequest, pk: int, stage: int) -> HttpResponse:
    season = organised_season(request.user, pk)
    stages, action = Stages(season), request.POST.get("action")
    found = stage_in(stages, stage)
    view = stage_view(stages, found, preview=True)
    names = {row.player: row.name for g in view.groups for row in g.rows if not row.withdrawn}
    absent = forms.PlayersForm(
        names, request.POST if action == "pair" else None, "Who misses this round?"
    )
    by_hand = forms.PairByHandForm(names, request.POST if action == "by_hand" else None)
    paired = None
    if absent.is_valid():
        with refusals_on(absent):
            paired = rounds.pair_round(request.user, season, stage, absent.cleaned_data["players"])
    elif by_hand.is_valid():
        with refusals_on(by_hand):
            paired = rounds.pair_by_hand(request.user, season, stage, by_hand.pairs, by_hand.byes)
    elif action == "unpair":
        with refusals_as_messages(request):
            rounds.unpair_round(request.user, season, stage)
            messages.success(request, f"Round {found.rounds_paired} is taken back.")
        return redirect(request.path)
    if paired:
        messages.success(request, f"Round {paired.round} is paired.")
        return redirect("season-stages", pk)
    context = {
        "season": season,
        "tab": "stages",
        "stage": view,
        "round": swiss_round(stages, found, view),
        "absent": absent,
        "by_hand": by_hand,
    }
    return render(request, "leagues/tournaments/round.html", context)
