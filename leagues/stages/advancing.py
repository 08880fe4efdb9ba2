"""Keeps one stage's draw and matches in step with the results. For use inside a write."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.db.models import Q
from msgspec import structs

from basics.refusal import Illegal
from clubs.names import name_key
from competition.divisions import play_offs
from competition.formats import FORMATS, RECORDED, swiss
from competition.formats.base import swapped
from competition.formats.groups import group_name
from competition.season import Field
from competition.stage import Due, Progress, Slot, StageRules
from games.events import Forfeit
from leagues import models
from leagues.fixtures import new_fixture, revise, save_fixtures
from leagues.models import Entry, Fixture, Season, Stage
from leagues.stages.loading import Stages, StoredMatch
from matches.models import Match
from matches.recorders import Recorder
from matches.recording import record
from web.bulk import delete_all


def follow_sources(stages: Stages, stage: Stage) -> bool:
    """Draw a later stage, draw it again or take its draw back. Says whether anything changed.

    The first stage is drawn by the organiser. From then on it only takes in late arrivals.
    """
    rules, begun = stage.rules, stage.drawn and stages.has_begun(stage)
    if (
        stage.is_whole_table
        or rules.format == RECORDED.key
        or not (stage.drawn or stage.number > 1)
    ):
        return False
    if stage.drawn and stage.is_table and rules.sources is None and (begun or stage.number == 1):
        # With no round left to play, a newcomer would only reopen or reorder a Swiss.
        too_late = stage.rounds_paired and swiss.is_all_paired(stages.progress(stage))
        return not too_late and take_in_late_arrivals(stages, stage)
    if begun and not rules.follows_results:
        return False
    field = stages.field(stage, begun=begun)
    # One that has begun keeps its draw for as long as nothing shows it to be wrong.
    return not (field.waiting_for and begun) and store_draw(stages, stage, field)


def follow_zones(stages: Stages) -> None:
    """A play-off's places are counted from a division's foot, so they move if its size changes."""
    wanted = {each.play_off_for: each.entrants for each in play_offs(stages[1].rules)}
    for stage in stages.rows:
        if (rank := stage.rules.play_off_for) in wanted and stage.rules.entrants != wanted[rank]:
            stage.rules = structs.replace(stage.rules, entrants=wanted[rank])
            stage.save(update_fields=["settings"])


def as_drawn(progress: Progress, field: Field) -> Progress:
    """A stage as it would be with `field` drawn into it. One that is waiting leaves it empty."""
    rules = progress.rules
    slots = swapped(FORMATS[rules.format].draw(rules, field.entrants), rules.swaps)
    lines = len(field.entrants if rules.seeding == "as_listed" else slots)
    return replace(progress, slots=slots, lines=lines)


def store_draw(stages: Stages, stage: Stage, field: Field) -> bool:
    """Draw `field`, or take the draw back if that is waiting. Says whether anything changed."""
    if field.waiting_for and not stage.drawn:
        return False
    new, drawn = as_drawn(stages.progress(stage), field), not field.waiting_for
    slots, lines = new.slots, new.lines
    if drawn and stage.drawn and (lines, slots) == (stage.lines, stages.slots(stage)):
        return False
    unpair_unless_begun(stages, stage)
    if stage.rounds_paired:
        # A correction has put someone out of a Swiss that has begun. Their byes go with them.
        stage.byes.exclude(entry__player__in=[slot.player for slot in slots]).delete()
    stage.drawn, stage.lines = drawn, lines
    stage.save()
    stage.slots.all().delete()
    add_slots(stages, stage, slots)
    return True


def unpair_unless_begun(stages: Stages, stage: Stage) -> None:
    """Take back all the rounds of a Swiss, if no match in it has begun."""
    if stage.rounds_paired and not stages.has_begun(stage):
        retire(stages, stage, stages.matches(stage))
        stage.byes.all().delete()
        stage.rounds_paired = 0
        stage.save(update_fields=["rounds_paired"])
        stages.forget(stage)


def add_slots(stages: Stages, stage: Stage, slots: Sequence[Slot]) -> None:
    entries = dict(stages.season.entries.values_list("player", "id"))
    models.Slot.objects.bulk_create(
        models.Slot(
            stage=stage,
            entry_id=entries[slot.player],
            seed=slot.seed,
            line=slot.line,
            group=slot.group,
            **dict(
                zip(("from_stage", "from_group", "from_position"), slot.origin or (), strict=False)
            ),
        )
        for slot in slots
    )
    stages.forget(stage)


def misfits_of(stages: Stages, stage: Stage) -> list[StoredMatch]:
    """The matches that no longer follow from the stage's draw and results."""
    if stage.is_whole_table:
        return []
    ids = {each.id for each in FORMATS[stage.rules.format].misfits(stages.progress(stage))}
    return [each for each in stages.matches(stage) if each.meeting.id in ids]


def retire(stages: Stages, stage: Stage, matches: Sequence[StoredMatch]) -> None:
    """Take matches out of a stage. One with any events is kept, as void, for its history."""
    if not matches:
        return
    ids = {each.meeting.id for each in matches}
    with_events = stages.season.fixtures.filter(match__version__gt=0)
    kept = ids.intersection(with_events.values_list("match", flat=True))
    delete_all(Match.objects.filter(id__in=ids - kept))
    for fixture in Fixture.objects.filter(match__in=kept):
        state = Fixture.State.VOID if fixture.is_active else fixture.state
        # Reinstating a leaver must not bring back a match that no stage holds.
        out_of_it: dict[str, Any] = {"group": "", "tie": "", "leg": 0, "settled_by": None}
        revise(fixture, **out_of_it, state=state, reason="The draw was changed.")
    stages.forget(stage)


