"""Pairing the rounds of a Swiss, by rule or by hand, and taking one back."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from basics.refusal import Conflict, Illegal
from basics.words import plural
from clubs.access import Visitor, require_organiser
from competition.formats import swiss
from competition.formats.groups import group_name
from competition.stage import Due, Progress
from leagues import limits
from leagues.changing import changing
from leagues.models import Bye, Fixture, Season, Stage
from leagues.stages import advancing
from leagues.stages.loading import Stages
from leagues.tournaments.services import check_takes_more_rounds, draw_stage, stage_in


class Paired(NamedTuple):
    """`byes` says what each player's is worth."""

    round: int
    fixtures: list[Fixture]
    byes: dict[int, str]


def pair_round(user: Visitor, season: Season, number: int, absent: Collection[int] = ()) -> Paired:
    """Pair the next round for everyone who is not `absent`.

    The pairing is worked out before the club's lock is taken, and again under it only if the stage
    has changed meanwhile.
    """
    require_organiser(user, season.league.club_id)
    stages = Stages(season)
    stage = _swiss(stages, number)
    seen = stages.progress(stage)
    if not stage.drawn:
        seen = advancing.as_drawn(seen, stages.field(stage))
    found = swiss.pair_round(seen, set(absent))
    with changing(user, season):
        stages, stage, progress = _ready(user, season, number)
        _check_players(progress, absent)
        pairs, bye = found if progress == seen else swiss.pair_round(progress, set(absent))
        if not pairs:
            raise Illegal(f"A round needs at least two {season.entrant}s.")
        return _store(stages, stage, pairs, {bye: "win"} if bye else {})


def pair_by_hand(
    user: Visitor,
    season: Season,
    number: int,
    pairs: Sequence[tuple[int, int]],
    byes: Sequence[tuple[int, str]] = (),
) -> Paired:
    """Store the next round as given. Whoever is in neither list misses it."""
    with changing(user, season):
        stages, stage, progress = _ready(user, season, number, by_hand=True)
        named = [player for pair in pairs for player in pair] + [player for player, _ in byes]
        _check_players(progress, named)
        if not named:
            raise Illegal("A round needs a pair or a bye.")
        for index, player in enumerate(named):
            if player in progress.withdrawn:
                raise Illegal(f"{stages.members[player].name} has withdrawn from this season.")
            if player in named[:index]:
                raise Illegal(f"{stages.members[player].name} is in this round twice.")
        return _store(stages, stage, pairs, dict(byes))


def unpair_round(user: Visitor, season: Season, number: int) -> None:
    """Take back the last round, if none of its matches has begun, to pair it again."""
    with changing(user, season):
        stages = Stages(season)
        stage = _swiss(stages, number)
        last = [each for each in stages.matches(stage) if each.meeting.round == stage.rounds_paired]
        if not stage.rounds_paired:
            raise Conflict("No round has been paired yet.")
        if any(each.has_begun for each in last):
            raise Conflict(f"Round {stage.rounds_paired} has begun, so its pairings stand.")
        advancing.retire(stages, stage, last)
        stage.byes.filter(round=stage.rounds_paired).delete()
        stage.rounds_paired -= 1
        stage.save()


def _swiss(stages: Stages, number: int) -> Stage:
    stage = stage_in(stages, number)
    if stage.rules.format != "swiss":
        raise Illegal(f"Stage {number} is no Swiss, so it has no rounds to pair.")
    return stage


def _ready(
    user: Visitor, season: Season, number: int, *, by_hand: bool = False
) -> tuple[Stages, Stage, Progress]:
    """Raise unless another round can be paired. The stage is drawn first if need be."""
    stages = Stages(season)
    if not _swiss(stages, number).drawn:
        draw_stage(user, season, number)
        stages = Stages(season)
    stage = stages[number]
    if by_hand and stage.rules.sources is None:
        # A round beyond the usual number is open to those who came too late for the others.
        advancing.take_in_late_arrivals(stages, stage)
    progress = stages.progress(stage)
    if season.closed:
        raise Conflict("This season has been closed. Reopen it to pair another round.")
    if left := sum(meeting.outstanding for meeting in progress.meetings):
        matches = plural(left, "match is", "matches are")
        raise Conflict(f"{matches} still to be played or confirmed before the next round.")
    if swiss.is_all_paired(progress):
        check_takes_more_rounds(stages, stage)
    # With no number of rounds set, an organiser who pairs by hand may go on as long as they like.
    most = limits.ROUNDS if by_hand and not stage.rules.rounds else swiss.rounds_of(progress)
    if stage.rounds_paired >= most:
        raise Conflict(f"All {plural(most, 'round')} have been paired. Raise `rounds` for more.")
    return stages, stage, progress


def _check_players(progress: Progress, players: Collection[int]) -> None:
    if strangers := set(players) - {slot.player for slot in progress.slots}:
        raise Illegal(f"Player {min(strangers)} is not in this stage.")


def _store(
    stages: Stages, stage: Stage, pairs: Sequence[tuple[int, int]], byes: Mapping[int, str]
) -> Paired:
    stage.rounds_paired = number = stage.rounds_paired + 1
    stage.save()
    Bye.objects.bulk_create(
        Bye(stage=stage, entry=entry, round=number, worth=byes[entry.player_id])
        for entry in stages.season.entries.filter(player__in=byes)
    )
    due = [Due(home, away, number, group_name(0)) for home, away in pairs]
    return Paired(number, advancing.make_matches(stages, stage, due), dict(byes))
