"""The organiser's pages of a season's teams and their squads."""

from hashlib import sha256
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from basics.limits import NAME_LENGTH
from clubs.names import name_key
from clubs.services import players_of
from clubs.writing import writing
from competition.teams import LARGEST_SQUAD, SMALLEST_SQUAD, USUAL_GAMES
from leagues.access import organised_season
from leagues.models import Pick, Season
from leagues.seasons import setup
from leagues.teams import squads
from web.forms import posted, refusals_on


class GamesForm(forms.Form):
    team_games = forms.IntegerField(
        label="Games in a team match",
        help_text="They are played at once, each between two players.",
        min_value=1,
        max_value=LARGEST_SQUAD,
    )


class SquadForm(forms.Form):
    name = forms.CharField(label="Team’s name", max_length=NAME_LENGTH)
    players = forms.CharField(
        label="Squad",
        help_text=f"{SMALLEST_SQUAD} to {LARGEST_SQUAD} names, one a line. The first is the "
        "captain. A new name joins the club.",
        strip=False,
        widget=forms.Textarea({"rows": LARGEST_SQUAD}),
    )

    def chosen(self, request: HttpRequest, season: Season) -> dict[str, Any]:
        """The name, players and captain. For use inside a write, as it may add players."""
        players = squads.players_named(request.user, season, self.cleaned_data["players"])
        return {"name": self.cleaned_data["name"], "players": players, "captain": players[0]}


class SquadChangeForm(SquadForm):
    # What the page showed. From an old one, a player who was renamed since would be made anew.
    shown = forms.CharField(widget=forms.HiddenInput, required=False)


@login_required
def teams(request: HttpRequest, pk: int) -> HttpResponse:
    season, action = organised_season(request.user, pk), request.POST.get("action")
    initial = {"team_games": season.team_games or USUAL_GAMES}
    games = GamesForm(posted(request) if action in ("games", "players") else None, initial=initial)
    form = SquadForm(posted(request) if not games.is_bound else None)
    if games.is_valid():
        with refusals_on(games):
            wanted = games.cleaned_data["team_games"] if action == "games" else None
            setup.update_season(request.user, season, team_games=wanted)
            return redirect("season-teams" if wanted else "season-players", pk)
        season = organised_season(request.user, pk)
    if form.is_valid():
        with refusals_on(form), writing(season.league.club_id):
            entry = squads.enter_team(request.user, season, **form.chosen(request, season))
            messages.success(request, f"Entered {entry.player}.")
            return redirect("season-teams", pk)
    entries = sorted(squads.team_entries().filter(season=pk), key=lambda e: name_key(e.player.name))
    context = {
        "season": season,
        "tab": "players",
        "form": form,
        "games": games,
        "entries": entries,
        "smallest": SMALLEST_SQUAD,
        "has_players": not season.team_games and season.entries.exists(),
        "has_line_ups": Pick.objects.filter(match__fixture__season=pk).exists(),
        "needs_schedule": len(entries) > 1 and not season.fixtures.exists(),
        "free": _without_a_squad(season),
    }
    return render(request, "leagues/teams/teams.html", context)


@login_required
def squad(request: HttpRequest, pk: int) -> HttpResponse:
    entry = squads.organised_squad(request.user, pk)
    season, members = entry.season, sorted(entry.squad.all(), key=lambda each: not each.captain)
    initial = {"name": entry.player.name, "players": "\n".join(m.player.name for m in members)}
    initial["shown"] = shown = sha256(repr(initial).encode()).hexdigest()
    form = SquadChangeForm(posted(request), initial=initial)
    if form.is_valid():
        is_old = form.cleaned_data["shown"] != shown
        if is_old and not _says_the_same(form, initial):
            messages.error(request, "Someone else has just changed this team. Here it is now.")
            return redirect(request.path)
        with refusals_on(form), writing(season.league.club_id):
            squads.change_squad(request.user, entry, **form.chosen(request, season))
            messages.success(request, f"{entry.player} is saved.")
            return redirect("season-teams", season.id)
    context = {
        "season": season,
        "tab": "players",
        "form": form,
        # Read again, as a refused name may be left on the object.
        "entry": squads.organised_squad(request.user, pk),
        "free": _without_a_squad(season),
    }
    return render(request, "leagues/teams/squad.html", context)


def _says_the_same(form: SquadForm, held: dict[str, str]) -> bool:
    return all(form.cleaned_data[key].split() == held[key].split() for key in ("name", "players"))


def _without_a_squad(season: Season) -> list[str]:
    free = players_of(season.league.club).filter(anonymised=False)
    names = free.exclude(squads__entry__season=season).values_list("name", flat=True)
    return sorted(names, key=name_key)
