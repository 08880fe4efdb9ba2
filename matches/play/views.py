"""The Play now page, and the organiser's page of who runs which players."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from basics import limits
from basics.sides import SIDES
from clubs.access import is_organiser, membership_of, organised_club, visible_club
from clubs.models import Club, Membership
from clubs.names import name_key
from clubs.services import players_by_name, players_of
from clubs.writing import writing
from games.registry import all_games
from matches.models import RunPlayer
from matches.play import starting
from matches.policy import policy
from matches.running import players_run_by, set_run_by
from web.forms import posted, refusals_on

_NAMES_SHOWN = 40
_FIXTURES_SHOWN = 6


def _name_field(label: str) -> forms.CharField:
    hints = {"list": "names", "autocomplete": "off", "autocapitalize": "words"}
    return forms.CharField(
        label=label, max_length=limits.NAME_LENGTH, widget=forms.TextInput(hints)
    )


def _chips(label: str, choices: Any) -> forms.ChoiceField:
    widget = forms.RadioSelect({"class": "chips"})
    return forms.ChoiceField(label=label, choices=choices, widget=widget)


class PlayForm(forms.Form):
    home = _name_field("Home")
    away = _name_field("Away")
    game = _chips("Game", lambda: [(key, game.name) for key, game in all_games().items()])
    detail = _chips("Record", [("full", "Everything"), ("key", "Key moments")])

    def clean(self) -> None:
        home, away = (self.cleaned_data.get(side) for side in SIDES)
        if home and away and name_key(home) == name_key(away):
            self.add_error("away", "A match needs two different players.")


@login_required
def choose_club(request: HttpRequest) -> HttpResponse:
    clubs = list(Club.objects.filter(memberships__user=request.user.pk).order_by("name"))
    if not clubs and request.user.is_superuser:
        clubs = list(Club.objects.order_by("name"))
    if len(clubs) == 1:
        return redirect(f"/play/clubs/{clubs[0].id}/")
    return render(request, "matches/play/clubs.html", {"clubs": clubs})


@login_required
def play_now(request: HttpRequest, pk: int) -> HttpResponse:
    user, club = request.user, visible_club(request.user, pk)
    starting.require_member(user, club)
    open_matches = starting.matches_open_to(user, club)
    last = open_matches.last() or club.matches.last()
    initial = {"game": last.game, "detail": last.rules["detail"]} if last else {}
    form = PlayForm(posted(request), initial={"game": "hockey", "detail": "full"} | initial)
    if form.is_valid():
        given = form.cleaned_data
        # A question's buttons answer it by sending the form again.
        for side in SIDES:
            given[side] = request.POST.get(f"{side}_is") or given[side]
        if question := _question(request, club, given):
            return render(
                request, "matches/play/question.html", {"club": club, **given, **question}
            )
        with refusals_on(form):
            try:
                names = given["home"], given["away"]
                match = starting.start_friendly(user, club, given["game"], names, given["detail"])
                return redirect(f"/score/{match.id}/")
            except PermissionDenied:
                form.add_error(None, "One of the two has to be you, or a player whom you run.")

    membership = membership_of(user, club.id)
    me, run = (membership.player_id, players_run_by(membership)) if membership else (None, set())
    players = sorted(
        players_of(club).filter(anonymised=False),
        key=lambda player: (player.id != me, player.id not in run, name_key(player.name)),
    )
    context = {
        "club": club,
        "form": form,
        "players": players,
        "shown": players[:_NAMES_SHOWN],
        "waiting": policy().waiting_fixtures(open_matches, _FIXTURES_SHOWN),
        "organiser": is_organiser(user, club.id),
    }
    return render(request, "matches/play/names.html", context)


def _question(request: HttpRequest, club: Club, given: dict[str, Any]) -> dict[str, Any] | None:
    """Return what has to be asked before a friendly is made, if anything."""
    settled = request.POST.getlist("settled") + [s for s in SIDES if f"{s}_is" in request.POST]
    for side in SIDES:
        if side not in settled and (alike := starting.look_alikes(club, given[side])):
            return {"side": side, "typed": given[side], "alike": alike, "settled": settled}
    known = players_by_name(club)
    home, away = (known.get(name_key(given[side])) for side in SIDES)
    if home and away and "friendly" not in request.POST:
        matches = starting.matches_open_to(request.user, club)
        theirs = matches, given["game"], home, away
        if waiting := starting.friendlies_between(*theirs) + starting.fixtures_between(*theirs):
            return {"waiting": waiting, "settled": settled}
    return None


class RunByForm(forms.Form):
    """A choice of member for each player who has no account."""

    def __init__(self, club: Club, data: Any) -> None:
        super().__init__(data)
        members = club.memberships.filter(role=Membership.Role.PLAYER)
        self.members = {str(each.id): each for each in members.select_related("user", "player")}
        choices = [(key, str(each.player or each.user)) for key, each in self.members.items()]
        runs = dict(RunPlayer.objects.filter(player__club=club).values_list("player", "membership"))
        self.players = {
            f"player{player.id}": player
            for player in players_of(club).filter(membership=None).order_by("name")
        }
        for name, player in self.players.items():
            self.fields[name] = forms.ChoiceField(
                label=player.name,
                choices=[("", "Organisers only"), *choices],
                initial=runs.get(player.id),
                required=False,
            )


@login_required
def who_runs_whom(request: HttpRequest, pk: int) -> HttpResponse:
    club = organised_club(request.user, pk)
    form = RunByForm(club, posted(request))
    if form.is_valid():
        with refusals_on(form), writing(club.id):
            # A player who was added after the page was drawn is not in the answer.
            for name in set(form.changed_data) & set(request.POST):
                member = form.members.get(form.cleaned_data[name])
                set_run_by(request.user, form.players[name], member)
            messages.success(request, "Saved.")
            return redirect(request.path)
    return render(request, "matches/play/run_by.html", {"club": club, "form": form})
