"""Entering, confirming, correcting and voiding a result."""

from dataclasses import replace
from datetime import date
from typing import Any

from django.core.exceptions import PermissionDenied
from msgspec import structs

from basics.refusal import Conflict, Illegal, Unreadable
from basics.sides import SIDES
from clubs.access import Visitor, require_organiser
from clubs.writing import writing
from competition.formats import BRACKETS
from games.codec import codec_for
from games.events import Event, Result
from leagues.changing import changing
from leagues.fixtures import add_match, revise
from leagues.models import Fixture, Season
from leagues.results import agreement, dating
from leagues.results.outcome import Outcome
from leagues.results.shootouts import shootout_event
from leagues.results.team_rules import refuse_game
from leagues.settling import settle_at_end, settle_result
from leagues.stages.loading import Stages
from matches.models import Match
from matches.recorders import Recorder, recorder_for
from matches.recording import record
from matches.services import new_match
from matches.when import When


def report_result(
    user: Visitor,
    match: Match,
    outcome: Outcome,
    *,
    played_at: date | None = None,
    reason: str = "",
    expected_version: int | None = None,
    void_finals: bool = False,
) -> None:
    """Say how a match ended. From an organiser that settles or corrects it.

    From a player it is a report: the same as the opponent's confirms it, and another disputes it.
    `played_at` is a day or a time; with an empty `outcome`, only the date is corrected.
    """
    recorder = recorder_for(user, match)
    played = dating.read_played(match, played_at)
    if played and outcome == Outcome():
        return _correct_date_only(match, recorder, played, reason, expected_version)
    event, outcome = _read(match, outcome)
    notes = codec_for(match.rulebook).read_events([{"type": "note", "text": reason}] * bool(reason))
    with writing(match.club_id):
        fixture = _fresh_fixture(match)
        held = Outcome.of_match(match) if match.status == "finished" else Outcome()
        said = outcome
        if match.is_team_match and said.points and said.points == held.points:
            said = replace(said, score=held.score)  # its goals are not for anyone to give
        if (said.forfeit, said.points) == (held.forfeit, held.points):
            said = replace(said, shootout=said.shootout or held.shootout)
        if said.key != held.key or dating.is_new_date(match, recorder, played):
            _check_version(match, expected_version)
        if played and match.status == "finished":
            dating.correct_date(match, recorder, played)
            fixture, played = agreement.fixture_of(match), None
        if fixture and match.status == "finished" and not recorder.organiser:
            if said.key == held.key and not agreement.is_open(fixture):
                return
            if said.shootout != held.shootout and not agreement.is_open(fixture):
                raise PermissionDenied(agreement.SETTLED)
        # Repeating the score would override a logged match, so that no later amend could move it.
        is_new = not _says_nothing_new(said, held, recorder)
        events = [event] * is_new
        if said.shootout and (is_new or said.shootout != held.shootout):
            events.append(shootout_event(fixture, said))
        if fixture and not events:  # a new result is reported by being recorded
            agreement.check_season_is_open(fixture, recorder)
            agreement.apply_report(fixture, recorder)
        if events or notes:
            record(match, recorder, events + notes, played=played)
        if fixture:
            settle_result(fixture).void_finals |= void_finals and recorder.organiser


def report_between(
    user: Visitor,
    season: Season,
    first: int,
    second: int,
    outcome: Outcome,
    played_at: date | None = None,
) -> Match:
    """Enter two players' next outstanding match, adding one if need be. `first` scored `home`.

    If one of their matches was due on the day of `played_at`, it is that one.
    """
    with changing(user, season):
        if first == second:
            raise Illegal("A match needs two different players.")
        left = dating.due_on(season, played_at, season.fixtures.playable_by((first, second)))
        # Without a schedule the regular season has no last match, so it may still be going on.
        if left and left.tie and not season.legs and _is_league_before_its_finals(season):
            raise Conflict(
                f"These two are due to meet in the finals ({left.label}). Enter that result in "
                "its own row, or add another regular-season match on the Schedule tab first."
            )
        match = (left or add_match(season, first, second)).match
        if outcome.score and match.home_id != first:
            outcome = Outcome({"home": outcome.score["away"], "away": outcome.score["home"]})
        report_result(user, match, outcome, played_at=played_at)
    return match


def confirm_result(user: Visitor, match: Match, *, expected_version: int | None = None) -> None:
    """Agree with the result as it stands."""
    recorder_for(user, match)
    with writing(match.club_id):
        _fresh_fixture(match)
        _check_version(match, expected_version)
        if match.status != "finished":
            raise Conflict("This match has no result to confirm yet.")
        report_result(user, match, Outcome.of_match(match))


