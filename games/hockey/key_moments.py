"""A simulated match as two busy players would have recorded it, at `key` detail."""

from msgspec.structs import replace

from games.events import Event
from games.hockey.box import count
from games.hockey.events import (
    CORNERS,
    RESTARTS,
    AtTheBall,
    Block,
    Bully,
    Clear,
    Flick,
    Foul,
    Offside,
    Onside,
)
from games.hockey.position import Position

# An event, with the positions before and after it.
Played = tuple[Event, Position, Position]


def key_moments(played: list[Played]) -> list[Event]:
    kept: list[Event] = []
    restart_recorded = False
    following = [event for event, _, _ in played[1:]]
    for (event, before, after), next_event in zip(played, [*following, None], strict=True):
        side = before.possession
        if isinstance(event, Bully | Block | Onside | Clear):
            continue
        if isinstance(event, Offside):
            event = replace(event, side=side)
        elif isinstance(event, AtTheBall) and side:
            gained = after.box - before.box
            voided = isinstance(next_event, Foul) and next_event.voids
            if count(gained, side, "fouls"):
                # Nothing is worked out from figures at this detail: the players call the breach.
                if voided:
                    event = Flick(side=side, outcome="miss", at=after.place, t=event.t)
                else:
                    event = Foul(by=side, kind="fourth_flick", at=after.place, t=event.t)
            elif (
                voided
                or restart_recorded
                or count(gained, side, "shots")
                or before.due in CORNERS
                or after.due in CORNERS
            ):
                event = replace(event, side=side, at=after.place)
            else:
                continue
        kept.append(event)
        restart_recorded = after.due in RESTARTS
    return kept
