"""A season: its table or its stages, results, finals, leaders and forecast."""

from collections import defaultdict

from dash import html
from msgspec.structs import replace

from competition.formats import BRACKETS, TABLES
from dashboard.drawings import drawings_for
from dashboard.page import Node, Page, Visit, Watch
from dashboard.panels import (
    counters,
    divisions,
    forecast,
    groups,
    lists,
    overview,
    standings,
    tournament,
)
from dashboard.panels.brackets import bracket_cards
from dashboard.panels.explore_link import explore_button
from dashboard.panels.headings import (
    button,
    downloads,
    embed_link,
    heading,
    organise_button,
    shown_downloads,
)
from dashboard.panels.meetings import results_grid
from dashboard.panels.teams import squad_cards
from dashboard.parts import card, empty, split, stack, tabs, updating, widget
from dashboard.samples import counter_tab, group_view, offered, tab_named
from dashboard.trees import carry_over
from games.registry import get_game
from stats.queries import changes
from stats.queries.match_lists import Kind, MatchFilter, list_matches
from stats.queries.seasons import adjustments, find_season, season_names
from stats.queries.stages import Outline, outline_of, stage_details
from stats.queries.tables import season_forecast, season_summary, table_and_tournament
from stats.queries.teams import squads_in
from stats.queries.totals import sections_recorded, totals_by_player
from stats.values.info import SeasonInfo
from stats.values.season import SeasonSummary, Table
from stats.values.tournament import TableAndTournament, Tournament

_MATCHES_BESIDE = 4
_ROWS_SHOWN = 10
_SHEETS = {
    "table (CSV)": "table/rows.csv",
    "results (CSV)": "export.csv",
    "results (Excel)": "export.xlsx",
    "forecast (CSV)": "forecast/rows.csv",
}
_SHEETS_OF_PLAY = {"statistics (CSV)": "stats/box.csv", "heatmap cells (CSV)": "stats/cells.csv"}


def watch(visit: Visit, pk: int) -> Watch:
    club = find_season(visit.user, pk)[1].id
    return Watch(club, changes.in_clubs([club]))


def draw(visit: Visit, pk: int) -> Page:
    season, club = find_season(visit.user, pk)
    league, table, outline = season.league, table_and_tournament(season), outline_of(pk)
    season = replace(season, rules=outline.rules)
    if outline.is_league:
        names = {"table": "Table", "results": "Results", "fixtures": "Fixtures", "grid": "Grid"}
        names |= {"finals": "Finals"} if outline.has_finals else {}
        lede = standings.who_leads(season, table.rows)
    elif table.divisions:
        names = {"divisions": "Tables"}
        # One division with its matches, which each table links to.
        names |= {"stage-1": "By division"} if visit.query.get("tab") == "stage-1" else {}
        names |= {"results": "Results", "fixtures": "Fixtures"}
        lede = divisions.headline(table)
    else:
        names = {"overview": "Overview"}
        names |= {f"stage-{number}": name for number, name in outline.stages.items()}
        names |= {"placings": "Placings", "results": "Results", "fixtures": "Fixtures"}
        lede = tournament.headline(season, table.tournament) if table.tournament else ""
    of_teams = bool(season.rules.team_games)
    names |= {"teams": "Teams"} if of_teams else {"forecast": "Forecast"}
    recorded = sections_recorded(club.id, [pk])[pk]
    of_play = [counter_tab("leaders", "Leaders"), *drawings_for(league.game).season_tabs]
    names |= offered(of_play, recorded, visit)
    tab = visit.choice("tab", names)
    body, up_to_date = _body(visit, tab, season, table, outline)
    sheets = _SHEETS | ({"guide (CSV)": "guide/rows.csv"} if tab == "guide" else {})
    sheets |= {"divisions (CSV)": "divisions/rows.csv"} if table.divisions else {}
    if of_teams:
        del sheets["forecast (CSV)"]
    sheets |= _SHEETS_OF_PLAY if "box" in recorded else {}
    actions = [
        _other_seasons(visit, season),
        button("Find your table", f"/seasons/{pk}/day/", "primary") if outline.has_day else None,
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
                lede=lede,
                actions=[explore_button(club.id, league.game, season=pk), *actions],
            ),
            tabs(visit, names, "Season"),
            None if up_to_date and table.up_to_date else updating(),
            *carry_over(body, league.game, pk),
            shown_downloads(visit, body),
            downloads({name: f"seasons/{pk}/{path}" for name, path in sheets.items()}),
            embed_link(club, Visit(visit.user, visit.path, {"tab": tab}).link()),
        ],
    )


