"""A season's schedule, and the page on which one match or round is moved."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from zoneinfo import ZoneInfo

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from basics.refusal import Unreadable
from clubs.access import get_organised
from clubs.models import Player
from competition.round_robin import Pairing, resting
from leagues.access import organised_season
from leagues.dates import round_starts
from leagues.models import Fixture, Season
from leagues.seasons import fixtures
from leagues.seasons import schedule as scheduling
from leagues.seasons.pages import forms
from leagues.stages.wording import stage_name
from matches.models import Match
from matches.when import When
from web.forms import posted, refusals_as_messages, refusals_on

# A longer list of names would say only that the round is a late joiner's catching up.
_MOST_RESTS_NAMED = 3
_STATE_MESSAGES = {
    Fixture.State.PLANNED.value: "is back on",
    Fixture.State.POSTPONED.value: "is postponed",
    Fixture.State.CANCELLED.value: "is cancelled",
}


@dataclass(frozen=True)
class Round:
    title: str
    number: int | None
    fixtures: list[Fixture]
    resting: list[Player]
    zone: ZoneInfo

    @property
    def lines(self) -> list[tuple[Fixture, When | None]]:
        return [(fixture, fixture.date_shown(self.zone)) for fixture in self.fixtures]

    @property
    def starts_at(self) -> When | None:
        """The start that most of a round's matches have. Matches outside one share no date."""
        starts = Counter(when for _, when in self.lines)
        return starts.most_common(1)[0][0] if self.number else None

    @property
    def is_open(self) -> bool:
        return any(f.is_active and f.match.status != "finished" for f in self.fixtures)


def _active_players(season: Season) -> list[Player]:
    return [
        entry.player for entry in season.entries.filter(withdrawn=None).select_related("player")
    ]


def _rounds(season: Season, players: list[Player]) -> list[Round]:
    by_id = {player.id: player for player in players}
    names = {stage.number: stage_name(stage.rules) for stage in season.stages.all()}
    rounds, title_of = [], partial(_title, names if season.is_tournament else {})
    for title, group in groupby(season.fixtures.whole().in_order(), key=title_of):
        listed = list(group)
        in_first_table = listed[0].stage == Fixture.Stage.REGULAR and listed[0].stage_number == 1
        number = listed[0].round if in_first_table else None
        pairings = (Pairing(number, f.match.home_id, f.match.away_id) for f in listed)
        rests = [by_id[player] for player in resting(by_id, pairings)] if number else []
        named = rests if len(rests) <= _MOST_RESTS_NAMED else []
        rounds.append(Round(title, number, listed, named, season.league.club.zone))
    return rounds


def _title(stage_names: dict[int, str], fixture: Fixture) -> str:
    """A league's rounds need no `stage_names`."""
    if stage_names:
        name = stage_names.get(fixture.stage_number, "A stage that was removed")
        return f"{name}, round {fixture.round}" if fixture.round else name
    if fixture.stage == Fixture.Stage.FINALS:
        return "Finals"
    return f"Round {fixture.round}" if fixture.round else "Outside the rounds"


@login_required
def schedule(request: HttpRequest, pk: int) -> HttpResponse:
    season = organised_season(request.user, pk)
    drawn, first = bool(season.legs), season.stages.get(number=1)
    by_draw, upcoming = not first.is_whole_table, scheduling.upcoming(season)
    form = forms.ScheduleForm(posted(request), season, upcoming, only_dates=by_draw)
    if form.is_valid():
        with refusals_on(form):
            added = len(scheduling.schedule(request.user, season, **form.chosen()))
            news = (
                f"Added {added} match{pluralize(added, 'es')}."
                if added
                else "No match was missing."
            )
            dated = " The rounds have their dates." if form.starts_at() else ""
            messages.success(request, (dated.strip() or "Saved.") if by_draw else news + dated)
            # Or the browser would keep the form's own fragment, far below the news on a phone.
            return redirect(f"{request.path}#top")
    players = _active_players(season)
    rounds = _rounds(season, players)
    context = {
        "season": season,
        "tab": "schedule",
        "form": form,
        "drawn": drawn,
        "by_draw": by_draw,
        "takes_dates": first.rules.format == "round_robin"
        and first.fixtures.outstanding().exists(),
        "in_groups": [stage.number for stage in season.stages.all() if stage.rules.group_count > 1],
        "players": players,
        "to_come": [round_ for round_ in rounds if round_.is_open],
        "done": [round_ for round_ in rounds if not round_.is_open],
    }
    return render(request, "leagues/seasons/schedule.html", context)


