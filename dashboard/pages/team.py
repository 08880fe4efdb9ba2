"""A team: its seasons, squads and matches. It has a player's address."""

from dashboard.page import Page, Visit
from dashboard.panels import careers, divisions, lists, overview, teams
from dashboard.panels.headings import button, heading, shown_downloads
from dashboard.parts import card, split, stack
from stats.queries.divisions import path_of
from stats.queries.match_lists import MatchFilter, list_matches
from stats.queries.seasons import seasons_of_player
from stats.queries.teams import squads_of
from stats.values.info import ClubInfo, PlayerInfo

_COMING = 5


def draw(visit: Visit, team: PlayerInfo, club: ClubInfo) -> Page:
    matches = MatchFilter(players=[team.id])
    coming = list_matches(matches, "coming", _COMING)
    results, pager = lists.page_of(visit, matches, "latest")
    squads = [
        teams.squad_card(each, f"Squad, {each.season_name}", ("Season", f"/seasons/{each.season}/"))
        for each in squads_of(team.id)
    ]
    lede = "A team. Its scores are games won, and each game counts for its own player too."
    calendar = button("Calendar", f"/players/{team.id}/calendar/")
    aside = stack(
        divisions.path_card(path_of(team.id)),
        card("Coming up", lists.match_list(coming)) if coming else None,
        lists.match_card("Results", results, "No results yet"),
        pager,
    )
    body = split(stack(careers.seasons_card(team, seasons_of_player(team.id)), *squads), aside)
    top = [heading(team.name, club, lede=lede, actions=[calendar]), overview.live_now(matches)]
    return Page(team.name, [*top, body, shown_downloads(visit, body)])
