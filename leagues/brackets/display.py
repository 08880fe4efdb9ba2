"""A season's bracket with names and scores, for the API and the pages."""

from msgspec import Struct

from basics.sides import Side
from competition import bracket
from competition.bracket import TieState
from leagues.brackets.seeding import Seeding, seeding_at_end
from leagues.brackets.ties import decided, tie_rows
from leagues.models import FinalsPlan, FinalsTie, Season

TIE_STATUSES = (
    *("waiting", "scheduled", "live", "abandoned"),
    *("unconfirmed", "level", "decided", "walkover"),
)
WAYS_TO_WIN = ("score", "extra_time", "shootout", "forfeit")


class TieSide(Struct, frozen=True):
    """One of a tie's two places. `nobody` means that a double forfeit left it empty."""

    player: int | None
    name: str | None
    seed: int | None
    comes_from: str
    nobody: bool
    points: int | None
    written: str | None
    shootout: int | None


class ShownTie(Struct, frozen=True):
    key: str
    name: str
    round: int
    match: int | None
    status: str
    winner: int | None
    decided_by: str | None
    home: TieSide
    away: TieSide


class ShownSeed(Struct, frozen=True):
    seed: int
    player: int
    name: str


class Bracket(Struct, frozen=True):
    season: int
    system: str
    name: str
    size: int
    extra_time: bool
    status: str
    waiting_for: str | None
    message: str | None
    level: list[list[int]]
    seeds: list[ShownSeed]
    champion: int | None
    champion_name: str | None
    ties: list[ShownTie]


def bracket_of(season: Season) -> Bracket | None:
    """The season's finals, or `None` if it has none. The queries do not grow with their size."""
    plan = FinalsPlan.objects.filter(season=season).first()
    if plan is None:
        return None
    names = dict(plan.seeds.values_list("player_id", "player__name"))
    seeding = Seeding() if names else seeding_at_end(season, plan.size)
    rows, ties = tie_rows(season), bracket.ties_of(plan.system, plan.size)
    undrawn: list[bracket.Place] = ["undecided"] * plan.size
    states = bracket.resolve(ties, list(names) or undrawn, decided(rows))
    seeds = {player: number for number, player in enumerate(names, start=1)}

    def side_of(state: TieState, side: Side) -> TieSide:
        place, row = getattr(state, side), rows.get(state.tie.key)
        match = row and row.fixture.match
        score = match.score[side] if match and match.score and not match.forfeit else None
        return TieSide(
            player=place if place in names else None,
            name=names.get(place),
            seed=seeds.get(place),
            comes_from=bracket.describe(getattr(state.tie, side), ties),
            nobody=place == "nobody",
            points=score["points"] if score else None,
            written=match.rulebook.write_score(score) if match and score else None,
            shootout=match.shootout[side] if match and match.shootout else None,
        )

    def shown(state: TieState) -> ShownTie:
        row = rows.get(state.tie.key)
        status = _status(state, row)
        return ShownTie(
            key=state.tie.key,
            name=state.tie.name,
            round=state.tie.round,
            match=row.fixture.match_id if row else None,
            status=status,
            winner=state.winner if isinstance(state.winner, int) else None,
            decided_by=_way_won(row) if row and status == "decided" else None,
            home=side_of(state, "home"),
            away=side_of(state, "away"),
        )

    champion = states[bracket.FINAL].winner
    under_way = "under_way" if champion == "undecided" else "finished"
    return Bracket(
        season=season.id,
        system=plan.system,
        name=bracket.SYSTEMS[plan.system],
        size=plan.size,
        extra_time=plan.extra_time,
        status=under_way if names else "waiting",
        waiting_for=seeding.waiting_for,
        message=seeding.message or None,
        level=seeding.level,
        seeds=[ShownSeed(seeds[player], player, name) for player, name in names.items()],
        champion=champion if isinstance(champion, int) else None,
        champion_name=names[champion] if isinstance(champion, int) else None,
        ties=[shown(state) for state in states.values()],
    )


def _status(state: TieState, row: FinalsTie | None) -> str:
    if row is None:
        return "walkover" if "nobody" in (state.home, state.away) else "waiting"
    if row.fixture.match.status != "finished":
        return row.fixture.match.status
    if not row.fixture.confirmed:
        return "unconfirmed"
    return "level" if state.winner == "undecided" else "decided"


def _way_won(row: FinalsTie) -> str:
    match = row.fixture.match
    if match.forfeit:
        return "forfeit"
    if match.shootout:
        return "shootout"
    return "extra_time" if match.period > match.rules["periods"] else "score"
