"""Teams: their squads, and the scoreboards of their matches."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Q, QuerySet
from msgspec import Struct

from clubs.access import Visitor
from clubs.names import name_key
from competition.records import Result, TableRules, add_up
from leagues.models import Fixture, Season, SquadMember
from leagues.teams import scoreboard
from leagues.teams.access import sides_led_by, visible_team_match
from leagues.teams.scoreboard import GameSide, Scoreboard, TeamGame
from stats.values.info import MatchInfo

__all__ = ["GameSide", "Scoreboard", "TeamGame"]


class SquadPlayer(Struct, frozen=True):
    """With their record in that season's games for this team. A forfeit is left out."""

    player: int
    name: str
    captain: bool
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
    squads = _squads(SquadMember.objects.filter(entry__season=season_id))
    return sorted(squads, key=lambda squad: name_key(squad.name))


def squads_of(player_id: int) -> list[Squad]:
    """A team's squads, or a player's places in any, the latest season first."""
    return _squads(SquadMember.objects.filter(Q(entry__player=player_id) | Q(player=player_id)))


def _squads(found: QuerySet[SquadMember]) -> list[Squad]:
    related = found.select_related("player", "entry__player", "entry__season__league")
    members = list(related.order_by("-entry__season__position", "entry", "-captain", "id"))
    if not members:
        return []
    results = _games_in({member.entry.season for member in members})
    squads: dict[int, Squad] = {}
    for member in members:
        entry, player = member.entry, member.player
        season, team = entry.season, entry.player
        own = results[season.id, team.id, player.id]
        record = add_up([p for each in own for p in each[:2]] + [player.id], own, TableRules())
        title, won_it = f"{season.league}, {season}", season.champion_id == team.id
        squad = squads.setdefault(entry.id, Squad(team.id, team.name, season.id, title, won_it, []))
        mine = record[player.id]
        squad.players.append(
            SquadPlayer(player.id, player.name, member.captain, mine.won, mine.drawn, mine.lost)
        )
    return list(squads.values())


def _games_in(seasons: set[Season]) -> dict[tuple[int, int, int], list[Result]]:
    """By season, team and player: someone may change teams in mid-season."""
    games = Fixture.objects.counted().filter(season__in=seasons, stage=Fixture.Stage.GAME)
    sides = ("match__home", "match__away", "match__part_of__home", "match__part_of__away")
    rows = games.filter(match__forfeit=None).values_list("season", "match__score", *sides)
    found = defaultdict(list)
    for season, score, home, away, home_team, away_team in rows:
        result = Result(home, away, score["home"]["points"], score["away"]["points"])
        found[season, home_team, home].append(result)
        found[season, away_team, away].append(result)
    return found
