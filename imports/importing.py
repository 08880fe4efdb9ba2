"""Importing a results file into a season: all of it, or none."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import cast

from basics.refusal import Unreadable
from clubs.access import Visitor, require_organiser
from clubs.models import Player
from clubs.services import create_player
from competition.recorded_finals import decided_by_label
from games.codec import codec_for
from games.events import Event
from games.registry import get_game
from imports.dates import Order
from imports.parser import Choices, Reading, read_results
from imports.people import Person
from imports.planning import Plan, Step, plan_import
from leagues.changing import changing
from leagues.fixtures import State, new_fixture, revise, save_fixtures
from leagues.models import Entry, Fixture, Season
from leagues.results.dating import assumed_date
from leagues.results.outcome import Outcome
from leagues.seasons.entries import enter
from leagues.seasons.schedule import catch_up
from leagues.settling import settle_at_end
from matches.models import Match
from matches.recorders import recorder_for
from matches.recording import record, record_in_bulk


@dataclass(frozen=True)
class Options:
    """`names` says who a name in the file is. `correct` lets the file overrule held results."""

    choices: Choices = field(default_factory=Choices)
    names: Mapping[str, str] = field(default_factory=dict)
    correct: bool = False


class BadLines(Unreadable):
    def __init__(self, plan: Plan) -> None:
        first, more = plan.problems[0], plan.problems[1:]
        lines = ", ".join(str(problem.line) for problem in more[:20]) + ", …" * (len(more) > 20)
        others = f" See also line{'s' * (len(more) > 1)} {lines}." if more else ""
        message = f"Nothing was imported. Line {first.line}: {first.message}{others}"
        super().__init__(message, line=first.line)
        self.plan = plan


def preview_import(user: Visitor, season: Season, data: bytes, options: Options) -> Plan:
    return plan_import(
        season, _read(user, season, data, options), options.names, correct=options.correct
    )


def import_results(user: Visitor, season: Season, data: bytes, options: Options) -> Plan:
    """Raises `BadLines` if any line is wrong."""
    reading = _read(user, season, data, options)
    with changing(user, season):
        plan = plan_import(season, reading, options.names, correct=options.correct)
        if plan.problems:
            raise BadLines(plan)
        entries = _enter_people(user, season, plan)
        league = [step for step in plan.changing if not step.row.finals]
        _carry_out(user, season, league, entries)
        if any(person.entry is None for person in plan.people):
            catch_up(season)
        # One at a time, as each result may put the next tie of a bracket in place.
        for step in plan.changing:
            if step.row.finals:
                _find_tie(season, step, entries)
                _carry_out(user, season, [step], entries)
    return plan


def _read(user: Visitor, season: Season, data: bytes, options: Options) -> Reading:
    club = season.league.club
    require_organiser(user, club.id)
    game = get_game(season.league.game)
    return read_results(data, game, cast(Order, club.date_order), options.choices)


def _enter_people(user: Visitor, season: Season, plan: Plan) -> dict[Person, Entry]:
    club = season.league.club
    entries: dict[Person, Entry] = {}
    for person in plan.people:
        player = person.player or create_player(user, club, person.name)
        entries[person] = person.entry or enter(user, season, player, schedule=False)
        for alias in person.aliases:
            Player.objects.create(club=club, name=alias, merged_into=player)
    return entries


def _find_tie(season: Season, step: Step, entries: dict[Person, Entry]) -> None:
    if step.fixture:
        return
    # The tie may owe its players to a result earlier in this file.
    settle_at_end(season)()
    home, away = entries[step.home].player_id, entries[step.away].player_id
    ties = season.fixtures.exclude(tie="").filter(match__status="scheduled")
    if fixture := ties.involving(home).involving(away).select_related("match").first():
        step.fixture, step.turned = fixture, fixture.match.home_id != home
        step.changes = {"starts": fixture.starts or step.starts}


def _carry_out(
    user: Visitor, season: Season, steps: list[Step], entries: dict[Person, Entry]
) -> None:
    new = [(step, _new(season, step, entries)) for step in steps if step.fixture is None]
    held = [(step, step.fixture) for step in steps if step.fixture]
    save_fixtures(season, [fixture for _, fixture in new])
    for step, fixture in held:
        revise(fixture, **step.changes)
    untouched = []
    # Rows with no date are dated as they are stored, so their rounds say which comes first.
    for step, fixture in sorted(held + new, key=lambda pair: pair[1].round or 0):
        if not step.result:
            continue
        if fixture.match.version or step.row.finals:
            _record(user, step, fixture)
        else:
            outcome = _outcome(step, turned=_turn_to_fit(step, fixture.match))
            played = step.starts or assumed_date(fixture, None)
            untouched.append((fixture.match, _events(fixture, outcome), played))
    if untouched:
        record_in_bulk(recorder_for(user, untouched[0][0]), untouched)


def _new(season: Season, step: Step, entries: dict[Person, Entry]) -> Fixture:
    row = step.row
    return new_fixture(
        season,
        entries[step.home],
        entries[step.away],
        stage=Fixture.Stage.FINALS if row.finals else Fixture.Stage.REGULAR,
        label=row.finals or "",
        decides=decided_by_label(row.finals or ""),
        round=row.round,
        starts=step.starts,
        state=State.POSTPONED if row.status == "postponed" else State.PLANNED,
    )


def _record(user: Visitor, step: Step, fixture: Fixture) -> None:
    match, in_bracket = fixture.match, bool(fixture.tie)
    outcome = _outcome(step, turned=step.turned if in_bracket else _turn_to_fit(step, match))
    record(match, recorder_for(user, match), _events(fixture, outcome), played=step.starts)


def _turn_to_fit(step: Step, match: Match) -> bool:
    """Give an unplayed match the file's home player. Returns whether the two still differ."""
    if step.turned and not match.version:
        match.home_id, match.away_id = match.away_id, match.home_id
        Match.objects.filter(pk=match.pk).update(home=match.home_id, away=match.away_id)
        return False
    return step.turned


def _outcome(step: Step, *, turned: bool) -> Outcome:
    row = step.row
    home, away = ("away", "home") if turned else ("home", "away")
    if row.score is None:
        return Outcome(forfeit={"home": home, "away": away}.get(str(step.result), "both"))
    shootout = row.shootout and {home: row.shootout[0], away: row.shootout[1]}
    return Outcome({home: row.score.home, away: row.score.away}, None, shootout)


def _events(fixture: Fixture, outcome: Outcome) -> list[Event]:
    result = {"type": "result", "score": outcome.score}
    events: list[object] = [result if outcome.score else {"type": "forfeit", "by": outcome.forfeit}]
    if outcome.shootout:
        events.append({"type": "shootout", "score": outcome.shootout})
    return codec_for(fixture.match.rulebook).read_events(events)