def make_missing(stages: Stages, stage: Stage) -> None:
    """A league's one table gets its matches from `leagues.seasons.schedule`, with their dates."""
    if not stage.is_whole_table:
        make_matches(stages, stage, FORMATS[stage.rules.format].missing(stages.progress(stage)))


def make_matches(stages: Stages, stage: Stage, due: Sequence[Due]) -> list[Fixture]:
    if not due:
        return []
    fixtures = _new_matches(stages, stage, due)
    save_fixtures(stages.season, fixtures)
    stages.forget_matches(stage)
    return fixtures


def matches_of_groups(stages: Stages, stage: Stage, field: Field) -> list[Fixture]:
    """The matches, unsaved, that a stage of groups needs if `field` is drawn into it afresh."""
    left = {player for player, entry in stages.entries.items() if entry.withdrawn}
    drawn = replace(as_drawn(stages.progress(stage), field), meetings=[], withdrawn=left)
    return _new_matches(stages, stage, FORMATS[stage.rules.format].missing(drawn))


def _new_matches(stages: Stages, stage: Stage, due: Sequence[Due]) -> list[Fixture]:
    season, players = stages.season, {player for each in due for player in (each.home, each.away)}
    found = season.entries.filter(player__in=players).select_related("player")
    entries, fixtures = {entry.player_id: entry for entry in found}, []
    for each in due:
        fixture = new_fixture(
            season,
            entries[each.home],
            entries[each.away],
            stage=Fixture.Stage.REGULAR if stage.is_table else Fixture.Stage.FINALS,
            stage_number=stage.number,
            **{name: getattr(each, name) for name in ("round", "group", "tie", "leg", "label")},
        )
        # Extra time follows a match's own score, which says nothing of a tie over two legs.
        if each.leg or stage.rules.extra_time is not None:
            fixture.match.rules["extra_time"] = bool(stage.rules.extra_time) and not each.leg
        fixtures.append(fixture)
    return fixtures


def forfeit_leavers(stages: Stages, stage: Stage, *, begun_too: bool) -> bool:
    """Give each open tie of someone who has withdrawn to their opponent. Says if there was any.

    A tie with events is left alone unless `begun_too`: an organiser may have undone its forfeit.
    """
    left = {slot.player for slot in stages.slots(stage) if stages.members[slot.player].withdrawn}
    if stage.is_table or not left:
        return False
    leavers = {entry.player_id: entry for entry in stages.season.entries.filter(player__in=left)}
    ties = stage.fixtures.outstanding().exclude(tie="").select_related("match")
    ties = ties.filter(Q(match__home__in=left) | Q(match__away__in=left))
    theirs = list(ties if begun_too else ties.filter(match__version=0))
    for fixture in theirs:
        _forfeit(fixture, leavers.get(fixture.match.home_id), leavers.get(fixture.match.away_id))
        stages.forget(stage)
    return bool(theirs)


def file_recorded_finals(season: Season) -> None:
    """Put finals from a file in the season's bracket stage, which is made or removed to suit."""
    stages = Stages(season)
    brackets = [stage.number for stage in stages.rows if not stage.is_table]
    loose = Fixture.objects.active().filter(season=season, stage=Fixture.Stage.FINALS, tie="")
    numbers, finals = set(loose.values_list("stage_number", flat=True)), stages.finals
    if finals and finals.rules.play_off_for and (stray := loose.first()):
        raise Illegal(
            f"{stray.match} is in no play-off that the divisions have drawn. "
            "They need all their results, and any decider, first."
        )
    if strays := numbers - set(brackets):
        if finals is None:
            finals = Stage(season=season, number=len(stages.rows) + 1)
            titled = any(stage.rules.title for stage in stages.rows)
            finals.rules = StageRules(format=RECORDED.key, name="Finals", title=not titled)
            finals.save()
        loose.filter(stage_number__in=strays).update(stage_number=finals.number)
    elif stages.rows[-1].rules.format == RECORDED.key and len(stages.rows) not in numbers:
        stages.rows[-1].delete()


def _forfeit(fixture: Fixture, home: Entry | None, away: Entry | None) -> None:
    revise(fixture, settled_by=home or away)
    forfeit = Forfeit(by="both" if home and away else "home" if home else "away")
    recorder = Recorder(f"withdrawal:{fixture.settled_by_id}", organiser=True)
    record(fixture.match, recorder, [forfeit])


def take_in_late_arrivals(stages: Stages, stage: Stage) -> bool:
    """Each joins the smallest group, unless a stage that this one feeds has begun."""
    slots = stages.slots(stage)
    drawn = {slot.player for slot in slots}
    late = [
        each for each in stages.entries.values() if not (each.withdrawn or each.player in drawn)
    ]
    if not late or any(map(stages.has_begun, stages.fed_from(stage.number))):
        return False
    sizes = Counter(slot.group for slot in slots) or Counter({group_name(0): 0})
    mates = Counter((slot.group, slot.club) for slot in slots if slot.club)
    added, last = [], max((max(slot.seed, slot.line) for slot in slots), default=0)
    for seed, entry in enumerate(late, start=last + 1):
        group = min(sizes, key=lambda name: (sizes[name], mates[name, name_key(entry.club)], name))
        sizes[group] += 1
        added.append(Slot(entry.player, seed, seed, group))
    add_slots(stages, stage, added)
    return True


def replace_player(season: Season, old: int, new: int | None) -> None:
    """Put `new` wherever a stage's settings name `old`. With `None`, take `old` out of them."""
    for stage in season.stages.all():
        if (rules := stage.rules.with_player_replaced(old, new)) != stage.rules:
            stage.rules = rules
            stage.save(update_fields=["settings"])
