"""A season's statistics: each player's totals, the leaders, other tables and the guide."""

from basics.refusal import Refusal
from games.codec import codec_for
from games.game import AnyGame
from games.registry import get_game
from games.tally import MILLION
from leagues.models import Season
from leagues.standings import load_standings
from matches.models import Match
from stats import jobs
from stats.models import Job, Totals
from stats.other_tables import luck_table, positions_by_round
from stats.projections import NOTHING, Projected
from stats.projections.table import save_column
from stats.projections.totals import by_player, played, sides_of, totals_rows
from stats.queries.totals import club_tally
from stats.sums import combine, leaders
from stats.values.season import SeasonGuide, SummaryAndGuide


def project(season_id: int) -> Projected:
    """Compute a season's totals, summary and guide. Saving queues the club's job."""
    season = Season.objects.select_related("league__club").filter(pk=season_id).first()
    if season is None:
        return NOTHING
    club, game = season.league.club, get_game(season.league.game)
    matches = Match.objects.filter(fixture__in=season.fixtures.counted(), game=game.key)
    players = by_player(game, sides_of(game, matches))
    everybody = combine(game, players.values())
    totals = totals_rows(game, players, everybody, club_tally(club.id, game), club.id, season.id)

    standings = load_standings(season)
    dice = played(matches).values_list("id", "stats__tally__home__luck__dice")
    luck = {match: points / MILLION for match, points in dice if points is not None}
    summary = SummaryAndGuide(
        matches=everybody.matches // 2,
        positions=positions_by_round(standings, club.zone),
        leaders=leaders(game, players),
        luck_table=luck_table(standings, luck),
        guide=_guide(game, season),
    )

    def save() -> None:
        if save_column(season, "summary", summary):
            Totals.objects.filter(season=season).delete()
            Totals.objects.bulk_create(totals)
        jobs.enqueue(Job.Kind.CLUB, [club.id], club.id)

    return Projected(save)


def _guide(game: AnyGame, season: Season) -> SeasonGuide:
    try:
        return SeasonGuide(guide=game.guide(codec_for(game).read_rules(season.rules)))
    except Refusal as refusal:
        return SeasonGuide(unavailable=refusal.message)
