"""A club's leagues and their seasons, and starting a friendly."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from clubs.access import get_visible, is_organiser, membership_of, organised_club
from clubs.models import Club
from clubs.services import player_in, players_of
from clubs.writing import writing
from games.registry import get_game
from leagues.access import organised_league
from leagues.models import Season
from leagues.seasons import setup
from leagues.seasons.pages import forms
from leagues.seasons.progress import with_progress
from matches.services import create_friendly
from web.forms import posted, refusals_as_messages, refusals_on


def _seasons() -> QuerySet[Season]:
    return with_progress(Season.objects.select_related("champion")).order_by("-id")


@login_required
def club_leagues(request: HttpRequest, pk: int) -> HttpResponse:
    club = organised_club(request.user, pk)
    form = forms.NewLeagueForm(posted(request))
    if form.is_valid():
        given = form.cleaned_data
        with refusals_on(form), writing(club.id):
            league = setup.create_league(request.user, club, given["name"], given["game"])
            season = setup.create_season(request.user, league, given["season"])
            return redirect("organise-season", season.id)
    leagues = club.leagues.prefetch_related(Prefetch("seasons", _seasons()))
    context = {
        "club": club,
        "tab": "leagues",
        "form": form,
        "leagues": [(league, get_game(league.game).name) for league in leagues],
    }
    return render(request, "leagues/seasons/club.html", context)


@login_required
def league(request: HttpRequest, pk: int) -> HttpResponse:
    league = organised_league(request.user, pk)
    form = forms.NameForm(posted(request), initial={"name": league.name})
    if form.is_valid():
        with refusals_on(form):
            setup.rename_league(request.user, league, form.cleaned_data["name"])
            messages.success(request, f"Renamed to {league}.")
            return redirect("club-leagues", league.club_id)
    context = {
        "club": league.club,
        "tab": "leagues",
        "league": league,
        "form": form,
        "holds_play": setup.holds_play(*league.seasons.all()),
    }
    return render(request, "leagues/seasons/league.html", context)


@login_required
@require_POST
def delete_league(request: HttpRequest, pk: int) -> HttpResponse:
    league = organised_league(request.user, pk)
    with refusals_as_messages(request):
        setup.delete_league(request.user, league)
        messages.success(request, f"{league} is deleted.")
    return redirect("club-leagues", league.club_id)


@login_required
def new_season(request: HttpRequest, pk: int) -> HttpResponse:
    league = organised_league(request.user, pk)
    last = league.seasons.last()
    initial = {"name": setup.next_name(last.name) if last else ""}
    form = forms.NewSeasonForm(posted(request), initial=initial)
    if last is None:
        del form.fields["copy"]
    if form.is_valid():
        with refusals_on(form):
            name = form.cleaned_data["name"]
            if last and form.cleaned_data["copy"]:
                season = setup.start_next_season(request.user, last, name)
            else:
                season = setup.create_season(request.user, league, name)
            return redirect("organise-season", season.id)
    context = {"club": league.club, "tab": "leagues", "league": league, "last": last, "form": form}
    return render(request, "leagues/seasons/new_season.html", context)


@login_required
def friendly(request: HttpRequest, pk: int) -> HttpResponse:
    club = get_visible(Club.objects.all(), request.user, pk, "")
    membership = membership_of(request.user, club.id)
    organiser = is_organiser(request.user, club.id)
    if not (organiser or membership):
        raise PermissionDenied("Only this club's members can start a match.")
    players = list(players_of(club))
    form = forms.FriendlyForm(players, posted(request))
    form.initial["home"] = membership and membership.player_id
    if form.is_valid():
        given = form.cleaned_data
        with refusals_on(form):
            home, away = player_in(club, given["home"]), player_in(club, given["away"])
            rules = {"detail": given["detail"]}
            match = create_friendly(request.user, club, given["game"], home, away, rules)
            if "score_only" in request.POST:
                return redirect(f"/organise/matches/{match.id}/result/")
            return redirect(f"/score/{match.id}/")
    context = {"club": club, "form": form, "enough": len(players) > 1, "organiser": organiser}
    return render(request, "leagues/seasons/friendly.html", context)
