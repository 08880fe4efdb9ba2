"""Lists of matches."""

from collections.abc import Iterable, Sequence
from datetime import datetime, time

from dash import html
from django.db.models import F, QuerySet

from clubs.models import Club
from dashboard.drawings import drawings_for
from dashboard.page import Node, Visit
from dashboard.parts import badge, card, empty
from leagues.models import Fixture
from matches.models import Match

PAGE_LENGTH = 60
_CALLED_OFF = (Fixture.State.CANCELLED, Fixture.State.VOID)


def with_context(matches: QuerySet[Match]) -> QuerySet[Match]:
    return matches.select_related("club", "home", "away", "fixture__season__league")


def playing(matches: QuerySet[Match]) -> QuerySet[Match]:
    found = matches.filter(status="live").exclude(fixture__state__in=_CALLED_OFF)
    return with_context(found).order_by("-played_at", "-id")


def latest(matches: QuerySet[Match], most: int | None = None) -> QuerySet[Match]:
    newest = F("played_at").desc(nulls_last=True), "-id"
    found = matches.filter(status__in=("finished", "abandoned"))
    if most is not None:
        # Chosen before anything is joined on, or a club's whole history would be joined to sort it.
        found = Match.objects.filter(pk__in=found.order_by(*newest).values("pk")[:most])
    return with_context(found).order_by(*newest)


def coming(matches: QuerySet[Match]) -> QuerySet[Match]:
    found = matches.filter(status="scheduled").exclude(fixture__state__in=_CALLED_OFF)
    soonest = (F(f"fixture__{name}").asc(nulls_last=True) for name in ("starts_at", "round"))
    return with_context(found).order_by(*soonest, "id")


def fixture_of(match: Match) -> Fixture | None:
    return getattr(match, "fixture", None)


def stage_of(match: Match) -> str:
    fixture = fixture_of(match)
    if fixture is None:
        return "Friendly"
    return fixture.label or (f"Round {fixture.round}" if fixture.round is not None else "")


def day_of(moment: datetime | None, club: Club, *, with_time: bool = False) -> str:
    if moment is None:
        return ""
    local = moment.astimezone(club.zone)
    month_first = club.date_order == Club.DateOrder.MONTH_FIRST
    day = f"{local:%b} {local.day}," if month_first else f"{local.day} {local:%b}"
    # Midnight stands for a day whose time is not known.
    clock = f", {local:%H:%M}" if with_time and local.time() != time() else ""
    return f"{local:%a} {day} {local.year}{clock}"


def date_of(match: Match) -> str:
    fixture = fixture_of(match)
    if match.status == "scheduled":
        return day_of(fixture.starts_at if fixture else None, match.club, with_time=True)
    return day_of(match.played_at, match.club)


def score_text(match: Match) -> str:
    if match.forfeit:
        return {"home": "L–W", "away": "W–L"}.get(match.forfeit, "L–L")
    if match.status == "scheduled" or not match.score:
        return "v"
    return f"{match.score['home']['points']}–{match.score['away']['points']}"


def status_badges(match: Match) -> list[Node]:
    """Whatever sets this match apart from an ordinary result or fixture."""
    fixture, found = fixture_of(match), []
    if match.status == "live":
        period = drawings_for(match.game).period_name(match.period, match.read_rules())
        found.append(badge(f"Live · {period}", "live"))
    if match.status == "abandoned":
        found.append(badge("Abandoned", "bad"))
    if match.forfeit:
        found.append(badge("Forfeit", "warn"))
    if fixture and fixture.state in _CALLED_OFF:
        found.append(badge(fixture.state.capitalize(), "bad"))
    elif fixture and fixture.state == Fixture.State.POSTPONED and match.status == "scheduled":
        found.append(badge("Postponed", "warn"))
    elif fixture and not fixture.confirmed:
        found.append(badge("Not yet confirmed", "provisional"))
    return found


def match_list(matches: Iterable[Match], *, with_game: bool = False, meta: bool = True) -> Node:
    return html.Div([_row(match, with_game, meta) for match in matches], className="match-list")


def match_card(
    title: str,
    matches: Iterable[Match],
    nothing: str,
    *,
    with_game: bool = False,
    more: tuple[str, str] | None = None,
) -> Node:
    found = list(matches)
    if not found:
        return card(title, empty(nothing))
    return card(title, match_list(found, with_game=with_game), more=more)


def page_of(visit: Visit, matches: QuerySet[Match]) -> tuple[Sequence[Match], Node]:
    """The matches of the filter `page`, and links to the pages either side."""
    count = max(1, -(-matches.count() // PAGE_LENGTH))
    page = int(visit.choice("page", [str(number) for number in range(1, count + 1)]))
    steps = [("Previous", page - 1), ("Next", page + 1)]
    links = [
        html.A(text, href=visit.link(page=to), className="button small")
        for text, to in steps
        if 1 <= to <= count
    ]
    pager = html.Div([html.Span(f"Page {page} of {count}"), *links], className="actions")
    return list(matches[(page - 1) * PAGE_LENGTH : page * PAGE_LENGTH]), pager if links else None


def _row(match: Match, with_game: bool, meta: bool) -> Node:
    def side(name: str, which: str) -> Node:
        return html.Span(name, className=f"{which} winner" if match.winner == which else which)

    facts = [
        match.rulebook.name if with_game else "",
        stage_of(match) if meta else "",
        date_of(match) if meta and match.status != "live" else "",
    ]
    labels = [*status_badges(match), " · ".join(filter(None, facts))]
    if match.simulated and not match.club.simulated:
        labels.append(badge("Simulated", "simulated"))
    style = {"scheduled": "pending", "live": "live"}.get(match.status, "")
    return html.A(
        [
            side(match.home.name, "home"),
            html.Span(score_text(match), className=f"score {style}"),
            side(match.away.name, "away"),
            html.Span(labels, className="meta") if labels != [""] else None,
        ],
        href=f"/matches/{match.id}/",
        className="match-row",
    )
