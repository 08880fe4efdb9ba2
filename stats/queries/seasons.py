"""Seasons: which there are, and how each is set up."""

from collections import defaultdict

from django.db.models import Exists, OuterRef, QuerySet

from clubs.access import Visitor, get_visible
from competition.criteria import Points
from leagues.models import Adjustment, Fixture, Season, Stage
from leagues.stages.brackets import Bracket, bracket_of
from stats.queries.clubs import club_info
from stats.queries.players import player_info
from stats.values.info import AdjustmentInfo, ClubInfo, FinalsInfo, LeagueInfo, SeasonInfo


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


def season_names(league_id: int) -> dict[int, str]:
    """The names of a league's seasons by id, the latest first."""
    return dict(
        Season.objects.filter(league=league_id).order_by("-position").values_list("id", "name")
    )


def adjustments(season_id: int) -> list[AdjustmentInfo]:
    rows = Adjustment.objects.filter(season=season_id)
    return [AdjustmentInfo(*row) for row in rows.values_list("player__name", "points", "reason")]


def finals_info(season_id: int) -> FinalsInfo:
    second = Stage.objects.filter(season=season_id, number=2).first()
    places = len(second.rules.sources or ()) if second and not second.is_table else 0
    finals = Fixture.objects.filter(season=season_id, stage=Fixture.Stage.FINALS)
    return FinalsInfo(exist=bool(places) or finals.exists(), places=places or 0)


def bracket(season_id: int) -> Bracket | None:
    """The season's finals, or `None` if it has no plan for any."""
    season = Season.objects.filter(pk=season_id).first()
    return bracket_of(season) if season else None


def _listed(seasons: QuerySet[Season], most: int | None = None) -> list[SeasonInfo]:
    return [_season_info(each) for each in seasons.select_related("league", "champion")[:most]]


def _season_info(season: Season) -> SeasonInfo:
    league = season.league
    return SeasonInfo(
        id=season.id,
        name=season.name,
        league=LeagueInfo(league.id, league.name, league.game, league.club_id),
        champion=player_info(season.champion) if season.champion else None,
        points=Points(**season.points),
        tiebreaks=season.tiebreaks,
        margin_cap=season.margin_cap,
        points_per_game=season.points_per_game,
    )
