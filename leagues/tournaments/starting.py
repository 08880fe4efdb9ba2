"""Starting a tournament, and seeding its first stage."""

from collections.abc import Callable, Mapping, Sequence
from random import SystemRandom

from django.conf import settings
from django.utils import timezone
from django.utils.module_loading import import_string
from msgspec.structs import replace

from basics.refusal import Conflict, Illegal
from clubs.access import Visitor, require_organiser
from clubs.models import Club
from clubs.writing import writing
from competition.stage import StageRules
from leagues.changing import changing_by_plan
from leagues.models import Season, Stage
from leagues.seasons import entries, setup
from leagues.stages.loading import Stages
from leagues.tournaments import services


def start_tournament(user: Visitor, club: Club, name: str, game: str, names: str) -> Season:
    """A league of its own, with this year's season and the players in `names`, a pasted list.

    Until it is given a format, everyone is to play everyone.
    """
    require_organiser(user, club.id)
    with writing(club.id):
        league = setup.create_league(user, club, name, game)
        season = setup.create_season(user, league, str(timezone.localdate(None, club.zone).year))
        if len(entries.enter_pasted(user, season, (), names)) < 2:
            raise Illegal("A tournament needs at least two players.", field="names")
        services.set_stages(user, season, [StageRules(format="round_robin")])
    return season


def ratings_in(season: Season) -> Mapping[int, int]:
    """Each rated player's rating in the season's game, from the setting `PLAYER_RATINGS`."""
    ratings_of: Callable[[int, str], Mapping[int, int]] = import_string(settings.PLAYER_RATINGS)
    return ratings_of(season.league.club_id, season.league.game)


def seed_by_rating(user: Visitor, season: Season) -> None:
    """Highest first. Those with no rating follow, in the order that they had."""
    ratings = ratings_in(season)

    def by_rating(players: list[int]) -> list[int]:
        if not (rated := [player for player in players if player in ratings]):
            raise Illegal("None of these players has a rating yet.")
        return sorted(rated, key=ratings.__getitem__, reverse=True)

    _seed(user, season, by_rating)


def seed_at_random(user: Visitor, season: Season) -> None:
    _seed(user, season, lambda players: SystemRandom().sample(players, len(players)))


def seed(user: Visitor, season: Season, players: Sequence[int]) -> None:
    """Seed afresh, best first: the first stage loses its swaps, and any draw is made again.

    Raises `Conflict` once it has begun.
    """
    _seed(user, season, lambda _: players)


def _seed(user: Visitor, season: Season, order: Callable[[list[int]], Sequence[int]]) -> None:
    def plan() -> tuple[Sequence[int], Stage, Callable[[], object]]:
        stages = Stages(season)
        first, players = stages[1], order(list(stages.entries))
        if stages.has_begun(first):
            raise Conflict("Play has begun, so the seeding stands.")
        first.rules = replace(first.rules, swaps=[])
        # The draw is planned on the seeding to come.
        held = stages.entries
        stages.entries = {player: held[player] for player in players if player in held} | held
        return players, first, services.plan_draw(stages, 1) if first.drawn else lambda: None

    with changing_by_plan(user, season, plan) as (players, first, draw_again):
        services.set_seeding(user, season, players)
        first.save()
        draw_again()
