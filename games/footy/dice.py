"""The seven dice: the one table behind the rules, the simulator, the solver and the scorer."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct, to_builtins

SIDES_OF_A_DIE = 6
GOAL_POINTS = 6
NOMINATION_COST = 3
# The usual pace at a table: some 300 rolls in 20 minutes.
SECONDS_A_ROLL = 4

ZONES = ("defense", "midfield", "wing", "forward")
MIRROR = {"defense": "forward", "midfield": "midfield", "wing": "wing", "forward": "defense"}
NOMINABLE = ("behind", "out_of_bounds", "smother")

# go: that zone's die is due. kick: the ball moves there and the pass die is due. bounce: a star,
# and roll again. injury: play on, one player hurt. contest, umpire: that die is due.
Effect = Literal["go", "kick", "lose", "bounce", "injury", "contest", "umpire", "goal", "behind"]


class Face(Struct, frozen=True):
    """`zone` is where the ball goes; without one it stays where it is."""

    name: str
    label: str
    effect: Effect
    zone: str | None = None
    sides: int = 1


class Die(Struct, frozen=True):
    """`fill` and `ink` are the die's colour and one that reads well on it."""

    label: str
    colour: str
    fill: str
    ink: str
    faces: tuple[Face, ...]


_BOUNCE = Face("run_bounce", "Run & Bounce", "bounce")
_WHISTLE = Face("whistle", "Whistle", "umpire")
_KICK_W = Face("kick_w", "Kick W", "kick", "wing")
_KICK_F = Face("kick_f", "Kick F", "kick", "forward")

_CONTEST = (Face("keep", "Keep", "go", sides=3), Face("turnover", "Turnover", "lose", sides=3))
_DEFENSE = (
    Face("handball_d", "Handball D", "go"),
    Face("handball_m", "Handball M", "go", "midfield"),
    _BOUNCE,
    Face("short_pass_m", "Short Pass M", "kick", "midfield"),
    _KICK_W,
    Face("tackled", "Tackled", "contest"),
)
_MIDFIELD = (
    Face("handball_w", "Handball W", "go", "wing"),
    _BOUNCE,
    _WHISTLE,
    _KICK_W,
    _KICK_F,
    Face("torpedo_f", "Torpedo F", "kick", "forward"),
)
_WING = (
    Face("fumble", "Fumble", "lose"),
    _BOUNCE,
    _WHISTLE,
    Face("long_range", "Long Range", "go", "forward"),
    Face("kick_m", "Kick M", "kick", "midfield"),
    _KICK_F,
    Face("torpedo_f", "Torpedo F", "kick", "forward", sides=0),
)
_FORWARD = (
    Face("goal", "Goal", "goal", sides=2),
    Face("behind", "Behind", "behind", sides=2),
    Face("out_of_bounds", "Out of Bounds", "lose"),
    Face("smother", "Smother", "contest"),
)
_PASS = (
    Face("good_mark", "Good Mark", "go"),
    Face("nice_grab", "Nice Grab", "go"),
    Face("screamer", "Screamer", "go"),
    Face("def_mark", "Def Mark", "lose"),
    Face("spoil", "Spoil", "lose"),
    Face("punched_away", "Punched Away", "contest"),
)
_UMPIRE = (
    Face("throw", "Throw", "lose"),
    Face("dropping_the_ball", "Dropping the Ball", "lose"),
    Face("holding_the_ball", "Holding the Ball", "lose"),
    Face("push_in_the_back", "Push in the Back", "go"),
    Face("player_injured", "Player Injured", "injury"),
    Face("coat_hanger", "Coat Hanger", "go", "forward"),
)

DICE = {
    "contest": Die("Contest", "black", "#22252a", "#ffffff", _CONTEST),
    "defense": Die("Defense", "red", "#c62f2f", "#ffffff", _DEFENSE),
    "midfield": Die("Midfield", "yellow", "#f5c931", "#1d1a0c", _MIDFIELD),
    "wing": Die("Wing", "blue", "#1f63c6", "#ffffff", _WING),
    "forward": Die("Forward", "green", "#1b7d3e", "#ffffff", _FORWARD),
    "pass": Die("Pass", "purple", "#7440b3", "#ffffff", _PASS),
    "umpire": Die("Umpire", "ivory", "#f4edd8", "#2a2618", _UMPIRE),
}
FACES = {name: {face.name: face for face in die.faces} for name, die in DICE.items()}
LABELS = {face.name: face.label for die in DICE.values() for face in die.faces}

# A league's own counts: for some of the dice, how many sides carry each face.
CustomDice = Mapping[str, Mapping[str, int] | None]


class Landing(Struct, frozen=True):
    """Where a face leaves the ball. `zone` is as the side that then has it sees it."""

    ball: Literal["kept", "lost", "centre"]
    zone: str
    due: str
    points: int = 0


def landing(face: Face, zone: str) -> Landing:
    """What `face` does when it is rolled with the ball in `zone`."""
    zone = "midfield" if zone == "centre" else face.zone or zone
    match face.effect:
        case "goal":
            return Landing("centre", "centre", "contest", GOAL_POINTS)
        case "lose" | "behind":
            return Landing("lost", MIRROR[zone], MIRROR[zone], int(face.effect == "behind"))
        case "kick":
            return Landing("kept", zone, "pass")
        case "contest" | "umpire":
            return Landing("kept", zone, face.effect)
    return Landing("kept", zone, zone)


def _spots() -> tuple[tuple[str, str], ...]:
    found = [(zone, zone) for zone in ZONES]
    for zone, die in found:
        for face in DICE[die].faces:
            to = landing(face, zone)
            if to.ball == "kept" and (to.zone, to.due) not in found:
                found.append((to.zone, to.due))
    return tuple(found)


# Every (zone, die that is due) in which a side can have the ball, the zones' own dice first.
SPOTS = _spots()


def sides_of(die: str, custom: CustomDice) -> dict[str, int]:
    """How many sides of `die` carry each of its faces."""
    given = custom.get(die)
    return {f.name: given.get(f.name, 0) if given else f.sides for f in DICE[die].faces}


def dice_table(custom: CustomDice) -> dict[str, Any]:
    """All the dice as JSON, with a league's own counts."""
    table: dict[str, Any] = to_builtins(DICE)
    for name, die in table.items():
        sides = sides_of(name, custom)
        die["faces"] = [{**face, "sides": sides[face["name"]]} for face in die["faces"]]
    return table
