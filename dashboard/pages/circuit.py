"""A circuit: its ranking over several events, and how each total is made up."""

from django.http import Http404

from dashboard.page import Moved, Page, Visit, Watch
from dashboard.panels import circuits
from dashboard.panels.headings import (
    downloads,
    embed_link,
    heading,
    organise_button,
    shown_downloads,
)
from dashboard.parts import split, stack, updating
from stats.queries import changes
from stats.queries.circuits import changes_in, club_of, find_ranking
from stats.queries.players import find_player

_SHEETS = {"ranking (CSV)": "rows", "points by event (CSV)": "parts"}


def watch(visit: Visit, pk: int) -> Watch:
    club = club_of(visit.user, pk)
    return Watch(club, (changes_in(club), changes.work_on([club])), seconds=5)


def draw(visit: Visit, pk: int) -> Page:
    ranking, club = find_ranking(visit.user, pk)
    actions = [organise_button(visit, club, f"/organise/circuits/{pk}/")]
    body = split(stack(*circuits.ranking_cards(ranking)), stack(circuits.events_card(ranking)))
    return Page(
        ranking.name,
        [
            heading(ranking.name, club, lede=circuits.headline(ranking), actions=actions),
            None if ranking.up_to_date else updating(),
            body,
            shown_downloads(visit, body),
            downloads({name: f"circuits/{pk}/ranking/{s}.csv" for name, s in _SHEETS.items()}),
            embed_link(club, visit.path),
        ],
    )


def watch_total(visit: Visit, pk: int, player: int) -> Watch:
    found, (who, _) = watch(visit, pk), find_player(visit.user, player)
    if who.club_id != found.club:
        raise Http404
    if who.merged_into_id:
        raise Moved(circuits.total_address(pk, who.merged_into_id))
    return found


def draw_total(visit: Visit, pk: int, player: int) -> Page:
    """How one player's total is made up."""
    ranking, club = find_ranking(visit.user, pk)
    who, _ = find_player(visit.user, player)
    row = next((row for row in ranking.rows if row.player == player), None)
    trail = [(ranking.name, f"/circuits/{pk}/")]
    body = split(stack(circuits.parts_card(ranking, row)), stack(circuits.events_card(ranking)))
    return Page(
        f"{who.name} · {ranking.name}",
        [
            heading(who.name, club, trail=trail, lede=circuits.standing(ranking, row)),
            None if ranking.up_to_date else updating(),
            body,
            shown_downloads(visit, body),
        ],
    )
