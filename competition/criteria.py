"""What a table can be ranked on, and the presets that put those criteria in order."""

import math
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from fractions import Fraction

Measure = int | float | Fraction


@dataclass(slots=True)
class Record:
    """One player's results added up, over a season or a head-to-head mini-table."""

    won: int = 0
    drawn: int = 0
    lost: int = 0
    scored: int = 0
    conceded: int = 0
    points: int = 0
    # The strength of the opposition, where it has been worked out: see `competition.buchholz`.
    buchholz: int | None = None
    buchholz_cut_1: int | None = None
    # For a team, `scored` and `conceded` are games, and these are what was scored in them.
    goals_for: int = 0
    goals_against: int = 0

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def difference(self) -> int:
        return self.scored - self.conceded

    @property
    def exact_percentage(self) -> Measure:
        if self.conceded:
            return Fraction(100 * self.scored, self.conceded)
        return math.inf if self.scored else 100

    @property
    def exact_points_per_game(self) -> Fraction:
        return Fraction(self.points, self.played) if self.played else Fraction(0)


@dataclass(frozen=True, slots=True)
class Criterion:
    """More of `measure` ranks higher. A fraction is shown to `places` decimals.

    A `ratio` is not divided again when groups of different sizes are compared per game.
    """

    key: str
    name: str
    measure: Callable[[Record], Measure]
    head_to_head: bool = False
    places: int = 0
    ratio: bool = False


def round_half_up(value: Measure, places: int) -> float:
    scale = int(10**places)
    return math.floor(Fraction(value) * scale + Fraction(1, 2)) / scale


POINTS = Criterion("points", "points", lambda record: record.points)
POINTS_PER_GAME = Criterion(
    "points_per_game",
    "points per game",
    lambda record: record.exact_points_per_game,
    places=2,
    ratio=True,
)
_PERCENTAGE = Criterion(
    "percentage", "percentage", lambda record: record.exact_percentage, places=1, ratio=True
)
_DIFFERENCE = Criterion("difference", "score difference", lambda record: record.difference)
_SCORED = Criterion("scored", "total scored", lambda record: record.scored)
CONCEDED = Criterion("conceded", "fewest conceded", lambda record: -record.conceded)
_WINS = Criterion("wins", "wins", lambda record: record.won)


def _head_to_head(overall: Criterion) -> Criterion:
    key, name = f"head_to_head_{overall.key}", f"head-to-head {overall.name}"
    return Criterion(key, name, overall.measure, head_to_head=True, places=overall.places)


TIEBREAKS = {
    criterion.key: criterion
    for criterion in (
        _PERCENTAGE,
        _DIFFERENCE,
        _SCORED,
        _WINS,
        *map(_head_to_head, (POINTS, _DIFFERENCE, _SCORED, _PERCENTAGE)),
        CONCEDED,
        Criterion("buchholz", "Buchholz", lambda record: record.buchholz or 0),
        Criterion("buchholz_cut_1", "Buchholz cut 1", lambda record: record.buchholz_cut_1 or 0),
    )
}


_IN_GAMES = (
    replace(_DIFFERENCE, name="game difference"),
    replace(_SCORED, name="games won"),
)
_IN_GOALS = (
    Criterion("goal_difference", "goal difference", lambda r: r.goals_for - r.goals_against),
    Criterion("goals", "goals scored", lambda record: record.goals_for),
)
_TEAM_ORDER = (
    *map(_head_to_head, (POINTS, *_IN_GAMES)),
    *_IN_GAMES,
    *map(_head_to_head, _IN_GOALS),
    *_IN_GOALS,
)
TEAM_TIEBREAKS = TIEBREAKS | {criterion.key: criterion for criterion in _TEAM_ORDER}


def tiebreaks_for(team_games: int | None) -> dict[str, Criterion]:
    return TEAM_TIEBREAKS if team_games else TIEBREAKS


@dataclass(frozen=True, slots=True)
class Points:
    """What a win, a draw and a loss are worth in the table.

    A draw that goes to a shoot-out is worth `shootout_win` or `shootout_loss`, where they are set.
    """

    win: int = 3
    draw: int = 1
    loss: int = 0
    shootout_win: int | None = None
    shootout_loss: int | None = None

    @property
    def has_shootouts(self) -> bool:
        return self.shootout_win is not None or self.shootout_loss is not None

    def for_draw(self, won_shootout: bool | None) -> int:
        special = self.shootout_win if won_shootout else self.shootout_loss
        return self.draw if won_shootout is None or special is None else special

    def as_json(self) -> dict[str, int]:
        return {name: worth for name, worth in asdict(self).items() if worth is not None}


@dataclass(frozen=True, slots=True)
class Preset:
    name: str
    points: Points
    tiebreaks: tuple[str, ...]


# These follow public descriptions of each body's order, not its regulations.
PRESETS = {
    "afl": Preset(
        "AFL-style",
        Points(4, 2, 0),
        ("percentage", "head_to_head_points", "head_to_head_percentage"),
    ),
    "fih": Preset(
        "FIH-style", Points(3, 1, 0), ("wins", "difference", "scored", "head_to_head_points")
    ),
    "fistf": Preset(
        "FISTF-style",
        Points(3, 1, 0),
        (
            "head_to_head_points",
            "head_to_head_difference",
            "head_to_head_scored",
            "difference",
            "scored",
        ),
    ),
}
# What a team season starts with. For teams it has an order of its own.
TEAM_PRESET = "fistf"


def presets_for(team_games: int | None) -> dict[str, Preset]:
    if not team_games:
        return PRESETS
    order = tuple(criterion.key for criterion in _TEAM_ORDER)
    return PRESETS | {TEAM_PRESET: replace(PRESETS[TEAM_PRESET], tiebreaks=order)}
