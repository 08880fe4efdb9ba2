"""Adding and removing a table's points adjustments and deciders."""

from collections.abc import Sequence
from dataclasses import replace

from basics.refusal import Illegal, Unreadable
from clubs.access import Visitor
from competition.ranking import shared_positions
from leagues.changing import changing
from leagues.fixtures import entry_of
from leagues.models import Adjustment, Decider, Season
from leagues.standings import load_standings


def adjust(user: Visitor, season: Season, player: int, points: int, reason: str) -> Adjustment:
    """Add points to an entrant's total, or with a negative number take them off."""
    with changing(user, season):
        if not points:
            raise Unreadable("An adjustment of 0 points changes nothing. To deduct 3, give -3.")
        entry = entry_of(season, player)
        return Adjustment.objects.create(
            season=season, player=entry.player, points=points, reason=" ".join(reason.split())
        )


def record_decider(
    user: Visitor, season: Season, players: Sequence[int], reason: str = ""
) -> Decider:
    """Put in order, best first, all the players of one tie. It replaces their last decider."""
    with changing(user, season):
        if len(set(players)) < len(players):
            raise Unreadable("A decider gives each player one place: someone is listed twice.")
        undecided = replace(load_standings(season), deciders=[]).table()
        if set(players) not in ({row.player for row in tie} for tie in shared_positions(undecided)):
            raise Illegal(
                "A decider lists all the players who are level on everything, and nobody else."
            )
        for earlier in season.deciders.all():
            if set(earlier.players) == set(players):
                earlier.delete()
        return Decider.objects.create(
            season=season, players=list(players), reason=" ".join(reason.split())
        )


def remove_ruling(user: Visitor, ruling: Adjustment | Decider) -> None:
    with changing(user, ruling.season, ruling):
        ruling.delete()
