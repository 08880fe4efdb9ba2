"""Carries out a plan: makes its players and matches, and records its results. Inside a write."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from functools import lru_cache

from msgspec import json

from basics.refusal import Unreadable
from clubs.access import Visitor
from clubs.models import Player
from clubs.services import create_players
from games.codec import codec_for
from games.events import Event
from games.game import AnyGame
from imports import former_names
from imports.people import Person
from imports.planning import Plan
from imports.rulings import save_ruling
from imports.stages import make_groups, restore_stages
from imports.steps import Step
from leagues.fixtures import blank_fixture, revise_all, save_fixtures
from leagues.models import Entry, Fixture, Season
from leagues.results.in_bulk import correct_dates, record_results
from leagues.seasons.entries import new_entries
from leagues.seasons.schedule import catch_up
from leagues.settling import settle_at_end
from leagues.stages.loading import Stages
from matches.recorders import recorder_for
from matches.recording import record_in_bulk
from matches.services import give_players
from matches.when import When
from web.bulk import update_all

Entries = dict[Person, Entry]

_DEPTHS = {"quarter_final": 1, "semi_final": 2, "third_place": 4, "final": 5}


def prepare(season: Season, plan: Plan) -> None:
    """Do the part of `save_plan` that needs no lock."""
    for step in plan.changing:
        if step.fixture is None:
            step.blank = _blank(season, step)


def save_plan(user: Visitor, season: Season, plan: Plan) -> None:
    """Afterwards each step that is not left out has its `fixture`."""
    entries, steps = _enter_people(user, season, plan), plan.changing
    if plan.restores:
        restore_stages(user, season, plan.reading.setup, [entries[each] for each in plan.restores])
    else:
        make_groups(user, season, plan.steps, entries)
    for ruling in plan.rulings:
        save_ruling(season, ruling, [entries[person].player_id for person in ruling.people])
    if plan.restores:
        # A group would make a cancelled match anew if it did not have it.
        grouped = [s for s in plan.steps if s.action == "leave_out" and s.row.group]
        _restore_matches(
            user,
            season,
            [*steps, *(s for s in grouped if s.home in entries and s.away in entries)],
            entries,
        )
        return
    first = [step for step in steps if not step.row.finals and (step.row.stage or 1) == 1]
    _carry_out(user, season, first, entries)
    if any(person.entry is None for person in plan.people):
        catch_up(season)
    later = [step for step in steps if step.row.finals or (step.row.stage or 1) > 1]
    _play_later_stages(user, season, later, entries)


def _restore_matches(user: Visitor, season: Season, steps: list[Step], entries: Entries) -> None:
    """All at once, as the draws that they belong to hold only when every result is in."""
    stages = Stages(season).rows
    for step in steps:
        step.fixture = fixture = _new(season, step, entries)
        if (place := step.exported) and place.stage_number <= len(stages):
            if stages[place.stage_number - 1].is_table == bool(step.row.finals):
                raise Unreadable(
                    f"Line {step.row.line}: this match is not of stage {place.stage_number}."
                )
            fixture.stage_number, fixture.tie, fixture.leg = (
                place.stage_number,
                place.tie,
                place.leg,
            )
        else:
            fixture.stage_number, fixture.group = 1, ""
    save_fixtures(season, [step.fixture for step in steps if step.fixture])
    played = [
        (s.fixture.match, _events(s, s.fixture), s.starts) for s in steps if s.fixture and s.records
    ]
    if played:
        record_in_bulk(recorder_for(user, played[0][0]), played)


def _blank(season: Season, step: Step) -> Fixture:
    row = step.row
    fixture = blank_fixture(season, **step.place, starts=step.starts, state=step.state)
    if row.group and row.stage:
        fixture.stage_number, fixture.group = row.stage, row.group
    return fixture


def _new(season: Season, step: Step, entries: Entries) -> Fixture:
    fixture = step.blank or _blank(season, step)
    give_players(fixture.match, entries[step.home].player, entries[step.away].player)
    return fixture


def _enter_people(user: Visitor, season: Season, plan: Plan) -> Entries:
    club = season.league.club
    people = plan.people
    strangers = [person for person in people if not person.player]
    made = dict(
        zip(strangers, create_players(user, club, [p.name for p in strangers]), strict=True)
    )
    players = {person: person.player or made[person] for person in people}
    newcomers = [person for person in people if not person.entry]
    entered = new_entries(season, [Entry(player=players[person]) for person in newcomers])
    entries = dict(zip(newcomers, entered, strict=True))
    for person, player in players.items():
        if person.entry:
            entries[person] = person.entry
        if player.anonymised:
            former_names.remember(player, person.aliases)
            continue
        for alias in person.aliases:
            Player.objects.create(club=club, name=alias, merged_into=player)
    return entries


def _play_later_stages(user: Visitor, season: Season, steps: list[Step], entries: Entries) -> None:
    """Each result may put the next matches in place, whatever the order of the file."""
    waiting = sorted(steps, key=_order_of_play)
    while waiting:
        settle_at_end(season)()
        _find_drawn(season, waiting, entries)
        ready = [step for step in waiting if step.fixture]
        ready = ready or [
            step for step in waiting if _order_of_play(step)[:2] == _order_of_play(waiting[0])[:2]
        ]
        _carry_out(user, season, ready, entries)
        waiting = [step for step in waiting if step.fixture is None]


def _order_of_play(step: Step) -> tuple[bool, int, date, int]:
    row = step.row
    return (
        bool(row.finals),
        0 if row.finals else row.stage or 1,
        row.day or date.min,
        _DEPTHS.get(row.tie or "", 2),
    )


def _find_drawn(season: Season, steps: list[Step], entries: Entries) -> None:
    """Gives steps the matches that have been drawn for their players since the plan was made."""
    unplaced: defaultdict[object, list[Step]] = defaultdict(list)
    for step in steps:
        if step.fixture is None:
            players = frozenset(entries[person].player_id for person in (step.home, step.away))
            unplaced[players, None if step.row.finals else step.row.stage].append(step)
    taken = {step.fixture.id for step in steps if step.fixture}
    drawn = season.fixtures.active().exclude(tie="", group="").filter(match__status="scheduled")
    for fixture in drawn.select_related("match").order_by("stage_number", "leg", "id"):
        match = fixture.match
        own = unplaced[
            frozenset((match.home_id, match.away_id)), None if fixture.tie else fixture.stage_number
        ]
        if own and fixture.id not in taken:
            step = own.pop(0)
            step.fixture, step.turned = fixture, match.home_id != entries[step.home].player_id
            step.changes = {"starts": fixture.starts or step.starts}


def _carry_out(user: Visitor, season: Season, steps: list[Step], entries: Entries) -> None:
    revise_all((step.fixture, step.changes) for step in steps if step.fixture)
    new = [step for step in steps if step.fixture is None]
    for step in new:
        step.fixture = _new(season, step, entries)
    save_fixtures(season, [step.fixture for step in new if step.fixture])
    placed = [(step, step.fixture) for step in steps if step.fixture]
    _redate(user, season, [(f, step.starts) for step, f in placed if step.redated and step.starts])
    results = [(step, fixture) for step, fixture in placed if step.records]
    _turn_to_fit(results)
    record_results(
        user,
        season,
        [(f, _events(s, f), None if s.action == "correct" else s.starts) for s, f in results],
    )


def _redate(user: Visitor, season: Season, dates: list[tuple[Fixture, When]]) -> None:
    # A fixture that a file made has no planned date of its own.
    revise_all((f, {"starts": when}) for f, when in dates if f.starts == f.match.played)
    correct_dates(user, season, dates)


def _turn_to_fit(results: list[tuple[Step, Fixture]]) -> None:
    """Gives each unplayed match the file's home player, unless a bracket has drawn it."""
    turned = []
    for step, fixture in results:
        match = fixture.match
        if step.turned and not match.version and not fixture.tie:
            match.home_id, match.away_id, step.turned = match.away_id, match.home_id, False
            turned.append(match)
    update_all(turned, ["home", "away"])


def _events(step: Step, fixture: Fixture) -> Sequence[Event]:
    row = step.row
    home, away = ("away", "home") if step.turned else ("home", "away")
    events: list[object]
    if row.score:
        events = [{"type": "result", "score": {home: row.score.home, away: row.score.away}}]
    else:
        events = [{"type": "forfeit", "by": step.said.result}]
    if row.shootout:
        shots = {home: row.shootout[0], away: row.shootout[1]}
        # After a second leg it settles the aggregate, whatever that leg's own score.
        second = fixture.leg == 2 or len(set(row.points or ())) > 1
        events.append(
            {"type": "shootout", "score": shots} | ({"aggregate": True} if second else {})
        )
    return _read_events(fixture.match.rulebook, json.encode(events))


@lru_cache(maxsize=1024)  # most scores come many times in a file
def _read_events(game: AnyGame, written: bytes) -> Sequence[Event]:
    return codec_for(game).read_events(json.decode(written))
