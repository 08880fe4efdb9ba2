"""Finals that came in with a results file, outside any bracket."""

from competition.bracket import verdict_of
from competition.recorded_finals import Recorded, Title, title_of
from leagues.models import Fixture, FixtureQuerySet, Season


def recorded_finals(season: Season) -> FixtureQuerySet:
    found = Fixture.objects.active().filter(season=season, stage=Fixture.Stage.FINALS, tie=None)
    return found.select_related("match__home", "match__away")


def recorded_title(season: Season) -> Title | None:
    """Who won them, or what is missing to tell. `None` for a season that has none.

    Unless one of them is known to be the final, more may follow until the season is closed.
    """
    matches = [_as_recorded(fixture) for fixture in recorded_finals(season)]
    if not matches:
        return None
    title = title_of(matches)
    named = any(each.decides == "title" for each in matches)
    return title if named or season.closed else Title(None, title.missing)


def _as_recorded(fixture: Fixture) -> Recorded:
    match = fixture.match
    day = match.played_at.toordinal() if match.played_at else 0
    known = Recorded(fixture.label, fixture.decides, day, match.home_id, match.away_id, False)
    if match.status != "finished" or not fixture.confirmed:
        return known
    shootout = match.shootout and (match.shootout["home"], match.shootout["away"])
    verdict = verdict_of(match.winner, shootout)
    score = None if match.forfeit else match.score
    return known._replace(
        counted=True,
        points=(score["home"]["points"], score["away"]["points"]) if score else None,
        winner={"home": match.home_id, "away": match.away_id}.get(verdict or ""),
    )
