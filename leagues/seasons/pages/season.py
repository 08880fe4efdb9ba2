"""A season's overview and its settings."""

from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from msgspec import to_builtins

from competition.ranking import shared_positions
from games.registry import get_game
from leagues.access import organised_season
from leagues.models import Season
from leagues.seasons import setup
from leagues.seasons.pages.rules_form import RulesForm
from leagues.seasons.pages.settings_form import SettingsForm, in_words
from leagues.seasons.pages.tournament import tournament_overview
from leagues.seasons.progress import with_progress
from leagues.stages.wording import stage_name
from leagues.standings import load_standings
from web.forms import posted, refusals_as_messages, refusals_on

_STEPS = {
    "players": "Players",
    "schedule": "Schedule",
    "play": "Results",
    "finish": "Champion",
    "next": "Next season",
}


@login_required
def overview(request: HttpRequest, pk: int) -> HttpResponse:
    season = organised_season(request.user, pk)
    if season.is_tournament:
        return tournament_overview(request, season)
    progress = with_progress(Season.objects.filter(pk=pk)).values()[0]
    standings = load_standings(season)
    table = standings.table()
    step = _step(season, progress, len(standings.remaining))
    context = {
        "season": season,
        "tab": "overview",
        "progress": progress,
        "step": step,
        "steps": _STEPS | {"players": f"{season.entrant.title()}s"},
        "steps_done": list(_STEPS)[: list(_STEPS).index(step)],
        "rows": [
            to_builtins(row.line()) | {"entry": standings.entries[row.player]} for row in table
        ],
        "has_ties": bool(standings.played and shared_positions(table)),
        "unconfirmed": season.fixtures.active().filter(confirmed=False).count(),
        "following": season.league.seasons.filter(position__gt=season.position).first(),
        "has_finals": season.stages.count() > 1,
        "ranking": in_words(standings.rules.points, standings.rules.tiebreaks, season.team_games),
        "by_percentage": "percentage" in season.tiebreaks,
    }
    return render(request, "leagues/seasons/overview.html", context)


def _step(season: Season, progress: Mapping[str, Any], remaining: int) -> str:
    if season.champion_id:
        return "next"
    if remaining:
        return "play"
    if progress["played"] or progress["to_play"]:
        return "finish"
    return "schedule" if progress["players"] > 1 else "players"


@login_required
def settings(request: HttpRequest, pk: int) -> HttpResponse:
    season = organised_season(request.user, pk)
    form = SettingsForm(season, posted(request))
    rules = RulesForm(get_game(season.league.game), season.rules, posted(request))
    if form.is_valid() and rules.is_valid():
        with refusals_on(form):
            setup.update_season(request.user, season, **form.chosen(), rules=rules.chosen())
            messages.success(request, "The settings are saved.")
            return redirect("organise-season", pk)
    context = {
        # Read again, as a refused change may be left on the object.
        "season": organised_season(request.user, pk),
        "tab": "settings",
        "form": form,
        "rules": rules,
        "own_rankings": [
            stage_name(stage.rules)
            for stage in season.stages.all()
            if stage.rules.points is not None or stage.rules.tiebreaks is not None
        ],
        "holds_play": setup.holds_play(season),
    }
    return render(request, "leagues/seasons/settings.html", context)


@login_required
@require_POST
def delete_season(request: HttpRequest, pk: int) -> HttpResponse:
    season = organised_season(request.user, pk)
    with refusals_as_messages(request):
        setup.delete_season(request.user, season)
        messages.success(request, f"{season.league} {season} is deleted.")
    return redirect("club-leagues", season.league.club_id)
