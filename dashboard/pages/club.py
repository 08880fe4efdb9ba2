"""A club: what is live, who leads each league, and the way to everything else."""

from collections.abc import Mapping, Sequence

from dash import html

from basics.words import plural
from dashboard.drawings import drawings_for
from dashboard.page import Node, Page, Visit, Watch
from dashboard.panels import circuits, divisions, overview, standings, tournament
from dashboard.panels.headings import button, embed_link, organise_button, play_button
from dashboard.parts import card, empty, grid, updating
from dashboard.samples import counter_tab, offered
from dashboard.trees import carry_over
from games.registry import all_games
from stats.queries import changes
from stats.queries.circuits import changes_in, rankings_in
from stats.queries.clubs import club_is_up_to_date, find_club, games_played
from stats.queries.match_lists import MatchFilter
from stats.queries.players import count_players, players_of
from stats.queries.seasons import seasons_by_league
from stats.queries.tables import tables_of
from stats.queries.totals import sections_recorded
from stats.values.info import ClubInfo, SeasonInfo
from stats.values.tournament import TableAndTournament

_ROWS_SHOWN = 6
_PLAYERS_SHOWN = 60


def watch(visit: Visit, pk: int) -> Watch:
    return Watch(pk, (find_club(visit.user, pk).name, changes.in_clubs([pk]), changes_in(pk)))


def draw(visit: Visit, pk: int) -> Page:
    club = find_club(visit.user, pk)
    up_to_date = club_is_up_to_date(pk)
    leagues = seasons_by_league(pk)
    tables = tables_of((seasons[0] for seasons in leagues), pk)
    recorded = sections_recorded(pk, tables)
    count, matches = count_players(pk), MatchFilter(clubs=[pk])
    rankings = [circuits.glance(each, _ROWS_SHOWN) for each in rankings_in(pk)]
    banner = overview.banner(
        visit,
        club.name,
        f"{plural(count, 'player')} and {plural(len(leagues), 'league')}.",
        play_button(visit, club),
        button("Big screen", f"/clubs/{pk}/screen/"),
        organise_button(visit, club, f"/organise/clubs/{pk}/"),
        simulated=club.simulated,
    )
    names = [
        html.A(player.name, href=f"/players/{player.id}/", className="chip")
        for player in players_of(pk, _PLAYERS_SHOWN)
    ]
    more = "Search above for the rest." if count > _PLAYERS_SHOWN else None
    return Page(
        club.name,
        [
            banner,
            overview.search_results(visit, [pk]),
            overview.live_now(matches),
            grid(*(_league(each, tables[each[0].id], recorded[each[0].id]) for each in leagues)),
            overview.latest_and_next(matches),
            grid(*rankings) if rankings else None,
            grid(*_games(club, recorded), wide=False),
            card("Players", html.Div(names, className="chips"), explain=more) if names else None,
            None if up_to_date else updating(),
            embed_link(club, f"/clubs/{pk}/"),
        ],
        summary=" ".join(
            f"{season.league.name}: {_headline(season, tables[season.id])}"
            for season, *_ in leagues
        ),
    )


def _headline(season: SeasonInfo, table: TableAndTournament) -> str:
    if table.divisions:
        return divisions.headline(table)
    if table.tournament:
        return tournament.headline(season, table.tournament)
    return standings.who_leads(season, table.rows)


def _league(seasons: Sequence[SeasonInfo], table: TableAndTournament, recorded: set[str]) -> Node:
    season, address = seasons[0], f"/seasons/{seasons[0].id}/"
    game = season.league.game
    tabs = {"results": "Results"}
    tabs |= {"teams": "Teams"} if season.rules.team_games else {"forecast": "Forecast"}
    tabs |= offered([counter_tab("leaders", "Leaders"), *drawings_for(game).season_tabs], recorded)
    links = [html.A(label, href=f"{address}?tab={slug}") for slug, label in tabs.items()]
    if table.divisions:
        return card(
            season.league.name,
            *carry_over(divisions.glance(season, table), game, season.id),
            html.P(links, className="shortcuts"),
            explain=_headline(season, table),
            more=(f"{season.name}: every division", address),
        )
    if summary := table.tournament:
        return card(
            season.league.name,
            *carry_over(tournament.glance(season, summary, _ROWS_SHOWN), game, season.id),
            html.P(links, className="shortcuts"),
            explain=_headline(season, table),
            more=(f"{season.name}: every stage", address),
        )
    rows = table.rows
    top = standings.short_table(season, rows[:_ROWS_SHOWN]) if rows else empty("No players yet")
    return card(
        season.league.name,
        *carry_over([top], game, season.id),
        html.P(links, className="shortcuts"),
        explain=_headline(season, table),
        more=(f"{season.name}: full table", address),
    )


def _games(club: ClubInfo, recorded: Mapping[str | int, set[str]]) -> list[Node]:
    played = games_played(club.id)
    cards = []
    for key, game in all_games().items():
        if key in played:
            tabs = {"ratings": "Ratings", "records": "Records"}
            of_play = [counter_tab("leaders", "All-time leaders"), *drawings_for(key).club_tabs]
            tabs |= offered(of_play, recorded[key])
            address = f"/clubs/{club.id}/games/{key}/"
            links = [html.A(label, href=f"{address}?tab={slug}") for slug, label in tabs.items()]
            cards.append(card(f"{game.name}, all time", html.P(links, className="shortcuts")))
    return cards
