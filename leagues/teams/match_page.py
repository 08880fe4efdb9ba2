"""The page on which a team match is run: its line-ups, its games and its rulings."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from basics import limits
from basics.refusal import Unreadable
from basics.sides import Side
from clubs.access import is_organiser, membership_of
from leagues.models import Fixture, SquadMember
from leagues.results import queries
from leagues.results.forms import VoidForm
from leagues.results.outcome import FORFEITS
from leagues.results.shootouts import takes_shootout
from leagues.teams import line_ups, rulings
from leagues.teams.access import require_leader, sides_led_by, visible_team_match
from leagues.teams.scoreboard import Scoreboard, scoreboard_of
from matches.models import Match
from web.forms import refusals_as_messages, refusals_on

_NOBODY = "none"


class SideForm(forms.Form):
    """One side's form, which is bound if its own button was pressed."""

    action: str

    def __init__(self, request: HttpRequest, match: Match, side: Side, board: Scoreboard) -> None:
        self.match, self.side, self.team = match, side, getattr(board, side)
        self.button = f"{self.action}:{side}"
        pressed = request.POST.get("action") == self.button
        super().__init__(request.POST if pressed else None, prefix=f"{self.action}-{side}")
        squad = SquadMember.objects.filter(
            entry__season=board.season, entry__player=self.team.team
        ).order_by("-captain", "id")
        self.squad = dict(squad.values_list("player", "player__name"))
        self.own = [(game, getattr(game, side)) for game in board.games]

    def player_field(self, label: str, names: dict[int, str], nobody: str) -> forms.Field:
        return forms.TypedChoiceField(
            label=label,
            choices=[("", "Choose…"), *names.items(), (_NOBODY, nobody)],
            coerce=lambda value: None if value == _NOBODY else int(value),
        )


class LineUpForm(SideForm):
    action = "line-up"
    # The line-up that the page showed, so that an old page cannot undo someone else's.
    shown = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, request: HttpRequest, match: Match, side: Side, board: Scoreboard) -> None:
        super().__init__(request, match, side, board)
        games = match.fixture.season.team_games or 0
        self.initial["shown"] = " ".join(map(str, self.team.line_up or ()))
        names = self.squad | {own.player.id: own.player.name for _, own in self.own if own.player}
        held = self.team.line_up or [*self.squad, *[None] * games]
        for number in range(1, games + 1):
            field = self.player_field(f"Game {number}", names, "Nobody: forfeit this game")
            field.initial, self.fields[f"game_{number}"] = held[number - 1] or _NOBODY, field

    def save(self, request: HttpRequest) -> None:
        shown, *players = self.cleaned_data.values()
        if shown != self.initial["shown"] and players != self.team.line_up:
            messages.error(request, "Someone else has just named this line-up. Here is theirs.")
            return
        line_ups.name_line_up(request.user, self.match, self.side, players)
        messages.success(request, f"The line-up of {self.team.name} is saved.")


class SubstitutionForm(SideForm):
    action = "substitute"

    def __init__(self, request: HttpRequest, match: Match, side: Side, board: Scoreboard) -> None:
        super().__init__(request, match, side, board)
        begun = [
            (game.number, f"{own.player.name}, in game {game.number}")
            for game, own in self.own
            if own.player and game.match and game.status != "scheduled"
        ]
        bench = {pk: name for pk, name in self.squad.items() if pk not in (self.team.line_up or ())}
        self.is_possible = bool(begun and (bench or any(own.substitute for _, own in self.own)))
        self.fields["game"] = forms.TypedChoiceField(label="Off", choices=begun, coerce=int)
        self.fields["player"] = self.player_field("On", bench, "Nobody: take it back")

    def save(self, request: HttpRequest) -> None:
        line_ups.substitute(request.user, self.match, self.side, **self.cleaned_data)
        messages.success(request, "The substitution is saved.")


class ShootoutForm(forms.Form):
    home = forms.IntegerField(min_value=0, max_value=limits.SCORE)
    away = forms.IntegerField(min_value=0, max_value=limits.SCORE)


@login_required
def team_match(request: HttpRequest, pk: int) -> HttpResponse:
    match = visible_team_match(request.user, pk)
    require_leader(request.user, match)
    led, organiser = sides_led_by(request.user, match), is_organiser(request.user, match.club_id)
    board, fixture = scoreboard_of(pk, led), match.fixture
    named = [LineUpForm(request, match, side, board) for side in led]
    subs = [SubstitutionForm(request, match, side, board) for side in led]
    if request.method == "POST":
        offered: list[LineUpForm | SubstitutionForm] = [*named, *subs]
        form = next((each for each in offered if each.is_bound), None)
        if form is None:
            with refusals_as_messages(request):
                _rule(request, match)
            return redirect(request.path)
        if form.is_valid():
            with refusals_on(form):
                form.save(request)
                return redirect(request.path)
    is_open = fixture.is_active and not match.forfeit
    is_open &= organiser or not (fixture.season.closed or match.status == "finished")
    context = {
        "match": match,
        "result": queries.result_of(match, fixture),
        "board": board,
        "organiser": organiser,
        "games": _games(request, board, organiser),
        "line_ups": named if is_open else [],
        "substitutions": [form for form in subs if is_open and (form.is_possible or form.errors)],
        "offers_shootout": _offers_shootout(fixture, board),
        "void_form": VoidForm(),
    }
    return render(request, "leagues/teams/match.html", context)


def _rule(request: HttpRequest, match: Match) -> None:
    verb, _, side = request.POST.get("action", "").partition(":")
    ruling: dict[str, Any] = {}
    if verb == "forfeit" and side in FORFEITS:
        ruling["forfeit"] = side
    elif verb == "shootout":
        if not (form := ShootoutForm(request.POST, prefix="shootout")).is_valid():
            raise Unreadable("Give each team’s score in the shoot-out as a whole number.")
        ruling["shootout"] = form.cleaned_data
    elif verb != "take-back":
        raise Unreadable("That button is not one of this page’s. Try again.")
    rulings.rule(request.user, match, **ruling)
    messages.success(request, scoreboard_of(match.id).summary)


def _games(request: HttpRequest, board: Scoreboard, organiser: bool) -> list[dict[str, Any]]:
    """Each game, with its result if the visitor may enter that."""
    fixtures = Fixture.objects.filter(match__part_of=board.match).active()
    results = {each.match.id: each for each in queries.results_of(fixtures)}
    if not organiser and results:
        member = membership_of(request.user, next(iter(results.values())).match.club_id)
        me = member and member.player_id
        results = {pk: r for pk, r in results.items() if me in (r.match.home_id, r.match.away_id)}
    return [{"game": game, "result": results.get(game.match or 0)} for game in board.games]


def _offers_shootout(fixture: Fixture, board: Scoreboard) -> bool:
    if board.needs_shootout or board.home.shootout is not None:
        return True
    is_level = (board.home.won, board.home.goals) == (board.away.won, board.away.goals)
    is_drawn = board.status == "finished" and not board.forfeit and is_level
    return is_drawn and not fixture.tie and takes_shootout(fixture)
