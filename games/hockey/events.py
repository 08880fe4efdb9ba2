"""What a hockey log holds: its rules, its score and its own events."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from basics.sides import Side
from games.events import Count, Event, Score, Text
from games.game import Rules
from games.hockey.pitch import LENGTH, WIDTH

Place = tuple[Annotated[float, Meta(ge=0, le=LENGTH)], Annotated[float, Meta(ge=0, le=WIDTH)]]
Figure = Annotated[int, Meta(ge=1, le=11)]
Outcome = Literal["hit", "miss", "intercepted", "saved", "side_line", "goal_line", "goal"]
RestartKind = Literal[
    "push_in", "hit_out", "corner", "penalty_corner", "free_hit", "penalty_stroke"
]
FoulKind = Literal[
    "contact",
    "lying_figure",
    "handling",
    "hand_save",
    "obstruction",
    "both_hands",
    "fourth_flick",
    "illegal_flick",
    "over_line",
    "encroachment",
    "keeper_moved",
    "other",
]

RESTARTS: tuple[RestartKind, ...] = get_args(RestartKind)
FOUL_KINDS: tuple[FoulKind, ...] = get_args(FoulKind)
CORNERS = ("corner", "penalty_corner")
OVER_A_LINE = ("side_line", "goal_line")


class HockeyRules(Rules, frozen=True, kw_only=True):
    """The options of a hockey match."""

    offside: bool = True


class HockeyScore(Score, frozen=True, kw_only=True):
    """One side's goals. Its `points` are the same number."""

    goals: Count


class Toss(Event, frozen=True, kw_only=True, tag="toss"):
    """Who won the toss, and the end of the table that they chose to defend."""

    winner: Side
    defends: Literal["left", "right"] | None = None


class Bully(Event, frozen=True, kw_only=True, tag="bully"):
    """The centre bully. The side whose `half` the ball entered has it, at `to`."""

    half: Side
    to: Place | None = None


class AtTheBall(Event, frozen=True, kw_only=True):
    """What a flick and a restart share."""

    outcome: Outcome
    side: Side | None = None
    figure: Figure | None = None
    at: Place | None = None
    to: Place | None = None
    figure_at: Place | None = None
    shot: bool | None = None
    rolling: bool | None = None
    touched: bool | None = None
    last_touch: Side | None = None
    touch_at: Place | None = None
    deliberate: bool | None = None

    def __post_init__(self) -> None:
        if self.to is None and self.outcome in OVER_A_LINE:
            raise ValueError(f"`to` is missing: a `{self.outcome}` needs the point of crossing")


class Flick(AtTheBall, frozen=True, kw_only=True, tag="flick"):
    """A figure is flicked at the ball in open play. The ball was `at` and went `to`."""


class Restart(AtTheBall, frozen=True, kw_only=True, tag="restart"):
    """The restart that is due is taken: a flick from its spot."""

    kind: RestartKind


class Block(Event, frozen=True, kw_only=True, tag="block"):
    """The side without the ball uses a blocking flick."""

    figure: Figure | None = None


class Onside(Event, frozen=True, kw_only=True, tag="onside"):
    """The side with the ball flicks a figure on-side, which earns its opponent a block."""

    figure: Figure | None = None


class Clear(Event, frozen=True, kw_only=True, tag="clear"):
    """A figure is flicked 6 cm clear of a push-in or a corner."""

    side: Side
    figure: Figure | None = None


class Offside(Event, frozen=True, kw_only=True, tag="offside"):
    """A figure of the side with the ball is off-side: a free hit against it, at `at`."""

    at: Place
    side: Side | None = None
    figure: Figure | None = None
    defenders_back: Annotated[int, Meta(ge=0, le=10)] | None = None


class Foul(Event, frozen=True, kw_only=True, tag="foul"):
    """A foul that the players called. With `voids`, it came during the flick just recorded."""

    by: Side
    kind: FoulKind
    at: Place | None = None
    deliberate: bool | None = None
    figure: Figure | None = None
    voids: bool | None = None


class PlayOn(Event, frozen=True, kw_only=True, tag="play_on"):
    """The side that was just fouled turns down its award."""


class KeeperOwnGoal(Event, frozen=True, kw_only=True, tag="keeper_own_goal"):
    """That side's keeper dragged a dead ball into the net."""

    by: Side


class HockeyRuling(Event, frozen=True, kw_only=True, tag="ruling"):
    """The table decided otherwise: this is due, to `side`, at `at`."""

    due: Literal["bully", "flick", RestartKind]
    side: Side | None = None
    at: Place | None = None
    reason: Text | None = None

    def __post_init__(self) -> None:
        if self.side is None and self.due != "bully":
            raise ValueError(f"`side` is missing: say whose `{self.due}` it is")
