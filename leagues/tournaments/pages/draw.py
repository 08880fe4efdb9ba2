"""A stage's draw before it is made: seeding, swapping, and then making it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from basics.refusal import Unreadable
from leagues.access import organised_season
from leagues.models import Season, Stage
from leagues.stages.advancing import as_drawn
from leagues.stages.brackets import ShownTie, TieSide
from leagues.stages.loading import Member, Stages
from leagues.stages.views import StageView, stage_view
from leagues.stages.wording import group_title
from leagues.tournaments import services, starting
from leagues.tournaments.pages import forms
from web.forms import refusals_as_messages


@login_required
def stage_draw(request: HttpRequest, pk: int, stage: int) -> HttpResponse:
    season = organised_season(request.user, pk)
    stages = Stages(season)
    found = services.stage_in(stages, stage)
    names = {player: each.name for player, each in stages.entries.items() if not each.withdrawn}
    action = request.POST.get("action")
    seeding = forms.SeedingForm(names, request.POST if action == "seed" else None)
    if request.method == "POST" and not seeding.errors:
        with refusals_as_messages(request):
            if action == "draw":
                services.draw_stage(request.user, season, stage)
                messages.success(request, "The draw is made.")
                return redirect("season-stages", pk)
            _rearrange(request, season, stage, names, seeding)
        return redirect(request.get_full_path())
    view, ratings = stage_view(stages, found, preview=True), starting.ratings_in(season)
    is_open = not (season.closed or stages.has_begun(found))
    one_table = found.is_table and found.rules.group_count == 1
    context = {
        "season": season,
        "tab": "stages",
        "stage": view,
        "is_open": is_open,
        "is_drawn": view.status != "waiting",
        "is_ready": len(view.entrants) > 1,
        "can_swap": is_open and not one_table and found.rules.format != "recorded",
        "can_seed": is_open and stage == 1 and not found.rules.sources and not found.is_whole_table,
        "has_ratings": not ratings.keys().isdisjoint(names),
        "groups": _groups(stages, found) if found.is_table else {},
        "first_ties": _first_ties(view),
        "seeding": seeding,
        # It is sent to the desk, which makes the draw as it starts the day.
        "day": forms.DayForm(initial={"minutes": forms.usual_minutes(season)} | request.GET.dict()),
    }
    return render(request, "leagues/tournaments/draw.html", context)


def _rearrange(
    request: HttpRequest,
    season: Season,
    number: int,
    names: dict[int, str],
    seeding: forms.SeedingForm,
) -> None:
    match request.POST.get("action"):
        case "swap":
            form = forms.PlayersForm(names, request.POST)
            if not form.is_valid() or len(ticked := form.cleaned_data["players"]) != 2:
                raise Unreadable(f"Tick the two {season.entrant}s who are to change places.")
            services.swap_players(request.user, season, number, *ticked)
            news = f"{names[ticked[0]]} and {names[ticked[1]]} have changed places."
        case "rating":
            starting.seed_by_rating(request.user, season)
            news = "Seeded by rating. Anyone without one comes last."
        case "random":
            starting.seed_at_random(request.user, season)
            news = "Seeded at random."
        case "seed":
            starting.seed(request.user, season, seeding.order())
            news = "The seeding is saved."
        case _:
            raise Unreadable("Choose what to do with the draw.")
    messages.success(request, news)


def _groups(stages: Stages, stage: Stage) -> dict[str, list[tuple[int, Member]]]:
    """Each group's seeds and players by its title, as drawn or as they would be."""
    slots = stages.slots(stage) or as_drawn(stages.progress(stage), stages.field(stage)).slots
    groups: dict[str, list[tuple[int, Member]]] = {}
    everyone = f"{stages.season.entrant.title()}s"
    for slot in sorted(slots, key=lambda each: (len(each.group), each.group, each.seed)):
        title = group_title(slot.group) if stage.rules.group_count > 1 else everyone
        groups.setdefault(title, []).append((slot.seed, stages.entries[slot.player]))
    return groups


def _first_ties(view: StageView) -> list[tuple[ShownTie, list[tuple[TieSide, bool]]]]:
    """The ties in which someone starts, with each side and whether it is such a player."""
    found, seen = [], set[int | None]([None])
    for tie in view.ties:
        sides = [(side, side.player not in seen) for side in (tie.home, tie.away)]
        seen |= {tie.home.player, tie.away.player}
        if any(is_first for _, is_first in sides):
            found.append((tie, sides))
    return found
