"""A club: what is live, who leads each league, and the way to everything else."""

from collections.abc import Sequence

from dash import html

from basics.words import plural
from clubs.access import visible_club
from clubs.models import Club
from dashboard import watching
from dashboard.drawings import drawings_for
from dashboard.page import Node, Page, Visit, Watch
from dashboard.panels import clubhouse, standings
from dashboard.panels.headings import button, organise_button
from dashboard.parts import card, empty, grid, updating
from dashboard.samples import labels
from games.registry import all_games
from leagues.models import Season
from stats import reading

_ROWS_SHOWN = 6
_PLAYERS_SHOWN = 60


def find(visit: Visit, pk: int) -> Club:
    return visible_club(visit.user, pk)


def watch(visit: Visit, pk: int) -> Watch:
    return Watch((find(visit, pk).name, watching.live_scores([pk])), watching.work_on([pk]))


def draw(visit: Visit, pk: int) -> Page:
    club = find(visit, pk)
    up_to_date = reading.club_is_up_to_date(pk)
    leagues = clubhouse.seasons_by_league(club)
    tables = standings.tables_of((seasons[0] for seasons in leagues.values()), pk)
    players = club.players.filter(merged_into=None)
    count = players.count()
    banner = clubhouse.banner(
        visit,
        club.name,
        f"{plural(count, 'player')} and {plural(len(leagues), 'league')}.",
        button("Big screen", f"/clubs/{pk}/screen/"),
        organise_button(visit, club, f"/organise/clubs/{pk}/"),
        simulated=club.simulated,
    )
    names = [
        html.A(player.name, href=f"/players/{player.id}/", className="chip")
        for player in players.order_by("name")[:_PLAYERS_SHOWN]
    ]
    more = "Search above for the rest." if count > _PLAYERS_SHOWN else None
    return Page(
        club.name,
        [
            banner,
            clubhouse.search_results(visit, players),
            clubhouse.live_now(club.matches.all()),
            grid(*(_league(each, tables.get(each[0].id, [])) for each in leagues.values())),
            clubhouse.latest_and_next(club.matches.all()),
            grid(*_games(club), wide=False),
            card("Players", html.Div(names, className="chips"), explain=more) if names else None,
            None if up_to_date else updating(),
        ],
    )


def _league(seasons: Sequence[Season], rows: Sequence[reading.Json]) -> Node:
    season, address = seasons[0], f"/seasons/{seasons[0].id}/"
    tabs = {"results": "Results", "leaders": "Leaders", "forecast": "Forecast"}
    tabs |= labels(drawings_for(season.league.game).season_tabs)
    links = [html.A(label, href=f"{address}?tab={slug}") for slug, label in tabs.items()]
    return card(
        season.league.name,
        standings.short_table(season, rows[:_ROWS_SHOWN]) if rows else empty("No players yet"),
        html.P(links, className="shortcuts"),
        explain=standings.who_leads(season, rows),
        more=(f"{season.name}: full table", address),
    )


def _games(club: Club) -> list[Node]:
    played = set(club.stats.values_list("game", flat=True))
    cards = []
    for key, game in all_games().items():
        if key in played:
            tabs = {"ratings": "Ratings", "records": "Records", "leaders": "All-time leaders"}
            tabs |= labels(drawings_for(key).club_tabs)
            address = f"/clubs/{club.id}/games/{key}/"
            links = [html.A(label, href=f"{address}?tab={slug}") for slug, label in tabs.items()]
            cards.append(card(f"{game.name}, all time", html.P(links, className="shortcuts")))
    return cards
