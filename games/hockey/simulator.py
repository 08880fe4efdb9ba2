"""Plays believable matches through the real rules, for the demo and the tests.

Each side thinks in its own frame, attacking x = 100, and its points are turned round for the log.
"""

from math import hypot
from random import Random
from typing import Any

from msgspec.structs import replace

from basics import limits
from basics.sides import OPPONENT, SIDES, Pair, Side
from games.events import Event, PeriodEnd, PeriodStart
from games.hockey import events, pitch
from games.hockey.box import count
from games.hockey.events import CORNERS, FoulKind, HockeyRules
from games.hockey.key_moments import Played, key_moments
from games.hockey.pitch import Point
from games.hockey.position import Position, breach_by, bully
from games.hockey.rules import apply

_SECONDS_A_TURN = 5.5
# The rulebook's formation by thirds of the pitch, from left to right: backs, halves, forwards.
_LINES = ((3, 3, 5, 2, 2), (6, 10, 5, 8, 4), (11, 10, 9, 8, 7))
_OPEN_FOULS: dict[FoulKind, int] = {
    "contact": 24,
    "lying_figure": 4,
    "handling": 4,
    "obstruction": 2,
    "both_hands": 2,
    "other": 1,
}


def simulate(rules: HockeyRules, skill: Pair[float], rng: Random) -> list[Event]:
    table = _Simulation(replace(rules, detail="full"), skill, rng)
    table.send(events.Toss(winner=rng.choice(SIDES), defends=rng.choice(("left", "right"))))
    period = 0
    while period < rules.periods or (rules.extra_time and table.level()):
        period += 1
        table.play_period(decider=period > rules.periods + 2)
    if rules.detail == "key":
        return key_moments(table.played)
    return [event for event, _, _ in table.played]


