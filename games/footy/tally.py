"""What a match adds to a player's totals. docs/footy.md lists the sections."""

from collections import Counter, defaultdict
from itertools import pairwise

from basics.sides import OPPONENT, SIDES, Side
from games.events import Note
from games.footy.box import ADVANCED_ONLY, KEY_DETAIL, KEYS, unpack
from games.footy.dice import FACES, MIRROR, ZONES, sides_of
from games.footy.events import FootyRules, FootyRuling, Nominate, Reroll, Roll
from games.footy.play import FootyPlay
from games.footy.rules import take_back
from games.game import PlayedMatch
from games.packed import Box
from games.state import Step
from games.tally import Tally

# Each heatmap, and the counter of the box score that its cells add up to.
MAPS = {
    "map.possession": "rolls",
    "map.disposals": "disposals",
    "map.marks": "marks",
    "map.turnovers": "turnovers",
}
STAR_MAPS = {
    "map.stars": "stars_earned",
    "map.rerolls": "rerolls",
    "map.stars_expired": "stars_expired",
    "map.stars_denied": "stars_denied",
}
_STAR_CELLS = ("rescue_attempts", "rescues", "nominated_shots", "nominated_goals", "nominated_hits")
_STAR_SECTIONS = ("rerolled", "rescued", "nominated", "nominated.goals")


def was_played(replay: PlayedMatch, steps: list[Step]) -> bool:
    """Whether any play was recorded. A result alone, even after a period's start, is none."""
    lifecycle = replay.lifecycle
    if lifecycle.official or lifecycle.forfeit:
        return any(type(step.event) in replay.game.event_types for step in steps)
    return lifecycle.period > 0


def tally_play(steps: list[Step], rules: FootyRules) -> dict[Side, Tally]:
    tallies: dict[Side, Tally] = {side: {"matches": {rules.detail: 1}} for side in SIDES}
    keys = [key for key in KEYS if rules.advanced or key not in ADVANCED_ONLY]
    # The box score at the end of each period, or as it stands.
    marks = {0: 0} | {step.after.period: step.after.play.box for step in steps}
    boxes = {f"period.{n + 1}": marks[n + 1] - marks[n] for n in range(len(marks) - 1)}
    for name, box in {"box": steps[-1].after.play.box, **boxes}.items():
        counts = unpack(box)
        for side in SIDES:
            recorded = KEY_DETAIL if rules.detail == "key" else keys
            tallies[side][name] = {key: counts[side][key] for key in recorded}
    if rules.detail == "full":
        walk = _TallyBuilder(steps, rules)
        for side in SIDES:
            tallies[side] |= walk.sections(side)
            if rules.advanced:
                tallies[side]["matches"]["advanced"] = 1
                # Periods' box scores are not added up over a season, and this is.
                tallies[side]["stars.periods"] = {
                    f"{number}.{key}": tallies[side][name][key]
                    for number, name in enumerate(boxes, start=1)
                    for key in ADVANCED_ONLY
                }
    return tallies


class _TallyBuilder:
    """One pass through a match that was recorded roll by roll."""

    def __init__(self, steps: list[Step], rules: FootyRules) -> None:
        self._rules = rules
        self._cells: dict[tuple[Side, str], Counter[str]] = defaultdict(Counter)
        # What was added to the box score while a side had the ball in a zone.
        self._boxes: dict[tuple[Side | None, str | None], Box] = defaultdict(int)
        self._passage_began = "centre"
        self._last_face = ""
        steps = [step for step in steps if not isinstance(step.event, Note)]
        for step, following in pairwise([*steps, None]):
            assert step is not None
            self._see(step, stands=not (following and isinstance(following.event, Reroll)))

    def sections(self, side: Side) -> Tally:
        rules, cells = self._rules, self._cells
        own = {zone: unpack(self._boxes[side, zone])[side] for zone in ZONES}
        other = {zone: unpack(self._boxes[OPPONENT[side], MIRROR[zone]])[side] for zone in ZONES}
        found = {
            name: {zone: own[zone][key] + other[zone][key] for zone in ZONES}
            for name, key in (MAPS | STAR_MAPS if rules.advanced else MAPS).items()
        }
        starts = cells[side, "starts"]
        found["map.scoring_starts"] = {zone: starts[zone] for zone in ("centre", *ZONES)}
        found["flow"], found["throws"] = dict(cells[side, "flow"]), dict(cells[side, "throws"])
        found["throws.sides"] = {
            f"{die}.{face}": throws * sides
            for die, throws in cells[side, "dice"].items()
            for face, sides in sides_of(die, rules.dice).items()
        }
        if rules.advanced:
            found["stars"] = {cell: cells[side, "stars"][cell] for cell in _STAR_CELLS}
            found |= {name: dict(cells[side, name]) for name in _STAR_SECTIONS}
        return found

    def _see(self, step: Step, *, stands: bool) -> None:
        event, before, after = step.event, step.before.play, step.after.play
        if isinstance(event, Reroll):
            self._see_reroll(before, after)
            before = take_back(before, self._rules)
            paid = before.box - step.before.play.rerollable.box
            self._boxes[before.possession, before.zone] += paid
        if stands:
            self._boxes[before.possession, before.zone] += after.box - before.box
        if isinstance(event, Roll | Reroll):
            side = before.possession or event.side
            assert side is not None
            self._last_face = event.face
            self._cells[side, "dice"][before.due] += 1
            self._cells[side, "throws"][f"{before.due}.{event.face}"] += 1
            if stands:
                self._see_roll(side, event.face, before, after)
        elif isinstance(event, Nominate):
            self._cells[before.possession, "nominated"][event.face] += 1
        elif isinstance(event, FootyRuling):
            self._passage_began = event.zone

    def _see_reroll(self, before: FootyPlay, after: FootyPlay) -> None:
        thrown = before.rerollable
        assert thrown and thrown.possession
        side, cell = thrown.possession, f"{thrown.due}.{self._last_face}"
        self._cells[side, "rerolled"][cell] += 1
        if before.possession != side:
            self._cells[side, "stars"]["rescue_attempts"] += 1
            if after.possession == side:
                self._cells[side, "stars"]["rescues"] += 1
                self._cells[side, "rescued"][cell] += 1

    def _see_roll(self, side: Side, face: str, before: FootyPlay, after: FootyPlay) -> None:
        if before.possession is None:
            self._cells[after.possession or side, "flow"]["centre>midfield"] += 1
            self._passage_began = "centre"
            return
        if before.due == "forward":
            self._see_shot(side, face, before, after)
        elif to := FACES[before.due or ""][face].zone:
            self._cells[side, "flow"][f"{before.zone}>{to}"] += 1
        if after.possession != side:
            self._passage_began = after.zone or "centre"

    def _see_shot(self, side: Side, face: str, before: FootyPlay, after: FootyPlay) -> None:
        if after.points(side) > before.points(side):
            self._cells[side, "starts"][self._passage_began] += 1
        if before.nominated:
            goal, stars = after.possession is None, self._cells[side, "stars"]
            stars["nominated_shots"] += 1
            stars["nominated_goals"] += goal
            stars["nominated_hits"] += goal and face == before.nominated
            self._cells[side, "nominated.goals"][before.nominated] += goal
