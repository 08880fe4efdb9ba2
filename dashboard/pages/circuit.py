"""A circuit: its ranking over several events, and how each total is made up."""

from dashboard.page import Page, Visit, Watch
from dashboard.panels import circuits
from dashboard.panels.headings import downloads, embed_link, heading, organise_button
from dashboard.parts import split, stack, updating
from stats.queries import changes
from stats.queries.circuits import changes_in, club_of, find_ranking

_SHEETS = {"ranking (CSV)": "rows", "points by event (CSV)": "parts"}


def watch(visit: Visit, pk: int) -> Watch:
    club = club_of(visit.user, pk)
    return Watch(club, (changes_in(club), changes.work_on([club])), seconds=5)


def draw(visit: Visit, pk: int) -> Page:
    ranking, club = find_ranking(visit.user, pk)
    chosen = (row for row in ranking.rows if str(row.player) == visit.query.get("player"))
    parts = [circuits.parts_card(visit, ranking, row) for row in chosen]
    actions = [organise_button(visit, club, f"/organise/circuits/{pk}/")]
    return Page(
        ranking.name,
        [
            heading(ranking.name, club, lede=circuits.headline(ranking), actions=actions),
            None if ranking.up_to_date else updating(),
            split(
                stack(*parts, *circuits.ranking_cards(visit, ranking)),
                stack(circuits.events_card(ranking)),
            ),
            downloads({name: f"circuits/{pk}/ranking/{s}.csv" for name, s in _SHEETS.items()}),
            embed_link(club, visit.path),
        ],
    )
