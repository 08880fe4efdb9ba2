"""A season's players: entering, team names, deleting and withdrawing."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from clubs.names import name_key
from clubs.services import names_on_lines, players_of
from leagues.access import organised_part, organised_season
from leagues.models import Entry
from leagues.seasons import entries, withdrawal
from leagues.seasons.pages import forms
from leagues.stages.loading import Stages
from leagues.stages.outcome import fixed_until
from leagues.standings import season_table
from web.forms import posted, refusals_as_messages, refusals_on


@login_required
def players(request: HttpRequest, pk: int) -> HttpResponse:
    season = organised_season(request.user, pk)
    if season.team_games:
        return redirect("season-teams", pk)
    others = list(players_of(season.league.club).exclude(entries__season=season))
    is_tournament = season.is_tournament
    form = forms.EnterForm(others, posted(request), clubs=is_tournament)
    if form.is_valid():
        ticked = [p for p in others if p.id in form.cleaned_data.get("players", ())]
        with refusals_on(form):
            text = form.cleaned_data["names"]
            if is_tournament:
                made = entries.enter_pasted(request.user, season, ticked, text)
            else:
                made = entries.enter_many(request.user, season, ticked, names_on_lines(text))
            if added := len(made):
                scheduled = ", and added their matches to the schedule" if season.legs else ""
                messages.success(request, f"Entered {added} player{pluralize(added)}{scheduled}.")
                return redirect("season-players", pk)
            form.add_error(None, "Tick or name someone who is not in this season yet.")
    listed = sorted(season.entries.select_related("player"), key=lambda e: name_key(e.player.name))
    first = season.stages.get(number=1)
    in_no_draw = season.entries.filter(slots=None, withdrawn=None) if first.drawn else ()
    context = {
        "season": season,
        "tab": "players",
        "form": form,
        "is_tournament": is_tournament,
        "first": first,
        "in_no_draw": set(in_no_draw),
        "entries": listed,
        "needs_schedule": len(listed) > 1 and not (first.drawn or season.fixtures.exists()),
    }
    return render(request, "leagues/seasons/players.html", context)


@login_required
def entry(request: HttpRequest, pk: int, entry: int) -> HttpResponse:
    found = organised_part(request.user, pk, Entry, pk=entry)
    is_tournament = found.season.is_tournament
    initial = {"team_name": found.team_name, "home_club": found.home_club}
    kind = forms.TeamAndClubForm if is_tournament else forms.TeamNameForm
    form = kind(posted(request), initial=initial)
    if found.season.team_games:  # it has a name of its own
        del form.fields["team_name"]
    if form.is_valid():
        with refusals_on(form):
            entries.name_team(request.user, found, **form.cleaned_data)
            messages.success(request, "Saved." if is_tournament else "The team name is saved.")
            return redirect("season-players", pk)
    seeded = entries.is_seeded(found)
    must_stay = seeded or entries.has_played(found)
    context = {
        "season": found.season,
        "tab": "players",
        "entry": found,
        "form": form,
        "seeded": seeded,
        "is_tournament": is_tournament,
        "outcomes": _outcomes(request, found) if must_stay and not found.withdrawn else [],
    }
    return render(request, "leagues/seasons/entry.html", context)


def _outcomes(request: HttpRequest, entry: Entry) -> list[tuple[withdrawal.Preview, list[Any]]]:
    """Each policy's outcome, with the rows of their group and how the points would change."""
    stages, table = Stages(entry.season), season_table(entry.season)
    own = {row.group for row in table if row.player == entry.player_id}
    is_shown = stages[1].is_table and not fixed_until(stages, entry.player_id)
    now = {row.player: row.record.points for row in table if is_shown and row.group in own}
    return [
        (
            outcome,
            [
                (row, outcome.standings.entries[row.player], row.record.points - now[row.player])
                for row in outcome.standings.table()
                if row.player in now
            ],
        )
        for outcome in withdrawal.preview(request.user, entry)
    ]


@login_required
@require_POST
def delete_entry(request: HttpRequest, pk: int, entry: int) -> HttpResponse:
    found = organised_part(request.user, pk, Entry, pk=entry)
    with refusals_as_messages(request):
        entries.remove_entry(request.user, found)
        messages.success(request, f"{found.player} is no longer in this season.")
        return redirect("season-players", pk)
    return redirect("season-entry", pk, entry)


@login_required
@require_POST
def withdraw(request: HttpRequest, pk: int, entry: int) -> HttpResponse:
    found = organised_part(request.user, pk, Entry, pk=entry)
    form = forms.WithdrawalForm(request.POST)
    if not form.is_valid():
        messages.error(request, "Choose what becomes of their matches.")
        return redirect("season-entry", pk, entry)
    with refusals_as_messages(request):
        withdrawal.withdraw(request.user, found, form.cleaned_data["policy"])
        messages.success(request, f"{found.player} has withdrawn.")
    return redirect("season-players", pk)


@login_required
@require_POST
def reinstate(request: HttpRequest, pk: int, entry: int) -> HttpResponse:
    found = organised_part(request.user, pk, Entry, pk=entry)
    with refusals_as_messages(request):
        withdrawal.reinstate(request.user, found)
        messages.success(request, f"{found.player} is back in the season.")
    return redirect("season-players", pk)
