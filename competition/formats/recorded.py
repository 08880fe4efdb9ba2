"""Finals that came from a results file: matches with names, and no draw that leads to them."""

from collections.abc import Sequence

from competition.bracket import verdict_over
from competition.formats.base import Format, Taken, Taker, in_order
from competition.recorded_finals import Recorded, Title, depth_of, title_of
from competition.stage import Due, Entrant, Meeting, Placed, Progress, Slot, Source, StageRules


class RecordedFinals(Format):
    key, name = "recorded", "Finals from a results file"

    def draw(self, rules: StageRules, entrants: Sequence[Entrant | None]) -> list[Slot]:
        return in_order(entrants)

    def missing(self, progress: Progress) -> list[Due]:
        return []

    def misfits(self, progress: Progress) -> list[Meeting]:
        return []

    def title(self, progress: Progress) -> Title:
        return title_of(matches_of(progress))

    def is_finished(self, progress: Progress) -> bool:
        return self.title(progress).champion is not None

    def placings(self, progress: Progress) -> list[Placed]:
        """By the deepest match that each played. Nobody is first until the champion is known."""
        reached: dict[int, tuple[int, bool]] = {}
        for each in matches_of(progress):
            depth = depth_of(each.label, each.decides)
            for player in (each.home, each.away):
                third = each.decides == "third" and player == each.winner
                reached[player] = max(reached.get(player, (0, False)), (depth, third))
        champion = self.title(progress).champion
        reached.pop(champion or 0, None)
        others = [
            Placed(player, 2 + sum(other > own for other in reached.values()))
            for player, own in reached.items()
        ]
        return ([Placed(champion, 1)] if champion else []) + sorted(
            others, key=lambda p: p.position
        )

    def take(self, progress: Progress, source: Source, taker: Taker) -> Taken:
        return Taken(needs_results=True)


def matches_of(progress: Progress) -> list[Recorded]:
    """The stage's matches that are in no tie."""
    found = []
    for each in (each for each in progress.meetings if each.active and not each.tie):
        match = Recorded(each.label, each.decides, each.day, each.home, each.away, counted=False)
        if result := each.result:
            match = match._replace(
                counted=True,
                points=None if result.forfeit else (result.home_points, result.away_points),
                winner={"home": each.home, "away": each.away}.get(verdict_over([result]) or ""),
            )
        found.append(match)
    return found
