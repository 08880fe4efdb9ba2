"""Changes so grave that they wait for a second yes, whichever form or route they come from.

The write raises, and so is rolled back. The middleware then shows what would happen, on a page that
sends the same form again with the agreement added.
"""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from difflib import get_close_matches
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from basics.refusal import Conflict
from clubs.access import is_organiser
from leagues.models import Fixture, Season

_request: ContextVar[HttpRequest | None] = ContextVar("request", default=None)


class NeedsAgreement(Exception):
    """No `Refusal`, so that it passes the forms that would show one as an error."""

    template: str

    def __init__(self, refusal: Conflict, **context: Any) -> None:
        super().__init__(refusal.message)
        self.refusal, self.context = refusal, context


class WouldChangeChampion(NeedsAgreement):
    template = "leagues/agree/champion.html"


class WouldVoid(NeedsAgreement):
    template = "leagues/agree/void.html"


class LostTitle(NamedTuple):
    """The season's title, or that of a `division`, as it passes from one player to another."""

    champion: int
    would_be: int | None
    division: str = ""


def check_titles(season: Season, lost: Sequence[LostTitle]) -> None:
    """Raise `WouldChangeChampion` unless whoever sent the request has agreed.

    A page always asks first. A program is asked only if it sends `?keep_champion=true`.
    """
    request = _request.get()
    if request is None or (
        not _keeps_champion(request)
        if _is_api(request)
        else request.POST.get("new_champion") == _new_champions(lost)
    ):
        return
    titles = _named(season, lost)
    refusal = Conflict(
        f"That would take {'; and '.join(map(_in_words, titles))}. Nothing has been changed.",
        champion=lost[0].champion,
        would_be=lost[0].would_be,
    )
    agreement = ("new_champion", _new_champions(lost))
    raise WouldChangeChampion(refusal, agreement=agreement, titles=titles)


def check_voiding(season: Season, matches: Sequence[int], lost: Sequence[LostTitle] = ()) -> None:
    """Raise unless an organiser has sent `void_finals`, to void these matches that have begun.

    A page also shows the titles that would be `lost`, so that one yes agrees to both. It is for
    the matches that it listed: it asks again if another has begun since.
    """
    request = _request.get()
    may_agree = request is not None and is_organiser(request.user, season.league.club_id)
    if request and may_agree and _flag(request, "void_finals") and _were_shown(request, matches):
        return
    found = Fixture.objects.filter(match__in=matches)
    fixtures = list(found.select_related("match__home", "match__away"))
    names = [f"{each.label or f'Stage {each.stage_number}'}, {each.match}" for each in fixtures]
    refusal = Conflict(
        f"That would void finals that have already begun: {'; '.join(names)}. "
        "Nothing has been changed. It waits until an organiser agrees to void them.",
        would_void=[fixture.match_id for fixture in fixtures],
    )
    if request and may_agree and not _is_api(request):
        context: dict[str, Any] = {"fixtures": fixtures, "agreement": ("void_finals", "yes")}
        if lost:
            context |= {"titles": _named(season, lost), "new_champion": _new_champions(lost)}
        raise WouldVoid(refusal, **context)
    raise refusal


class AgreementMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        token = _request.set(request)
        try:
            return self.get_response(request)
        finally:
            _request.reset(token)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, NeedsAgreement):
            return None
        if _is_api(request):
            return JsonResponse(error.refusal.as_json(), status=409)
        renewed = ("csrfmiddlewaretoken", error.context["agreement"][0])
        fields = [
            (name, value)
            for name, values in request.POST.lists()
            for value in values
            if name not in renewed
        ]
        context = error.context | {"fields": fields, "files": request.FILES.items()}
        return render(request, error.template, context | {"back": _back(request)})


def add_to_openapi(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """Describe the two flags on every write that can settle a season."""
    flags = {
        "keep_champion": "Refuse with 409 if this would change or remove any champion.",
        "void_finals": "An organiser's agreement to void any later matches that this undoes.",
    }
    for path, operations in result["paths"].items():
        if path.startswith(("/api/v1/seasons/{", "/api/v1/matches/{", "/api/v1/team-matches/{")):
            for operation in (each for method, each in operations.items() if method != "get"):
                listed = operation.setdefault("parameters", [])
                listed += [
                    {"in": "query", "name": name, "schema": {"type": "boolean"}, "description": why}
                    for name, why in flags.items()
                    if all(each.get("name") != name for each in listed)
                ]
    return result


def _new_champions(lost: Sequence[LostTitle]) -> str:
    return ",".join(str(each.would_be) for each in lost)


def _named(season: Season, lost: Sequence[LostTitle]) -> list[dict[str, str | None]]:
    players = {player for each in lost for player in (each.champion, each.would_be) if player}
    found = season.league.club.players.filter(pk__in=players)
    names: dict[int | None, str] = dict(found.values_list("id", "name"))
    return [
        {
            "season": f"{season.league} {season}",
            "division": each.division,
            "champion": names[each.champion],
            "would_be": names.get(each.would_be),
        }
        for each in lost
    ]


def _in_words(title: dict[str, str | None]) -> str:
    division, heir = title["division"], title["would_be"]
    to = f"give it to {heir}" if heir else f"leave {division or 'the season'} without a champion"
    return f"the title{f' of {division}' if division else ''} from {title['champion']}, and {to}"


def _were_shown(request: HttpRequest, matches: Sequence[int]) -> bool:
    return _is_api(request) or set(map(str, matches)) <= set(request.POST.getlist("would_void"))


def _is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def _keeps_champion(request: HttpRequest) -> bool:
    """A slip in the flag's name must not cost the title that it was sent to guard."""
    names = get_close_matches("keep_champion", list(request.GET), cutoff=0.85)
    return any(_flag(request, name) for name in ("keep_champion", *names))


def _flag(request: HttpRequest, name: str) -> bool:
    given = request.GET if _is_api(request) else request.POST
    return given.get(name, "").lower() in ("true", "yes", "1")


def _back(request: HttpRequest) -> str:
    """The page that the form was on."""
    site, came_from = request.build_absolute_uri("/"), request.headers.get("Referer", "")
    return came_from if came_from.startswith(site) else "/organise/"
