"""The organiser's desk for a day, and the page on which players find their table."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from basics.limits import NAME_LENGTH
from basics.refusal import Unreadable
from basics.words import plural
from games.registry import get_game
from leagues.access import organised_season, visible_season
from leagues.fixtures import entry_of
from leagues.models import Entry, Night, Season
from leagues.nights import services
from leagues.nights.day import Day, day_of
from leagues.nights.printing import phones_context
from leagues.results.queries import results_of
from leagues.seasons.entries import enter_many
from leagues.seasons.rulings import record_decider
from leagues.seasons.withdrawal import withdraw
from leagues.stages.loading import Stages
from leagues.stages.outcome import season_placings
from leagues.tournaments.pages.forms import DayForm, usual_minutes
from leagues.tournaments.services import draw_stage
from web.forms import refusals_as_messages, refusals_on
from web.previews import preview

_LATEST_RESULTS = 6
_FEWEST_SHOWN_NEXT = 6


class ArrivalForm(forms.Form):
    name = forms.CharField(label="A late arrival’s name", max_length=NAME_LENGTH)


@login_required
def desk(request: HttpRequest, pk: int) -> HttpResponse:
    season = organised_season(request.user, pk)
    action = request.POST.get("action", "")
    form = DayForm(request.POST if action in ("start", "change") else None)
    form.initial = {"minutes": usual_minutes(season)}
    arrival = ArrivalForm(request.POST if action == "arrive" else None)
    if form.is_valid():
        with refusals_on(form):
            save = services.start_day if action == "start" else services.change_day
            save(request.user, season, **form.cleaned_data)
            return redirect(request.path)
    elif arrival.is_valid():
        with refusals_on(arrival):
            _arrive(request, season, arrival.cleaned_data["name"])
            return redirect(request.path)
    elif request.method == "POST" and not (form.is_bound or arrival.is_bound):
        with refusals_as_messages(request):
            _act(request, season, action)
        return redirect(request.path)
    season, night = organised_season(request.user, pk), Night.objects.filter(season=season).first()
    context: dict[str, Any] = {"season": season, "tab": "desk", "night": night}
    context |= {"form": form, "arrival": arrival}
    if night and night.minutes:
        form.initial = {"tables": night.tables, "minutes": night.minutes}
        context |= _day_context(season, night)
        context |= _forms_context(season, context["day"]) | phones_context(request, season)
    if "X-Refresh" in request.headers:
        # Nobody would see them: they are for the page that a form in this or another tab leads to.
        context["messages"] = ()
    return render(request, "leagues/nights/desk.html", context)


@require_safe
def public(request: HttpRequest, pk: int) -> HttpResponse:
    season = visible_season(request.user, pk)
    context: dict[str, Any] = {"season": season}
    if night := Night.objects.filter(season=season).first():
        context |= _day_context(season, night)
        day, chosen = context["day"], request.GET.get("player")
        me = next((each for each in day.players if str(each.player.id) == chosen), None)
        now = next((each for each in day.playing if me and each.table == me.table), None)
        context |= {"me": me, "now": now}
    title, summary = (
        f"Find your table · {season.league} {season}",
        _said(season, context.get("day")),
    )
    context["preview"] = preview(request, title, summary, simulated=season.league.club.simulated)
    return render(request, "leagues/nights/public.html", context)


def _said(season: Season, day: Day | None) -> str:
    if day is None:
        return "No matches are being called yet."
    if not day.finished:
        left = plural(day.matches_left, "match", "matches")
        return f"{left} to go on {plural(day.tables, 'table')}."
    champion = season.champion
    return f"{champion} is the champion." if champion else "Every match has been played."


def _day_context(season: Season, night: Night) -> dict[str, Any]:
    night.season = season
    stages = Stages(season)
    day = day_of(night, stages)
    placings = season_placings(stages) if day.finished else []
    shown = max(day.tables, _FEWEST_SHOWN_NEXT)
    return {
        "night": night,
        "day": day,
        "next_up": day.to_come[:shown],
        "later": day.to_come[shown:],
        "placings": [(place, stages.entries[player].name) for place, player in placings],
    }


def _forms_context(season: Season, day: Day) -> dict[str, Any]:
    fixtures = season.fixtures.whole().active()
    wanted = [each.match for each in day.playing] + [need.match for need in day.needs if need.match]
    results = {each.match.id: each for each in results_of(fixtures.filter(match__in=wanted))}
    at = {each.table: (each, results.get(each.match)) for each in day.playing}
    people = {each.player.id: each.player for each in day.players}
    played = fixtures.filter(match__status="finished", seat__freed__gt=0).order_by("-seat__freed")
    latest = played.filter(pk__in=list(played.values_list("pk", flat=True)[:_LATEST_RESULTS]))
    numbers = sorted({*range(1, day.tables + 1), *filter(None, at)})
    return {
        "game": get_game(season.league.game),
        "tables": [(number, *at.get(number, (None, None))) for number in numbers],
        "needs": [
            (need, [people[player] for player in need.players], results.get(need.match or 0))
            for need in day.needs
        ],
        "latest": results_of(latest),
    }


def _arrive(request: HttpRequest, season: Season, name: str) -> None:
    entries = enter_many(request.user, season, [], [name])
    if not entries:
        messages.warning(request, f"{name} is entered already.")
    elif entries[0].slots.exists() or season.fixtures.involving(entries[0].player_id).exists():
        messages.success(request, f"{entries[0].player} is in the draw.")
    else:
        messages.warning(request, f"{entries[0].player} is entered, but too late for the draw.")


def _act(request: HttpRequest, season: Season, action: str) -> None:
    """Do what a button asks. Its value is a verb, and perhaps a player's id or a stage's number."""
    user, (verb, _, given) = request.user, action.partition(":")
    if verb == "end":
        return services.end_night(user, season)
    number = _number(given)
    if verb == "away":
        services.change_day(user, season, away=[number])
    elif verb == "back":
        services.change_day(user, season, back=[number])
    elif verb == "withdraw":
        withdraw(user, entry_of(season, number), Entry.Withdrawal.AWARD)
    elif verb == "draw":
        draw_stage(user, season, number)
    elif verb == "round":
        services.pair_next_round(user, season, number)
    elif verb == "decider":
        order = [_number(each) for each in request.POST.getlist("order")]
        record_decider(user, season, order, stage=number)
    else:
        raise Unreadable("The desk has no such button. Load it again.")


def _number(typed: str) -> int:
    if not (typed.isascii() and typed.isdecimal() and len(typed) < 10 and int(typed)):
        raise Unreadable("Something in that form was left unchosen. Try again.")
    return int(typed)
