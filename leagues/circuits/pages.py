"""The organiser's page for a circuit, and the button that seeds a draw by one."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from basics.limits import NAME_LENGTH
from clubs.access import get_organised, organised_club
from clubs.models import Club
from competition.circuits import Scoring
from leagues import limits
from leagues.circuits import services
from leagues.circuits.models import Circuit
from leagues.models import Season
from web.forms import posted, refusals_as_messages, refusals_on


def _number(label: str, most: int, blank: str = "") -> forms.IntegerField:
    """`blank` says what an empty box means, where it may be empty."""
    widget = forms.NumberInput({"placeholder": blank} if blank else {})
    return forms.IntegerField(
        label=label, min_value=1, max_value=most, required=not blank, widget=widget
    )


class CircuitForm(forms.Form):
    name = forms.CharField(label="Circuit’s name", max_length=NAME_LENGTH)
    scale = forms.CharField(label="Points for each place", help_text="From first down.")
    best = _number("Best events that count", services.MOST_EVENTS, "All")
    least_events = _number("Events to be ranked", services.MOST_EVENTS)
    decay_months = _number("Every so many months", services.MOST_MONTHS, "Never")
    decay_percent = _number("Per cent lost", 100)
    seasons = forms.TypedMultipleChoiceField(coerce=int, required=False)

    def __init__(self, club: Club, circuit: Circuit | None, data: QueryDict | None) -> None:
        scoring = circuit.scoring if circuit else Scoring()
        weights = dict(circuit.events.values_list("season", "weight")) if circuit else {}
        initial = scoring._asdict() | {"scale": ", ".join(map(str, scoring.scale))}
        super().__init__(data, initial=initial | {"name": circuit, "seasons": list(weights)})
        seasons = Season.objects.filter(league__club=club).select_related("league")
        self.offered = list(seasons.order_by("-position"))
        choice: Any = self.fields["seasons"]
        choice.choices = [(season.id, "") for season in self.offered]
        for season in self.offered:
            self.fields[f"weight_{season.id}"] = forms.DecimalField(
                **services.WEIGHT,
                required=False,
                initial=f"{float(weights.get(season.id, 1)):g}",
                widget=forms.NumberInput({"aria-label": f"Weight of {season.league}, {season}"}),
            )

    def clean_scale(self) -> list[int]:
        parts = re.findall(r"[^\s,;]+", self.cleaned_data["scale"])
        for part in parts:
            if not re.fullmatch(r"[0-9]{1,6}", part) or int(part) > services.MOST_POINTS:
                raise forms.ValidationError(
                    f"“{part[:20]}” is not a whole number from 0 to {services.MOST_POINTS}."
                )
        if not 1 <= len(parts) <= limits.ENTRIES:
            raise forms.ValidationError(f"Give the points for 1 to {limits.ENTRIES} places.")
        return list(map(int, parts))

    def event_fields(self) -> Iterator[tuple[Season, bool, Any]]:
        """Each season, whether it is ticked, and the box for its weight."""
        ticked = set(map(str, self["seasons"].value() or ()))
        for season in self.offered:
            yield season, str(season.id) in ticked, self[f"weight_{season.id}"]

    def chosen(self) -> dict[str, Any]:
        given = self.cleaned_data
        events = {pk: given[f"weight_{pk}"] or Decimal(1) for pk in given["seasons"]}
        return {name: given[name] for name in ("name", *Scoring._fields)} | {"events": events}


@login_required
def new_circuit(request: HttpRequest, pk: int) -> HttpResponse:
    return _page(request, organised_club(request.user, pk), None)


@login_required
def edit_circuit(request: HttpRequest, pk: int) -> HttpResponse:
    circuit = get_organised(Circuit.objects.select_related("club"), request.user, pk)
    if request.POST.get("action") == "delete":
        services.delete_circuit(request.user, circuit)
        messages.success(request, f"{circuit} is deleted.")
        return redirect("club-leagues", circuit.club_id)
    return _page(request, circuit.club, circuit)


def _page(request: HttpRequest, club: Club, circuit: Circuit | None) -> HttpResponse:
    form = CircuitForm(club, circuit, posted(request))
    if form.is_valid():
        with refusals_on(form):
            if circuit:
                services.update_circuit(request.user, circuit, **form.chosen())
            else:
                circuit = services.create_circuit(request.user, club, **form.chosen())
            messages.success(request, f"{circuit} is saved.")
            return redirect("organise-circuit", circuit.id)
    context = {"club": club, "tab": "leagues", "circuit": circuit, "form": form}
    return render(request, "leagues/circuits/circuit.html", context)


@login_required
@require_POST
def seed_season(request: HttpRequest, pk: int) -> HttpResponse:
    circuit = get_organised(Circuit.objects.select_related("club"), request.user, pk)
    given = request.POST.get("season", "")
    wanted = int(given) if re.fullmatch("[0-9]{1,15}", given) else 0
    after = redirect("organise-circuit", pk)
    with refusals_as_messages(request):
        season = services.season_in(circuit, wanted)
        after = redirect("stage-draw", season.id, 1)
        services.seed_by_circuit(request.user, circuit, season)
        messages.success(request, f"Seeded by {circuit}. Anyone who is not in it comes last.")
    return after
