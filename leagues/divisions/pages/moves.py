"""The page that previews next season's divisions, and starts it."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from basics import limits
from basics.refusal import Conflict
from clubs.services import names_on_lines, players_of
from leagues.access import organised_season
from leagues.divisions import next_season
from leagues.divisions.next_season import Choices, Mover, Preview
from leagues.models import Season
from leagues.seasons.setup import next_name
from web.forms import posted, refusals_on

_LEAVING = "leaving"
# A badge's words and its colour, by why someone is in a division and which way they have moved.
_BADGES = {
    ("promoted", 1): ("Promoted", "good"),
    ("relegated", -1): ("Relegated", "bad"),
    ("won_play_off", 1): ("Promoted by the play-off", "good"),
    ("won_play_off", 0): ("Won the play-off to stay", "info"),
    ("lost_play_off", -1): ("Relegated by the play-off", "bad"),
    ("lost_play_off", 0): ("Lost the play-off", ""),
    ("vacancy", 1): ("Up in a leaver’s place", "good"),
    ("vacancy", 0): ("Stays in a leaver’s place", "info"),
}
_OTHER_BADGES = {"new": ("New", "info"), "by_hand": ("Placed by you", "warn")}


class MovesForm(forms.Form):
    name = forms.CharField(label="The new season’s name", max_length=limits.NAME_LENGTH)
    newcomers = forms.TypedMultipleChoiceField(
        label="From the club",
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "chips"}),
    )
    new_names = forms.CharField(
        label="New to the club",
        help_text="One name on each line.",
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(self, last: Season, earned: Preview, data: QueryDict | None) -> None:
        super().__init__(data, initial={"name": next_name(last.name)})
        ranks = [(str(rank), each.name) for rank, each in enumerate(earned.divisions, start=1)]
        staying = [each.player for d in earned.divisions for each in d.players if each.player]
        self.places = {each: [("", "As earned"), *ranks, (_LEAVING, "Leaving")] for each in staying}
        # A team that joins needs a squad, so it is entered once the season has started.
        gone = [] if last.team_games else earned.leavers
        self.places |= {each.player: [("", "Has left"), *ranks] for each in gone}
        others = [] if last.team_games else players_of(last.league.club).filter(anonymised=False)
        newcomers: Any = self.fields["newcomers"]
        newcomers.choices = [(each.id, each.name) for each in others if each.id not in self.places]
        ticked = data.getlist("newcomers") if data else ()
        for player, _ in newcomers.choices:
            if str(player) in ticked:
                self.places[player] = [("", "Lowest"), *ranks]
        for player, choices in self.places.items():
            self.fields[f"place_{player}"] = forms.ChoiceField(choices=choices, required=False)

    def place_of(self, player: int | None) -> Any:
        return self[f"place_{player}"] if player in self.places else None

    def chosen(self) -> Choices:
        given = self.cleaned_data
        places = {player: given[f"place_{player}"] for player in self.places}
        return Choices(
            leavers=[player for player, place in places.items() if place == _LEAVING],
            newcomers=given["newcomers"],
            new_names=names_on_lines(given["new_names"]),
            placed={player: int(place) for player, place in places.items() if place.isdecimal()},
        )


@login_required
def next_divisions(request: HttpRequest, pk: int) -> HttpResponse:
    last = organised_season(request.user, pk)
    context: dict[str, Any] = {"season": last, "tab": "overview"}
    try:
        shown = next_season.preview(request.user, last, Choices())
    except Conflict as refusal:
        context |= {"not_yet": refusal, "following": next_season.successor_of(last)}
        return render(request, "leagues/divisions/next.html", context)
    form = MovesForm(last, shown, posted(request))
    if form.is_valid():
        with refusals_on(form):
            choices = form.chosen()
            shown = next_season.preview(request.user, last, choices)
            if request.POST.get("action") == "start" and not shown.problem:
                key, name = request.POST.get("key", ""), form.cleaned_data["name"]
                season = next_season.start(request.user, last, choices, key, name)
                messages.success(request, f"{season} has started, with everyone moved.")
                return redirect("organise-season", season.id)
    ranks = {division.name: rank for rank, division in enumerate(shown.divisions)}
    context |= {
        "form": form,
        "preview": shown,
        "divisions": [
            (d.name, [(m, _badge(m, ranks, rank), form.place_of(m.player)) for m in d.players])
            for rank, d in enumerate(shown.divisions)
        ],
        "leavers": [(each, None, form.place_of(each.player)) for each in shown.leavers],
    }
    return render(request, "leagues/divisions/next.html", context)


def _badge(mover: Mover, ranks: dict[str, int], rank: int) -> tuple[str, str] | None:
    rise = ranks.get(mover.came_from or "", rank) - rank
    return _BADGES.get((mover.why, max(-1, min(rise, 1)))) or _OTHER_BADGES.get(mover.why)
