"""What is clinched or out of reach. It may be late to say so, but is never wrong. Pure."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction

from competition.bracket import THIRD
from competition.formats import BRACKETS, TABLES
from competition.formats.footy_finals import FIXED_SIZES
from competition.formats.swiss import rounds_of
from competition.formats.tables import groups_of
from competition.ranking import Row
from competition.records import TableRules
from competition.stage import Progress, Source
from stats.playing_out import StagesSoFar
from stats.values.season import Proved

# Each player's best and worst position.
Ranges = dict[int, tuple[int, int]]


def table_ranges(
    rows: Sequence[Row],
    left: Mapping[int, int],
    rules: TableRules,
    passed_over: Collection[int] = (),
) -> Ranges:
    """Where each can finish, with `left` more matches at most, and without the `passed_over`.

    While any match remains it trusts points alone, and takes a possible tie as open either way.
    """
    final = not any(left.values())
    ends = {
        row.player: [Fraction(-row.position)] if final else _ends(row, left[row.player], rules)
        for row in rows
        if row.player not in passed_over
    }
    least, most = sorted(map(min, ends.values())), sorted(map(max, ends.values()))
    return {
        player: (
            len(ends) - bisect_right(least, max(own)) + 1,
            len(ends) - bisect_left(most, min(own)),
        )
        for player, own in ends.items()
    }


def _ends(row: Row, left: int, rules: TableRules) -> list[Fraction]:
    worth, record = rules.points.as_json().values(), row.record
    # Any of the matches may yet be voided, so every number of them is tried.
    totals = [
        (record.points + more * each, record.played + more)
        for more in range(left + 1)
        for each in (min(worth), max(worth))
    ]
    if not rules.points_per_game:
        return [Fraction(points) for points, _ in totals]
    return [Fraction(points, played) if played else Fraction(0) for points, played in totals]


def stage_ranges(progress: Progress, passed_over: Collection[int] = ()) -> Ranges:
    """Where each player of a drawn stage can finish, in their group or in the bracket."""
    if progress.rules.format not in TABLES:
        return _bracket_ranges(progress)
    format_, found = TABLES[progress.rules.format], Ranges()
    tables = progress.remembered(format_.tables)
    for name, group in groups_of(progress).items():
        left = Counter(p for m in group.meetings if m.outstanding for p in (m.home, m.away))
        if not format_.group_is_finished(progress, group):
            unpaired = rounds_of(progress) - progress.rounds_paired
            rests = progress.legs * bool(progress.table_rules.bye_score and len(group.players) % 2)
            more = max(unpaired, 0) if format_.key == "swiss" else rests
            left.update(dict.fromkeys(group.players, more))
        found |= table_ranges(tables[name], left, progress.table_rules, passed_over)
    return found


def _bracket_ranges(progress: Progress) -> Ranges:
    format_, size = BRACKETS[progress.rules.format], len(progress.slots)
    found = {slot.player: (1, size) for slot in progress.slots}
    if third := format_.states(progress).get(THIRD):
        found |= {player: (3, 4) for player in (third.home, third.away) if isinstance(player, int)}
    return found | {each.player: (each.position,) * 2 for each in format_.placings(progress)}


class StageProof:
    """Follows, from stage to stage, who must be in each and who still may be."""

    def __init__(self, so_far: StagesSoFar) -> None:
        self.so_far = so_far
        self.must: dict[int, set[int]] = {}
        # Everyone who may be in the stage has a range in it.
        self.ranges: dict[int, Ranges] = {}
        self.fixed: dict[int, Progress] = {}
        for stage in so_far.stages:
            self._follow(stage)

    def reaches(self, player: int, stage: int) -> Proved | None:
        if player in self.must[stage]:
            return "clinched"
        return None if player in self.ranges[stage] else "eliminated"

    def wins(self, player: int, stage: int) -> Proved | None:
        if player not in self.ranges[stage]:
            return "eliminated"
        best, worst = self.ranges[stage][player]
        return "eliminated" if best > 1 else "clinched" if worst == 1 else None

    def _follow(self, stage: Progress) -> None:
        number, rules = stage.number, stage.rules
        field = self.so_far.field(stage, self.fixed)
        # A draw may be made again once a result that it rested on has been taken back.
        in_doubt = rules.follows_results and field.waiting_for == "results"
        drawn = {slot.player for slot in stage.slots} if number in self.so_far.drawn else None
        if drawn is not None and not in_doubt:
            self.fixed[number], self.must[number] = stage, drawn
            self.ranges[number] = stage_ranges(stage, stage.passed_over)
            return
        if field.waiting_for:
            may, must = self._through(rules.sources or ())
            most = sum(self._most_from(source) for source in rules.sources or ())
        else:
            may = must = {each.player for each in field.entrants if each}
            most = len(may)
        # A system of a fixed size leaves out whoever is over its number.
        self.must[number] = must if most <= FIXED_SIZES.get(rules.format, most) else set()
        self.ranges[number] = dict.fromkeys(may | (drawn or set()), (1, len(self.so_far.clubs) + 1))

    def _through(self, sources: Sequence[Source]) -> tuple[set[int], set[int]]:
        """Who may be given by these sources, and who must."""
        must = {each.player for each in sources if each.player and each.player in self.so_far.clubs}
        may = set(must)
        for number in {each.stage for each in sources if each.stage}:
            earlier = self.fixed.get(number)
            groups = {slot.player: slot.group for slot in earlier.slots} if earlier else {}
            for player, (best, worst) in self.ranges[number].items():
                own = [
                    each
                    for each in sources
                    if each.stage == number
                    and best <= (each.position or 1) <= worst
                    and (not earlier or each.group in (None, groups[player]))
                ]
                if own:
                    may.add(player)
                whole = {each.position for each in own if not (each.best or each.after)}
                if earlier and player not in earlier.passed_over and len(whole) > worst - best:
                    must.add(player)
        return may, must

    def _most_from(self, source: Source) -> int:
        if not source.stage or source.group:
            return 1
        rules = self.so_far.stages[source.stage - 1].rules
        sharing = rules.group_count if rules.format in TABLES else len(self.so_far.clubs)
        return source.best or sharing
