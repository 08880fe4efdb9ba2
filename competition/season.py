"""A season as a list of stages: who enters each, which gives the title, and the final placings."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from competition.checks import group_names
from competition.formats import BRACKETS, FORMATS, RECORDED
from competition.formats.base import Taken, Taker
from competition.stage import Entrant, Placed, Progress, Source, StageRules

WaitingFor = Literal["results", "decider", "draw"]


class Field(NamedTuple):
    """A stage's `entrants`, best seed first, or what they are `waiting_for`."""

    entrants: Sequence[Entrant | None] = ()
    waiting_for: WaitingFor | None = None
    # Each set of players that a decider has to part, and the stage in which they are level.
    level: Sequence[tuple[int, list[int]]] = ()


def field_of(
    rules: StageRules,
    clubs: Mapping[int, str],
    everyone: Sequence[int],
    progress_of: Callable[[int], Progress | None],
    held: Callable[[int], Mapping[int, int]] | None = None,
) -> Field:
    """Who enters a stage.

    `clubs` has each entry's home club, and `everyone` is the default field. `progress_of` gives an
    earlier stage, or `None` while it is not drawn. `held` is for a stage that has begun: its
    players from an earlier one, with the positions that they came from.
    """
    sources = rules.sources
    if sources is None:
        return Field([Entrant(player, clubs[player]) for player in everyone])
    listed = rules.groups if isinstance(rules.groups, list) else []
    names = [group.name for group in listed for _ in group.entrants] or [""] * len(sources)

    def take(source: Source) -> Taken:
        if not source.stage:
            return Taken(
                [Entrant(source.player) if source.player and source.player in clubs else None]
            )
        if (earlier := progress_of(source.stage)) is None:
            return Taken(needs_results=True)
        taker = Taker(sources, held(source.stage) if held else None)
        return FORMATS[earlier.rules.format].take(earlier, source, taker)

    entrants: list[Entrant | None] = []
    level: list[tuple[int, list[int]]] = []
    seen = set()
    for source, name in zip(sources, names, strict=True):
        taken = take(source)
        if taken.needs_results:
            return Field(waiting_for="results")
        stage = source.stage or 0
        level += [(stage, tie) for tie in taken.level if (stage, tie) not in level]
        for each in taken.entrants:
            if each is None or each.player in seen:
                entrants.append(None)
            else:
                seen.add(each.player)
                entrants.append(each._replace(club=clubs[each.player], listed_in=name))
    return Field(waiting_for="decider", level=level) if level else Field(entrants)


def title_stage(stages: Sequence[StageRules]) -> int | None:
    """The number of the stage whose winner is the champion.

    Unless one is chosen, it is the last that the winners go on to. A plate's own final is never it.
    """
    if stages and stages[0].zones:
        return 1
    for number, rules in enumerate(stages, start=1):
        if rules.title:
            return number
    winners_reach, last = set[int](), 1
    for number, rules in enumerate(stages, start=1):
        if _takes_winners_of(rules) & winners_reach:
            winners_reach.add(number)
            last = number if rules.title is None else last
        elif not rules.fed_by:
            winners_reach.add(number)
    return last if stages and stages[last - 1].title is None else None


def is_league(stages: Sequence[StageRules]) -> bool:
    """Whether it is one table of everyone, with at most a league's finals after it."""
    first, *later = stages
    one_table = first.format == "round_robin" and first.sources is None and first.group_count == 1
    return one_table and len(later) <= 1 and all(map(is_leagues_finals, later))


def is_leagues_finals(rules: StageRules) -> bool:
    return rules.format == RECORDED.key or (rules.keep_draw and rules.format in BRACKETS)


def winner_of(placings: Sequence[Placed]) -> int | None:
    """The one player who is first. Several groups have no single winner."""
    first = [each.player for each in placings if each.position == 1]
    return first[0] if len(first) == 1 else None


def final_placings(
    stages: Sequence[StageRules],
    placings: Mapping[int, Sequence[Placed]],
    everyone: Iterable[int],
) -> list[tuple[int, int]]:
    """A place for `everyone`, as (place, player), given each drawn stage's own `placings`.

    The title stage comes first, then each other later stage in order, and then the first.
    Divisions come in their order, and their play-offs place nobody.
    """
    title, order = title_stage(stages), list[int]()

    def add(number: int) -> None:
        # Those who went on from it as winners come before those who did not.
        for later in range(number + 1, len(stages) + 1):
            if number in _takes_winners_of(stages[later - 1]) and later not in order:
                add(later)
        if number not in order:
            order.append(number)

    order += [title] if title else []
    for number in (*range(2, len(stages) + 1), 1):
        add(number)
    ranks: dict[int, tuple[int, int]] = {}
    for index, number in enumerate(order):
        for each in placings.get(number, ()):
            ranks.setdefault(each.player, (index, each.position))
    if stages[0].zones:
        names = group_names(stages[0])
        ranks = {p.player: (names.index(p.group), p.position) for p in placings.get(1, ())}
    players = dict.fromkeys(everyone)
    last = max((index for index, _ in ranks.values()), default=0) + 1
    ranks = {p: rank for p, rank in ranks.items() if p in players}
    ranks |= {player: (last, 1) for player in players if player not in ranks}
    found: list[tuple[int, int]] = []
    for rank, level in groupby(sorted(ranks, key=ranks.__getitem__), key=ranks.__getitem__):
        # After a double forfeit in the final, nobody is first.
        place = max(len(found) + 1, min(rank[1], 2))
        found += [(place, player) for player in level]
    return found


def _takes_winners_of(rules: StageRules) -> set[int]:
    sources = rules.sources or ()
    return {each.stage for each in sources if each.stage and each.position == 1 and not each.after}
