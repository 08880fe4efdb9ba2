"""Teams: their squads, and the scoreboards of their matches."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Q
from msgspec import Struct, structs

from basics.sides import OPPONENT, SIDES
from clubs.access import Visitor
from clubs.names import name_key
from leagues.models import Entry, Fixture, Pick, Season, SquadMember
from leagues.teams import scoreboard
from leagues.teams.access import sides_led_by, visible_team_match
from leagues.teams.scoreboard import GameSide, Named, Scoreboard, TeamGame
from stats.values.info import MatchInfo

__all__ = ["GameSide", "Scoreboard", "TeamGame"]


class SquadPlayer(Struct, frozen=True):
    """With their record in that season's games for this team. A forfeit is left out."""

    player: int
    name: str
    captain: bool
    # They have played for it, and are no longer in the squad.
    has_left: bool
    won: int
    drawn: int
    lost: int


class Squad(Struct, frozen=True):
    team: int
    name: str
    season: int
    season_name: str
    is_champion: bool
    players: list[SquadPlayer]


def scoreboards(matches: Sequence[MatchInfo]) -> dict[int, Scoreboard]:
    """Those of `matches` that are team matches, by id. With none of them, it makes no query."""
    ids = [match.id for match in matches if match.home.is_team]
    return {each.match: each for each in scoreboard.scoreboards(ids)} if ids else {}


def may_lead(user: Visitor, match: MatchInfo) -> bool:
    """Whether `user` organises the club, or captains either team."""
    return user.is_authenticated and bool(sides_led_by(user, visible_team_match(user, match.id)))


def squads_in(season_id: int) -> list[Squad]:
    """By the team's name."""
    return sorted(_squads(Q(season=season_id)), key=lambda squad: name_key(squad.name))


def squads_of(player_id: int) -> list[Squad]:
    """A team's squads, or a player's places in any, the latest season first."""
    seasons = Pick.objects.filter(player=player_id).values("match__fixture__season")
    entries = SquadMember.objects.filter(player=player_id).values("entry")
    found = []
    for squad in _squads(Q(player=player_id) | Q(pk__in=entries) | Q(season__in=seasons)):
        if squad.team == player_id:
            found.append(squad)
        elif own := [each for each in squad.players if each.player == player_id]:
            found.append(structs.replace(squad, players=own))
    return found


def _squads(wanted: Q) -> list[Squad]:
    of_teams = Entry.objects.filter(wanted, player__is_team=True).prefetch_related("squad__player")
    entries = of_teams.select_related("player", "season__league").order_by(
        "-season__position", "id"
    )
    if not entries:
        return []
    played, squads = _games_in({entry.season for entry in entries}), []
    for entry in entries:
        season, team = entry.season, entry.player
        games = played[season.id, team.id]
        members = sorted(entry.squad.all(), key=lambda each: not each.captain)
        captains = {Named(each.player_id, each.player.name): each.captain for each in members}
        players = [
            SquadPlayer(
                who.id,
                who.name,
                captain=captains.get(who, False),
                has_left=who not in captains,
                won=sum(margin > 0 for margin in games[who]),
                drawn=games[who].count(0),
                lost=sum(margin < 0 for margin in games[who]),
            )
            for who in dict.fromkeys([*captains, *games])
        ]
        title, won_it = f"{season.league}, {season}", season.champion_id == team.id
        squads.append(Squad(team.id, team.name, season.id, title, won_it, players))
    return squads


def _games_in(seasons: set[Season]) -> dict[tuple[int, int], dict[Named, list[int]]]:
    """Each player's margins, by season and team: someone may change teams in mid-season."""
    games = Fixture.objects.counted().filter(season__in=seasons, stage=Fixture.Stage.GAME)
    found: dict[tuple[int, int], dict[Named, list[int]]] = defaultdict(lambda: defaultdict(list))
    for side in SIDES:
        who = (f"match__part_of__{side}", f"match__{side}", f"match__{side}__name")
        rows = games.filter(match__forfeit=None).values_list("season", "match__score", *who)
        for season, score, team, player, name in rows:
            margin = score[side]["points"] - score[OPPONENT[side]]["points"]
            found[season, team][Named(player, name)].append(margin)
    return found
