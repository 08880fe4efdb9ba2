"""Gives a season the stages that a file brings: an export's own, or those that its groups make."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from basics.refusal import Unreadable
from clubs.access import Visitor
from competition.criteria import Points
from competition.formats import FORMATS, RECORDED
from competition.stage import GroupRules, Slot, Source, StageRules
from imports.people import Person
from imports.reading.setup import Byes, Draw, Setup, StageItem
from imports.steps import Step
from leagues import limits, models
from leagues.models import Entry, Season, Stage
from leagues.stages.advancing import add_slots, store_draw
from leagues.stages.loading import Stages
from leagues.tournaments.services import set_seeding, set_stages

# Each stage's groups, and each group's players in the order of the file.
Groups = dict[int, dict[str, list[Person]]]


def is_untouched(stages: Stages) -> bool:
    """Whether the season is a plain league with no match, which a file may give other stages."""
    return (
        len(stages.rows) == 1 and stages[1].is_whole_table and not stages.season.fixtures.exists()
    )


def groups_in(steps: Sequence[Step]) -> Groups:
    groups: Groups = {}
    for step in steps:
        if step.row.group and step.row.stage and step.action != "leave_out":
            players = groups.setdefault(step.row.stage, {}).setdefault(step.row.group, [])
            players += [person for person in (step.home, step.away) if person not in players]
    return {
        number: dict(sorted(groups[number].items(), key=lambda g: (len(g[0]), g[0])))
        for number in sorted(groups)
    }


def with_players(rules: StageRules, new: Callable[[int], int]) -> StageRules:
    """The rules with each player's number replaced."""

    def each(sources: list[Source]) -> list[Source]:
        return [replace(s, player=new(s.player)) if s.player else s for s in sources]

    groups = rules.groups
    if isinstance(groups, list):
        groups = [GroupRules(group.name, each(group.entrants)) for group in groups]
    swaps = [(new(one), new(other)) for one, other in rules.swaps]
    return replace(
        rules, entrants=rules.entrants and each(rules.entrants), groups=groups, swaps=swaps
    )


def check_setup(setup: Setup) -> None:
    """Raises `Unreadable` if an export's stages have been edited out of shape."""
    stages, count = setup.of(StageItem), len(setup.entrants)
    players: list[int] = []
    for item in stages:
        with_players(item.rules, lambda number: players.append(number) or number)  # type: ignore[func-returns-value]
    drawn = [(draw.stage, slot[0]) for draw in setup.of(Draw) for slot in draw.slots]
    byes = [(item.stage, bye[0]) for item in setup.of(Byes) for bye in item.byes]
    players += [player for _, player in drawn + byes]
    numbers = [stage for stage, _ in drawn + byes]
    sound = all(1 <= player <= count for player in players) and len(set(drawn)) == len(drawn)
    sound &= all(number <= len(stages) for number in numbers) and set(byes) <= set(drawn)
    if not sound or not all(_within_limits(item.rules) for item in stages):
        raise Unreadable("The stages in the “setup” column are not as they were exported.")
    for draw in setup.of(Draw):
        listed = stages[draw.stage - 1].rules.groups
        if isinstance(listed, list) and {s[3] for s in draw.slots} - {g.name for g in listed}:
            raise Unreadable("A draw in the “setup” column names a group that its stage has not.")


def _within_limits(rules: StageRules) -> bool:
    sources = rules.sources or []
    counts = [n for s in sources for n in (s.stage, s.position, s.after, s.best) if n is not None]
    counts += [len(sources), rules.rounds or 0, rules.margin_cap or 0, *(rules.bye_score or ())]
    points = rules.points or {}
    return (
        rules.format in FORMATS.keys() - {RECORDED.key}
        and 1 <= rules.group_count <= limits.ENTRIES
        and 1 <= (rules.legs or 1) <= limits.LEGS
        and all(0 <= count <= limits.ROUNDS for count in counts)
        and points.keys() <= Points.__annotations__.keys()
        and all(abs(value) <= limits.POINTS_FOR_A_RESULT for value in points.values())
        and len(rules.name) <= 100
        and rules.name.isprintable()
    )


