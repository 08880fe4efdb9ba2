"""Seasons: which there are, and how each is set up."""

from collections import defaultdict

from django.db.models import Exists, OuterRef, QuerySet

from clubs.access import Visitor, get_visible
from competition.stage import StageRules
from leagues.models import Adjustment, Fixture, Season
from leagues.stages.loading import table_rules
from stats.queries.clubs import club_info
from stats.queries.players import player_info
from stats.values.info import AdjustmentInfo, ClubInfo, LeagueInfo, SeasonInfo


def find_season(user: Visitor, pk: int) -> tuple[SeasonInfo, ClubInfo]:
    seasons = Season.objects.select_related("league__club", "champion")
    season = get_visible(seasons, user, pk, "league__club")
    return _season_info(season), club_info(season.league.club)


def seasons_by_league(club_id: int) -> list[list[SeasonInfo]]:
    """For each league, its current season, which is the latest with any play, then its others."""
    begun = Exists(Fixture.objects.filter(season=OuterRef("pk"), match__version__gt=0))
    seasons = Season.objects.filter(league__club=club_id).alias(begun=begun)
    found = defaultdict(list)
    for season in _listed(seasons.order_by("league", "-begun", "-position")):
        found[season.league.id].append(season)
    return list(found.values())


def seasons_of_game(club_id: int, game: str, most: int | None = None) -> list[SeasonInfo]:
    """The club's seasons of one game, the latest first."""
    seasons = Season.objects.filter(league__club=club_id, league__game=game)
    return _listed(seasons.order_by("-position"), most)


def seasons_of_player(player_id: int) -> list[SeasonInfo]:
    """The seasons that the player entered, the latest first."""
    return _listed(Season.objects.filter(entries__player=player_id).order_by("-position"))


def team_seasons_of(player_id: int) -> list[SeasonInfo]:
    """The seasons in which the player is in a squad, the latest first."""
    return _listed(Season.objects.filter(entries__squad__player=player_id).order_by("-position"))


def season_names(league_id: int) -> dict[int, str]:
    """The names of a league's seasons by id, the latest first."""
    return dict(
        Season.objects.filter(league=league_id).order_by("-position").values_list("id", "name")
    )


def adjustments(season_id: int, stage: int) -> list[AdjustmentInfo]:
    rows = Adjustment.objects.filter(season=season_id, stage=stage)
    return [
        AdjustmentInfo(*row)
        for row in rows.values_list("player", "player__name", "points", "reason")
    ]


def _listed(seasons: QuerySet[Season], most: int | None = None) -> list[SeasonInfo]:
    return [_season_info(each) for each in seasons.select_related("league", "champion")[:most]]


def _season_info(season: Season) -> SeasonInfo:
    league = season.league
    return SeasonInfo(
        id=season.id,
        name=season.name,
        league=LeagueInfo(league.id, league.name, league.game, league.club_id),
        champion=player_info(season.champion) if season.champion else None,
        rules=table_rules(season, StageRules(format="round_robin")),
    )
