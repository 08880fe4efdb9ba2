"""A match: the score, how it turned, and every event again."""

from functools import partial

from dash import html

from basics.sides import SIDES, Pair, Side
from dashboard import moments
from dashboard.drawings import MatchView, Sample, drawings_for
from dashboard.page import Node, Page, Visit, Watch
from dashboard.pages import team_match
from dashboard.panels import lists, match_panels
from dashboard.panels.corrections import corrections_card
from dashboard.panels.headings import breadcrumb, button, downloads, embed_link, shown_downloads
from dashboard.parts import badge, empty, player_link, stack, tabs, updating
from dashboard.samples import offered, tab_named
from dashboard.trees import carry_over
from stats.queries import changes
from stats.queries.matches import match_details
from stats.values.info import MatchDetails, MatchInfo
from stats.values.match import MatchStatistics

_SHEETS = {
    "commentary (CSV)": "moments/commentary.csv",
    "log (text)": "log/?as=notation",
    "log (JSON)": "log/",
}


def watch(visit: Visit, pk: int) -> Watch:
    state = changes.match_state(visit.user, pk)
    if state.is_team_match:
        return team_match.watch(state.club_id)
    names = Pair(state.home_name, state.away_name)
    return Watch(
        state.club_id,
        (names, state.summary, state.statistics_version),
        match=pk,
        seconds=0,
        same_for_all=True,
        clocks=state.clocks,
        feed=partial(moments.feed, pk, state.head, names),
    )


def draw(visit: Visit, pk: int) -> Page:
    details = match_details(visit.user, pk)
    match, stats = details.match, details.statistics
    if match.home.is_team:
        return team_match.draw(visit, details, _trail(match))
    title = f"{match.home.name} {lists.score_text(match)} {match.away.name}"
    sides = Pair(_sample(match, stats, "home"), _sample(match, stats, "away"))
    if details.replay is None:
        problem = html.P(details.problem, className="notice error")
        return Page(title, [_trail(match), _scoreboard(details, None), problem])
    view = MatchView(visit, pk, sides, stats.analysis, details.replay)
    top = [_trail(match), _scoreboard(details, match_panels.period_scores(view, stats))]
    top = carry_over([*top, corrections_card(details)], match.game)
    analysis = match.rulebook.analysis_sheets if stats.analysis else ()
    sheets = {"box score (CSV)": "stats/box.csv"} if stats.box else {}
    sheets |= _SHEETS | {f"{name} (CSV)": f"stats/{name}.csv" for name in analysis}
    files = downloads({name: f"matches/{pk}/{path}" for name, path in sheets.items()})
    embed = embed_link(match.club, visit.path)
    if not view.replay.lifecycle.period:
        return Page(title, [*top, _without_play(match), files if match.version else None, embed])
    drawings = drawings_for(match.game)
    names = {"overview": "Overview", "box": "By period"}
    names |= offered(drawings.match_tabs, stats.tally.home, visit)
    uncounted = not stats.up_to_date and not stats.box
    match tab := visit.choice("tab", names):
        # The other panels would take a log that is not counted yet for one that was not kept.
        case _ if uncounted:
            body = [match_panels.replay_card(view)] if tab == "overview" else []
        case "overview":
            body = [
                match_panels.worm_card(view, stats),
                match_panels.replay_card(view),
                stack(*drawings.overview(view)) if stats.box else None,
                match_panels.box_card(view, stats),
            ]
        case "box":
            body = [match_panels.box_by_period(view, stats)]
        case _:
            body = list(tab_named(drawings.match_tabs, tab).draw(view))
    # A live match is always a moment ahead of its statistics, which is not worth a notice.
    behind = uncounted or (not stats.up_to_date and match.status != "live")
    content = [*top, tabs(visit, names, "Match"), updating() if behind else None, *body]
    return Page(title, [*content, shown_downloads(visit, content), files, embed])


def _sample(match: MatchInfo, stats: MatchStatistics, side: Side) -> Sample:
    player, tally = getattr(match, side), stats.tally[side]
    recorded = dict.fromkeys(tally, 1)
    return Sample(player.name, player.id, tally, stats.insights[side], int(bool(tally)), recorded)


def _trail(match: MatchInfo) -> Node:
    if fixture := match.fixture:
        season = f"/seasons/{fixture.season_id}/"
        steps = [(f"{fixture.league_name}, {fixture.season_name}", season)]
        steps += [(fixture.part, f"{season}?tab=stage-{fixture.stage_number}")] * bool(fixture.part)
        steps += [("Team match", f"/matches/{match.part_of}/")] * bool(match.part_of)
    else:
        steps = [(match.rulebook.name, f"/clubs/{match.club.id}/games/{match.game}/")]
    return breadcrumb(match.club, steps, simulated=match.simulated)


def _own_actions(details: MatchDetails) -> list[Node]:
    if not details.may_record:
        return []
    match = details.match
    actions = [button("Result", f"/organise/matches/{match.id}/result/")]
    if match.status != "finished" or details.is_organiser:
        actions.append(button("Upload a log", f"/organise/matches/{match.id}/log/"))
    if match.status != "finished":
        if details.is_organiser:
            actions.append(button("Scoring link", f"/organise/matches/{match.id}/link/"))
        actions.append(button("Score this match", f"/score/{match.id}/", "primary"))
    return actions


def _scoreboard(details: MatchDetails, periods: Node) -> Node:
    match = details.match

    def side(which: Side) -> Node:
        player, detail = getattr(match, which), None
        if match.score and match.status != "scheduled" and not match.forfeit:
            score = match.score[which]
            written = match.rulebook.write_score(score)
            detail = html.Small(written) if written != str(score["points"]) else None
        return html.Span([player_link(player.id, player.name), detail], className=which)

    marks = lists.status_badges(match)
    if match.status == "finished" and not marks:
        marks = [badge("Full time")]
    facts = " · ".join(filter(None, [lists.stage_of(match), lists.date_of(match)]))
    home, away = (side(which) for which in SIDES)
    score = html.Span(lists.score_text(match), className="score")
    versus = f"/players/{match.home_id}/vs/{match.away_id}/?game={match.game}"
    actions = _own_actions(details)
    return html.Section(
        [
            html.P([*marks, facts, html.A("Head to head", href=versus)], className="match-facts"),
            html.H1([home, score, away], className="scoreline"),
            _shootout(details),
            periods,
            html.Div(actions, className="actions") if actions else None,
        ],
        className="hero centred scoreboard",
    )


def _shootout(details: MatchDetails) -> Node:
    score = details.replay and details.replay.lifecycle.shootout
    if not score:
        return None
    winner = details.match.home if score.home > score.away else details.match.away
    high, low = max(score.home, score.away), min(score.home, score.away)
    return html.P(f"{winner.name} won the shoot-out, {high}–{low}.", className="shootout")


def _without_play(match: MatchInfo) -> Node:
    if match.forfeit:
        who = "Both players" if match.forfeit == "both" else getattr(match, match.forfeit).name
        return empty("Not played", f"{who} forfeited this match.")
    if match.status == "scheduled":
        text = html.Span(
            "This page comes alive by itself when play begins.", className="needs-dash"
        )
        return empty("Not started yet", text)
    return empty("Score only", "Only the result was recorded, so there is no box score or replay.")
