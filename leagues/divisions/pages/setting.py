"""The page on which a season's divisions are set: their names, their zones and their players."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from msgspec.structs import asdict, replace

from competition.checks import MOST_IN_A_ZONE
from competition.divisions import FEWEST_PLAYERS
from competition.stage import Zones
from leagues import limits
from leagues.access import organised_season
from leagues.divisions import setup
from leagues.divisions.setup import Plan
from leagues.divisions.views import listed_in
from leagues.stages.loading import Stages, legs_of
from leagues.stages.outcome import season_placings
from leagues.stages.wording import stage_name
from web.forms import posted, refusals_as_messages, refusals_on

_UP = {"up": "Go up", "play_off_up": "Play off to go up"}
_DOWN = {"down": "Go down", "play_off_down": "Play off to stay"}
_TWO_MOVE_FROM = 6


class DivisionsForm(forms.Form):
    legs = forms.IntegerField(label="Times that everyone meets", min_value=1, max_value=limits.LEGS)

    def __init__(self, stages: Stages, plans: list[Plan], data: QueryDict | None) -> None:
        super().__init__(data, initial={"legs": legs_of(stages.season, stages[1])})
        self.ranks = range(1, len(plans) + 1)
        for rank, plan in enumerate(plans, start=1):
            self.fields[f"name_{rank}"] = forms.CharField(
                label="Name", max_length=limits.GROUP_NAME, initial=plan.name
            )
            for zone, label in self._zones_of(rank).items():
                self.fields[f"{zone}_{rank}"] = forms.IntegerField(
                    label=label,
                    min_value=0,
                    max_value=MOST_IN_A_ZONE,
                    required=False,
                    initial=asdict(plan.zones)[zone],
                )
        held = {player: rank for rank, plan in enumerate(plans, 1) for player in plan.players}
        self.held = held if stages[1].drawn else {}
        names = [(rank, self[f"name_{rank}"].value() or "") for rank in self.ranks]
        self.players = [*(player for player in stages.entries if player not in held), *held]
        for player in self.players:
            entry = stages.entries[player]
            self.fields[f"player_{player}"] = forms.TypedChoiceField(
                label=entry.name + " (withdrawn)" * bool(entry.withdrawn),
                choices=[*names, ("", "In none")],
                coerce=int,
                required=False,
                initial=held.get(player, "" if entry.withdrawn else len(plans)),
            )

    def _zones_of(self, rank: int) -> dict[str, str]:
        return (_UP if rank > 1 else {}) | (_DOWN if rank < len(self.ranks) else {})

    def division_fields(self) -> Iterator[tuple[Any, list[Any]]]:
        for rank in self.ranks:
            yield self[f"name_{rank}"], [self[f"{zone}_{rank}"] for zone in self._zones_of(rank)]

    def player_fields(self) -> list[Any]:
        return [self[f"player_{player}"] for player in self.players]

    def chosen(self) -> list[Plan]:
        given = self.cleaned_data
        # Whoever was entered after the page was opened stays where they have been put.
        for player, rank in self.held.items():
            if f"player_{player}" not in self.data:
                given[f"player_{player}"] = rank
        return [
            Plan(
                given[f"name_{rank}"],
                [player for player in self.players if given[f"player_{player}"] == rank],
                Zones(**{zone: given[f"{zone}_{rank}"] or 0 for zone in self._zones_of(rank)}),
            )
            for rank in self.ranks
        ]


@login_required
def set_divisions(request: HttpRequest, pk: int) -> HttpResponse:
    season = organised_season(request.user, pk)
    if request.POST.get("action") == "remove":
        with refusals_as_messages(request):
            setup.remove_divisions(request.user, season)
            messages.success(request, "It is one table again.")
        return redirect("organise-season", pk)
    stages = Stages(season)
    held, first = _held(stages), stages[1]
    most = min(len(stages.entries) // FEWEST_PLAYERS, setup.MOST_DIVISIONS)
    counts = {str(count): count for count in range(2, max(most, len(held)) + 1)}
    count = counts.get(request.GET.get("divisions", ""), max(len(held), 2))
    plans = _resized(held, count) if held else _proposed(stages, count)
    form = DivisionsForm(stages, plans, posted(request))
    if form.is_valid():
        with refusals_on(form):
            setup.set_divisions(request.user, season, form.chosen(), form.cleaned_data["legs"])
            messages.success(request, "The divisions are saved, and their matches are drawn.")
            return redirect("season-divisions", pk)
    context = {
        "season": season,
        "tab": "overview",
        "form": form,
        "count": count,
        "counts": list(counts.values())[: count + 2],
        "has_divisions": bool(first.rules.zones),
        "has_begun": stages.has_begun(first),
        "replaces": [stage_name(s.rules) for s in stages.rows[1:] if not s.rules.play_off_for],
    }
    return render(request, "leagues/divisions/set.html", context)


def _held(stages: Stages) -> list[Plan]:
    """Its divisions; or else its groups, such as a results file makes, to become divisions."""
    first = stages[1]
    if listed := listed_in(first):
        return [Plan(g.name, [s.player for s in g.entrants if s.player], z) for g, z in listed]
    if not (first.drawn and 1 < first.rules.group_count <= setup.MOST_DIVISIONS):
        return []
    slots = stages.slots(first)
    names = sorted({slot.group for slot in slots})
    return [Plan(name, [each.player for each in slots if each.group == name]) for name in names]


def _resized(held: list[Plan], count: int) -> list[Plan]:
    """A new division starts empty, and the players of one that goes join the lowest."""
    plans = held[:count]
    lowest = [player for plan in held[len(plans) - 1 :] for player in plan.players]
    plans[-1] = plans[-1]._replace(players=lowest)
    for rank in range(len(plans) + 1, count + 1):
        plans[-1] = plans[-1]._replace(zones=replace(plans[-1].zones, down=1))
        plans.append(Plan(f"Division {rank}", [], Zones(up=1)))
    return plans


def _proposed(stages: Stages, count: int) -> list[Plan]:
    """Even sizes, by the last season's placings unless this one has been seeded."""
    season = stages.season
    players = [player for player, entry in stages.entries.items() if not entry.withdrawn]
    last = season.league.seasons.filter(position__lt=season.position).last()
    if last and not season.entries.exclude(seed=None).exists():
        places = {player: place for place, player in season_placings(Stages(last))}
        players.sort(key=lambda player: places.get(player, limits.ENTRIES + 1))
    size, extra = divmod(len(players), count)
    moving, plans = 2 if size >= _TWO_MOVE_FROM else 1, []
    for index in range(count):
        own = players[index * size + min(index, extra) :][: size + (index < extra)]
        plans.append(Plan(f"Division {index + 1}", own, Zones(up=moving, down=moving)))
    return plans
