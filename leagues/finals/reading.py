"""A season's finals as the API, the pages and the forecast read them."""

from collections.abc import Mapping
from typing import Any

from basics.sides import SIDES, Side
from competition import bracket
from competition.bracket import Finals, Played, TieState
from leagues.finals.seeding import Seeding, seeding_at_end
from leagues.models import FinalsPlan, FinalsTie, Season

TIE_STATUSES = (
    *("waiting", "scheduled", "live", "abandoned"),
    *("unconfirmed", "level", "decided", "walkover"),
)
WAYS_TO_WIN = ("score", "extra_time", "shootout", "forfeit")


def tie_rows(season: Season) -> dict[str, FinalsTie]:
    return {tie.key: tie for tie in season.ties.select_related("fixture__match").order_by("id")}


def decided(rows: Mapping[str, FinalsTie]) -> dict[str, Played]:
    found = {}
    for key, tie in rows.items():
        fixture, match = tie.fixture, tie.fixture.match
        if fixture.is_active and fixture.confirmed and match.status == "finished":
            shootout = tie.shootout and (tie.shootout["home"], tie.shootout["away"])
            if verdict := bracket.verdict_of(match.winner, shootout):
                found[key] = Played(match.home_id, match.away_id, verdict)
    return found


def finals_of(season: Season) -> Finals | None:
    plan = FinalsPlan.objects.filter(season=season).first()
    if plan is None:
        return None
    seeds = list(plan.seeds.values_list("player_id", flat=True))
    return Finals(plan.system, plan.size, seeds, decided(tie_rows(season)))


def bracket_of(season: Season) -> dict[str, Any] | None:
    """The finals as JSON, or `None` for a season without any. The queries do not grow with it."""
    plan = FinalsPlan.objects.filter(season=season).first()
    if plan is None:
        return None
    names = dict(plan.seeds.values_list("player_id", "player__name"))
    seeding = Seeding() if names else seeding_at_end(season, plan.size)
    rows, ties = tie_rows(season), bracket.ties_of(plan.system, plan.size)
    undrawn: list[bracket.Place] = ["undecided"] * plan.size
    standings = bracket.resolve(ties, list(names) or undrawn, decided(rows))
    seeds = {player: number for number, player in enumerate(names, start=1)}

    def side_json(standing: TieState, side: Side) -> dict[str, Any]:
        place, row = getattr(standing, side), rows.get(standing.tie.key)
        match = row and row.fixture.match
        score = match.score[side] if match and match.score and not match.forfeit else None
        return {
            "player": place if place in names else None,
            "name": names.get(place),
            "seed": seeds.get(place),
            "comes_from": bracket.describe(getattr(standing.tie, side), ties),
            "nobody": place == "nobody",
            "points": score and score["points"],
            "written": match.rulebook.write_score(score) if match and score else None,
            "shootout": row.shootout[side] if row and row.shootout else None,
        }

    champion = standings[bracket.FINAL].winner
    under_way = "under_way" if champion == "undecided" else "finished"
    return {
        "season": season.id,
        "system": plan.system,
        "name": bracket.SYSTEMS[plan.system],
        "size": plan.size,
        "extra_time": plan.extra_time,
        "status": under_way if names else "waiting",
        "waiting_for": seeding.waiting_for,
        "message": seeding.message or None,
        "level": seeding.level,
        "seeds": [{"seed": seeds[p], "player": p, "name": name} for p, name in names.items()],
        "champion": champion if isinstance(champion, int) else None,
        "champion_name": names[champion] if isinstance(champion, int) else None,
        "ties": [
            _tie_json(standing, rows.get(key)) | {side: side_json(standing, side) for side in SIDES}
            for key, standing in standings.items()
        ],
    }


def _tie_json(standing: TieState, row: FinalsTie | None) -> dict[str, Any]:
    status = _status(standing, row)
    return {
        "key": standing.tie.key,
        "name": standing.tie.name,
        "round": standing.tie.round,
        "match": row.fixture.match_id if row else None,
        "status": status,
        "winner": standing.winner if isinstance(standing.winner, int) else None,
        "decided_by": _way_won(row) if row and status == "decided" else None,
    }


def _status(standing: TieState, row: FinalsTie | None) -> str:
    if row is None:
        return "walkover" if "nobody" in (standing.home, standing.away) else "waiting"
    if row.fixture.match.status != "finished":
        return row.fixture.match.status
    if not row.fixture.confirmed:
        return "unconfirmed"
    return "level" if standing.winner == "undecided" else "decided"


def _way_won(row: FinalsTie) -> str:
    match = row.fixture.match
    if match.forfeit:
        return "forfeit"
    if row.shootout:
        return "shootout"
    return "extra_time" if match.period > match.rules["periods"] else "score"