def restore_stages(user: Visitor, season: Season, setup: Setup, entries: Sequence[Entry]) -> None:
    """Puts an export's stages back as they were drawn. `entries` are its entrants', in order."""
    for entry, entrant in zip(entries, setup.entrants, strict=True):
        entry.home_club = entry.home_club or entrant.home_club
        if not entry.player.anonymised:
            entry.team_name = entry.team_name or entrant.team_name
        entry.withdrawn, entry.keeps_place_until = entrant.withdrawn, entrant.keeps_place_until
        entry.save()
    set_seeding(user, season, [entry.player_id for entry in entries])
    items = setup.of(StageItem)
    wanted = [with_players(item.rules, lambda n: entries[n - 1].player_id) for item in items]
    set_stages(user, season, wanted)
    stages = Stages(season)
    for stage, item, rules in zip(stages.rows, items, wanted, strict=True):
        stage.drawn, stage.lines, stage.rounds_paired = item.drawn, item.lines, item.rounds_paired
        stage.rules = rules
        stage.save()
    columns = ("seed", "line", "group", "from_stage", "from_group", "from_position")
    models.Slot.objects.bulk_create(
        models.Slot(
            stage=stages[draw.stage],
            entry=entries[player - 1],
            **dict(zip(columns, slot, strict=True)),
        )
        for draw in setup.of(Draw)
        for player, *slot in draw.slots
    )
    models.Bye.objects.bulk_create(
        models.Bye(stage=stages[item.stage], entry=entries[player - 1], round=round_, worth=worth)
        for item in setup.of(Byes)
        for player, round_, worth in item.byes
    )


def make_groups(
    user: Visitor, season: Season, steps: Sequence[Step], entries: Mapping[Person, Entry]
) -> None:
    """Makes each stage of groups that the season lacks, and adds newcomers to those that it has."""
    for number, groups in groups_in(steps).items():
        stages = Stages(season)
        listed = [
            GroupRules(name, [Source(player=entries[person].player_id) for person in people])
            for name, people in groups.items()
        ]
        held = [stage.rules for stage in stages.rows]
        stage = stages[number] if number <= len(held) else None
        if stage and (stage.rules.format != "round_robin" or stage.rules.fed_by):
            continue
        if stage and stages.is_drawn(stage):
            _add_newcomers(stages, stage, listed)
            continue
        rules = stage.rules if stage else StageRules(format="round_robin", name="Second groups")
        legs = _legs([step for step in steps if step.row.stage == number and step.row.group])
        rules = replace(
            rules, groups=listed, entrants=None, legs=rules.legs or legs, open_ended=False
        )
        set_stages(user, season, [*held[: number - 1], rules, *held[number:]])
        stages = Stages(season)
        store_draw(stages, stages[number], stages.field(stages[number]))


def _legs(steps: Sequence[Step]) -> int:
    """How often most pairs meet."""
    meetings = Counter(frozenset((step.home, step.away)) for step in steps)
    return min(Counter(meetings.values()).most_common(1)[0][0], limits.LEGS)


def _add_newcomers(stages: Stages, stage: Stage, listed: list[GroupRules]) -> None:
    slots, rules = stages.slots(stage), stage.rules
    drawn, names = {slot.player for slot in slots}, {slot.group for slot in slots}
    new = [
        (source.player, group.name)
        for group in listed
        for source in group.entrants
        if source.player and source.player not in drawn
        if isinstance(rules.groups, list) or group.name in names
    ]
    if new and isinstance(rules.groups, list):
        groups = {group.name: list(group.entrants) for group in rules.groups}
        for player, name in new:
            groups.setdefault(name, []).append(Source(player=player))
        stage.rules = replace(rules, groups=[GroupRules(*group) for group in groups.items()])
        stage.save()
    last = max((max(slot.seed, slot.line) for slot in slots), default=0)
    added = [Slot(player, last + at, last + at, name) for at, (player, name) in enumerate(new, 1)]
    add_slots(stages, stage, added)
