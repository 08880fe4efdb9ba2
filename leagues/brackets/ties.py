"""The stored ties of a season's bracket, as the pure bracket takes them."""

from collections.abc import Mapping

from competition import bracket
from competition.bracket import Finals, Played
from leagues.models import FinalsPlan, FinalsTie, Fixture, Season


def tie_rows(season: Season) -> dict[str, FinalsTie]:
    return {tie.key: tie for tie in season.ties.select_related("fixture__match").order_by("id")}


def decided(rows: Mapping[str, FinalsTie]) -> dict[str, Played]:
    """The ties whose match counts and has put someone out, by key."""
    found = {}
    for key, tie in rows.items():
        fixture, match = tie.fixture, tie.fixture.match
        if fixture.is_active and fixture.confirmed and match.status == "finished":
            shootout = match.shootout and (match.shootout["home"], match.shootout["away"])
            if verdict := bracket.verdict_of(match.winner, shootout):
                found[key] = Played(match.home_id, match.away_id, verdict)
    return found


def finals_of(season: Season) -> Finals | None:
    plan = FinalsPlan.objects.filter(season=season).first()
    if plan is None:
        return None
    seeds = list(plan.seeds.values_list("player_id", flat=True))
    return Finals(plan.system, plan.size, seeds, decided(tie_rows(season)))


def finals_have_begun(season: Season) -> bool:
    finals = season.fixtures.active().filter(stage=Fixture.Stage.FINALS)
    return finals.exclude(match__status="scheduled").exists()
