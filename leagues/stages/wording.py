"""Stages and their sources in words."""

import re
from collections import Counter

from basics.words import ordinal
from competition import bracket
from competition.formats import BRACKETS, FORMATS
from competition.formats.footy_finals import FIXED_SIZES
from competition.formats.groups import group_name
from competition.positions import positions_of
from competition.season import is_league, is_leagues_finals
from competition.stage import Source, StageRules
from leagues.models import Fixture, Stage
from leagues.stages.loading import Stages


def stage_name(rules: StageRules) -> str:
    if rules.name:
        return rules.name
    return "Groups" if rules.group_count > 1 else FORMATS[rules.format].name


def group_title(name: str) -> str:
    """“Group A”, but a name such as “North” stands by itself."""
    return f"Group {name}" if len(name) <= 2 else name


def match_title(fixture: Fixture) -> str:
    """Where a match stands in its season: “Round 2”, “Group A, round 1” or “Plate: Final”.

    It reads the season's stages, so prefetch them for a list.
    """
    stages = {stage.number: stage.rules for stage in fixture.season.stages.all()}
    rules = stages.get(fixture.stage_number)
    # The only stage goes without saying, but its groups do not.
    named = rules if rules and (len(stages) > 1 or rules.group_count > 1) else None
    return match_place(named, fixture)


def entrants_in_words(stages: Stages, stage: Stage) -> str:
    """Such as “1st and 2nd of each group”. Empty if they have no short description."""
    sources = stage.rules.sources
    if sources is None:
        return "Everyone"
    if (run := positions_of(sources)) is None:
        return f"Chosen {stages.season.entrant}s" if stage.rules.names_players else ""
    earlier, first, last = stages[run.stage], ordinal(run.first), ordinal(run.last)
    if run.first == run.last:
        words = first
    elif run.last >= most_positions(stages, earlier) and not run.best:
        words = f"{first} and below"
    else:
        words = f"{first} {'and' if run.last == run.first + 1 else 'to'} {last}"
    several = earlier.rules.group_count > 1
    words += f" in {'each group of ' * several}“{stage_name(earlier.rules)}”"
    words += f", without the best {run.after} who come {first}" * bool(run.after)
    return words + f", but only the best {run.best} who come {last}" * bool(run.best)


def most_positions(stages: Stages, stage: Stage) -> int:
    """How many players its largest group, or its bracket, has or will have."""
    if stage.is_table:
        return max(group_sizes(stages, stage).values(), default=0)
    return len(stages.slots(stage) or lines_to_come(stages, stage))


def part_name(rules: StageRules, fixture: Fixture) -> str:
    """The stage or group that a match is in: “Plate”, “Group A”. A league's matches need none."""
    number, group = fixture.stage_number, fixture.group
    if is_leagues_finals(rules) or (number == 1 and is_league([rules])):
        return ""
    if rules.group_count == 1 or not group:
        return stage_name(rules)
    return f"{stage_name(rules)}: {group_title(group)}" if number > 1 else group_title(group)


def match_place(rules: StageRules | None, fixture: Fixture) -> str:
    """As `match_title`, given the rules of its stage. Without them, only its round or tie."""
    part = part_name(rules, fixture) if rules else ""
    own = fixture.label or (f"Round {fixture.round}" if fixture.round else "")
    if rules and rules.group_count > 1 and fixture.group:
        return ", ".join(filter(None, (part, own.lower())))
    return ": ".join(dict.fromkeys(filter(None, (part, own))))


def round_name(tie: str) -> str:
    """A tie's name without its number: “Semi-final”, “Round of 16”."""
    return re.sub(r", tie \d+$|(?<=final) \d+$", "", tie)


def lines_to_come(stages: Stages, stage: Stage) -> list[str]:
    """For a stage that is not drawn, where each of its entrants will come from. A bye is empty."""
    rules = stage.rules
    if rules.sources is None:
        staying = sum(not entry.withdrawn for entry in stages.entries.values())
        lines = [f"Seed {seed}" for seed in range(1, staying + 1)]
    elif rules.keep_draw:
        lines = [f"Seed {seed}" for seed in range(1, len(rules.sources) + 1)]
    else:
        lines = [line for source in rules.sources for line in _lines_of(stages, source)]
    if rules.seeding != "as_listed":
        lines = list(filter(None, lines))
    return lines[: FIXED_SIZES.get(rules.format)]


def group_sizes(stages: Stages, stage: Stage) -> dict[str, int]:
    """As drawn, or as they will be."""
    if stage.drawn or stage.is_whole_table:
        return Counter(slot.group for slot in stages.slots(stage))
    if isinstance(groups := stage.rules.groups, list):
        return {
            group.name: sum(
                bool(line) for each in group.entrants for line in _lines_of(stages, each)
            )
            for group in groups
        }
    size, extra = divmod(len(lines_to_come(stages, stage)), groups)
    return {group_name(index): size + (index < extra) for index in range(groups)}


def _lines_of(stages: Stages, source: Source) -> list[str]:
    if not (source.stage and source.position):
        entry = stages.entries.get(source.player or 0)
        return [entry.name if entry else ""]
    earlier, place = stages[source.stage], ordinal(source.position)
    if not earlier.is_table:
        count = _sharing(stages, earlier, source.position)
        lines = [f"{place} in {stage_name(earlier.rules)}"] * count
    else:
        sizes = group_sizes(stages, earlier)
        names = [
            n for n, size in sizes.items() if size >= source.position and source.group in (None, n)
        ]
        if len(sizes) == 1:
            lines = [f"{place} in {stage_name(earlier.rules)}" for _ in names]
        elif source.group:
            lines = [f"{place} in {group_title(name)}" for name in names]
        else:
            placed = f"{place}-placed {stages.season.entrant}"
            who = {1: "group winner", 2: "runner-up"}.get(source.position, placed)
            ranks = ["Best", *(f"{ordinal(rank)} best" for rank in range(2, len(names) + 1))]
            lines = [f"{rank} {who}" for rank in ranks[: len(names)]]
    return lines[source.after :][: source.best] or [""]


def _sharing(stages: Stages, stage: Stage, position: int) -> int:
    """How many players of a bracket get one placing."""
    format_ = BRACKETS[stage.rules.format]
    if stage.drawn:
        ties = format_.ties_drawn(stages.progress(stage))
    else:
        filled = [bool(line) for line in lines_to_come(stages, stage)]
        ties = format_.ties(stage.rules, filled) if sum(filled) > 1 else ()
    if not ties or position <= 2 or (position <= 4 and any(t.key == bracket.THIRD for t in ties)):
        return int(bool(ties) or position == 1)
    at_stake, again = bracket.places_at_stake(ties), bracket.second_chances(ties)
    return sum(place == position and key not in again for key, place in at_stake.items())
