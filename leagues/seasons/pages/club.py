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
    return with_progress(Season.objects.select_related("champion")).order_by("-position")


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
    seasons = list(league.seasons.all())
    context = {
        "club": league.club,
        "tab": "leagues",
        "league": league,
        "form": form,
        "holds_play": setup.holds_play(*seasons),
        "seasons": [
            (season, _swapped(seasons, index, index + 1), _swapped(seasons, index - 1, index))
            for index, season in enumerate(seasons)
        ][::-1],
        "by_hand": any(season.placed_by_hand for season in seasons),
    }
    return render(request, "leagues/seasons/league.html", context)


def _swapped(seasons: list[Season], first: int, second: int) -> str:
    """The whole order that a button asks for, so that pressing it twice moves a season once."""
    if first < 0 or second >= len(seasons):
        return ""
    ids = [str(season.id) for season in seasons]
    ids[first], ids[second] = ids[second], ids[first]
    return ",".join(ids)


@login_required
@require_POST
def order_seasons(request: HttpRequest, pk: int) -> HttpResponse:
    league = organised_league(request.user, pk)
    order = request.POST.get("order", "")
    ids = [int(each) for each in order.split(",") if each.isdecimal() and len(each) < 19]
    with refusals_as_messages(request):
        setup.order_seasons(request.user, league, None if order == "by_date" else ids)
    return redirect("organise-league", pk)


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
    seasons = list(league.seasons.reverse())
    last = seasons[0] if seasons else None
    form = forms.NewSeasonForm(seasons, posted(request), setup.next_name(last.name) if last else "")
    if form.is_valid():
        with refusals_on(form):
            name = form.cleaned_data["name"]
            if (source := form.to_copy()) and source.has_divisions:
                return redirect("next-divisions", source.id)
            if source:
                season = setup.start_next_season(request.user, source, name)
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
