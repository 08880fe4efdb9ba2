"""One game at one club, over all time: ratings, records and leaders."""

from datetime import datetime

from dash import html
from django.http import Http404

from clubs.models import Club
from dashboard import watching
from dashboard.drawings import drawings_for
from dashboard.page import Node, Page, Visit, Watch
from dashboard.pages.club import find
from dashboard.panels import counters
from dashboard.panels.careers import RATING_EXPLAINED, provisional
from dashboard.panels.headings import downloads, heading
from dashboard.panels.lists import day_of
from dashboard.panels.standings import FORM, PLAYED, PLAYER, POSITION
from dashboard.parts import (
    card,
    empty,
    figure,
    form_guide,
    grid,
    match_link,
    player_link,
    tabs,
    updating,
)
from dashboard.samples import group_view, labels, tab_named
from dashboard.tables import Column, table
from games.game import AnyGame
from games.registry import all_games
from leagues.models import Season
from stats import reading
from stats.reading import Json

_RECORDS = {
    "biggest_win": "Biggest wins",
    "highest_score": "Highest scores",
    "highest_total": "Most scored in a match",
    "winning_streak": "Longest winning runs",
    "unbeaten_streak": "Longest unbeaten runs",
}
_NOTHING_PLAYED = {"matches": 0, "ratings": [], "records": {}, "bests": {}, "leaders": {}}


def watch(visit: Visit, pk: int, key: str) -> Watch:
    return Watch((find(visit, pk).name, watching.work_on([pk])), seconds=5)


def draw(visit: Visit, pk: int, key: str) -> Page:
    club, game = find(visit, pk), all_games().get(key)
    if game is None:
        raise Http404
    up_to_date = reading.club_is_up_to_date(pk)
    story: Json = reading.club_stories(club).get(key, _NOTHING_PLAYED)
    own = drawings_for(key).club_tabs
    names = {"ratings": "Ratings", "records": "Records", "leaders": "Leaders"} | labels(own)
    match tab := visit.choice("tab", names):
        case "ratings":
            body = [grid(_ratings(story), _champions(club, game))]
        case "records":
            body = [_records(club, game, story)]
        case "leaders":
            everyone = counters.everyone_card(visit, game, reading.totals_by_player(pk, key))
            body = [counters.leader_cards(game, story["leaders"]), everyone]
        case _:
            body = list(tab_named(own, tab).draw(group_view(visit, pk, game, None)))
    sheets = {"ratings": "ratings", "records": "records", "totals": "box"}
    files = {f"{name} (CSV)": f"clubs/{pk}/stats/{sheet}.csv" for name, sheet in sheets.items()}
    return Page(
        f"{names[tab]} · {game.name} · {club.name}",
        [
            heading(game.name, club, lede="Every season and friendly that the club has recorded."),
            tabs(visit, names, game.name),
            None if up_to_date else updating(),
            *body,
            downloads(files, f"?game={key}"),
        ],
    )


def _ratings(story: Json) -> Node:
    if not story["ratings"]:
        return card("Ratings", empty("No ratings yet", "They begin with the first result."))
    doubt = Column("±", "how unsure the rating is", "num optional")
    columns = [POSITION, PLAYER, Column("Rating", style="num key"), doubt, PLAYED, FORM]
    rows = [
        [
            place,
            [player_link(row["player"], row["name"]), " ", provisional(row)],
            *(row["rating"], row["uncertainty"], row["played"], form_guide(row["form"])),
        ]
        for place, row in enumerate(story["ratings"], 1)
    ]
    drawn = table("Ratings", columns, rows)
    return card("Ratings", drawn, explain=RATING_EXPLAINED, matches=story["matches"])


def _champions(club: Club, game: AnyGame) -> Node:
    seasons = Season.objects.filter(league__club=club, league__game=game.key).order_by("-id")
    items = [
        html.Li(
            [
                html.A(f"{season.league.name}, {season.name}", href=f"/seasons/{season.id}/"),
                html.B(player_link(season.champion.id, season.champion.name))
                if season.champion
                else html.Span("Undecided", className="muted"),
            ]
        )
        for season in seasons.select_related("league", "champion")
    ]
    return card("Champions", html.Ul(items, className="rows")) if items else None


def _records(club: Club, game: AnyGame, story: Json) -> Node:
    lists = {
        title: [_record(club, row) for row in story["records"].get(key, ())]
        for key, title in _RECORDS.items()
    }
    lists["Most by a player in one match"] = [
        html.Li(
            [
                match_link(best["match"], counter.label),
                html.Small(best["name"]),
                html.B(figure(best["value"])),
            ]
        )
        for counter in game.counters
        if (best := story["bests"].get(counter.key))
    ]
    cards = [
        card(title, html.Ol(items, className="podium"), matches=story["matches"])
        for title, items in lists.items()
        if items
    ]
    if not cards:
        return card("Records", empty("No records yet", "They begin with the first result."))
    return grid(*cards, wide=False)


def _record(club: Club, row: Json) -> Node:
    if "match" not in row:
        return html.Li([player_link(row["player"], row["name"]), html.B(row["value"])])
    score = f"{row['home_name']} {row['home_points']}–{row['away_points']} {row['away_name']}"
    day = day_of(row["at"] and datetime.fromisoformat(row["at"]), club)
    return html.Li([match_link(row["match"], score), html.Small(day), html.B(row["value"])])
