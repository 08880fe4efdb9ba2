"""What a season adds to recording a match: who may change a result, and what follows from one."""

from collections.abc import Sequence

from django.db.models import QuerySet

from basics.refusal import Illegal
from games.events import Event, Note
from leagues.fixtures import State, revise
from leagues.models import Fixture
from leagues.results import agreement, dating, for_scorers, team_rules
from leagues.seating.calling import call_to_tables
from leagues.settling import settle_at_end, settle_result
from matches.models import Match
from matches.policy import Policy, ResultFate, WaitingFixture
from matches.recorders import Recorder
from matches.summary import Summary, summary_of
from matches.when import When


class SeasonPolicy(Policy):
    """The policy that `matches.recording.record` is given, by the setting `RECORDING_POLICY`."""

    def check(
        self, match: Match, recorder: Recorder, events: Sequence[Event], after: Summary
    ) -> None:
        before = summary_of(match)
        fixture = _fixture_if_affected(match, before, after)
        if fixture and match.is_team_match:
            team_rules.check_events(fixture, recorder, events, after)
        if fixture and not _only_notes(events):
            agreement.check_season_is_open(fixture, recorder)
        if not (fixture and agreement.is_answer(fixture, recorder, events)):
            super().check(match, recorder, events, after)
        if fixture is None:
            return
        if fixture.state == State.CANCELLED and _starts_or_finishes(before, after):
            raise Illegal(
                "This match is cancelled, so its result would not count. "
                "An organiser can put it back on, under Schedule.",
                seq=match.version + 1,
            )
        if before.status == "finished" and not recorder.organiser and not _only_notes(events):
            agreement.check_change(fixture, recorder, events)

    def default_played(self, match: Match) -> When:
        fixture = agreement.fixture_of(match)
        return dating.default_played(fixture) if fixture else When.now()

    def follow(
        self, match: Match, recorder: Recorder, events: Sequence[Event], before: Summary
    ) -> None:
        after = summary_of(match)
        fixture = _fixture_if_affected(match, before, after)
        if before.status != after.status and "finished" not in (before.status, after.status):
            # Beginning or abandoning a match changes who is free, though it settles nothing.
            in_season = fixture or agreement.fixture_of(match)
            if in_season:
                call_to_tables(in_season.season)
        if fixture is None:
            return
        if match.is_team_match or match.part_of_id:
            settle_result(fixture)
        if fixture.state == State.POSTPONED and _starts_or_finishes(before, after):
            revise(fixture, state=State.PLANNED)
            settle_at_end(fixture.season)
        if "finished" in (before.status, after.status) and not _only_notes(events):
            agreement.apply_report(fixture, recorder)
            shown = fixture.date_shown(fixture.season.league.club.zone)
            if after.status != "finished" or shown != fixture.starts:
                dating.tell_calendars(fixture)

    def fate_of(self, match: Match) -> ResultFate:
        return for_scorers.fate_of(match)

    def waiting_fixtures(self, matches: QuerySet[Match], most: int) -> list[WaitingFixture]:
        return for_scorers.waiting_fixtures(matches, most)


def _fixture_if_affected(match: Match, before: Summary, after: Summary) -> Fixture | None:
    """Play between the start and the finish affects no season, so a tap costs no query."""
    moves_team = match.part_of_id and not before.status == after.status == "live"
    moves_result = before.status == "finished" or _starts_or_finishes(before, after)
    if moves_result or moves_team or match.is_team_match:
        return agreement.fixture_of(match)
    return None


def _starts_or_finishes(before: Summary, after: Summary) -> bool:
    return after.status != before.status and after.status in ("live", "finished")


def _only_notes(events: Sequence[Event]) -> bool:
    return all(isinstance(event, Note) for event in events)