def void_result(
    user: Visitor,
    match: Match,
    *,
    replay: bool = False,
    reason: str = "",
    void_finals: bool = False,
) -> None:
    """Make a match count for nothing; its events stay. A tie in the finals is always replayed."""
    require_organiser(user, match.club_id)
    refuse_game(match)
    with writing(match.club_id):
        fixture = _in_season(_fresh_fixture(match))
        if match.status == "scheduled":
            raise Conflict("This match has not been played, so there is nothing to void.")
        if replay and not fixture.tie:
            again = new_match(
                match.club, fixture.season.league.game, match.home, match.away, match.rules
            )
            again.save()
            same = ("stage", "stage_number", "group", "round", "label", "decides")
            place = {name: getattr(fixture, name) for name in same}
            Fixture.objects.create(season=fixture.season, match=again, **place)
        revise(fixture, state=Fixture.State.VOID, reason=reason)
        settle_at_end(fixture.season).void_finals |= void_finals


def restore_result(user: Visitor, match: Match) -> None:
    """Let a voided match count again."""
    require_organiser(user, match.club_id)
    refuse_game(match)
    with writing(match.club_id):
        fixture = _in_season(agreement.fixture_of(match))
        if fixture.state != Fixture.State.VOID:
            raise Conflict("This match has not been voided.")
        if fixture.settled_by:
            raise Conflict(
                f"It was voided when {fixture.settled_by.player} withdrew. Reinstate them."
            )
        stage = fixture.season.stages.filter(number=fixture.stage_number).first()
        if fixture.stage == Fixture.Stage.FINALS:
            if stage and stage.rules.format in BRACKETS:
                raise Conflict(
                    "A voided tie has lost its place. Enter its result in the new match."
                )
        elif not (stage and stage.fixtures.filter(pk=fixture.pk).exists()):
            raise Conflict("The draw has changed since, and has no place for this match.")
        revise(fixture, state=Fixture.State.PLANNED)
        settle_at_end(fixture.season)


def _is_league_before_its_finals(season: Season) -> bool:
    stages = Stages(season)
    return stages[1].rules.open_ended and not any(map(stages.has_begun, stages.rows[1:]))


def _correct_date_only(
    match: Match, recorder: Recorder, played: When, reason: str, expected_version: int | None
) -> None:
    notes = codec_for(match.rulebook).read_events([{"type": "note", "text": reason}] * bool(reason))
    with writing(match.club_id):
        _fresh_fixture(match)
        if is_new := dating.is_new_date(match, recorder, played):
            _check_version(match, expected_version)
        dating.correct_date(match, recorder, played)
        if is_new and notes:
            record(match, recorder, notes)


def _read(match: Match, outcome: Outcome) -> tuple[Event, Outcome]:
    """The event for an outcome, and the outcome with its score spelt out as the state has it."""
    if (outcome.score is None) == (outcome.forfeit is None):
        raise Unreadable("Give either a score or a forfeit.")
    game = match.rulebook
    event = codec_for(game).read_event(
        {"type": "forfeit", "by": outcome.forfeit}
        if outcome.forfeit
        else {"type": "result", "score": outcome.score}
    )
    if isinstance(event, Result):
        settled = {side: game.settle_score(getattr(event.score, side)) for side in SIDES}
        score: dict[str, Any] = {side: structs.asdict(each) for side, each in settled.items()}
        outcome = replace(outcome, score=score)
    if outcome.shootout and outcome.shootout["home"] == outcome.shootout["away"]:
        raise Illegal("A shoot-out needs a winner.")
    return event, outcome


def _says_nothing_new(said: Outcome, held: Outcome, recorder: Recorder) -> bool:
    if (said.forfeit, said.points) != (held.forfeit, held.points):
        return False
    # An organiser may put right how the same points were made up.
    return not recorder.organiser or said.score == held.score


def _fresh_fixture(match: Match) -> Fixture | None:
    try:
        match.refresh_from_db()
    except Match.DoesNotExist:
        raise Conflict("This match has just been removed.") from None
    fixture = agreement.fixture_of(match)
    if fixture and not fixture.is_active:
        if match.part_of and match.part_of.forfeit:
            raise Conflict(
                "Its team match was forfeited. An organiser has to take that back first."
            )
        raise Conflict(f"This match is {fixture.state}. An organiser has to restore it first.")
    return fixture


def _in_season(fixture: Fixture | None) -> Fixture:
    if fixture is None:
        raise Illegal("A friendly is in no season. To take its result back, undo its events.")
    return fixture


def _check_version(match: Match, expected_version: int | None) -> None:
    if expected_version not in (None, match.version):
        raise Conflict(
            "Someone else has just recorded something for this match. "
            "Look at what they entered, then try again.",
            version=match.version,
        )
