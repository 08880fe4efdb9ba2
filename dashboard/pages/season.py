"""A season: its table, results, finals, leaders and forecast."""

from collections import defaultdict

from dash import html
from django.db.models import F, QuerySet
from msgspec import to_builtins

from clubs.access import get_visible
from dashboard import watching
from dashboard.drawings import drawings_for
from dashboard.page import Node, Page, Visit, Watch
from dashboard.panels import clubhouse, counters, lists, outlook, standings
from dashboard.panels.draw import bracket_card, results_grid
from dashboard.panels.headings import button, downloads, heading, organise_button
from dashboard.parts import card, empty, split, stack, tabs, updating, widget
from dashboard.samples import group_view, labels, tab_named
from games.registry import get_game
from leagues.brackets.display import bracket_of
from leagues.models import FinalsPlan, Fixture, Season
from matches.models import Match
from stats import reading
from stats.reading import Json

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
    club = [_find(visit, pk).league.club_id]
    return Watch(watching.work_on(club), watching.live_scores(club))


def draw(visit: Visit, pk: int) -> Page:
    season = _find(visit, pk)
    league, table = season.league, reading.season_table(season)
    qualifiers = FinalsPlan.objects.filter(season=season).values_list("size", flat=True).first()
    names = {"table": "Table", "results": "Results", "fixtures": "Fixtures", "grid": "Grid"}
    if qualifiers or season.fixtures.filter(stage=Fixture.Stage.FINALS).exists():
        names["finals"] = "Finals"
    names |= {"forecast": "Forecast", "leaders": "Leaders"}
    names |= labels(drawings_for(league.game).season_tabs)
    tab = visit.choice("tab", names)
    body, up_to_date = _body(visit, tab, season, table, qualifiers or 0)
    sheets = _SHEETS | ({"guide (CSV)": "guide/rows.csv"} if tab == "guide" else {})
    actions = [
        _other_seasons(season, visit.query.get("tab")),
        button("Calendar", f"/seasons/{pk}/calendar/"),
        organise_button(visit, league.club, f"/organise/seasons/{pk}/"),
    ]
    return Page(
        f"{names[tab]} · {league.name}, {season.name}",
        [
            heading(
                f"{league.name}, {season.name}",
                league.club,
                trail=[
                    (get_game(league.game).name, f"/clubs/{league.club_id}/games/{league.game}/")
                ],
                lede=standings.who_leads(season, table["rows"]),
                actions=actions,
            ),
            tabs(visit, names, "Season"),
            None if up_to_date and table["up_to_date"] else updating(),
            *body,
            downloads({name: f"seasons/{pk}/{path}" for name, path in sheets.items()}),
        ],
    )


def _find(visit: Visit, pk: int) -> Season:
    seasons = Season.objects.select_related("league__club", "champion")
    return get_visible(seasons, visit.user, pk, "league__club")


def _body(
    visit: Visit, tab: str, season: Season, table: Json, qualifiers: int
) -> tuple[list[Node], bool]:
    """The tab's panels, and whether the workers have caught up with what they show."""
    matches = Match.objects.filter(fixture__season=season)
    club_id, game = season.league.club_id, get_game(season.league.game)
    match tab:
        case "results":
            return _by_round(visit, lists.latest(matches), "No results yet"), True
        case "fixtures":
            coming = _by_round(visit, lists.coming(matches), "Nothing is left to play")
            return [clubhouse.live_now(matches), *coming], True
        case "grid":
            return [results_grid(season, table["rows"])], True
        case "finals":
            if finals := bracket_of(season):
                return [bracket_card(to_builtins(finals))], True
            played = lists.with_context(matches.filter(fixture__stage=Fixture.Stage.FINALS))
            in_order = played.order_by(F("played_at").asc(nulls_last=True), "id")
            return _by_round(visit, in_order, "No finals yet"), True
        case "forecast":
            forecast, review = reading.season_forecast(season), reading.season_review(season)
            cards = [outlook.forecast_card(forecast), outlook.luck_card(review["luck_table"])]
            return cards, forecast["up_to_date"] and review["up_to_date"]
    review = reading.season_review(season)
    if tab == "table":
        return [_overview(season, table, review, qualifiers)], True
    if tab == "leaders":
        players = reading.totals_by_player(club_id, game.key, season)
        leaders = counters.leader_cards(game, review["leaders"])
        return [leaders, counters.everyone_card(visit, game, players)], review["up_to_date"]
    own = tab_named(drawings_for(game.key).season_tabs, tab)
    return list(own.draw(group_view(visit, club_id, game, season))), review["up_to_date"]


def _overview(season: Season, table: Json, review: Json, qualifiers: int) -> Node:
    rows, address = table["rows"], f"/seasons/{season.id}/"
    matches = Match.objects.filter(fixture__season=season)
    ladder = card("Table", empty("No players yet", "The table starts when they are entered."))
    if rows:
        ladder = card(
            "Table",
            standings.full_table(season, rows, qualifiers),
            standings.footnotes(season, rows),
            standings.ranking_rules(season, qualifiers),
            matches=table["matches"],
        )
    live = list(lists.playing(matches)[: lists.PAGE_LENGTH])
    coming = list(lists.coming(matches)[:_MATCHES_BESIDE])
    aside = stack(
        card("Live now", lists.match_list(live)) if live else None,
        lists.match_card(
            "Latest results",
            lists.latest(matches, _MATCHES_BESIDE),
            "No results yet",
            more=("All results", f"{address}?tab=results"),
        ),
        card(
            "Coming up", lists.match_list(coming), more=("All fixtures", f"{address}?tab=fixtures")
        )
        if coming
        else None,
    )
    positions = standings.position_chart(review["positions"], table["matches"])
    return split(stack(ladder, positions), aside)


def _by_round(visit: Visit, matches: QuerySet[Match], nothing: str) -> list[Node]:
    found, pager = lists.page_of(visit, matches)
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


def _other_seasons(season: Season, tab: str | None) -> Node:
    def address(pk: int) -> str:
        return f"/seasons/{pk}/?tab={tab}" if tab and tab.isalpha() else f"/seasons/{pk}/"

    seasons = season.league.seasons.order_by("-id").values_list("id", "name")
    options = [(address(pk), name) for pk, name in seasons]
    if len(options) < 2:
        return None
    return widget("Menu", label="Season", options=options, chosen=address(season.id))
