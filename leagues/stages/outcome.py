"""How a season has ended: its champion and its placings, or what they are waiting for."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from basics.words import plural
from competition.divisions import Division, divisions_in, with_seeds_parted
from competition.formats import BRACKETS, RECORDED, TABLES
from competition.formats.recorded import matches_of
from competition.season import Field, final_placings, winner_of
from competition.stage import Placed
from leagues.models import Season, Stage
from leagues.stages.loading import Stages


@dataclass(frozen=True)
class Waiting:
    """What a draw or a title waits for, in the words of `finals/`, and a sentence about it."""

    waiting_for: str | None = None
    message: str = ""
    # Each set of players that a decider has to part.
    level: Sequence[list[int]] = field(default_factory=list)


WAITING_FOR = ("regular_season", "players", "decider")


def is_finished(stages: Stages, stage: Stage) -> bool:
    if stage.is_table and stages.groups_in_play(stage):
        return False
    format_ = stages.format_of(stage)
    if format_ is RECORDED:
        # Unless one is known to be the final, more may follow until the season is closed.
        named = any(each.decides == "title" for each in matches_of(stages.progress(stage)))
        return (named or stages.season.closed) and RECORDED.is_finished(stages.progress(stage))
    return stages.is_drawn(stage) and format_.is_finished(stages.progress(stage))


def placings_in(stages: Stages, stage: Stage) -> list[Placed]:
    format_ = stages.format_of(stage)
    drawn = stages.is_drawn(stage) or format_ is RECORDED
    return format_.placings(stages.progress(stage)) if drawn else []


def divisions_of(stages: Stages) -> list[Division]:
    """Highest first. Empty unless the season has divisions."""
    if not stages[1].rules.zones:
        return []
    undrawn = {stage.rules.play_off_for for stage in stages.rows if not stage.drawn}
    return [
        with_seeds_parted(division, above=rank - 1 in undrawn, below=rank in undrawn)
        for rank, division in enumerate(divisions_in(stages.progress(stages[1])), start=1)
    ]


def champion_in(stages: Stages, division: Division) -> int | None:
    return division.leader if division.finished or stages.season.closed else None


def _division_of(stages: Stages, player: int) -> Division | None:
    own = (d for d in divisions_of(stages) if any(s.player == player for s in d.standings))
    return next(own, None)


def is_decided_for(stages: Stages, player: int) -> bool:
    """Whether the title that they played for has been won: in divisions, their own division's."""
    if division := _division_of(stages, player):
        return champion_in(stages, division) is not None
    return Season.objects.filter(pk=stages.season.pk).exclude(champion=None).exists()


def champion_of(stages: Stages) -> int | None:
    """The winner of the title stage. A league's table has one only once the season is closed."""
    if divisions := divisions_of(stages):
        return champion_in(stages, divisions[0])
    stage, closed = stages.title, stages.season.closed
    if stage is None or stage.rules.group_count > 1 or (stage.rules.open_ended and not closed):
        return None
    if not ((closed and stage.is_table) or is_finished(stages, stage)):
        return None
    winner = winner_of(placings_in(stages, stage))
    return None if stage.is_table and winner in stages.progress(stage).passed_over else winner


def level_at_the_top(stages: Stages) -> list[int]:
    """Those whom a decider has to part before a table can give the title, or move anyone."""
    if divisions := divisions_of(stages):
        return next((level for division in divisions for level in division.level), [])
    stage = stages.title
    if stage is None or not stage.is_table or stage.rules.group_count > 1:
        return []
    first = [each.player for each in placings_in(stages, stage) if each.position == 1]
    return first if len(first) > 1 else []


def has_ended(stages: Stages) -> bool:
    if stages.season.closed:
        return True
    title = stages.title or stages.rows[-1]
    if title.rules.open_ended:
        return False
    over = (stage.rules.open_ended or is_finished(stages, stage) for stage in stages.rows)
    return all(over) and not level_at_the_top(stages)


def season_placings(stages: Stages) -> list[tuple[int, int]]:
    """(place, player) for every entry, or nothing until the season has ended."""
    if not has_ended(stages):
        return []
    placed = {stage.number: placings_in(stages, stage) for stage in stages.rows}
    for stage in stages.rows:
        # In a season that was closed early, whoever is unbeaten must not come below the beaten.
        if stage.drawn and (format_ := BRACKETS.get(stages.format_of(stage).key)):
            placed[stage.number] += format_.still_in(stages.progress(stage))
    return final_placings([stage.rules for stage in stages.rows], placed, stages.entries)


def waiting_for_results(stages: Stages, stage: Stage) -> Waiting:
    """Empty if all of the stage's matches count or have been called off."""
    left = sum(each.meeting.outstanding for each in stages.matches(stage))
    if left:
        matches = plural(left, "match is", "matches are")
        return Waiting("regular_season", f"{matches} still to be played or confirmed.")
    if not stages.is_drawn(stage):
        return Waiting("regular_season", "No match has been played yet.")
    if stage.rules.format in TABLES and not is_finished(stages, stage):
        return Waiting("regular_season", "There are rounds still to be paired.")
    return Waiting()


def waiting_for_decider(stages: Stages, level: Sequence[list[int]]) -> Waiting:
    *others, last = (stages.entries[player].name for player in level[0])
    message = f"{', '.join(others)} and {last} are level on everything, and need a decider."
    return Waiting("decider", message, level)


def explain(stages: Stages, stage: Stage, waiting: Field) -> Waiting:
    """Why a stage is not drawn, given its `field`."""
    if waiting.level:
        return waiting_for_decider(stages, [players for _, players in waiting.level])
    if waiting.waiting_for == "results":
        reasons = (waiting_for_results(stages, stages[n]) for n in sorted(stage.rules.fed_by))
        unknown = Waiting("regular_season", "An earlier stage has yet to be decided.")
        return next((each for each in reasons if each.waiting_for), unknown)
    if waiting.waiting_for and stage.rules.fed_by:
        size = len(stage.rules.sources or ())
        staying = sum(not entry.withdrawn for entry in stages.entries.values())
        takes = f"That takes {size} {stages.season.entrant}s"
        return Waiting("players", f"{takes}, and the season has {staying}.")
    return Waiting("players", "The draw has not been made yet.")


def fixed_until(stages: Stages, player: int | None = None) -> int:
    """The last stage on whose outcome a stage that has begun rests; 0 if there is none.

    Nothing rests on `player` while their division is in play, whatever other divisions have done.
    """
    if player and (division := _division_of(stages, player)) and not division.finished:
        return 0
    begun = (each for each in stages.rows if each.rules.follows_results and stages.has_begun(each))
    return max((number for stage in begun for number in stage.rules.fed_by), default=0)
