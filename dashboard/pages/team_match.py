"""A team match: one scoreboard over all of its games. It has a match's address."""

from dash import html

from dashboard.page import Node, Page, Visit, Watch
from dashboard.panels import lists, teams
from dashboard.panels.corrections import corrections_card
from dashboard.panels.headings import button, embed_link
from dashboard.parts import badge, card, empty, player_link
from stats.queries import changes
from stats.queries.teams import Scoreboard, may_lead, scoreboards
from stats.values.info import MatchDetails, MatchInfo


def watch(club: int) -> Watch:
    return Watch(club, changes.in_clubs([club]), seconds=0.25, clocks=changes.clocks_in(club))


def draw(visit: Visit, details: MatchDetails, trail: Node) -> Page:
    match = details.match
    board = scoreboards([match])[match.id]
    score = "v" if match.status == "scheduled" else f"{board.home.won}–{board.away.won}"
    games = empty("No games yet", "They appear here once both line-ups are named.")
    if board.games:
        games = card(
            "Games", html.Div(list(map(teams.game_row, board.games)), className="match-list")
        )
    elif match.forfeit:
        games = empty("Not played")
    return Page(
        f"{match.home.name} {score} {match.away.name}",
        [
            trail,
            _scoreboard(visit, match, board, score),
            games,
            corrections_card(details),
            embed_link(match.club, visit.path),
        ],
        summary=board.summary,
    )


def _scoreboard(visit: Visit, match: MatchInfo, board: Scoreboard, score: str) -> Node:
    marks = lists.status_badges(match)
    if match.status == "finished" and not marks:
        marks = [badge("Full time")]
    facts = " · ".join(filter(None, [lists.stage_of(match), lists.date_of(match)]))
    line = [
        html.Span(player_link(match.home.id, match.home.name), className="home"),
        html.Span(score, className="score"),
        html.Span(player_link(match.away.id, match.away.name), className="away"),
    ]
    action = button("Line-ups and games", f"/organise/team-matches/{match.id}/", "primary")
    return html.Section(
        [
            html.P([*marks, facts], className="match-facts"),
            html.H1(line, className="scoreline"),
            html.P(board.summary, className="shootout"),
            html.Div(action, className="actions") if may_lead(visit.user, match) else None,
        ],
        className="hero centred scoreboard",
    )
