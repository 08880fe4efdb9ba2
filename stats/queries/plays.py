"""Stored plays: which matches have any, and loading them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import groupby

from django.db.models import Q, QuerySet
from msgspec import Struct

from games.game import AnyGame
from games.registry import all_games
from leagues.models import Fixture
from leagues.ordering import order_of_play
from matches.models import Match
from stats import jobs, versions
from stats.models import Job
from stats.plays.table import PlayTable, StoredMatch
from stats.queries.totals import club_tally

_MATCHES_AT_ONCE = 40
_RECENT_MATCHES = 25


class Scope(Struct, frozen=True, kw_only=True):
    """Whose plays: a club's, narrowed by whatever else is given.

    One `match` gives whatever was logged. Otherwise only matches whose result counts are taken.
    """

    club: int
    game: str | None = None
    season: int | None = None
    match: int | None = None
    player: int | None = None


def has_plays(scope: Scope) -> bool:
    return _stored(scope).exists()


def games_with_plays(club_id: int) -> list[AnyGame]:
    """The games of which the club has plays that count."""
    return [game for key, game in all_games().items() if has_plays(Scope(club=club_id, game=key))]


def usual_periods(club_id: int, game: AnyGame) -> int:
    """How many periods most of the club's recent logged matches have, extra time aside."""
    logged = _stored(Scope(club=club_id, game=game.key)).order_by("-id")
    periods = Counter(logged.values_list("rules__periods", flat=True)[:_RECENT_MATCHES])
    return int(max(periods, key=periods.__getitem__, default=None) or game.rules_type().periods)


def play_table(scope: Scope, game: AnyGame) -> PlayTable:
    """All of the scope's plays in one game, in order of play."""
    # Sorted apart from the plays, or the database would copy them all to sort them.
    place = {pk: at for at, (pk, _) in enumerate(_in_order(scope))}
    matches = _fetch(_stored(scope).filter(game=game.key), place)
    return PlayTable(game, matches, game.learnt_values(club_tally(scope.club, game)))


def play_tables(scope: Scope) -> Iterator[PlayTable]:
    """The scope's plays in order of play, a few matches of one game at a time."""
    learnt = {}
    for key, run in groupby(_in_order(scope), key=lambda match: match[1]):
        game, ids = all_games()[key], [pk for pk, _ in run]
        if key not in learnt:
            learnt[key] = game.learnt_values(club_tally(scope.club, game))
        for start in range(0, len(ids), _MATCHES_AT_ONCE):
            place = {pk: at for at, pk in enumerate(ids[start : start + _MATCHES_AT_ONCE])}
            yield PlayTable(game, _fetch(_stored(scope).filter(pk__in=place), place), learnt[key])


def plays_are_up_to_date(scope: Scope) -> bool:
    """Whether the workers owe none of the scope's matches anything. Ask before reading them."""
    owed = jobs.pending().filter(kind=Job.Kind.MATCH, club_id=scope.club).values("key")
    outdated = Q(pk__in=owed) | ~Q(stats__projection_version=versions.MATCH)
    return not _matches(scope).filter(outdated, version__gt=0).exists()


def _matches(scope: Scope) -> QuerySet[Match]:
    if scope.match:
        return Match.objects.filter(pk=scope.match)
    given = {"club": scope.club, "game": scope.game, "fixture__season": scope.season}
    counted = Fixture.objects.counted().filter(season__league__club=scope.club)
    return Match.objects.filter(
        Q(fixture=None) | Q(fixture__in=counted),
        Q(home=scope.player) | Q(away=scope.player) if scope.player else Q(),
        status="finished",
        forfeit=None,
        **{lookup: value for lookup, value in given.items() if value},
    )


def _stored(scope: Scope) -> QuerySet[Match]:
    return _matches(scope).filter(plays__projection_version=versions.MATCH).order_by()


def _in_order(scope: Scope) -> list[tuple[int, str]]:
    return list(_stored(scope).order_by("game", *order_of_play()).values_list("id", "game"))


def _fetch(matches: QuerySet[Match], place: Mapping[int, int]) -> list[StoredMatch]:
    rows = matches.values_list(
        *("id", "fixture__season", "home", "away"),
        *("plays__detail", "plays__complete", "simulated", "plays__rows"),
    )
    found = map(StoredMatch._make, rows)
    return sorted(found, key=lambda match: place.get(match.match, len(place)))
