"""Adding stored matches up into `Totals` rows, for a season or for a whole club."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import QuerySet

from games.game import AnyGame
from games.tally import Tally
from matches.models import Match
from stats.models import Totals
from stats.sums import Sums, combine, of_one_side

# A log that stopped short of the last period would drag every average down.
_WHOLE_MATCHES = ("full", "key")
_HELD_AT_ONCE = 50


def played(matches: QuerySet[Match]) -> QuerySet[Match]:
    """Those of `matches` whose play counts in statistics."""
    return matches.filter(forfeit=None, stats__detail__in=_WHOLE_MATCHES)


def sides_of(game: AnyGame, matches: QuerySet[Match]) -> Iterator[tuple[int, Sums]]:
    rows = played(matches).order_by().values_list("id", "home", "away", "stats__tally")
    for match_id, home, away, tally in rows.iterator(chunk_size=_HELD_AT_ONCE):
        yield home, of_one_side(game, tally["home"], match_id, home)
        yield away, of_one_side(game, tally["away"], match_id, away)


def by_player(game: AnyGame, parts: Iterator[tuple[int, Sums]]) -> dict[int, Sums]:
    held: dict[int, list[Sums]] = defaultdict(list)
    for player, sums in parts:
        held[player].append(sums)
        if len(held[player]) > _HELD_AT_ONCE:
            held[player] = [combine(game, held[player])]
    return {player: combine(game, held[player]) for player in sorted(held)}


def totals_rows(
    game: AnyGame, players: dict[int, Sums], club_tally: Tally | None, **place: int | None
) -> list[Totals]:
    """A row for each player, then one for everybody. Without `club_tally`, they are the club."""
    everybody = combine(game, players.values())
    club_tally = everybody["tally"] if club_tally is None else club_tally
    return [
        Totals(
            game=game.key,
            player_id=player,
            sums=sums,
            insights=game.insights(sums["tally"], club_tally),
            **place,
        )
        for player, sums in [*players.items(), (None, everybody)]
    ]
