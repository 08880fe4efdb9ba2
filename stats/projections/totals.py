"""Adding stored matches up into `Totals` rows, for a season or for a whole club."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from django.db.models import JSONField, Q, QuerySet, Value
from msgspec import to_builtins

from games.game import AnyGame
from games.tally import Tally
from matches.models import Match
from stats import versions
from stats.giving_way import give_way
from stats.models import Totals
from stats.sums import combine, of_one_side
from stats.values.totals import Sums

# A log that stopped short of the last period would drag every average down.
_LOGGED = Q(stats__projection_version=versions.MATCH, stats__detail__in=("full", "key"))
_HELD_AT_ONCE, _READ_AT_ONCE = 50, 100


def played(matches: QuerySet[Match]) -> QuerySet[Match]:
    """Those of `matches` whose play counts in statistics."""
    return matches.filter(_LOGGED, forfeit=None)


def sides_of(game: AnyGame, matches: QuerySet[Match]) -> Iterator[tuple[int, Sums]]:
    """Each player's id and sums, for both sides of those `matches` that count."""
    ids = list(matches.order_by("id").values_list("id", flat=True))
    for start in range(0, len(ids), _READ_AT_ONCE):
        give_way()
        yield from _sides_of(game, Match.objects.filter(id__in=ids[start : start + _READ_AT_ONCE]))


def _sides_of(game: AnyGame, matches: QuerySet[Match]) -> Iterator[tuple[int, Sums]]:
    columns = ("id", "home", "away", "score")
    logged = played(matches).order_by().values_list(*columns, "stats__tally")
    ended = matches.filter(status="finished", forfeit=None).order_by()
    bare = ended.exclude(_LOGGED).values_list(*columns, Value(None, JSONField()))
    for match_id, home, away, score, tally in chain(logged, bare):
        for side, player in (("home", home), ("away", away)):
            scores = game.box_of_score(score[side]) if score else {}
            if tally or scores:
                own = tally[side] if tally else {}
                yield player, of_one_side(game, own, scores, match_id, player)


def by_player(game: AnyGame, parts: Iterator[tuple[int, Sums]]) -> dict[int, Sums]:
    """The sums added up for each player, in the order of their ids."""
    held: dict[int, list[Sums]] = defaultdict(list)
    for player, sums in parts:
        held[player].append(sums)
        if len(held[player]) > _HELD_AT_ONCE:
            held[player] = [combine(game, held[player])]
    return {player: combine(game, held[player]) for player in sorted(held)}


def totals_rows(
    game: AnyGame,
    players: dict[int, Sums],
    everybody: Sums,
    club_tally: Tally,
    club_id: int,
    season_id: int | None = None,
) -> list[Totals]:
    """Unsaved rows for each player and for everybody, over a season or else all time."""
    return [
        Totals(
            club_id=club_id,
            season_id=season_id,
            game=game.key,
            player_id=player,
            projection_version=versions.CLUB if season_id is None else versions.SEASON,
            sums=to_builtins(sums),
            insights=to_builtins(game.insights(sums.tally, club_tally)),
        )
        for player, sums in [*players.items(), (None, everybody)]
    ]
