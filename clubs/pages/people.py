"""A club's players."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from clubs import people, services
from clubs.access import get_organised, is_organiser, organised_club
from clubs.models import Player
from clubs.names import name_key
from clubs.pages import forms
from web.forms import posted, refusals_as_messages, refusals_on


@login_required
def club_people(request: HttpRequest, pk: int) -> HttpResponse:
    club = organised_club(request.user, pk)
    form = forms.AddPlayersForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            added, known = services.add_players(request.user, club, form.cleaned_data["names"])
            if added:
                messages.success(request, f"Added {len(added)} player{pluralize(len(added))}.")
            if known:
                messages.info(request, f"Already in the club: {', '.join(dict.fromkeys(known))}.")
            return redirect("club-people", pk)
    players = services.players_of(club).select_related("membership__user")
    context = {
        "club": club,
        "tab": "people",
        "form": form,
        "players": sorted(players, key=lambda player: (player.anonymised, name_key(player.name))),
        "duplicates": people.possible_duplicates(club),
    }
    return render(request, "clubs/people.html", context)


def _player(request: HttpRequest, pk: int) -> Player:
    return get_organised(Player.objects.all(), request.user, pk)


@login_required
def player(request: HttpRequest, pk: int) -> HttpResponse:
    player = _player(request, pk)
    if player.merged_into_id:
        return redirect("organise-player", player.merged_into_id)
    form = forms.RenameForm(posted(request), initial={"name": player.name})
    if form.is_valid():
        with refusals_on(form):
            services.rename_player(request.user, player, form.cleaned_data["name"])
            messages.success(request, f"Renamed to {player.name}.")
            return redirect("club-people", player.club_id)
    context = {
        "club": player.club,
        "player": player,
        "form": form,
        "merge_form": forms.MergeForm(player),
    }
    return render(request, "clubs/player.html", context)


@login_required
@require_POST
def merge(request: HttpRequest, pk: int) -> HttpResponse:
    duplicate = _player(request, pk)
    form = forms.MergeForm(duplicate, request.POST)
    if not form.is_valid():
        messages.error(request, "Choose which of the club's players to keep.")
        return redirect("organise-player", pk)
    with refusals_as_messages(request):
        kept = form.cleaned_data["into"]
        people.merge_players(request.user, duplicate, kept)
        messages.success(request, f"{duplicate.name} is merged into {kept.name}.")
    return redirect("club-people", duplicate.club_id)


@login_required
@require_POST
def anonymise(request: HttpRequest, pk: int) -> HttpResponse:
    player = _player(request, pk)
    with refusals_as_messages(request):
        people.anonymise_player(request.user, player)
        messages.success(request, f"This player is now shown as {player.name}.")
        if is_organiser(request.user, player.club_id):
            return redirect("club-people", player.club_id)
        return redirect("sign-in")
    return redirect("organise-player", pk)


@login_required
@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    player = _player(request, pk)
    with refusals_as_messages(request):
        services.delete_player(request.user, player)
        messages.success(request, f"{player.name} is deleted.")
        return redirect("club-people", player.club_id)
    return redirect("organise-player", pk)
