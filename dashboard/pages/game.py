"""One game at one club, over all time: ratings, records and leaders."""

from collections.abc import Sequence
from datetime import datetime

from dash import html
from django.http import Http404

from basics.words import plural
from dashboard.drawings import drawings_for
from dashboard.page import Node, Page, Visit, Watch
from dashboard.panels import counters
from dashboard.panels.explore_link import explore_button
from dashboard.panels.headings import downloads, heading, shown_downloads
from dashboard.panels.lists import day_of
from dashboard.panels.ratings import RATING_EXPLAINED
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
from dashboard.samples import counter_tab, group_view, offered, tab_named
from dashboard.tables import Column, table
from dashboard.trees import carry_over
from games.game import AnyGame
from games.registry import all_games
from stats.queries import changes
from stats.queries.clubs import club_is_up_to_date, club_summary, find_club
from stats.queries.seasons import seasons_of_game
from stats.queries.totals import sections_recorded, totals, totals_by_player
from stats.values.career import ClubSummary, MatchRecord, StreakRecord
from stats.values.info import ClubInfo

_HEADER = ("Who", "When", "Record")


def watch(visit: Visit, pk: int, key: str) -> Watch:
    return Watch(pk, (find_club(visit.user, pk).name, changes.work_on([pk])), seconds=5)


def draw(visit: Visit, pk: int, key: str) -> Page:
    club, game = find_club(visit.user, pk), all_games().get(key)
    if game is None:
        raise Http404
    up_to_date = club_is_up_to_date(pk)
    summary = club_summary(pk, key)
    own = drawings_for(key).club_tabs
    names = {"ratings": "Ratings", "records": "Records"}
    names |= offered([counter_tab("leaders", "Leaders"), *own], sections_recorded(pk)[key], visit)
    match tab := visit.choice("tab", names):
        case "ratings":
            body = [grid(_ratings(summary), _champions(club, game))]
        case "records":
            body = [_records(club, game, summary)]
        case "leaders":
            everyone = counters.everyone_card(visit, game, totals_by_player(pk, game))
            body = [counters.leader_cards(game, summary.leaders), everyone]
        case _:
            body = list(tab_named(own, tab).draw(group_view(visit, pk, game, None)))
    sheets = {"ratings": "ratings", "records": "records", "totals": "box"}
    files = {f"{name} (CSV)": f"clubs/{pk}/stats/{sheet}.csv" for name, sheet in sheets.items()}
    best = [f"{row.name} {row.rating}" for row in summary.ratings if not row.provisional][:3]
    return Page(
        f"{names[tab]} · {game.name} · {club.name}",
        [
            heading(
                game.name,
                club,
                lede="Every season and friendly that the club has recorded.",
                actions=[explore_button(pk, key)],
            ),
            tabs(visit, names, game.name),
            None if up_to_date else updating(),
            *carry_over(body, key),
            shown_downloads(visit, body),
            downloads(files, f"?game={key}"),
        ],
        summary=f"Highest rated: {', '.join(best)}." if best else "",
    )


def _ratings(summary: ClubSummary) -> Node:
    if not summary.ratings:
        return card("Ratings", empty("No ratings yet", "They begin with the first result."))
    doubt = Column("±", "how unsure the rating is", "num optional")
    columns = [POSITION, PLAYER, Column("Rating", style="num key"), doubt, PLAYED, FORM]
    settled: list[list[Node]] = []
    unsure: list[list[Node]] = []
    for place, row in enumerate(summary.ratings, 1):
        cells = [player_link(row.player, row.name), row.rating, row.uncertainty, row.played]
        if row.provisional:
            unsure.append([*cells, form_guide(row.form)])
        else:
            settled.append([place, *cells, form_guide(row.form)])
    return card(
        "Ratings",
        table("Ratings", columns, settled, legend=not unsure) if settled else None,
        html.H3("Provisional, and not ranked yet") if unsure else None,
        table("Provisional ratings", columns[1:], unsure) if unsure else None,
        explain=RATING_EXPLAINED,
        matches=summary.matches,
    )


def _champions(club: ClubInfo, game: AnyGame) -> Node:
    items = [
        html.Li(
            [
                html.A(f"{season.league.name}, {season.name}", href=f"/seasons/{season.id}/"),
                html.B(player_link(season.champion.id, season.champion.name))
                if season.champion
                else html.Span("Undecided", className="muted"),
            ]
        )
        for season in seasons_of_game(club.id, game.key)
    ]
    return card("Champions", html.Ul(items, className="rows")) if items else None


def _records(club: ClubInfo, game: AnyGame, summary: ClubSummary) -> Node:
    records = summary.records
    kinds: dict[str, Sequence[MatchRecord | StreakRecord]] = {
        "Biggest wins": records.biggest_win or (),
        "Highest scores": records.highest_score or (),
        "Most scored in a match": records.highest_total or (),
        "Longest winning runs": records.winning_streak or (),
        "Longest unbeaten runs": records.unbeaten_streak or (),
    }
    cards = [
        card(title, counters.podium(title, _HEADER, lines), matches=summary.matches)
        for title, rows in kinds.items()
        if (lines := [_record(club, row) for row in rows])
    ]
    if summary.bests:
        cards.append(_bests(club, game, summary))
    if not cards:
        return card("Records", empty("No records yet", "They begin with the first result."))
    return grid(*cards, wide=False)


def _bests(club: ClubInfo, game: AnyGame, summary: ClubSummary) -> Node:
    title, box, rows = "Most by a player in one match", totals(club.id, game).box, []
    for counter in game.counters:
        if best := summary.bests.get(counter.key):
            # Everybody's totals hold each match twice, once from each side.
            matches = plural(-(-box[counter.key].matches // 2), "match", "matches")
            link = match_link(best.match, counter.label)
            rows.append((link, f"{best.name} · from {matches}", figure(best.value)))
    return card(title, counters.podium(title, ["Statistic", "Who", "Record"], rows))


def _record(club: ClubInfo, row: MatchRecord | StreakRecord) -> tuple[Node, str, int]:
    if isinstance(row, StreakRecord):
        return player_link(row.player, row.name), "", row.value
    score = f"{row.home_name} {row.home_points}–{row.away_points} {row.away_name}"
    day = day_of(datetime.fromisoformat(row.at) if row.at else None, club)
    return match_link(row.match, score), day, row.value
