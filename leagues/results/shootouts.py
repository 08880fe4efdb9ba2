"""Which of a season's matches can go to a shoot-out, and which are waiting for one."""

from typing import Any

from basics.refusal import Illegal
from basics.sides import Pair
from games.events import ShootoutTaken
from leagues.models import Fixture, Stage
from leagues.results.outcome import Outcome
from leagues.stages.loading import table_rules
from matches.models import Match


def takes_shootout(fixture: Fixture) -> bool:
    """A tie's last leg does, and so does any match of a table that gives points for one."""
    if fixture.stage == Fixture.Stage.FINALS:
        return fixture.leg != 1
    if fixture.stage == Fixture.Stage.GAME:
        return False
    stage = Stage.objects.filter(season=fixture.season, number=fixture.stage_number).first()
    return stage is not None and table_rules(fixture.season, stage.rules).points.has_shootouts


def needs_shootout(fixture: Fixture) -> bool:
    """Whether a tie has ended level, and cannot move on without one."""
    match = fixture.match
    if fixture.stage != Fixture.Stage.FINALS or fixture.leg == 1 or match.status != "finished":
        return False
    return not match.shootout and _is_level(fixture, Outcome.of_match(match))


def shootout_event(fixture: Fixture | None, outcome: Outcome) -> ShootoutTaken:
    """The event for an outcome's shoot-out. Raises `Illegal` if none can follow its score."""
    assert outcome.shootout
    if fixture is None or not takes_shootout(fixture):
        raise Illegal(
            "Only a tie's last leg has a shoot-out, unless the table gives points for one."
        )
    if not _is_level(fixture, outcome):
        level = "a level aggregate" if fixture.leg else "a drawn score"
        in_both = ", in games and in goals" * fixture.match.is_team_match
        raise Illegal(f"A shoot-out only follows {level}{in_both}.")
    score = Pair(outcome.shootout["home"], outcome.shootout["away"])
    return ShootoutTaken(score=score, aggregate=bool(fixture.leg))


def first_leg(second: Fixture) -> Match | None:
    """The first leg of this one's tie, once it has been played out or forfeited."""
    tie = {"stage_number": second.stage_number, "tie": second.tie, "leg": 1}
    first = second.season.fixtures.filter(**tie, match__status="finished").first()
    return first.match if first else None


def _is_level(fixture: Fixture, outcome: Outcome) -> bool:
    if outcome.score is None:
        return False
    units = ("points", "goals") if fixture.match.is_team_match else ("points",)

    def margins(score: dict[str, Any]) -> list[int]:
        return [score["home"][unit] - score["away"][unit] for unit in units]

    if fixture.leg != 2:
        return not any(margins(outcome.score))
    first = first_leg(fixture)
    before = Outcome.of_match(first).score if first else None
    # The sides have changed ends, so equal margins cancel.
    return before is not None and margins(before) == margins(outcome.score)
