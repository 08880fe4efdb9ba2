"""Matches added up, over a season or, without one, all time."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from django.db.models import Q
from msgspec import convert
from msgspec.structs import asdict

from games.game import AnyGame
from games.stat_types import Insights
from games.tally import Tally
from stats import models, versions
from stats.queries.names import add_names, names_in
from stats.sums import box_lines, combine
from stats.values.totals import SCORES, PlayerTotals, Sums, Totals


def totals(
    club_id: int, game: AnyGame, season_id: int | None = None, player_id: int | None = None
) -> Totals:
    """One player's totals, or everybody's. They are empty if no match counts."""
    row = models.Totals.current(club_id, game.key, season_id).filter(player=player_id).first()
    found = _decoded(game, row)
    add_names(found.bests.values(), club_id)
    return found


def totals_by_player(
    club_id: int, game: AnyGame, season_id: int | None = None
) -> list[PlayerTotals]:
    """The totals of each player who has any, in the order of their names."""
    names, found = names_in(club_id), []
    for row in models.Totals.current(club_id, game.key, season_id):
        if player := row.player_id:
            own = PlayerTotals(**asdict(_decoded(game, row)), player=player, name=names[player])
            for best in own.bests.values():
                best.name = names[best.player]
            found.append(own)
    return sorted(found, key=lambda own: own.name.casefold())


def sections_recorded(
    club_id: int, seasons: Iterable[int] = (), player_id: int | None = None
) -> Mapping[str | int, set[str]]:
    """The sections that some match recorded, and `SCORES`: by game, and for each of `seasons`."""
    stretches = Q(season=None, projection_version=versions.CLUB)
    stretches |= Q(season__in=list(seasons), projection_version=versions.SEASON)
    rows = models.Totals.objects.filter(stretches, club=club_id, player=player_id)
    found: dict[str | int, set[str]] = defaultdict(set)
    for game, season, rests_on in rows.values_list("game", "season", "sums__rests_on"):
        found[season or game] = {*rests_on.get("sections", ()), *rests_on.keys() & {SCORES}}
    return found


def club_tally(club_id: int, game: AnyGame) -> Tally:
    """All of the club's play in a game, which insights are measured against."""
    everybody = models.Totals.current(club_id, game.key, None).filter(player=None)
    sums = everybody.values_list("sums", flat=True).first()
    return convert(sums, Sums).tally if sums else {}


def _decoded(game: AnyGame, row: models.Totals | None) -> Totals:
    sums = convert(row.sums, Sums) if row else combine(game, [])
    insights = convert(row.insights, game.insights_type) if row else Insights()
    return Totals(**asdict(sums), box=box_lines(game, sums), insights=insights)
