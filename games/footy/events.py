"""What can be written down about a match of Pocket Footy: its rules and its events."""

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta

from basics.explain import suggest
from basics.sides import Side
from games.events import Event, Text
from games.footy.dice import DICE, FACES, LABELS, NOMINABLE, SIDES_OF_A_DIE, ZONES
from games.game import Minutes, Periods, Rules

if TYPE_CHECKING:
    DieName = str
    FaceName = str
    NominableFace = str
    ZoneName = str
else:
    DieName = Literal[tuple(DICE)]
    FaceName = Literal[tuple(LABELS)]
    NominableFace = Literal[NOMINABLE]
    ZoneName = Literal[("centre", *ZONES)]

SideCount = Annotated[int, Meta(ge=0, le=SIDES_OF_A_DIE)]


class FootyRules(Rules, frozen=True, kw_only=True):
    """Without `advanced` there are no stars or injuries. `dice` is per die, face to count."""

    periods: Periods = 4
    period_minutes: Minutes = 5
    advanced: bool = True
    dice: dict[str, dict[str, SideCount] | None] = {}

    def __post_init__(self) -> None:
        for die, sides in self.dice.items():
            if die not in DICE:
                raise ValueError(f"`dice` has no die `{die[:40]}`. {suggest(die, DICE)}")
            if sides is None:
                continue
            for face in sides:
                if face not in FACES[die]:
                    hint = suggest(face, FACES[die])
                    raise ValueError(f"the `{die}` die has no face `{face[:40]}`. {hint}")
            if (total := sum(sides.values())) != SIDES_OF_A_DIE:
                raise ValueError(f"the sides of the `{die}` die total {total}, and must total six")


class Roll(Event, frozen=True, kw_only=True, tag="roll"):
    """The die that is due was rolled.

    `side` is who rolled: required at the centre, elsewhere (like `die`) a cross-check. `twin` says
    that the face has the nominated name but is another side of the die. `rolled` says that the
    server rolled it.
    """

    face: FaceName
    side: Side | None = None
    die: DieName | None = None
    twin: bool | None = None
    rolled: bool | None = None


class Reroll(Event, frozen=True, kw_only=True, tag="reroll"):
    """A star was spent to roll the last die again, and `face` came up."""

    face: FaceName
    side: Side | None = None
    die: DieName | None = None
    rolled: bool | None = None


class Nominate(Event, frozen=True, kw_only=True, tag="nominate"):
    """Three stars were spent to make one side of the Forward die a goal for one shot."""

    face: NominableFace


class FootyRuling(Event, frozen=True, kw_only=True, tag="ruling"):
    """The players lost track: `side` has the ball in `zone`, or a centre contest is due."""

    zone: ZoneName
    side: Side | None = None
    reason: Text | None = None

    def __post_init__(self) -> None:
        if self.zone == "centre" and self.side:
            raise ValueError("nobody has the ball at the centre, so leave `side` out")
        if self.zone != "centre" and not self.side:
            raise ValueError(f"`side` is missing: say who has the ball in `{self.zone}`")


class Scored(Event, frozen=True, kw_only=True, tag="score"):
    """A goal or a behind, in a match that records key moments only."""

    side: Side
    kind: Literal["goal", "behind"]
