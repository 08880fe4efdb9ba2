"""The pages on which results are entered, confirmed and corrected."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from basics.refusal import Conflict, Refusal, Unreadable
from clubs.access import get_visible
from clubs.models import Membership
from games.registry import get_game
from leagues.access import organised_season
from leagues.models import FixtureQuerySet, NightSeat
from leagues.ordering import order_of_play
from leagues.results import agreement, queries, services
from leagues.results.forms import AnyResultForm, ResultForm, VoidForm
from leagues.results.outcome import FORFEITS, Outcome
from leagues.results.played_form import PlayedForm, played_as_typed
from leagues.results.shootouts import takes_shootout
from leagues.standings import active_entrants
from matches.models import Match
from matches.recorders import recorder_for
from web.forms import posted, refusals_on

_PER_PAGE = 12
_TO_LEAD = 4
_IN_TURN = ("stage_number", F("round").asc(nulls_last=True), "id")
_LATEST_FIRST = order_of_play("match__", latest_first=True)
_WHAT_NOW = {
    "unconfirmed": " It will count once it is confirmed.",
    "disputed": " The reports differ, so it stays out of the table until that is settled.",
    "void": " It is void, and counts for nothing.",
}


@login_required
def season_results(request: HttpRequest, pk: int) -> HttpResponse:
    season = organised_season(request.user, pk)
    game, entrants = get_game(season.league.game), active_entrants(season)
    form = AnyResultForm(game, entrants, posted(request))
    if form.is_valid():
        with refusals_on(form):
            pair = form.cleaned_data["home_player"], form.cleaned_data["away_player"]
            match = services.report_between(
                request.user, season, *pair, form.outcome(), form.played_at()
            )
            _announce(request, match)
            return redirect(request.get_full_path())
    fixtures = season.fixtures.whole()
    context = {
        "season": season,
        "tab": "results",
        "game": game,
        "form": form,
        "entrants": entrants,
        # Elsewhere the draws make the matches, and this form would add one to a group.
        "takes_any_pair": season.stages.get(number=1).rules.open_ended and not season.team_games,
        "unsettled": queries.unsettled(season),
        "to_play": _page(request, "to_play", fixtures.outstanding().order_by(*_IN_TURN)),
        "played": _page(
            request,
            "played",
            fixtures.filter(match__status="finished", confirmed=True).order_by(*_LATEST_FIRST),
        ),
    }
    return render(request, "leagues/results/season.html", context)


@login_required
def my_matches(request: HttpRequest) -> HttpResponse:
    memberships = Membership.objects.filter(
        user=request.user.pk, player__isnull=False
    ).select_related("club")
    me = {membership.player_id for membership in memberships if membership.player_id}
    mine = queries.fixtures_of_players(me)
    to_play = mine.outstanding().filter(season__closed=False)
    seats = NightSeat.objects.filter(scorer__in=me).exclude(fixture__match__status="finished")
    context = {
        "me": me,
        "clubs": [membership.club for membership in memberships],
        "unsettled": queries.results_of(mine.filter(confirmed=False)),
        "to_play": _page(
            request, "to_play", to_play.order_by(F("seat__wave").asc(nulls_last=True), *_IN_TURN)
        ),
        "to_lead": queries.results_of(queries.led_by(me).order_by(*_IN_TURN)[:_TO_LEAD]),
        "reported": queries.reported_to(me),
        "to_score": seats.select_related("fixture__match__home", "fixture__match__away"),
        "played": _page(request, "played", mine.counted().order_by(*_LATEST_FIRST)),
    }
    return render(request, "leagues/results/mine.html", context)


@login_required
def match_result(request: HttpRequest, pk: int) -> HttpResponse:
    match = get_visible(Match.objects.select_related("club"), request.user, pk)
    if match.is_team_match and request.method != "POST":
        return redirect("organise-team-match", pk)
    recorder = recorder_for(request.user, match)
    action = request.POST.get("action", "score")
    form = ResultForm(match.rulebook, posted(request) if action == "score" else None)
    if request.method == "POST" and (action != "score" or form.is_valid()):
        try:
            _act(request, match, action, form)
        except Refusal as refusal:
            messages.error(request, refusal.message)
            if match.is_team_match:
                return redirect("organise-team-match", pk)
            # The refused change was rolled back in the database, but not in this copy.
            match = get_visible(Match.objects.select_related("club"), request.user, pk)
        else:
            return _carry_on(request, match)
    fixture = agreement.fixture_of(match)
    result = queries.result_of(match, fixture)
    form.initial = _as_typed(result) | played_as_typed(result.date, match.club.zone)
    closed = fixture is not None and fixture.season.closed
    still_open = (result.status == "none" and not closed) or (
        fixture and agreement.is_open(fixture)
    )
    context = {
        "match": match,
        "result": result,
        "form": form,
        "recorder": recorder,
        "tie": fixture and fixture.stage == "finals",
        "takes_shootout": fixture and takes_shootout(fixture),
        "closed": closed,
        "may_enter": result.status != "void" and (recorder.organiser or still_open),
        "history": queries.full_history(match, fixture),
        "void_form": VoidForm(),
        "next": _next(request),
        "me": {getattr(match, f"{recorder.side}_id")} if recorder.side else set(),
    }
    return render(request, "leagues/results/match.html", context)


def _act(request: HttpRequest, match: Match, action: str, form: ResultForm) -> None:
    user, given = request.user, request.POST
    version = given.get("version", "")
    expected = int(version) if version.isdecimal() and len(version) < 10 else None
    verb, _, side = action.partition(":")
    if verb == "void":
        why, replay = VoidForm(given).reason(), "replay" in given
        return services.void_result(user, match, replay=replay, reason=why)
    if verb == "restore":
        return services.restore_result(user, match)
    if verb == "confirm":
        return services.confirm_result(user, match, expected_version=expected)
    if verb == "date":
        return _correct_date(request, match, expected)
    reason, played_at = "", None
    if verb == "accept":
        result = queries.result_of(match, agreement.fixture_of(match))
        report = next((report for report in result.reports if report.side == side), None)
        if report is None:
            raise Conflict("That report has been settled or taken back since.")
        outcome = Outcome.of_report(report)
    elif form.is_bound:
        outcome, reason = form.outcome(), form.cleaned_data["reason"]
        played_at = form.played_at()
    else:
        outcome = Outcome(forfeit=side if side in FORFEITS else None)
    return services.report_result(
        user, match, outcome, played_at=played_at, reason=reason, expected_version=expected
    )


def _correct_date(request: HttpRequest, match: Match, expected: int | None) -> None:
    form = PlayedForm(request.POST)
    if not (form.is_valid() and form.cleaned_data["played_on"]):
        raise Unreadable("Give the day on which it was played, and the time if it is known.")
    if played_at := form.played_at():
        services.report_result(
            request.user, match, Outcome(), played_at=played_at, expected_version=expected
        )


def _carry_on(request: HttpRequest, match: Match) -> HttpResponse:
    result = _announce(request, match)
    back = _next(request)
    if result.needs_shootout:
        messages.warning(request, "This tie is level. Add the shoot-out to settle it.")
        return redirect(f"{request.path}?{urlencode({'next': back})}")
    return redirect(back or request.path)


def _announce(request: HttpRequest, match: Match) -> queries.MatchResult:
    result = queries.result_of(match, agreement.fixture_of(match))
    level = messages.WARNING if result.status == "disputed" else messages.SUCCESS
    title = f"{match} ({result.title})" if result.fixture and result.fixture.label else match
    text = f"{title}: {result.written}.{_WHAT_NOW.get(result.status, '')}"
    messages.add_message(request, level, text)
    return result


def _next(request: HttpRequest) -> str:
    back = request.POST.get("next") or request.GET.get("next", "")
    plain = back.startswith("/") and back.isprintable() and len(back) < 500
    return back if plain and url_has_allowed_host_and_scheme(back, None) else ""


def _as_typed(result: queries.MatchResult) -> dict[str, Any]:
    shootout = result.outcome.shootout or {}
    return result.typed | {f"shootout_{side}": goals for side, goals in shootout.items()}


def _page(request: HttpRequest, name: str, fixtures: FixtureQuerySet) -> dict[str, Any]:
    page = Paginator(fixtures, _PER_PAGE).get_page(request.GET.get(name, "")[:9])
    rows: Any = page.object_list
    return {"name": name, "page": page, "results": queries.results_of(rows)}
