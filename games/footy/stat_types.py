"""What footy's analysis of a match and its star guide hold. Importing this loads no NumPy."""

from msgspec import UNSET, Struct, UnsetType

from basics.sides import Pair, Side
from games.stat_types import Analysis, Guide


class WinProbability(Struct):
    """Home's chance of winning after each event, in two columns."""

    seq: list[int]
    home: list[int | float]


class MarginParts(Struct):
    """Where home's margin came from, in points. They add up to it."""

    dice: float
    decisions: float
    cut_short: float
    in_play: float
    official: float


class SideSummary(Struct):
    """One side's luck, and the number and cost of its choices about stars."""

    luck: float
    decisions: int
    mistakes: int
    cost: float


class Swing(Struct):
    """A roll, its luck in points, and how far it moved the roller's chance of winning."""

    seq: int
    side: Side
    die: str
    face: str
    luck: float
    chance: int | float


class Choice(Struct):
    """A chance to spend stars. `chosen` and `best` are `reroll`, a face, or `play_on`."""

    seq: int
    side: Side
    face: str | None
    chosen: str
    best: str
    cost: float
    mistake: str | None


class RollLuck(Struct):
    """Each roll's luck as home sees it. Columns, not rows: there are some 300 of them."""

    seq: list[int]
    luck: list[float]


class FootyAnalysis(Analysis):
    """Dice that cannot be solved give only `unavailable`; `key` detail, only the next two."""

    unavailable: str | UnsetType = UNSET
    equity: float | UnsetType | None = UNSET
    win_probability: WinProbability | UnsetType = UNSET
    margin: int | UnsetType = UNSET
    parts: MarginParts | UnsetType = UNSET
    sides: Pair[SideSummary] | UnsetType = UNSET
    swings: list[Swing] | UnsetType = UNSET
    mistakes: list[Choice] | UnsetType = UNSET
    decisions: list[Choice] | UnsetType = UNSET
    rolls: RollLuck | UnsetType = UNSET


class RerollGain(Struct):
    die: str
    zone: str
    face: str
    gain: list[float]


class NominationGain(Struct):
    face: str
    gain: list[float]


class StarGuide(Guide):
    """Each `gain` is the points won by spending over playing on, for each number of stars held.

    `equity` is the ball's worth in each zone, with no star and then with each of `reroll_stars`.
    """

    equity: dict[str, list[float]]
    reroll_stars: list[int]
    rerolls: list[RerollGain]
    nomination_stars: list[int]
    nominations: list[NominationGain]


class GuideRow(Struct):
    """One figure of the guide: a choice's gain in `points`, or for `equity` the ball's worth."""

    figure: str
    zone: str
    die: str
    face: str | None
    stars: int
    points: float
