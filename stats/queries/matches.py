"""One match: its statistics, its moments and its replay."""

from functools import lru_cache

from django.core.exceptions import PermissionDenied
from msgspec import convert

from basics.sides import SIDES, Pair
from clubs.access import Visitor, get_visible
from games.game import AnyGame
from games.replay import Replay
from games.stat_types import Insights
from games.tally import Tally, counter_value
from leagues.results.corrections import corrections_of
from matches.models import Match
from matches.recorders import recorder_for
from matches.replays import Unreplayable, replay_of
from stats import timeline, versions
from stats.models import MatchStats
from stats.queries.clubs import club_is_outdated
from stats.queries.match_lists import match_info, with_related
from stats.queries.totals import club_tally
from stats.values.info import CorrectionInfo, MatchDetails
from stats.values.match import BoxScore, Detail, MatchStatistics, Moment, Timeline
from web import rows


def match_details(user: Visitor, pk: int) -> MatchDetails:
    match = get_visible(with_related(Match.objects.all()), user, pk)
    statistics = match_statistics(match)
    try:
        replay, problem = replay_of(match), ""
    except Unreplayable as refusal:
        replay, problem = None, refusal.message
    try:
        may_record, is_organiser = True, recorder_for(user, match).organiser
    except PermissionDenied:
        may_record = is_organiser = False
    found = corrections_of(match, getattr(match, "fixture", None), replay) if replay else []
    corrections = convert(found, list[CorrectionInfo], from_attributes=True)
    return MatchDetails(
        match_info(match), statistics, replay, problem, may_record, is_organiser, corrections
    )


def latest_replay(match_id: int) -> tuple[str, Replay] | None:
    """The hash of the match's last event, and its replay. `None` if it is gone or damaged."""
    match = rows.fetch(Match, "id = %s", match_id)
    try:
        return (match.head, replay_of(match)) if match else None
    except Unreplayable:
        return None


def match_statistics(match: Match) -> MatchStatistics:
    """What a worker last stored for the match, or the statistics of no play."""
    game = match.rulebook
    row = MatchStats.objects.filter(match=match, projection_version=versions.MATCH).first()
    scores = convert(row.timeline, Timeline) if row else Timeline([], [], 0)
    tally: Pair[Tally] = convert(row.tally, Pair[Tally]) if row else Pair({}, {})
    detail: Detail = convert(row.detail, Detail) if row else "none"
    version = row.version if row else 0
    club = club_tally(match.club_id, game) if tally.home else {}
    for period in scores.periods:
        period.box = _box(game, tally, f"period.{period.period}")
    return MatchStatistics(
        periods=scores.periods,
        worm=scores.worm,
        length=scores.length,
        # Its insights lean on the club's totals, which an upgrade has computed afresh.
        up_to_date=version >= match.version
        and not (tally.home and not club and club_is_outdated(match.club_id)),
        version=version,
        problem=row.problem if row and row.problem else None,
        detail=detail,
        box=_box(game, tally, "box"),
        tally=tally,
        analysis=convert(row.analysis, game.analysis_type) if row and row.analysis else None,
        insights=Pair(*(game.insights(tally[s], club) if tally[s] else Insights() for s in SIDES)),
    )


def match_moments(match: Match) -> list[Moment]:
    """Every event with its commentary. Callers share the list, so none may change it."""
    return _moments(match, match.head, Pair(match.home.name, match.away.name))


@lru_cache(maxsize=64)
def _moments(match: Match, head: str, names: Pair[str]) -> list[Moment]:
    return timeline.moments(replay_of(match), names)


def _box(game: AnyGame, tally: Pair[Tally], section: str) -> BoxScore | None:
    def side(cells: dict[str, int]) -> dict[str, float | None]:
        values = {counter.key: counter_value(counter, cells) for counter in game.counters}
        return {key: value and round(value, 1) for key, value in values.items()}

    if section not in tally.home:
        return None
    return Pair(side(tally.home[section]), side(tally.away[section]))