def _body(
    visit: Visit, tab: str, season: SeasonInfo, table: TableAndTournament, outline: Outline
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
        case "teams":
            return [squad_cards(squads_in(season.id))], True
        case "finals":
            return _stage(visit, season, 2, in_league=True), True
        case "overview":
            return _tournament(season, table.tournament), True
        case "divisions":
            return [split(divisions.overview(visit, season), _matches_beside(season))], True
        case "placings":
            return [tournament.placings_card(season, table.tournament)], True
        case _ if tab.startswith("stage-"):
            return _stage(visit, season, int(tab.removeprefix("stage-"))), True
        case "forecast":
            chances, summary = season_forecast(season), season_summary(season)
            stages = None if outline.is_league else outline.stages
            cards = [
                forecast.forecast_card(chances, stages),
                forecast.luck_card(summary.luck_table),
            ]
            return cards, chances.up_to_date and summary.up_to_date
    summary = season_summary(season)
    if tab == "table":
        return [_overview(season, table, summary, outline.qualifiers)], True
    if tab == "leaders":
        players = totals_by_player(club_id, game, season.id)
        leaders = counters.leader_cards(game, summary.leaders)
        return [leaders, counters.everyone_card(visit, game, players)], summary.up_to_date
    own = tab_named(drawings_for(game.key).season_tabs, tab)
    return list(own.draw(group_view(visit, club_id, game, season))), summary.up_to_date


def _overview(season: SeasonInfo, table: Table, summary: SeasonSummary, qualifiers: int) -> Node:
    rows = table.rows
    ladder = card("Table", empty("No players yet", "The table starts when they are entered."))
    if rows:
        ladder = card(
            "Table",
            standings.full_table(season, rows, qualifiers),
            standings.footnotes(rows, adjustments(season.id, 1)),
            standings.ranking_rules(season.rules, qualifiers),
            matches=table.matches,
        )
    positions = standings.position_chart(summary.positions, table.matches)
    return split(stack(ladder, positions), _matches_beside(season))


def _tournament(season: SeasonInfo, summary: Tournament | None) -> list[Node]:
    if summary is None:
        return [_matches_beside(season)]
    cards = tournament.stage_cards(season, summary, _ROWS_SHOWN)
    main = stack(tournament.stages_card(season, summary), html.Div(cards, className="grid groups"))
    return [split(main, _matches_beside(season))]


def _stage(visit: Visit, season: SeasonInfo, number: int, *, in_league: bool = False) -> list[Node]:
    stage = stage_details(season.id, number)
    if stage is None:
        return [empty("No finals yet" if in_league else "This stage has been removed")]
    view = stage.view
    if view.format in TABLES:
        return groups.table_cards(visit, season, stage)
    title = view.format_name if in_league and view.format in BRACKETS else view.name
    return bracket_cards(visit, season, view, title)


def _matches_beside(season: SeasonInfo) -> Node:
    matches, address = MatchFilter(season=season.id), f"/seasons/{season.id}/"
    live = list_matches(matches, "playing", lists.PAGE_LENGTH)
    coming = list_matches(matches, "coming", _MATCHES_BESIDE)
    return stack(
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


def _by_round(visit: Visit, matches: MatchFilter, kind: Kind, nothing: str) -> list[Node]:
    found, pager = lists.page_of(visit, matches, kind)
    if not found:
        return [empty(nothing)]
    rounds = defaultdict(list)
    for match in found:
        # A tournament's round may be one or two matches, so they go by their group or stage.
        part = match.fixture.part if match.fixture else ""
        rounds[part or lists.stage_of(match) or lists.date_of(match) or "Matches"].append(match)
    cards = []
    for name, together in rounds.items():
        days = {lists.date_of(match) for match in together}
        day = next(iter(days)) if len(days) == 1 and name not in days else None
        meta = len(days) > 1 or any(lists.stage_of(match) not in ("", name) for match in together)
        cards.append(
            card(name, lists.match_list(together, meta=meta), explain=None if meta else day)
        )
    return [html.Div(cards, className="grid wide fill"), pager]


def _other_seasons(visit: Visit, season: SeasonInfo) -> Node:
    # Another season has other stages, so their filters stay behind.
    query = visit.query if visit.query.get("tab", "").isalpha() else {}

    def address(pk: int) -> str:
        return Visit(visit.user, f"/seasons/{pk}/", query).link(page=None)

    seasons = season_names(season.league.id).items()
    options = [(address(pk), name) for pk, name in seasons]
    if len(options) < 2:
        return None
    return widget("Menu", label="Season", options=options, chosen=address(season.id))
