"""How a season ended, as far as a circuit cares."""

from competition.circuits import Finish
from leagues.stages.loading import Stages
from leagues.stages.outcome import season_placings
from matches.when import When


def finish_of(stages: Stages) -> Finish | None:
    """`None` until the season has ended. Whoever never turned up for a match is left out."""
    places, season = season_placings(stages), stages.season
    if not places:
        return None
    results = (each.meeting.result for stage in stages.rows for each in stages.matches(stage))
    came = {
        player
        for result in results
        if result
        for side, player in (("home", result.home), ("away", result.away))
        if result.forfeit not in (side, "both")
    }
    played = season.fixtures.counted().filter(match__forfeit=None).exclude(match__played_at=None)
    dates = played.order_by("-match__played_at", "match__played_timed")
    at, timed = dates.values_list("match__played_at", "match__played_timed").first() or (None, True)
    day = When(at, timed).day(season.league.club.zone).isoformat() if at else None
    return Finish(day, season.champion_id, [each for each in places if each[1] in came])
