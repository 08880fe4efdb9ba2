"""The order in which results and seasons were played, whatever order they were typed in."""

import heapq
from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import partial

from django.db.models import Case, Expression, F, IntegerField, Min, OrderBy, Q, When
from django.db.models.fields.json import KeyTextTransform, KeyTransform
from django.db.models.functions import Cast, Coalesce, Greatest, Least

from basics.sides import SIDES
from clubs.writing import current_write
from leagues.models import Fixture, Season

LONG_AGO = datetime.min.replace(tzinfo=UTC)
# The first of these that is in a name counts.
_FINALS_DEPTHS = {
    "prelim": 3,
    "elim": 1,
    "qualif": 1,
    "quarter": 1,
    "semi": 2,
    "third": 4,
    "3rd": 4,
    "final": 5,
}


def order_of_play(match: str = "", *, latest_first: bool = False) -> list[OrderBy]:
    """The arguments of `order_by` for matches; for fixtures, give `match="match__"`.

    Results of one day, or of one start, go by stage and round. Past that nothing says which came
    first, so they go by the size of their scores, which favours neither wins nor losses, and only
    then by the players' names, so that a change of name seldom matters.
    """
    fixture = "" if match else "fixture__"
    scores = (KeyTransform(side, f"{match}score") for side in SIDES)
    home, away = (Cast(KeyTextTransform("points", score), IntegerField()) for score in scores)
    maybe_null: list[tuple[F | Expression, bool]] = [
        (F(f"{fixture}stage_number"), False),
        (F(f"{fixture}round"), False),
        # A tie is made after those that lead to it.
        (Case(When(Q(**{f"{fixture}tie__gt": ""}), then=F(f"{fixture}id"))), False),
        (_depth_in_finals(fixture), False),
        (Greatest(home, away), False),
        (Least(home, away), False),
        (F(f"{match}home__name"), False),
        (F(f"{match}away__name"), False),
        (home, False),
        (F(f"{match}forfeit"), False),
    ]
    # Said outright, as SQLite and PostgreSQL put nulls at opposite ends.
    first, last = (True, None) if latest_first else (None, True)
    return [
        OrderBy(F(f"{match}played_at"), latest_first),
        *(OrderBy(key, back != latest_first, first, last) for key, back in maybe_null),
        OrderBy(F(f"{match}id"), latest_first),
    ]


def _depth_in_finals(fixture: str) -> Case:
    """Finals that came from a file have only their names to say which led to which."""
    named = (
        When(Q(**{f"{fixture}label__icontains": word}), then=depth)
        for word, depth in _FINALS_DEPTHS.items()
    )
    return Case(When(Q(**{f"{fixture}label": ""}), then=0), *named, default=0)


def place_at_end(season: Season) -> None:
    """Have the current write end by moving `season` to its place, if its first date has changed."""
    club_id = season.league.club_id
    current_write(club_id).end_with(("place", season.id), partial(_place, season.id, club_id))


def arrange_seasons(club_id: int) -> None:
    """Give each of a club's seasons its `position`. For use inside a write."""
    leagues = defaultdict(list)
    for season in Season.objects.filter(league__club=club_id).order_by("id"):
        leagues[season.league_id].append(season)
    dates = {pk: at for seasons in leagues.values() for pk, at in _dates(seasons).items()}
    in_order = (_in_order(seasons, dates) for seasons in leagues.values())
    moved = []
    for position, season in enumerate(heapq.merge(*in_order, key=lambda each: dates[each.id]), 1):
        if season.position != position:
            season.position = position
            moved.append(season)
    Season.objects.bulk_update(moved, ["position"])


def _place(season_id: int, club_id: int) -> None:
    active = Q(fixtures__state__in=Fixture.ACTIVE)
    played = active & Q(fixtures__match__status="finished")
    first = Coalesce(
        Min("fixtures__match__played_at", filter=played), Min("fixtures__starts_at", filter=active)
    )
    row = Season.objects.filter(pk=season_id)
    for held, began_at in row.annotate(first=first).values_list("began_at", "first"):
        if began_at != held:
            row.update(began_at=began_at)
            arrange_seasons(club_id)


def _dates(seasons: Iterable[Season]) -> dict[int, datetime]:
    """One league's seasons, by id. One with no dates yet follows all that were made before it."""
    dates, latest = {}, LONG_AGO
    for season in seasons:
        dates[season.id] = season.began_at or max(latest, season.created_at or LONG_AGO)
        latest = max(latest, dates[season.id])
    return dates


def _in_order(seasons: list[Season], dates: dict[int, datetime]) -> list[Season]:
    """Those that the organiser placed keep their order, and the rest go among them by date."""
    placed = sorted((each for each in seasons if each.placed_by_hand), key=lambda s: s.position)
    for season in seasons:
        if not season.placed_by_hand:
            earlier = (
                n for n, other in enumerate(placed, 1) if dates[other.id] <= dates[season.id]
            )
            placed.insert(max(earlier, default=0), season)
    return placed
