"""The organiser's page for the end of a season."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from basics.refusal import Refusal, Unreadable
from competition.finals import MOST_SEEDS, SYSTEMS
from competition.formats import BRACKETS, RECORDED
from competition.formats.footy_finals import FIXED_SIZES
from leagues.access import organised_season
from leagues.finals import services
from leagues.models import Season
from leagues.ordering import order_of_play
from leagues.results.queries import results_of
from leagues.stages import outcome
from leagues.stages.brackets import bracket_of
from leagues.stages.loading import Stages
from leagues.standings import active_entrants
from web.forms import posted


class FinalsForm(forms.Form):
    system = forms.ChoiceField(
        choices=SYSTEMS.items(),
        help_text="The final four, five and eight give the top seeds a second chance.",
        widget=forms.RadioSelect({"class": "chips"}),
    )
    size = forms.IntegerField(
        help_text="Leave it empty to take everyone. The top seeds get any byes.",
        min_value=2,
        max_value=MOST_SEEDS,
        required=False,
    )
    extra_time = forms.BooleanField(
        label="Play extra time when a tie is level",
        help_text="Otherwise you record a shoot-out.",
        required=False,
    )

    def __init__(self, entrants: dict[int, str], *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.entrants = entrants
        for player, name in entrants.items():
            self.fields[f"seed_{player}"] = forms.IntegerField(
                label=name, min_value=1, max_value=MOST_SEEDS, required=False
            )

    @property
    def seed_fields(self) -> list[forms.BoundField]:
        return [self[f"seed_{player}"] for player in self.entrants]

    def clean(self) -> None:
        numbers = [n for player in self.entrants if (n := self.cleaned_data.get(f"seed_{player}"))]
        if len(set(numbers)) < len(numbers):
            self.add_error(None, "The same seed has been given twice.")

    def choices(self) -> dict[str, Any]:
        given = self.cleaned_data
        seeded = sorted((n, player) for player in self.entrants if (n := given[f"seed_{player}"]))
        return {
            "system": given["system"],
            "size": None if seeded or given["system"] in FIXED_SIZES else given["size"],
            "seeds": [player for _, player in seeded] or None,
            "extra_time": given["extra_time"],
        }


@login_required
def finals_page(request: HttpRequest, pk: int) -> HttpResponse:
    season = organised_season(request.user, pk)
    if request.method == "GET" and season.is_tournament and not services.recorded_finals(season):
        return redirect("season-stages", pk)
    action = request.POST.get("action", "set")
    data = posted(request) if action == "set" else None
    form = FinalsForm(active_entrants(season), data, initial=_as_set(season))
    form.fields["size"].label = f"{season.entrant.title()}s in a knock-out"
    if request.method == "POST" and (action != "set" or form.is_valid()):
        try:
            _act(request, season, action, form)
        except Refusal as refusal:
            messages.error(request, refusal.message)
        else:
            return redirect(request.path)
    season = organised_season(request.user, pk)  # a refused change may be left on the object
    bracket, stages = bracket_of(season), Stages(season)
    recorded, finals = services.recorded_finals(season), stages.finals
    title = RECORDED.title(stages.progress(finals)) if recorded and finals else None
    context = {
        "season": season,
        "tab": "finals",
        "form": form,
        "bracket": bracket,
        "recorded": results_of(recorded.order_by(*order_of_play("match__"))),
        "title": title,
        "missing": title and services.MISSING.get(title.missing or ""),
        "top": None if bracket else _top_of_the_table(stages),
        "own_seeds": finals and finals.rules.names_players,
    }
    return render(request, "leagues/finals/page.html", context)


def _act(request: HttpRequest, season: Season, action: str, form: FinalsForm) -> None:
    user = request.user
    match action:
        case "set":
            services.set_finals(user, season, **form.choices())
        case "start":
            services.start_finals(user, season)
        case "remove":
            services.remove_finals(user, season)
        case "close" | "close_early":
            services.close_season(user, season, early=action == "close_early")
        case "name_final":
            services.name_final(user, season, _match_chosen(request))
        case "reopen":
            services.reopen_season(user, season)


def _as_set(season: Season) -> dict[str, Any]:
    finals = Stages(season).finals
    if finals is None or finals.rules.format not in BRACKETS:
        return {"system": "knockout", "extra_time": season.rules.get("extra_time")}
    rules, sources = finals.rules, finals.rules.sources or []
    chosen = {f"seed_{each.player}": seed for seed, each in enumerate(sources, 1) if each.player}
    return {"system": rules.format, "size": len(sources), "extra_time": rules.extra_time, **chosen}


def _top_of_the_table(stages: Stages) -> outcome.Waiting:
    waiting = outcome.waiting_for_results(stages, stages[1])
    level = [] if waiting.waiting_for else outcome.level_at_the_top(stages)
    return outcome.waiting_for_decider(stages, [level]) if level else waiting


def _match_chosen(request: HttpRequest) -> int:
    given = request.POST.get("match", "")
    if not (given.isascii() and given.isdigit() and len(given) < 19):
        raise Unreadable("Choose the match that was the final.")
    return int(given)
