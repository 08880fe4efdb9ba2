"""The Stages tab, with closing a tournament, and the page on which one stage is set."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from basics.refusal import Unreadable
from leagues import limits
from leagues.access import organised_season
from leagues.finals.services import close_season, reopen_season
from leagues.seasons.pages.tournament import named_placings
from leagues.stages import outcome
from leagues.stages.loading import Stages
from leagues.stages.wording import stage_name
from leagues.tournaments import editing
from leagues.tournaments.pages.cards import card_of
from leagues.tournaments.pages.stage_form import StageForm
from leagues.tournaments.services import stage_in
from web.forms import posted, refusals_as_messages, refusals_on


@login_required
def season_stages(request: HttpRequest, pk: int) -> HttpResponse:
    season = organised_season(request.user, pk)
    if request.method == "POST":
        with refusals_as_messages(request):
            if (action := request.POST.get("action")) == "reopen":
                reopen_season(request.user, season)
            elif action in ("close", "close_early"):
                close_season(request.user, season, early=action == "close_early")
            else:
                raise Unreadable("A tournament can be closed or reopened.")
            messages.success(request, f"It is {'open again' if action == 'reopen' else 'closed'}.")
        return redirect(request.path)
    if season.has_divisions:
        return redirect("season-divisions", pk)
    stages = Stages(season)
    context = {
        "season": season,
        "tab": "stages",
        "cards": [card_of(stages, stage) for stage in stages.rows],
        "placings": named_placings(stages),
        "has_begun": any(map(stages.has_begun, stages.rows)),
        "has_room": len(stages.rows) < limits.STAGES,
        "closing": closing_action(stages),
    }
    return render(request, "leagues/tournaments/stages.html", context)


def closing_action(stages: Stages) -> str:
    """The action that would close it, or what stands in the way. Empty if it does not arise."""
    title = stages.title or stages[1]
    if title.rules.keep_draw or not stages.season.fixtures.counted().exists():
        return ""
    if not (title.is_table or outcome.is_finished(stages, title)):
        return "no_champion"
    if outcome.level_at_the_top(stages):
        return "level"
    unplayed = any(outcome.waiting_for_results(stages, each).waiting_for for each in stages.rows)
    return "close_early" if unplayed else "close"


@login_required
def edit_stage(request: HttpRequest, pk: int, stage: int | None = None) -> HttpResponse:
    season = organised_season(request.user, pk)
    stages = Stages(season)
    found = None if stage is None else stage_in(stages, stage)
    if found and request.POST.get("action") == "remove":
        with refusals_as_messages(request):
            editing.remove_stage(request.user, season, found.number)
            messages.success(request, f"“{stage_name(found.rules)}” is removed.")
        return redirect("season-stages", pk)
    form = StageForm(stages, found, posted(request))
    if form.is_valid():
        with refusals_on(form):
            editing.save_stage(request.user, season, stage, rules := form.chosen())
            messages.success(request, f"“{stage_name(rules)}” is saved.")
            return redirect("season-stages", pk)
    context = {
        "season": season,
        "tab": "stages",
        "form": form,
        "stage": found,
        "name": found and stage_name(found.rules),
        "stays": found and editing.why_it_stays(stages, found),
    }
    return render(request, "leagues/tournaments/stage.html", context)
