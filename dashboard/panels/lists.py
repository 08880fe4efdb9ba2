"""Lists of matches."""

from collections.abc import Iterable, Sequence
from datetime import datetime, time
from typing import Any

from dash import html
from django.utils.dateformat import format as format_date

from dashboard.drawings import drawings_for
from dashboard.page import Node, Visit
from dashboard.parts import badge, card, empty
from stats.queries.match_lists import Kind, MatchFilter, count_matches, list_matches
from stats.values.info import ClubInfo, MatchInfo, MatchScore

PAGE_LENGTH = 60


def stage_of(match: MatchInfo) -> str:
    """The match's stage and its round or tie, “Friendly”, or nothing."""
    return match.fixture.place if match.fixture else "Friendly"


def day_of(moment: datetime | None, club: ClubInfo, *, with_time: bool = False) -> str:
    """A date in the club's time zone and date order. Empty for `None`."""
    if moment is None:
        return ""
    local = moment.astimezone(club.zone)
    day = format_date(local, "D M j, Y" if club.month_first else "D j M Y")
    # Midnight stands for a day whose time is not known.
    clock = f", {local:%H:%M}" if with_time and local.time() != time() else ""
    return day + clock


def date_of(match: MatchInfo) -> str:
    fixture = match.fixture
    if match.status == "scheduled":
        return day_of(fixture.starts_at if fixture else None, match.club, with_time=True)
    return day_of(match.played_at, match.club)


def score_text(match: MatchScore) -> str:
    """The score as “3–1”, a forfeit as “W–L”, and “v” before play."""
    if match.forfeit:
        return {"home": "L–W", "away": "W–L"}.get(match.forfeit, "L–L")
    if match.status == "scheduled" or not match.score:
        return "v"
    return f"{match.score['home']['points']}–{match.score['away']['points']}"


def winner_of(match: MatchScore) -> str | None:
    """The side that won, by a shoot-out if there was one; or else “draw”, or `None`."""
    if (shootout := match.shootout) and match.winner == "draw":
        return "home" if shootout["home"] > shootout["away"] else "away"
    return match.winner


def shootout_text(match: MatchScore) -> str:
    """Such as “4–3”, with the home player's first. Empty without a shoot-out."""
    return "{home}–{away}".format_map(match.shootout) if match.shootout else ""


def status_badges(match: MatchInfo) -> list[Node]:
    """Whatever sets this match apart from an ordinary result or fixture."""
    fixture, found = match.fixture, []
    if match.status == "live" and match.home.is_team:
        found.append(badge("Live", "live"))
    elif match.status == "live":
        period = drawings_for(match.game).period_name(match.period, match.read_rules())
        said = f"Break after {period}" if match.in_break else f"Live · {period}"
        found.append(badge(said, "warn" if match.in_break else "live"))
        # Filled in by clocks.js, on a page that watches the clocks.
        clock: dict[str, Any] = {"data-clock": match.id}
        found.append(html.Span(className="match-clock", role="timer", **clock))
    if match.status == "abandoned":
        found.append(badge("Abandoned", "bad"))
    if match.forfeit:
        found.append(badge("Forfeit", "warn"))
    if match.shootout:
        found.append(badge(f"Shoot-out {shootout_text(match)}", "info"))
    if fixture and fixture.called_off:
        found.append(badge(fixture.state.capitalize(), "bad"))
    elif fixture and fixture.state == "postponed" and match.status == "scheduled":
        found.append(badge("Postponed", "warn"))
    elif fixture and not fixture.confirmed:
        found.append(badge("Not yet confirmed", "provisional"))
    return found


def match_list(matches: Iterable[MatchInfo], *, with_game: bool = False, meta: bool = True) -> Node:
    return html.Div([_row(match, with_game, meta) for match in matches], className="match-list")


def match_card(
    title: str,
    matches: Iterable[MatchInfo],
    nothing: str,
    *,
    with_game: bool = False,
    more: tuple[str, str] | None = None,
) -> Node:
    found = list(matches)
    if not found:
        return card(title, empty(nothing))
    return card(title, match_list(found, with_game=with_game), more=more)


def page_of(visit: Visit, matches: MatchFilter, kind: Kind) -> tuple[Sequence[MatchInfo], Node]:
    """The matches of the filter `page`, and links to the pages either side."""
    count = max(1, -(-count_matches(matches, kind) // PAGE_LENGTH))
    page = int(visit.choice("page", [str(number) for number in range(1, count + 1)]))
    steps = [("Previous", page - 1), ("Next", page + 1)]
    links = [
        html.A(text, href=visit.link(page=to), className="button small")
        for text, to in steps
        if 1 <= to <= count
    ]
    pager = html.Div([html.Span(f"Page {page} of {count}"), *links], className="actions")
    found = list_matches(matches, kind, PAGE_LENGTH, skip=(page - 1) * PAGE_LENGTH)
    return found, pager if links else None


def _row(match: MatchInfo, with_game: bool, meta: bool) -> Node:
    def side(name: str, which: str) -> Node:
        return html.Span(name, className=f"{which} winner" if winner_of(match) == which else which)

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
