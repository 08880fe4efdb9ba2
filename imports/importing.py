"""Importing a results file into a season: all of it, or none."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import cast

from basics.refusal import Illegal, Unreadable
from clubs.access import Visitor, require_organiser
from games.registry import get_game
from imports.memory import background_of, remember
from imports.parser import Choices, Reading, read_results
from imports.planning import Plan, plan_import
from imports.reading.dates import Order
from imports.saving import prepare, save_plan
from leagues.changing import changing_by_plan
from leagues.models import Season
from leagues.results.services import void_result
from leagues.teams import export as team_export


@dataclass(frozen=True)
class Options:
    """`names` says who a name in the file is. `correct` lets the file overrule held results."""

    choices: Choices = field(default_factory=Choices)
    names: Mapping[str, str] = field(default_factory=dict)
    correct: bool = False


class BadLines(Unreadable):
    """The file has bad lines, or questions that are not answered."""

    def __init__(self, plan: Plan) -> None:
        first, *more = plan.problems
        lines = ", ".join(str(problem.line) for problem in more[:20]) + ", …" * (len(more) > 20)
        others = f" See also line{'s' * (len(more) > 1)} {lines}." if more else ""
        place = f"Line {first.line}" + f" of “{first.sheet}”" * bool(first.sheet)
        place += f", column {first.column}" * bool(first.column)
        super().__init__(f"Nothing was imported. {place}: {first.message}{others}", line=first.line)
        self.plan = plan


def preview_import(user: Visitor, season: Season, data: bytes | str, options: Options) -> Plan:
    """What `import_results` would do. Pasted text is given as text."""
    reading = _read(user, season, data, options)
    return plan_import(season, reading, options.names, correct=options.correct)


def import_results(user: Visitor, season: Season, data: bytes | str, options: Options) -> Plan:
    """Raises `BadLines` if any line is wrong or any question is open."""

    def make_plan() -> Plan:
        plan = preview_import(user, season, data, options)
        if plan.problems:
            raise BadLines(plan)
        prepare(season, plan)
        return plan

    with changing_by_plan(user, season, make_plan) as plan:
        for fixture in plan.voids:
            # A schedule still needs the two to meet.
            again = bool(season.legs or fixture.group)
            void_result(user, fixture.match, replay=again, reason="The file had a wrong player.")
        save_plan(user, season, plan)
        remember(season, plan, options.choices.encoding)
    return plan


def _read(user: Visitor, season: Season, data: bytes | str, options: Options) -> Reading:
    club = season.league.club
    require_organiser(user, club.id)
    if season.team_games:
        raise Illegal(
            "A results file cannot be imported into a team season, whose results come from the "
            "games of each team match."
        )
    game, order = get_game(season.league.game), cast(Order, club.date_order)
    reading = read_results(data, game, order, options.choices, background_of(season))
    if {column.heading for column in reading.columns} >= set(team_export.HEADER):
        # Each team match would be taken once for each of its games, with teams for players.
        raise Illegal("This is a team season's export, which is for reading and does not import.")
    return reading
