"""The overview of a season with divisions: the next thing to do, the tables and the play-offs."""

from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from leagues.access import organised_season
from leagues.divisions.models import Succession
from leagues.divisions.succession import overtaken
from leagues.divisions.views import divisions_view
from leagues.models import Season
from leagues.seasons.pages.settings_form import in_words
from leagues.seasons.progress import with_progress
from leagues.stages.loading import Stages, table_rules
from leagues.stages.outcome import waiting_for_decider
from leagues.tournaments.pages.stages import closing_action


@login_required
@require_safe
def divisions(request: HttpRequest, pk: int) -> HttpResponse:
    season = organised_season(request.user, pk)
    stages = Stages(season)
    view, rules = divisions_view(stages), table_rules(season, stages[1].rules)
    links = Succession.objects.filter(Q(last=pk) | Q(season=pk)).select_related("last", "season")
    context = {
        "season": season,
        "tab": "overview",
        "view": view,
        "progress": with_progress(Season.objects.filter(pk=pk)).values()[0],
        "level": waiting_for_decider(stages, view.level).message if view.level else "",
        "unplaced": [stages.entries[player].name for player in view.unplaced],
        "undated": stages[1].fixtures.outstanding().filter(starts_at=None).exists(),
        "unconfirmed": season.fixtures.active().filter(confirmed=False).count(),
        "following": next((link.season for link in links if link.last_id == pk), None),
        "overtaken": [(link, changes) for link in links if (changes := overtaken(link))],
        "ranking": in_words(rules.points, rules.tiebreaks, rules.team_games),
        "by_percentage": "percentage" in rules.tiebreaks,
        "closing": closing_action(stages),
    }
    return render(request, "leagues/divisions/overview.html", context)
