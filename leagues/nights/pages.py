"""The organiser's page for a club night, and its sheet for printing."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from competition.waves import MOST_TABLES, MOST_WAVES
from games.registry import get_game
from leagues.access import organised_season
from leagues.models import Fixture, Night
from leagues.nights import services
from leagues.nights.programme import programme_of
from leagues.results.queries import results_of
from leagues.standings import active_entrants
from matches.scorer.links import link_of, quick_qr_code
from web.forms import posted, refusals_on
from web.network import is_local, origin_for_phones, shuts_out_phones


class NightForm(forms.Form):
    present = forms.TypedMultipleChoiceField(
        label="Who is here?",
        coerce=int,
        error_messages={"required": "Tick the players who are here."},
        widget=forms.CheckboxSelectMultiple({"class": "chips"}),
    )
    tables = forms.IntegerField(min_value=1, max_value=MOST_TABLES, initial=2)
    most_waves = forms.IntegerField(
        label="Waves, at most",
        min_value=1,
        max_value=MOST_WAVES,
        required=False,
        widget=forms.NumberInput({"placeholder": "All"}),
    )
    keep_current = forms.BooleanField(
        label="Keep the wave being played", required=False, initial=True
    )

    def __init__(self, entrants: dict[int, str], night: Night | None, *args: Any) -> None:
        super().__init__(*args)
        present: Any = self.fields["present"]
        present.choices = entrants.items()
        if night:
            here = list(night.present.values_list("id", flat=True))
            self.initial = {"present": here, "tables": night.tables, "most_waves": night.most_waves}


@login_required
def night_page(request: HttpRequest, pk: int) -> HttpResponse:
    season = organised_season(request.user, pk)
    action = request.POST.get("action")
    if action == "end":
        services.end_night(request.user, season)
        return redirect(request.path)
    night, entrants = Night.objects.filter(season=season).first(), active_entrants(season)
    if night and night.minutes and request.method == "GET":
        return redirect("desk", pk)
    form = NightForm(entrants, night, posted(request))
    if form.is_valid():
        with refusals_on(form):
            keep_current = form.cleaned_data.pop("keep_current")
            if night and action == "replan":
                services.replan_night(
                    request.user, season, **form.cleaned_data, keep_current=keep_current
                )
            else:
                services.start_night(request.user, season, **form.cleaned_data)
            return redirect(request.path)
    context: dict[str, Any] = {"season": season, "tab": "night", "form": form, "entrants": entrants}
    if night:
        programme = programme_of(night)
        seated = Fixture.objects.filter(seat__night=night)
        results = {result.match.id: result for result in results_of(seated)}
        waves = [
            (wave, [results[seat.fixture.match_id] for seat in wave.seats])
            for wave in programme.waves
        ]
        context |= {
            "programme": programme,
            # What is being played comes first; what is over drops to the bottom.
            "waves": sorted(waves, key=lambda pair: pair[0].status == "finished"),
            "all_played": all(wave.status == "finished" for wave in programme.waves),
            "old": night.is_over,
            "game": get_game(season.league.game),
        }
    return render(request, "leagues/nights/page.html", context)


@login_required
def sheet(request: HttpRequest, pk: int) -> HttpResponse:
    season = organised_season(request.user, pk)
    night = Night.objects.filter(season=season).first()
    if night is None:
        return redirect("night", pk)
    origin = origin_for_phones(request)
    waves = [
        (
            wave,
            [
                (seat, quick_qr_code(link_of(seat.fixture.match, origin)))
                for seat in wave.seats
                if seat.fixture.match.status != "finished"
            ],
        )
        for wave in programme_of(night).waves
        if wave.status != "finished"
    ]
    context = {"season": season, "night": night, "waves": waves, "origin": origin}
    context |= {"shut_out": shuts_out_phones(request), "no_network": is_local(origin)}
    return render(request, "leagues/nights/sheet.html", context)
