"""Results as the API and the pages read them."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db.models import Q
from django.utils import timezone

from basics.sides import SIDES
from clubs.models import Player
from games.events import Amend, Event, Note, PeriodEnd, Undo
from games.replay import Replay
from leagues.models import Fixture, FixtureQuerySet, Report, Season, SquadMember
from leagues.results import agreement, dating, shootouts
from leagues.results.corrections import voids_of
from leagues.results.outcome import Outcome
from leagues.stages.wording import match_title
from matches.history import history
from matches.models import Match
from matches.replays import stored_events
from matches.summary import Summary, summarise
from matches.when import When

_REPORT_SHOWN_FOR = timedelta(days=14)
_NOT_ACCOUNTS = {"link": "a scoring link", "withdrawal": "a withdrawal", "games": "its games"}


class Claim(NamedTuple):
    """A report in words. A scoring link's, or a replaced player's, has no `player`."""

    side: str
    player: Player | None
    written: str


@dataclass(frozen=True)
class MatchResult:
    """A match's result, and how far it is agreed."""

    match: Match
    fixture: Fixture | None
    status: str
    outcome: Outcome
    reports: list[Report]

    @property
    def waiting_for(self) -> list[str]:
        if self.status != "unconfirmed":
            return []
        return [side for side in SIDES if all(report.side != side for report in self.reports)]

    @property
    def title(self) -> str:
        """Its round, group or tie. Empty for a friendly."""
        return match_title(self.fixture) if self.fixture else ""

    @property
    def written(self) -> str:
        return self.outcome.write(self.match)

    @property
    def typed(self) -> dict[str, str]:
        """Each side's score as it is typed in a form; nothing without one."""
        score, game = self.outcome.score, self.match.rulebook
        return {side: game.write_score(score[side]) for side in SIDES} if score else {}

    @property
    def brief(self) -> str:
        """Short enough to stand between two names."""
        points = Outcome.of_match(self.match).points
        return "Forfeit" if self.match.forfeit else "–".join(map(str, points or "v"))

    @property
    def date(self) -> When | None:
        """When it was played; before that, the date that a result would get. None means now."""
        if self.match.played or self.fixture is None:
            return self.match.played
        seat = getattr(self.fixture, "seat", None)
        return dating.assumed_date(self.fixture, seat and seat.night)

    @property
    def awaited(self) -> list[Player]:
        return [getattr(self.match, side) for side in self.waiting_for]

    @property
    def is_agreed(self) -> bool:
        return agreement.is_agreed(self.reports)

    @property
    def needs_shootout(self) -> bool:
        return self.fixture is not None and shootouts.needs_shootout(self.fixture)

    @property
    def claims(self) -> list[Claim]:
        return [
            Claim(
                report.side,
                getattr(self.match, report.side) if report.side else None,
                Outcome.of_report(report).write(self.match),
            )
            for report in self.reports
        ]


def result_of(match: Match, fixture: Fixture | None) -> MatchResult:
    outcome = Outcome.of_match(match) if match.status == "finished" else Outcome()
    reports = list(fixture.reports.all()) if fixture else []
    return MatchResult(match, fixture, agreement.status_of(match, fixture), outcome, reports)


def results_of(fixtures: FixtureQuerySet) -> list[MatchResult]:
    related = fixtures.select_related(
        *("match__club", "match__home", "match__away"),
        *("seat__scorer", "seat__night", "season__league__club"),
    )
    listed = related.prefetch_related("reports", "season__stages")
    return [result_of(each.match, each) for each in listed]


def unsettled(season: Season) -> list[MatchResult]:
    """The results that are kept out of the table: unconfirmed, or disputed."""
    return results_of(season.fixtures.active().filter(confirmed=False))


def fixtures_of_players(players: Collection[int]) -> FixtureQuerySet:
    return Fixture.objects.active().filter(Q(match__home__in=players) | Q(match__away__in=players))


def led_by(players: Collection[int]) -> FixtureQuerySet:
    """The team matches still to be played whose line-ups these captains name."""
    captains = SquadMember.objects.filter(captain=True, player__in=players)
    led = Q(pk__in=[])
    for season, team in captains.values_list("entry__season", "entry__player"):
        led |= Q(season=season) & (Q(match__home=team) | Q(match__away=team))
    return Fixture.objects.outstanding().filter(led, season__closed=False)


def reported_to(players: Collection[int]) -> list[MatchResult]:
    """Recent results that count on someone else's word, and that `players` may still dispute."""
    own = Q(fixture__match__home__in=players, side="home")
    own |= Q(fixture__match__away__in=players, side="away")
    recent = Report.objects.filter(reported_at__gt=timezone.now() - _REPORT_SHOWN_FOR)
    fixtures = fixtures_of_players(players).filter(confirmed=True, id__in=recent.values("fixture"))
    results = results_of(fixtures.exclude(id__in=Report.objects.filter(own).values("fixture")))
    # With one side yet to speak, the answer is the same for all of a season's stage.
    stages = {(r.fixture.season_id, r.fixture.stage): r.fixture for r in results if r.fixture}
    still_open = {stage for stage, fixture in stages.items() if agreement.is_open(fixture)}
    return [
        r for r in results if r.fixture and (r.fixture.season_id, r.fixture.stage) in still_open
    ]


def full_history(match: Match, fixture: Fixture | None) -> list[dict[str, Any]]:
    """`result_history` with the match's voids among it, for its players and organisers."""
    voids = [
        {"what": " Reason: ".join(filter(None, (each.what, each.reason))), "recorded_at": each.at}
        for each in reversed(voids_of(fixture))
        if each.at
    ]
    entries = voids + result_history(match)
    return sorted(entries, key=lambda entry: entry["recorded_at"], reverse=True)


def result_history(match: Match) -> list[dict[str, Any]]:
    """Each version of the result, and each note, newest first, in words."""
    entries, replay = [], Replay.start(match.rulebook, match.read_rules())
    for entry, event in zip(history(match), stored_events(match), strict=True):
        was_finished, replay = replay.lifecycle.status == "finished", replay.then([event])
        if was_finished or replay.lifecycle.over or isinstance(event, Note):
            what = _in_words(match, event, summarise(replay))
            is_date = entry["recorded_by"].startswith(dating.DATE_MARK)
            entries.append(entry | {"what": what.removeprefix("Note: ") if is_date else what})
    labels = {entry["recorded_by"].partition("user:")[2] for entry in entries}
    users = User.objects.filter(pk__in=[label for label in labels if label.isdigit()])
    names = {f"user:{pk}": name for pk, name in users.values_list("pk", "username")}
    for entry in entries:
        by = entry["recorded_by"].removeprefix(dating.DATE_MARK)
        entry["who"] = names.get(by) or _NOT_ACCOUNTS.get(by.partition(":")[0])
    return entries[::-1]


def _in_words(match: Match, event: Event, after: Summary) -> str:
    if isinstance(event, Note):
        return f"Note: {event.text}"
    if after.status != "finished":
        return "Abandoned" if after.status == "abandoned" else "Result taken back"
    result = Outcome(after.score, after.forfeit, after.shootout).write(match)
    if isinstance(event, Amend):
        return f"{result}, after amending event {event.target}"
    if isinstance(event, Undo):
        return f"{result}, after an undo"
    return f"{result} at full time" if isinstance(event, PeriodEnd) else result
