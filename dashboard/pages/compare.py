"""Two players of one club, side by side."""

from dash import html
from django.http import Http404

from basics.sides import SIDES, Pair, Side
from basics.words import plural
from dashboard.page import Moved, Node, Page, Visit, Watch
from dashboard.pages.player import game_filter
from dashboard.panels import careers, lists
from dashboard.panels.counters import Line, side_by_side
from dashboard.panels.headings import breadcrumb, shown_downloads
from dashboard.panels.ratings import rating_card
from dashboard.parts import card, form_guide, grid, player_link, stack, updating
from dashboard.samples import sample_of
from dashboard.trees import carry_over
from games.tally import Counter
from stats.queries import changes
from stats.queries.clubs import club_is_up_to_date
from stats.queries.match_lists import MatchFilter, count_matches, list_matches
from stats.queries.players import careers_of, find_player
from stats.queries.totals import totals
from stats.values.career import Career
from stats.values.info import ClubInfo, PlayerInfo

_MEETINGS_SHOWN = 10
_CAREER = (
    Counter("played", "Matches", "Played to a result, forfeits apart.", "Career", better="neither"),
    Counter("share", "Won", "The share of them that they won.", "Career", kind="ratio"),
    Counter("titles", "Titles", "Seasons in which they were champion.", "Career"),
    Counter("winning", "Longest winning run", "The most wins in a row.", "Career"),
    Counter("unbeaten", "Longest unbeaten run", "The most matches without a loss.", "Career"),
)


def watch(visit: Visit, pk: int, other: int) -> Watch:
    players, _ = _find(visit, pk, other)
    club = players.home.club_id
    return Watch(club, (players.home.name, players.away.name, changes.work_on([club])), seconds=5)


def draw(visit: Visit, pk: int, other: int) -> Page:
    players, club = _find(visit, pk, other)
    names = Pair(players.home.name, players.away.name)
    up_to_date = club_is_up_to_date(club.id)
    by_game = {side: careers_of(players[side]) for side in SIDES}
    game, games = game_filter(visit, [*by_game["home"], *by_game["away"]])
    in_game = {side: by_game[side][game.key] for side in SIDES if game.key in by_game[side]}
    sums = Pair(*(totals(club.id, game, None, players[side].id) for side in SIDES))
    samples = Pair(*(sample_of(sums[side], names[side], players[side].id) for side in SIDES))
    met = MatchFilter(game=game.key, players=[pk, other])
    meetings = lists.match_card(
        "Latest meetings", list_matches(met, "latest", _MEETINGS_SHOWN), "They have not met yet"
    )
    figures = {side: _career_figures(career) for side, career in in_game.items()}
    lines = [Line(c, Pair(*(figures.get(s, {}).get(c.key) for s in SIDES))) for c in _CAREER]
    rated = [(players[side], career) for side, career in in_game.items()]
    beside = card("Careers", *side_by_side("Careers", lines, names))
    counted = any(line.matches for side in SIDES for line in sums[side].box.values())
    content = [
        breadcrumb(club, [(game.name, f"/clubs/{club.id}/games/{game.key}/")]),
        _scoreboard(players, in_game, count_matches(met, "latest")),
        games,
        None if up_to_date else updating(),
        grid(stack(beside, rating_card(visit, game, rated)) if rated else None, meetings),
        careers.averages_card("How they play", game, sums, samples) if counted else None,
    ]
    files = shown_downloads(visit, content)
    return Page(f"{names.home} v {names.away}", [*carry_over(content, game.key), files])


def _find(visit: Visit, pk: int, other: int) -> tuple[Pair[PlayerInfo], ClubInfo]:
    (one, club), (two, _) = find_player(visit.user, pk), find_player(visit.user, other)
    if one.club_id != two.club_id:
        raise Http404("Only players of one club can be compared.")
    first, second = one.merged_into_id or pk, two.merged_into_id or other
    if first == second or one.is_team or two.is_team:  # a team has no career to compare
        raise Moved(f"/players/{first}/")
    if (first, second) != (pk, other):
        raise Moved(Visit(visit.user, f"/players/{first}/vs/{second}/", visit.query).link())
    return Pair(one, two), club


def _career_figures(career: Career) -> dict[str, float]:
    record = career.record
    return {
        "played": record.played,
        "share": 100 * record.won / record.played,
        "titles": sum(honour.honour == "champion" for honour in career.honours),
        "winning": career.longest.winning,
        "unbeaten": career.longest.unbeaten,
    }


def _scoreboard(players: Pair[PlayerInfo], in_game: dict[Side, Career], listed: int) -> Node:
    """`listed` is how many of their matches have ended, in any way."""

    def side(which: Side) -> Node:
        parts = [player_link(players[which].id, players[which].name)]
        if career := in_game.get(which):
            rating = career.rating
            rated = f"Rated {rating.rating}{', provisional' if rating.provisional else ''}"
            parts += [html.Small(rated), form_guide(career.form, "mini")]
        return html.Span(parts, className=which)

    rivals = in_game["home"].head_to_head if "home" in in_game else ()
    met = next((rival for rival in rivals if rival.opponent == players.away.id), None)
    score, facts = "v", "No match played out between them" if listed else "They have not met yet"
    if met:
        score = f"{met.won}–{met.lost}"
        facts = f"Wins in {plural(met.played, 'meeting')}"
        facts += f", with {plural(met.drawn, 'draw')}" if met.drawn else ""
    if (left_out := listed - (met.played if met else 0)) > 0:
        facts += f". Not counted: {left_out:,} forfeited, abandoned, void or not yet confirmed"
    line = [side("home"), html.Span(score, className="score"), side("away")]
    return html.Section(
        [html.P(facts, className="match-facts"), html.H1(line, className="scoreline")],
        className="hero centred scoreboard",
    )
