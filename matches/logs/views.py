"""The page that takes a log typed from paper, or a log file."""

import re
from collections.abc import Callable
from functools import partial
from hashlib import sha256
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from basics.decoding import ENCODINGS, guess_note
from basics.refusal import Refusal
from basics.sides import SIDES
from clubs.access import get_visible, membership_of, visible_club
from games.game import AnyGame
from games.notation.short_forms import short_forms_of
from games.registry import all_games
from matches.logs.api import FIRST_DAY, LAST_DAY
from matches.logs.reviewing import Review, send_as_friendly, send_to_match
from matches.logs.sides import OtherWayRound
from matches.logs.text import log_text
from matches.models import Match
from matches.recorders import recorder_for

_LONGEST_TO_EDIT = 200_000


class LogForm(forms.Form):
    text = forms.CharField(
        label="Type or paste the log",
        required=False,
        strip=False,
        widget=forms.Textarea(
            {"rows": 12, "wrap": "off", "spellcheck": "false", "autocapitalize": "off"}
        ),
    )
    file = forms.FileField(
        label="Or choose a log file", help_text="Notation or JSON.", required=False
    )
    encoding = forms.ChoiceField(
        label="The file’s encoding",
        help_text="Only if its accents come out wrong.",
        choices=[("", "Work it out"), *ENCODINGS.items()],
        required=False,
    )
    played_on = forms.DateField(
        label="Played on",
        help_text="Leave it empty for its date in the schedule if that has passed, or else today.",
        required=False,
        validators=[MinValueValidator(FIRST_DAY), MaxValueValidator(LAST_DAY)],
        widget=forms.DateInput({"type": "date"}),
    )

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        text, file = given.pop("text", ""), given.pop("file", None)
        if not (file or text.strip() or self.errors):
            raise forms.ValidationError("Type the log, or choose a file.")
        return given | {"data": file.read() if file else text}


class MatchLogForm(LogForm):
    replace = forms.BooleanField(
        label="Replace what is recorded",
        help_text="The match's events are cancelled, and stay in its history.",
        required=False,
    )


@login_required
def match_upload(request: HttpRequest, pk: int) -> HttpResponse:
    match = get_visible(Match.objects.select_related("club", "home", "away"), request.user, pk)
    recorder = recorder_for(request.user, match)
    if match.is_team_match:  # each of its games has a log
        return redirect(f"/organise/team-matches/{pk}/")
    form = MatchLogForm(*_submitted(request))
    if not match.version:
        del form.fields["replace"]

    def send(**given: Any) -> Review:
        try:
            return send_to_match(match, recorder, swap="swap" in request.GET, **given)
        except OtherWayRound:
            return send_to_match(match, recorder, swap="swap" not in request.GET, **given)

    return _page(request, form, send, [match.rulebook], club=match.club, match=match)


@login_required
def friendly_upload(request: HttpRequest, pk: int) -> HttpResponse:
    club = visible_club(request.user, pk)
    if not (request.user.is_superuser or membership_of(request.user, club.id)):
        raise PermissionDenied("Only the club's players and organisers can record a match.")
    form = LogForm(*_submitted(request))
    for side in ("home", "away"):
        form.fields[side] = forms.ModelChoiceField(
            club.players.filter(merged_into=None, is_team=False).order_by("name"),
            empty_label="As the log says",
            label=f"{side.title()} player",
            required=False,
        )

    send = partial(send_as_friendly, request.user, club)
    return _page(request, form, send, list(all_games().values()), club=club)


def _submitted(request: HttpRequest) -> tuple[Any, ...]:
    return (request.POST.copy(), request.FILES) if request.method == "POST" else ()


def _page(
    request: HttpRequest,
    form: LogForm,
    send: Callable[..., Review],
    games: list[AnyGame],
    **context: Any,
) -> HttpResponse:
    if form.is_valid():
        given, text = dict(form.cleaned_data), ""
        sent, encoding = given.pop("data"), given.pop("encoding")
        try:
            preview, club = "preview" in request.POST, context["club"]
            with log_text(request.user, club, sent, encoding, remember=not preview) as decoded:
                text, stamp = decoded.text, _stamp(decoded.text, given)
                # Save is the preview's own button, and holds only while the form is as it was then.
                preview = preview or request.POST.get("save", stamp) != stamp
                review = send(data=text, preview=preview, **given)
            if decoded.guessed:
                note = guess_note(decoded.guessed)
                messages.info(request, f"{note} Check the accents in any notes.")
            if not preview:
                if not review.stored:
                    messages.info(request, "This log was recorded already, so nothing changed.")
                return redirect(f"/matches/{review.match.id}/")
            # A browser does not send a file twice.
            form.data["text"] = text  # type: ignore[index]
            context |= {"review": review, "stamp": stamp, "scores": _scores(review)}
        except PermissionDenied as denied:
            context["fault"] = {"message": str(denied)}
        except Refusal as refusal:
            context["fault"] = _fault(refusal, form, text)
    guides = [{"game": game, "forms": short_forms_of(game)} for game in games]
    context |= {"form": form, "guides": guides}
    refused = form.is_bound and "review" not in context
    return render(request, "matches/upload_log.html", context, status=400 if refused else 200)


def _stamp(text: str, given: dict[str, Any]) -> str:
    choices = [getattr(value, "pk", value) for value in given.values()]
    return sha256(repr((text.strip(), choices)).encode()).hexdigest()


def _scores(review: Review) -> list[tuple[str, str]]:
    """Return each player's name and score."""
    match, score = review.match, review.state["score"]
    return [(getattr(match, side).name, match.rulebook.write_score(score[side])) for side in SIDES]


def _fault(refusal: Refusal, form: LogForm, text: str) -> dict[str, Any]:
    """Show a refusal beside its line. A refused file is put in the text box, to be mended."""
    line, column = refusal.place.get("line"), refusal.place.get("column", 1)
    message = re.sub(r"`([^`]*)`", r"“\1”", refusal.message)
    if "plain" in refusal.place:
        message = (f"Line {line}: " if line else "") + refusal.place["plain"]
    fault = {"message": (f"Event {refusal.seq}: " if refusal.seq and not line else "") + message}
    if not text:
        return fault
    if len(text) <= _LONGEST_TO_EDIT:
        form.data["text"] = text  # type: ignore[index]
    if not line:
        return fault
    written = text.split("\n")[line - 1]
    word, space, rest = written[column - 1 : column + 60].partition(" ")
    before = written[max(0, column - 60) : column - 1]
    return fault | {
        "line": line,
        "column": column,
        "before": before,
        "word": word or " ",
        "after": space + rest,
    }
