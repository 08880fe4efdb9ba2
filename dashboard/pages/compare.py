"""Two players of one club, side by side."""

from dash import html
from django.db.models import Q
from django.http import Http404

from basics.sides import SIDES, Pair, Side
from basics.words import plural
from clubs.models import Player
from dashboard import watching
from dashboard.page import Moved, Node, Page, Visit, Watch
from dashboard.pages.player import find, game_filter, matches_of
from dashboard.panels import careers, lists
from dashboard.panels.counters import Line, side_by_side
from dashboard.panels.headings import breadcrumb
from dashboard.parts import card, form_guide, grid, player_link, stack, updating
from dashboard.samples import sample_of
from games.tally import Counter
from stats import reading
from stats.reading import Json

_MEETINGS_SHOWN = 10
_CAREER = (
    Counter("played", "Matches", "Played to a result, forfeits apart.", "Career", better="neither"),
    Counter("share", "Won", "The share of them that they won.", "Career", kind="ratio"),
    Counter("titles", "Titles", "Seasons in which they were champion.", "Career"),
    Counter("winning", "Longest winning run", "The most wins in a row.", "Career"),
    Counter("unbeaten", "Longest unbeaten run", "The most matches without a loss.", "Career"),
)


def watch(visit: Visit, pk: int, other: int) -> Watch:
    players = _find(visit, pk, other)
    news = players.home.name, players.away.name, watching.work_on([players.home.club_id])
    return Watch(news, seconds=5)


def draw(visit: Visit, pk: int, other: int) -> Page:
    players = _find(visit, pk, other)
    club, names = players.home.club, Pair(players.home.name, players.away.name)
    up_to_date = reading.club_is_up_to_date(club.id)
    stories = {side: reading.careers(players[side]) for side in SIDES}
    game, games = game_filter(visit, [*stories["home"], *stories["away"]])
    lives = {side: stories[side][game.key] for side in SIDES if game.key in stories[side]}
    totals = Pair(*(reading.totals(club.id, game.key, None, players[side]) for side in SIDES))
    samples = Pair(*(sample_of(totals[side], names[side], players[side].id) for side in SIDES))
    met = matches_of(players.home).filter(Q(home=other) | Q(away=other), game=game.key)
    meetings = lists.match_card(
        "Latest meetings", lists.latest(met, _MEETINGS_SHOWN), "They have not met yet"
    )
    figures = {side: _career_figures(career) for side, career in lives.items()}
    lines = [Line(c, Pair(*(figures.get(s, {}).get(c.key) for s in SIDES))) for c in _CAREER]
    ratings = [(names[side], career) for side, career in lives.items()]
    return Page(
        f"{names.home} v {names.away}",
        [
            breadcrumb(club, [(game.name, f"/clubs/{club.id}/games/{game.key}/")]),
            _scoreboard(players, lives),
            games,
            None if up_to_date else updating(),
            grid(
                stack(card("Careers", *side_by_side(lines, names)), careers.rating_card(ratings))
                if lives
                else None,
                meetings,
            ),
            careers.averages_card("How they play", game, totals, samples),
        ],
    )


def _find(visit: Visit, pk: int, other: int) -> Pair[Player]:
    one, two = find(visit, pk), find(visit, other)
    if one.club_id != two.club_id:
        raise Http404("Only players of one club can be compared.")
    first, second = one.merged_into_id or pk, two.merged_into_id or other
    if first == second:
        raise Moved(f"/players/{first}/")
    if (first, second) != (pk, other):
        raise Moved(f"/players/{first}/vs/{second}/")
    return Pair(one, two)


def _career_figures(career: Json) -> dict[str, float]:
    record = career["record"]
    return {
        "played": record["played"],
        "share": 100 * record["won"] / record["played"],
        "titles": sum(honour["honour"] == "champion" for honour in career["honours"]),
        **career["longest"],
    }


def _scoreboard(players: Pair[Player], lives: dict[Side, Json]) -> Node:
    def side(which: Side) -> Node:
        parts = [player_link(players[which].id, players[which].name)]
        if career := lives.get(which):
            rating = career["rating"]
            rated = f"Rated {rating['rating']}{', provisional' if rating['provisional'] else ''}"
            parts += [html.Small(rated), form_guide(career["form"], "mini")]
        return html.Span(parts, className=which)

    rivals = lives["home"]["head_to_head"] if "home" in lives else ()
    met = next((rival for rival in rivals if rival["opponent"] == players.away.id), None)
    score, facts = "v", "No result between them yet"
    if met:
        score = f"{met['won']}–{met['lost']}"
        facts = f"Wins in {plural(met['played'], 'meeting')}"
        facts += f", with {plural(met['drawn'], 'draw')}" if met["drawn"] else ""
    line = [side("home"), html.Span(score, className="score"), side("away")]
    return html.Section(
        [html.P(facts, className="match-facts"), html.H1(line, className="scoreline")],
        className="hero centred scoreboard",
    )
