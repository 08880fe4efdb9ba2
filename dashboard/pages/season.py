"""A season: its table, results, finals, leaders and forecast."""

from collections import defaultdict

from dash import html

from dashboard.drawings import drawings_for
from dashboard.page import Node, Page, Visit, Watch
from dashboard.panels import counters, forecast, lists, overview, standings
from dashboard.panels.explore_link import explore_button
from dashboard.panels.headings import button, downloads, heading, organise_button
from dashboard.panels.meetings import bracket_card, results_grid
from dashboard.parts import card, empty, split, stack, tabs, updating, widget
from dashboard.samples import group_view, labels, tab_named
from games.registry import get_game
from stats.queries import changes
from stats.queries.match_lists import Kind, MatchFilter, list_matches
from stats.queries.seasons import bracket, finals_info, find_season, season_names
from stats.queries.tables import season_forecast, season_summary, season_table
from stats.queries.totals import totals_by_player
from stats.values.info import SeasonInfo
from stats.values.season import SeasonSummary, Table

_MATCHES_BESIDE = 4
_SHEETS = {
    "table (CSV)": "table/rows.csv",
    "results (CSV)": "export.csv",
    "results (Excel)": "export.xlsx",
    "statistics (CSV)": "stats/box.csv",
    "heatmap cells (CSV)": "stats/cells.csv",
    "forecast (CSV)": "forecast/rows.csv",
}


def watch(visit: Visit, pk: int) -> Watch:
    club = find_season(visit.user, pk)[1].id
    return Watch(club, changes.in_clubs([club]))


def draw(visit: Visit, pk: int) -> Page:
    season, club = find_season(visit.user, pk)
    league, table = season.league, season_table(season)
    finals = finals_info(pk)
    names = {"table": "Table", "results": "Results", "fixtures": "Fixtures", "grid": "Grid"}
    if finals.exist:
        names["finals"] = "Finals"
    names |= {"forecast": "Forecast", "leaders": "Leaders"}
    names |= labels(drawings_for(league.game).season_tabs)
    tab = visit.choice("tab", names)
    body, up_to_date = _body(visit, tab, season, table, finals.places)
    sheets = _SHEETS | ({"guide (CSV)": "guide/rows.csv"} if tab == "guide" else {})
    actions = [
        _other_seasons(season, visit.query.get("tab")),
        button("Calendar", f"/seasons/{pk}/calendar/"),
        organise_button(visit, club, f"/organise/seasons/{pk}/"),
    ]
    return Page(
        f"{names[tab]} · {league.name}, {season.name}",
        [
            heading(
                f"{league.name}, {season.name}",
                club,
                trail=[
                    (get_game(league.game).name, f"/clubs/{league.club_id}/games/{league.game}/")
                ],
                lede=standings.who_leads(season, table.rows),
                actions=[explore_button(club.id, league.game, season=pk), *actions],
            ),
            tabs(visit, names, "Season"),
            None if up_to_date and table.up_to_date else updating(),
            *body,
            downloads({name: f"seasons/{pk}/{path}" for name, path in sheets.items()}),
        ],
    )


def _body(
    visit: Visit, tab: str, season: SeasonInfo, table: Table, qualifiers: int
) -> tuple[list[Node], bool]:
    """The tab's panels, and whether the workers have caught up with what they show."""
    matches = MatchFilter(season=season.id)
    club_id, game = season.league.club_id, get_game(season.league.game)
    match tab:
        case "results":
            return _by_round(visit, matches, "latest", "No results yet"), True
        case "fixtures":
            coming = _by_round(visit, matches, "coming", "Nothing is left to play")
            return [overview.live_now(matches), *coming], True
        case "grid":
            return [results_grid(season, table.rows)], True
        case "finals":
            if finals := bracket(season.id):
                return [bracket_card(finals)], True
            return _by_round(visit, matches, "finals", "No finals yet"), True
        case "forecast":
            chances, summary = season_forecast(season), season_summary(season)
            cards = [forecast.forecast_card(chances), forecast.luck_card(summary.luck_table)]
            return cards, chances.up_to_date and summary.up_to_date
    summary = season_summary(season)
    if tab == "table":
        return [_overview(season, table, summary, qualifiers)], True
    if tab == "leaders":
        players = totals_by_player(club_id, game, season.id)
        leaders = counters.leader_cards(game, summary.leaders)
        return [leaders, counters.everyone_card(visit, game, players)], summary.up_to_date
    own = tab_named(drawings_for(game.key).season_tabs, tab)
    return list(own.draw(group_view(visit, club_id, game, season))), summary.up_to_date


def _overview(season: SeasonInfo, table: Table, summary: SeasonSummary, qualifiers: int) -> Node:
    rows, address = table.rows, f"/seasons/{season.id}/"
    matches = MatchFilter(season=season.id)
    ladder = card("Table", empty("No players yet", "The table starts when they are entered."))
    if rows:
        ladder = card(
            "Table",
            standings.full_table(season, rows, qualifiers),
            standings.footnotes(season, rows),
            standings.ranking_rules(season, qualifiers),
            matches=table.matches,
        )
    live = list_matches(matches, "playing", lists.PAGE_LENGTH)
    coming = list_matches(matches, "coming", _MATCHES_BESIDE)
    aside = stack(
        card("Live now", lists.match_list(live)) if live else None,
        lists.match_card(
            "Latest results",
            list_matches(matches, "latest", _MATCHES_BESIDE),
            "No results yet",
            more=("All results", f"{address}?tab=results"),
        ),
        card(
            "Coming up", lists.match_list(coming), more=("All fixtures", f"{address}?tab=fixtures")
        )
        if coming
        else None,
    )
    positions = standings.position_chart(summary.positions, table.matches)
    return split(stack(ladder, positions), aside)


def _by_round(visit: Visit, matches: MatchFilter, kind: Kind, nothing: str) -> list[Node]:
    found, pager = lists.page_of(visit, matches, kind)
    if not found:
        return [empty(nothing)]
    rounds = defaultdict(list)
    for match in found:
        rounds[lists.stage_of(match) or lists.date_of(match) or "Matches"].append(match)
    cards = []
    for name, together in rounds.items():
        days = {lists.date_of(match) for match in together}
        day = next(iter(days)) if len(days) == 1 and name not in days else None
        cards.append(card(name, lists.match_list(together, meta=len(days) > 1), explain=day))
    return [html.Div(cards, className="grid wide fill"), pager]


def _other_seasons(season: SeasonInfo, tab: str | None) -> Node:
    def address(pk: int) -> str:
        return f"/seasons/{pk}/?tab={tab}" if tab and tab.isalpha() else f"/seasons/{pk}/"

    seasons = season_names(season.league.id).items()
    options = [(address(pk), name) for pk, name in seasons]
    if len(options) < 2:
        return None
    return widget("Menu", label="Season", options=options, chosen=address(season.id))
