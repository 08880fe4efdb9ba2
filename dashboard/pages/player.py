"""A player: rating, form, honours and career, and how they play beside the league."""

from collections.abc import Iterable

from basics.sides import Pair
from dashboard.drawings import PlayerView, drawings_for
from dashboard.page import Moved, Node, Page, Visit, Watch
from dashboard.pages import team
from dashboard.panels import careers, divisions, lists, overview, teams
from dashboard.panels.explore_link import explore_button
from dashboard.panels.headings import button, downloads, heading, shown_downloads
from dashboard.panels.ratings import rating_card
from dashboard.parts import card, chips, empty, filters, menu, split, stack, tabs, updating, widget
from dashboard.samples import counter_tab, offered, sample_of, tab_named
from dashboard.trees import carry_over
from games.game import AnyGame
from games.registry import all_games
from stats.queries import changes
from stats.queries.clubs import club_is_up_to_date
from stats.queries.divisions import path_of
from stats.queries.match_lists import MatchFilter, list_matches
from stats.queries.players import careers_of, find_player, players_of
from stats.queries.seasons import seasons_of_player, team_seasons_of
from stats.queries.teams import squads_of
from stats.queries.totals import sections_recorded, totals
from stats.values.career import Career
from stats.values.info import PlayerInfo, SeasonInfo

_MATCHES_BESIDE = 5
_SEASONS_SHOWN = 4
_SHEETS = {"ratings": "history", "head to head": "head-to-head"}


def game_filter(visit: Visit, played: Iterable[str]) -> tuple[AnyGame, Node]:
    """The game that the filter `game` chooses among those played, and its chips."""
    games, played = all_games(), set(played)
    names = {key: game.name for key, game in games.items() if key in played or not played}
    shown = chips(visit, "game", names, "Game") if len(names) > 1 and played else None
    return games[visit.choice("game", names)], shown


def watch(visit: Visit, pk: int) -> Watch:
    player, _ = find_player(visit.user, pk)
    if player.merged_into_id:
        raise Moved(Visit(visit.user, f"/players/{player.merged_into_id}/", visit.query).link())
    return Watch(player.club_id, (player.name, changes.in_clubs([player.club_id])), seconds=5)


def draw(visit: Visit, pk: int) -> Page:
    player, club = find_player(visit.user, pk)
    if player.is_team:
        return team.draw(visit, player, club)
    up_to_date = club_is_up_to_date(player.club_id)
    by_game = careers_of(player)
    entered = seasons_of_player(pk)
    game, games = game_filter(visit, [*by_game, *(season.league.game for season in entered)])
    seasons = [season for season in entered if season.league.game == game.key]
    career, matches = by_game.get(game.key), MatchFilter(game=game.key, players=[pk])
    of_play = [counter_tab("averages", "Averages"), *drawings_for(game.key).player_tabs]
    recorded = sections_recorded(club.id, player_id=pk)[game.key]
    names = {"overview": "Overview"} | offered(of_play, recorded, visit)
    names |= {"rivals": "Head to head", "matches": "Matches"}
    if len(seasons) > _SEASONS_SHOWN:
        names["seasons"] = "Seasons"
    stretch, sheets, query = None, _SHEETS, f"?game={game.key}"
    match tab := visit.choice("tab", names):
        case "overview":
            body = _overview(visit, player, game, career, seasons, matches)
        case "seasons":
            body = [careers.seasons_card(player, seasons)]
        case "rivals":
            body = [careers.rivals_card(player, game, career.head_to_head if career else [])]
        case "matches":
            found, pager = lists.page_of(visit, matches, "latest")
            body = [lists.match_card("Results", found, "No results yet"), pager]
        case _:
            seasons += [each for each in team_seasons_of(pk) if each.league.game == game.key]
            options = {"": "Whole career"} | {
                str(s.id): f"{s.league.name}, {s.name}" for s in seasons
            }
            chosen = next((s for s in seasons if str(s.id) == visit.query.get("season")), None)
            stretch = menu(visit, "season", options, "Over") if seasons else None
            body = _against_the_league(visit, tab, player, game, chosen)
            sheets = {"statistics": "box"}
            query += f"&season={chosen.id}" if chosen else ""
    files = {f"{name} (CSV)": f"players/{pk}/stats/{sheet}.csv" for name, sheet in sheets.items()}
    actions = [button("Calendar", f"/players/{pk}/calendar/"), _compare(player, game)]
    trail = [(game.name, f"/clubs/{player.club_id}/games/{game.key}/")]
    explore = explore_button(club.id, game.key, player=player.id)
    return Page(
        player.name,
        [
            heading(player.name, club, trail=trail, actions=[explore, *actions]),
            filters(games, stretch) if games is not None or stretch is not None else None,
            tabs(visit, names, "Player", keep=("game", "season")),
            None if up_to_date else updating(),
            *carry_over(body, game.key),
            shown_downloads(visit, body),
            downloads(files, query) if career else None,
        ],
    )


def _overview(
    visit: Visit,
    player: PlayerInfo,
    game: AnyGame,
    career: Career | None,
    seasons: list[SeasonInfo],
    matches: MatchFilter,
) -> list[Node]:
    coming = list_matches(matches, "coming", _MATCHES_BESIDE)
    aside = stack(
        careers.honours_card(career.honours) if career else None,
        divisions.path_card(path_of(player.id, matches.game)),
        teams.places_card(squads_of(player.id)),
        lists.match_card(
            "Latest results",
            list_matches(matches, "latest", _MATCHES_BESIDE),
            "No results yet",
            more=("All", visit.link(tab="matches")),
        ),
        card("Coming up", lists.match_list(coming)) if coming else None,
    )
    more = ("All seasons", visit.link(tab="seasons")) if len(seasons) > _SEASONS_SHOWN else None
    rating = (
        rating_card(visit, game, [(player, career)])
        if career
        else card("Rating", empty("No rating yet", "It begins with the first result."))
    )
    played = career.record.played if career else None
    by_season = careers.seasons_card(player, seasons[:_SEASONS_SHOWN], more, played)
    return [
        careers.summary(career) if career else None,
        overview.live_now(matches),
        split(stack(rating, by_season), aside),
    ]


def _against_the_league(
    visit: Visit, tab: str, player: PlayerInfo, game: AnyGame, season: SeasonInfo | None
) -> list[Node]:
    season_id = season.id if season else None
    sums = Pair(*(totals(player.club_id, game, season_id, who) for who in (player.id, None)))
    own = sample_of(sums.home, player.name, player.id)
    everyone = sample_of(sums.away, "Everyone", None)
    if tab == "averages":
        return [careers.averages_card("Against the league", game, sums, Pair(own, everyone))]
    view = PlayerView(visit, player.club_id, own, everyone)
    return list(tab_named(drawings_for(game.key).player_tabs, tab).draw(view))


def _compare(player: PlayerInfo, game: AnyGame) -> Node:
    others = (other for other in players_of(player.club_id) if other.id != player.id)
    own = f"/players/{player.id}/"
    options = [(f"{own}vs/{other.id}/?game={game.key}", other.name) for other in others]
    if not options:
        return None
    return widget("Menu", label="Compare with", options=[(own, "Choose…"), *options], chosen=own)
