"""What a day is waiting for that only the organiser can give."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from basics.words import plural
from competition.formats.swiss import rounds_of
from leagues.models import Night, Stage
from leagues.stages import outcome
from leagues.stages.brackets import shown_ties
from leagues.stages.loading import Stages, StoredMatch
from leagues.stages.wording import stage_name


class Need(Struct, frozen=True):
    """A decider's `stage` is the one in which its `players` are level."""

    kind: Literal["draw", "round", "decider", "shootout", "confirmation", "result", "player"]
    message: str
    stage: int | None = None
    round: int | None = None
    match: int | None = None
    players: list[int] = []


def needs_of(night: Night, stages: Stages, off_the_tables: set[int]) -> list[Need]:
    """`off_the_tables` has the ids of live matches that no table is going to take."""
    if stages.season.closed:
        return []
    needs: list[Need] = []
    for stage in stages.rows:
        found = (*_of_stage(stages, stage), *_of_matches(stages, stage, off_the_tables))
        needs += [need for need in found if need not in needs]
    return [*needs, *_of_players(night, stages)]


def _of_stage(stages: Stages, stage: Stage) -> Iterator[Need]:
    name, swiss = stage_name(stage.rules), stage.rules.format == "swiss"
    if not stages.is_drawn(stage):
        field = stages.field(stage)
        for number, level in field.level:
            yield _decider(stages, number, level)
        if stage.number == 1:
            yield Need("draw", f"{name}: the draw has not been made.", 1)
        elif field.waiting_for == "draw" and stages.is_drawn(stages[1]):
            why = outcome.explain(stages, stage, field).message
            yield Need("draw", f"{name} cannot be drawn. {why}", stage.number)
    elif swiss and not outcome.is_finished(stages, stage) and not stages.groups_in_play(stage):
        due, rounds = stage.rounds_paired + 1, rounds_of(stages.progress(stage))
        yield Need("round", f"{name}: round {due} of {rounds} can be paired.", stage.number, due)
    elif stage == stages.title and stage.is_table and not stage.rules.open_ended:
        level = outcome.level_at_the_top(stages) if outcome.is_finished(stages, stage) else []
        if level:
            yield _decider(stages, stage.number, level)


def _decider(stages: Stages, number: int, level: list[int]) -> Need:
    message = outcome.waiting_for_decider(stages, [level]).message
    return Need("decider", message, number, players=level)


def _of_matches(stages: Stages, stage: Stage, off_the_tables: set[int]) -> Iterator[Need]:
    ties = shown_ties(stages, stage, stages.progress(stage)) if stage.drawn else ()
    level = {tie.match for tie in ties if tie.status == "level"}

    def need(kind: Literal["shootout", "confirmation", "result"], each: StoredMatch) -> Need:
        meeting = each.meeting
        players = [meeting.home, meeting.away]
        pair = " v ".join(stages.entries[player].name for player in players)
        wrong = {
            "shootout": "is level, and needs a shoot-out",
            "confirmation": "has a result that is unconfirmed or disputed",
            "result": "was begun, and has no result",
        }
        return Need(kind, f"{pair} {wrong[kind]}.", stage.number, None, meeting.id, players)

    for each in (each for each in stages.matches(stage) if each.meeting.active):
        if each.meeting.id in level:
            yield need("shootout", each)
        elif each.status == "finished" and not each.confirmed:
            yield need("confirmation", each)
        elif each.status == "abandoned" or each.meeting.id in off_the_tables:
            yield need("result", each)


def _of_players(night: Night, stages: Stages) -> Iterator[Need]:
    left = [
        each.meeting
        for stage in stages.rows
        for each in stages.matches(stage)
        if each.meeting.active and each.status != "finished"
    ]
    for player in night.away:
        if waiting := sum(player in (meeting.home, meeting.away) for meeting in left):
            name, matches = stages.entries[player].name, plural(waiting, "match", "matches")
            yield Need("player", f"{name} is away, with {matches} to play.", players=[player])