@login_required
@require_POST
def clear_schedule(request: HttpRequest, pk: int) -> HttpResponse:
    season = organised_season(request.user, pk)
    with refusals_as_messages(request):
        scheduling.clear_schedule(request.user, season)
        messages.success(request, "The unplayed matches are deleted.")
    return redirect("season-schedule", pk)


@login_required
def new_fixture(request: HttpRequest, pk: int) -> HttpResponse:
    season = organised_season(request.user, pk)
    form = forms.NewFixtureForm(_active_players(season), posted(request))
    if form.is_valid():
        home, away, round_ = (form.cleaned_data[name] for name in ("home", "away", "round"))
        with refusals_on(form):
            made = fixtures.add_fixture(request.user, season, home, away, round_, form.starts_at())
            messages.success(request, f"{made.match} is added.")
            return redirect("season-schedule", pk)
    context = {"season": season, "tab": "schedule", "form": form}
    return render(request, "leagues/seasons/new_fixture.html", context)


@login_required
def move_round(request: HttpRequest, pk: int, round: int) -> HttpResponse:
    season = organised_season(request.user, pk)
    found = next((each for each in _rounds(season, []) if each.number == round), None)
    if found is None:
        raise Http404(f"This season has no round {round}.")
    starts = round_starts(found.fixtures).get(round)
    form = forms.WhenForm(posted(request), initial=forms.when_as_typed(starts, found.zone))
    form.fields["date"].required = True
    if form.is_valid() and (starts_at := form.starts_at()):
        with refusals_on(form):
            fixtures.move_round(request.user, season, round, starts_at)
            messages.success(request, f"Round {round} is moved.")
            return redirect("season-schedule", pk)
    context = {"season": season, "tab": "schedule", "form": form, "round": found}
    return render(request, "leagues/seasons/round.html", context)


def _fixture(request: HttpRequest, match_id: int) -> Fixture:
    match = get_organised(Match.objects.all(), request.user, match_id)
    if not hasattr(match, "fixture"):
        raise Http404("This match is a friendly, so it has no place in a schedule.")
    return match.fixture


@login_required
def fixture(request: HttpRequest, pk: int) -> HttpResponse:
    found = _fixture(request, pk)
    season = found.season
    played = found.match.played if found.match.status == "finished" else None
    when = played or found.starts
    initial = forms.when_as_typed(when, season.league.club.zone) | {"round": found.round}
    form = forms.FixtureForm(posted(request), initial=initial)
    form.fields["date"].required = bool(played)
    if found.group or found.tie:
        del form.fields["round"]  # it is the draw's
    if form.is_valid():
        with refusals_on(form):
            given, round_ = form.starts_at(), form.cleaned_data.get("round", found.round)
            if not played:
                fixtures.change_fixture(request.user, found, starts_at=given, round=round_)
            else:
                corrected = None if {"date", "time"}.isdisjoint(form.changed_data) else given
                fixtures.change_played_fixture(request.user, found, corrected, round_)
            messages.success(request, f"{found.match} is saved.")
            return redirect("season-schedule", season.id)
    context = {"season": season, "tab": "schedule", "form": form, "fixture": found, "when": when}
    return render(request, "leagues/seasons/fixture.html", context)


@login_required
@require_POST
def set_state(request: HttpRequest, pk: int) -> HttpResponse:
    found = _fixture(request, pk)
    with refusals_as_messages(request):
        if (state := request.POST.get("state", "")) not in _STATE_MESSAGES:
            raise Unreadable("A match can be planned, postponed or cancelled.")
        fixtures.change_fixture(request.user, found, state=state)
        messages.success(request, f"{found.match} {_STATE_MESSAGES[state]}.")
    return redirect("season-schedule", found.season_id)


@login_required
@require_POST
def delete_fixture(request: HttpRequest, pk: int) -> HttpResponse:
    found = _fixture(request, pk)
    with refusals_as_messages(request):
        fixtures.delete_fixture(request.user, found)
        messages.success(request, f"{found.match} is deleted.")
    return redirect("season-schedule", found.season_id)
