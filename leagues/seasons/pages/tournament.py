"""A tournament's overview: the next thing to do, and how far each stage has got."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from competition.season import winner_of
from leagues.models import Season, Stage
from leagues.seasons.progress import with_progress
from leagues.stages import outcome
from leagues.stages.loading import Stages
from leagues.stages.views import StageView, stage_view

_STEPS = {"players": "Players", "draw": "Format and draw", "play": "Play", "end": "Placings"}


def tournament_overview(request: HttpRequest, season: Season) -> HttpResponse:
    stages = Stages(season)
    if stages[1].rules.zones:
        return redirect("season-divisions", season.id)
    views = [stage_view(stages, stage) for stage in stages.rows]
    progress = with_progress(Season.objects.filter(pk=season.pk)).values()[0]
    placings = named_placings(stages)
    if placings:
        step = "end"
    elif views[0].status != "waiting":
        step = "play"
    else:
        step = "draw" if len(views[0].entrants) > 1 else "players"
    context = {
        "season": season,
        "tab": "overview",
        "progress": progress,
        "step": step,
        "steps": _STEPS | {"players": f"{season.entrant.title()}s"},
        "steps_done": list(_STEPS)[: list(_STEPS).index(step)],
        "stages": [(view, winner_in(stages, stages[view.number])) for view in views],
        "needs_decider": next((view for view in views if view.level), None),
        "to_pair": next((view for view in views if _is_between_rounds(stages, view)), None),
        "placings": placings,
        "unconfirmed": season.fixtures.active().filter(confirmed=False).count(),
    }
    return render(request, "leagues/tournaments/overview.html", context)


def named_placings(stages: Stages) -> list[tuple[int, str]]:
    return [(place, stages.entries[each].name) for place, each in outcome.season_placings(stages)]


def winner_in(stages: Stages, stage: Stage) -> str:
    """The name of a stage's one winner, or nothing. The title stage's is the champion."""
    winner = None
    if stage == stages.title:
        winner = stages.season.champion_id
    elif stage.rules.group_count == 1 and outcome.is_finished(stages, stage):
        winner = winner_of(outcome.placings_in(stages, stage))
    return stages.entries[winner].name if winner in stages.entries else ""


def _is_between_rounds(stages: Stages, view: StageView) -> bool:
    is_on = view.format == "swiss" and view.status == "playing"
    return is_on and not stages.groups_in_play(stages[view.number])
