"""The organiser's import and export page."""

import json
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from basics.refusal import Refusal
from games.registry import get_game
from imports.columns import role_labels
from imports.forms import ImportForm, carry
from imports.importing import BadLines, Options, import_results, preview_import
from imports.planning import Plan
from imports.report import report_of, summary_of
from leagues.access import organised_season
from leagues.calendars.feeds import Feed
from leagues.models import Season
from web.forms import posted, refusals_on
from web.network import origin_for_phones

_ROWS_SHOWN = 600
_PROBLEMS_TO_ANSWER = 200
_ACTIONS = {
    "add": ("New", "good"),
    "fill": ("Fills a fixture", "good"),
    "correct": ("Corrects", "warn"),
    "reschedule": ("Rescheduled", "info"),
    "unchanged": ("Already there", ""),
    "leave_out": ("Left out", ""),
}


@login_required
def files_page(request: HttpRequest, pk: int) -> HttpResponse:
    season = organised_season(request.user, pk)
    form = ImportForm(posted(request), request.FILES or None)
    context = {"season": season, "tab": "files", "form": form}
    if form.is_valid():
        with refusals_on(form):
            return _preview_or_import(request, season, form, context)
    context["feed_address"] = Feed(request.user, "seasons", pk).address(origin_for_phones(request))
    return render(request, "imports/start.html", context, status=400 if form.errors else 200)


def _preview_or_import(
    request: HttpRequest, season: Season, form: ImportForm, context: dict[str, Any]
) -> HttpResponse:
    data, user = form.cleaned_data["data"], request.user
    try:
        options = form.options()
        if "import" in request.POST:
            plan = import_results(user, season, data, options)
            level = messages.SUCCESS if plan.changing else messages.INFO
            messages.add_message(request, level, summary_of(plan, dry_run=False))
            return redirect(f"/organise/seasons/{season.id}/")
        plan = preview_import(user, season, data, options)
    except BadLines as refusal:
        plan = refusal.plan
    except Refusal as refusal:
        # If a choice on the preview was at fault, the file need not be chosen again.
        options = Options()
        plan = preview_import(user, season, data, options)
        messages.error(request, refusal.message)
    context |= _preview(season, plan, options) | {"carried": carry(data)}
    return render(request, "imports/preview.html", context)


def _preview(season: Season, plan: Plan, options: Options) -> dict[str, Any]:
    game = get_game(season.league.game)
    report = report_of(plan, game, dry_run=True)
    answerable = plan.problems[:_PROBLEMS_TO_ANSWER]
    asked = {problem.cell for problem in answerable}
    shown = {str(column.number): column.role or "" for column in plan.reading.columns}
    return {
        "plan": plan,
        "report": report,
        "options": options,
        "rows": [_labelled(row) for row in report["rows"][:_ROWS_SHOWN]],
        "problems": answerable,
        "more_problems": plan.problems[_PROBLEMS_TO_ANSWER:],
        "answered": {
            cell: text for cell, text in options.choices.answers.items() if cell not in asked
        },
        "roles": role_labels(game),
        "columns_shown": json.dumps(shown),
    }


def _labelled(row: dict[str, Any]) -> dict[str, Any]:
    remark = "" if row["status"] == "played" else row["status"].replace("_", " ").capitalize()
    return row | {"badge": _ACTIONS[row["action"]], "remark": remark}
