"""Whether a list of stages makes sense, before anything is drawn."""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import astuple

from basics.refusal import Unreadable
from competition.formats import BRACKETS, FORMATS, TABLES
from competition.formats.footy_finals import FIXED_SIZES
from competition.formats.groups import group_name
from competition.stage import Source, StageRules

MOST_IN_A_ZONE = 64
_KNOCKOUTS = ("knockout", "double_elimination")
# Settings that only some formats take. Any other would be passed over in silence.
_ONLY_FOR: dict[str, Collection[str]] = {
    "groups": ("round_robin",),
    "third_place": ("knockout",),
    "seeding": _KNOCKOUTS,
    "rounds": ("swiss",),
    "pairing": ("swiss",),
    "bye_score": TABLES,
    "extra_time": BRACKETS,
}


def check_stages(stages: Sequence[StageRules], entered: Collection[int]) -> None:
    """Raise `Unreadable` for the first thing that is wrong, naming its stage."""
    for number, rules in enumerate(stages, start=1):
        for problem in _problems(rules, stages[: number - 1], entered):
            raise Unreadable(f"Stage {number}: {problem}", field="stages", stage=number)


def takes(format_: str, setting: str) -> bool:
    """Whether a setting of `StageRules` means anything in a format."""
    if setting == "legs":
        return format_ in ("round_robin", "knockout")
    return format_ in _ONLY_FOR.get(setting, FORMATS)


def group_names(rules: StageRules) -> list[str]:
    if rules.format not in TABLES:
        return []
    if isinstance(rules.groups, list):
        return [group.name for group in rules.groups]
    return [group_name(index) for index in range(rules.groups)]


def _problems(
    rules: StageRules, earlier: Sequence[StageRules], entered: Collection[int]
) -> Iterator[str]:
    usual, name = StageRules(format=rules.format), FORMATS[rules.format].name.lower()
    for setting, formats in _ONLY_FOR.items():
        if rules.format not in formats and getattr(rules, setting) != getattr(usual, setting):
            yield f"a {name} takes no `{setting}`."
    most_legs = {"round_robin": rules.legs or 1, "knockout": 2}.get(rules.format, 1)
    if (rules.legs or 1) > most_legs:
        yield f"a {name} has at most {'two legs' if most_legs == 2 else 'one leg'}."
    if rules.title and any(each.title for each in earlier):
        yield "an earlier stage gives the title already, and only one can."
    if rules.title and rules.group_count > 1:
        yield "several groups have no single winner, so it cannot give the title."
    if isinstance(rules.groups, list):
        if rules.entrants is not None:
            yield "its groups list their own entrants, so it takes no `entrants`."
        if len(set(group_names(rules))) < len(rules.groups):
            yield "two of its groups have the same name."
    if rules.zones is not None and (earlier or not _has_sound_zones(rules)):
        yield "divisions are the listed groups of the first stage, each with its zones."
    if rules.play_off_for is not None and not _is_sound_play_off(rules, earlier):
        yield "a play-off is a knock-out for a division that has another below it."
    sources = rules.sources or []
    for index, source in enumerate(sources):
        yield from _source_problems(source, rules, earlier, entered)
        if not source.bye and source in sources[:index]:
            yield f"entrant {index + 1} repeats an earlier one."
    size = FIXED_SIZES.get(rules.format)
    if size and sources and all(each.player for each in sources) and len(sources) != size:
        yield f"the {name} takes {size} players, not {len(sources)}."


def _has_sound_zones(rules: StageRules) -> bool:
    zones, groups = rules.zones or [], rules.groups
    return (
        isinstance(groups, list)
        and 2 <= len(zones) <= len(groups)
        and all(0 <= count <= MOST_IN_A_ZONE for own in zones for count in astuple(own))
        and not (zones[0].up or zones[0].play_off_up or zones[-1].down or zones[-1].play_off_down)
    )


def _is_sound_play_off(rules: StageRules, earlier: Sequence[StageRules]) -> bool:
    ranks = range(1, len(earlier[0].zones or ())) if earlier else ()
    return rules.format == "knockout" and rules.play_off_for in ranks


def _source_problems(
    source: Source, rules: StageRules, earlier: Sequence[StageRules], entered: Collection[int]
) -> Iterator[str]:
    if source.bye:
        if source != Source(bye=True) or rules.seeding != "as_listed":
            yield "a `bye` stands alone, and only in a knock-out that is `as_listed`."
    elif source.player:
        if source != Source(player=source.player):
            yield "an entrant is a `player` or a `position` of a `stage`, not both."
        if source.player not in entered:
            yield f"player {source.player} is not entered in this season."
    elif not (source.stage and source.position):
        yield "an entrant is a `player`, a `bye`, or a `position` of a `stage`."
    elif source.stage > len(earlier):
        yield f"entrants can only come from an earlier stage, and not from stage {source.stage}."
    elif earlier[source.stage - 1].format == "recorded":
        yield "finals from a results file send nobody on."
    elif source.group is not None:
        if source.group not in group_names(earlier[source.stage - 1]):
            yield f"stage {source.stage} has no group “{source.group}”."
        if source.after or source.best:
            yield "`after` and `best` compare groups, so they do not go with one `group`."
