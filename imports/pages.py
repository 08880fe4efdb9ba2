"""The organiser's import and export page."""

import json
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from basics.refusal import Refusal
from games.registry import get_game
from imports.forms import ImportForm, carry
from imports.importing import BadLines, Options, import_results, preview_import
from imports.planning import Plan
from imports.preview import lines_as_read, tables_after
from imports.reading.tables.columns import role_labels
from imports.report import report_of, summary_of
from leagues.access import organised_season
from leagues.calendars.feeds import Feed
from leagues.models import Season
from web.forms import posted, refusals_on
from web.network import origin_for_phones

_LINES_SHOWN = 600
_PROBLEMS_TO_ANSWER = 200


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
            level = messages.SUCCESS if plan.changes_anything else messages.INFO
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
    game, reading, problems = get_game(season.league.game), plan.reading, plan.problems
    answerable = problems[:_PROBLEMS_TO_ANSWER]
    on_page = {problem.cell for problem in answerable} | reading.ledger.settled.keys()
    shown = {str(column.number): column.role or "" for column in reading.columns}
    lines = lines_as_read(plan, game)
    return {
        "plan": plan,
        "reading": reading,
        "report": report_of(plan, game, dry_run=True),
        "options": options,
        "lines": lines[:_LINES_SHOWN],
        "line_count": len(lines),
        "tables": [] if reading.needs_mapping else tables_after(season, plan),
        "problems": answerable,
        "more_problems": problems[_PROBLEMS_TO_ANSWER:],
        "questions": len(reading.ledger.questions),
        "bad_lines": len(reading.ledger.bad_lines),
        "answered": {
            key: text
            for key, text in options.choices.answers.items()
            if key not in on_page and key not in reading.ledger.questions
        },
        "roles": role_labels(game),
        "columns_shown": json.dumps(shown),
    }