class _Simulation:
    def __init__(self, rules: HockeyRules, skill: Pair[float], rng: Random) -> None:
        self.rules, self.skill, self.rng = rules, skill, rng
        self.now = Position()
        self.played: list[Played] = []
        self.t = 0
        # Each player leans to one wing, so that heatmaps differ.
        self.lean = Pair(rng.uniform(-12, 12), rng.uniform(-12, 12))

    def send(self, event: Event) -> None:
        before, self.now = self.now, apply(self.now, event, self.rules)
        self.played.append((event, before, self.now))

    def level(self) -> bool:
        return count(self.now.box, "home", "goals") == count(self.now.box, "away", "goals")

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def play_period(self, *, decider: bool) -> None:
        seconds = self.rules.period_minutes * 60
        # Very long matches are played more slowly, to stay within the limit on events.
        pace = max(
            _SECONDS_A_TURN, seconds * (self.rules.periods + 3) * 4 / limits.EVENTS_PER_MATCH
        )
        self.played.append((PeriodStart(t=0), self.now, self.now))
        self.now, clock = bully(self.now.box), 0.0
        # A period too short for a goal would otherwise be followed by extra time for ever.
        while clock < seconds or (decider and self.level()):
            self.t = int(min(clock, seconds))
            self.turn()
            clock += pace * self.rng.uniform(0.5, 1.5) * (1 if self.now.due == "flick" else 2.5)
        self.played.append((PeriodEnd(t=seconds), self.now, self.now))

    def turn(self) -> None:
        side, ball = self.now.possession, self.now.ball
        if side is None or ball is None:
            half = self.rng.choice(SIDES)
            to = _logged(half, self.rng.uniform(36, 48), self.rng.uniform(20, 40))
            self.send(events.Bully(half=half, to=to, t=self.t))
        elif self.now.due != "flick":
            self.restart(side, ball)
        elif not self.incident(side, ball):
            self.flick(side, pitch.as_seen_by(side, ball))

    def incident(self, side: Side, ball: Point) -> bool:
        """Whatever comes between flicks. True if it stopped play."""
        other, rng, t = OPPONENT[side], self.rng, self.t
        x, y = pitch.as_seen_by(side, ball)
        in_circle = pitch.in_circle(ball, other)
        if self.now.blocks_left and self.chance(0.15 + 0.2 * self.skill[other]):
            self.send(events.Block(figure=self.figure_near(100 - x, 60 - y), t=t))
        if self.rules.offside and 60 < x < 90:
            if self.chance(0.03):
                self.send(events.Onside(figure=rng.randint(7, 11), t=t))
            elif self.chance(0.025 - 0.015 * self.skill[side]):
                at = _logged(side, x + rng.uniform(3, 9), rng.uniform(12, 48))
                self.send(events.Offside(at=at, figure=rng.randint(7, 11), t=t))
                return True
        if in_circle and self.chance(0.002):
            self.send(events.KeeperOwnGoal(by=other, t=t))
        elif in_circle and self.chance(0.008):
            self.foul(other, "hand_save", ball, deliberate=self.chance(0.15) or None)
        elif self.chance((0.13 if in_circle else 0.022) * (1.3 - 0.6 * self.skill[other])):
            self.open_foul(other, ball)
        elif self.chance(0.018 * (1.3 - 0.6 * self.skill[side])):
            self.open_foul(side, ball)
        else:
            return False
        return True

    def open_foul(self, by: Side, ball: Point) -> None:
        kind = self.rng.choices(list(_OPEN_FOULS), list(_OPEN_FOULS.values()))[0]
        figure = self.figure_near(*pitch.as_seen_by(by, ball))
        self.foul(by, kind, ball, figure=figure, deliberate=self.chance(0.1) or None)
        if self.now.due == "free_hit" and self.chance(0.2):
            self.send(events.PlayOn(t=self.t))

    def foul(self, by: Side, kind: FoulKind, at: Point, **fields: Any) -> None:
        self.send(events.Foul(by=by, kind=kind, at=at, t=self.t, **fields))

    def figure_near(self, x: float, y: float) -> int:
        if x < 7 and 22 < y < 38:
            return 1
        depth = x + self.rng.uniform(-10, 10)
        lane = int((y + self.rng.uniform(-9, 9)) // 12)
        return _LINES[(depth > 28) + (depth > 58)][min(4, max(0, lane))]

    def flick(self, side: Side, ball: Point) -> None:
        figure = self.now.runner if self.now.runner and self.chance(0.45) else None
        figure = figure or self.figure_near(*ball)
        careless = self.chance(0.05 - 0.04 * self.skill[side])
        while breach_by(self.now, figure) and not careless:
            figure = self.rng.choice(_LINES[(ball[0] > 28) + (ball[0] > 58)])
        shoots = self.chance(0.7 if pitch.in_circle(ball, "away") else 0.04 * (ball[0] > 80))
        fields = self.shot(side, ball) if shoots else self.carry(side, ball)
        self.send(events.Flick(figure=figure, t=self.t, **fields))
        if self.now.place and self.chance(0.003):
            self.foul(side, "illegal_flick", self.now.place, figure=figure, voids=True)

    def restart(self, side: Side, spot: Point) -> None:
        kind: Any = self.now.due
        other, rng, ball = OPPONENT[side], self.rng, pitch.as_seen_by(side, spot)
        if kind in ("push_in", *CORNERS) and self.chance(0.12):
            self.send(events.Clear(side=other, figure=rng.randint(2, 6), t=self.t))
        if kind == "free_hit" and self.chance(0.02):
            self.foul(other, "encroachment", spot)
            return
        if kind == "penalty_stroke":
            outcome = "goal" if self.chance(0.6 + 0.2 * self.skill[side]) else "saved"
            fields: dict[str, Any] = {"outcome": outcome}
        elif kind in CORNERS and self.chance(0.55 if kind == "corner" else 0.75):
            to = _logged(side, rng.uniform(85.5, 92), rng.uniform(23, 37))
            fields = {"outcome": "hit", "to": to}
        else:
            fields = self.carry(side, ball)
        event = events.Restart(kind=kind, figure=self.figure_near(*ball), t=self.t, **fields)
        self.send(event)
        self.fault_at_restart(event, side, spot)

    def fault_at_restart(self, event: events.Restart, side: Side, spot: Point) -> None:
        kind = event.kind
        if kind == "penalty_stroke" and event.outcome == "saved" and self.chance(0.2):
            self.foul(OPPONENT[side], "keeper_moved", spot, figure=1, voids=True)
        elif kind == "push_in" and self.chance(0.04):
            self.foul(side, "over_line", spot, figure=event.figure, voids=True)

    def shot(self, side: Side, ball: Point) -> dict[str, Any]:
        rng, other = self.rng, OPPONENT[side]
        distance = hypot(100 - ball[0], 30 - ball[1])
        square_on = (101 - ball[0]) / (distance + 1)
        edge = 1 + 0.55 * (self.skill[side] - self.skill[other])
        if self.chance(edge * (0.35 + 0.65 * square_on) * max(0.1, 0.66 - 0.03 * distance)):
            return {"outcome": "goal", "to": _logged(side, 100, rng.uniform(28.3, 31.7))}
        if self.chance(0.45):
            to = _logged(side, rng.uniform(90, 98), rng.uniform(20, 40))
            return {"outcome": "saved", "to": to}
        if self.chance(0.3):
            to = _logged(side, (ball[0] + 96) / 2, (ball[1] + 30) / 2)
            return {"outcome": "intercepted", "to": to, "shot": True}
        wide = _logged(side, 100, 30 + rng.choice((-1, 1)) * rng.uniform(2.5, 12))
        deflected = other if self.chance(0.35) else None
        return {"outcome": "goal_line", "to": wide, "shot": True, "last_touch": deflected}

    def carry(self, side: Side, ball: Point) -> dict[str, Any]:
        """A pass or a dribble, up the favoured wing and then in towards the goal."""
        rng, other, (x, y) = self.rng, OPPONENT[side], ball
        if self.chance(0.13 - 0.09 * self.skill[side]):
            return {"outcome": "miss"}
        if x < 9 and self.chance(0.12):
            behind = _logged(side, 0, rng.uniform(5, 55))
            return {"outcome": "goal_line", "to": behind, "deliberate": self.chance(0.3) or None}
        if x > 76:
            to_x, to_y = x + (93 - x) * 0.6 + rng.gauss(0, 5), y + (30 - y) * 0.45 + rng.gauss(0, 7)
        else:
            to_x, to_y = x + rng.gauss(11, 8), y + (30 + self.lean[side] - y) * 0.2
            to_y += rng.gauss(0, 13)
        if y in (0, 60):
            to_y = abs(y - rng.uniform(3, 22))
        to = _logged(side, to_x, to_y)
        if not (0 < to_y < 60 and 0 < to_x < 100):
            line = "goal_line" if 0 < to_y < 60 else "side_line"
            return {"outcome": line, "to": to, "last_touch": other if self.chance(0.25) else None}
        if self.chance((0.07 + 0.08 * self.skill[other]) * (2.2 if to_x > 75 else 1)):
            return {"outcome": "intercepted", "to": to}
        return {"outcome": "hit", "to": to, "touched": self.chance(0.06) or None}


def _logged(side: Side, x: float, y: float) -> Point:
    """A point in `side`'s frame as a scorer would tap it: on the pitch, to half a yard."""
    x, y = min(pitch.LENGTH, max(0.0, x)), min(pitch.WIDTH, max(0.0, y))
    return pitch.as_seen_by(side, (round(x * 2) / 2, round(y * 2) / 2))
