"""A sentence about each event. The wording varies with `seq`, so a match always reads the same."""

from basics.sides import OPPONENT, Pair, Side
from games.hockey import events, pitch
from games.hockey.actions import Action, action_of, origin_of
from games.hockey.box import count
from games.hockey.counters import RESTART_NAMES
from games.hockey.events import CORNERS, AtTheBall
from games.hockey.pitch import Point
from games.hockey.position import LONGEST_RUN, Position
from games.state import Step

_FOULS = {
    "contact": "takes the figure before the ball",
    "lying_figure": "has a fallen figure in the ball's way",
    "handling": "handles the ball",
    "hand_save": "keeps the ball out with a hand",
    "obstruction": "gets in the way round the table",
    "both_hands": "has both hands on the table",
    "fourth_flick": "flicks one figure four times running",
    "illegal_flick": "makes an illegal flick",
    "over_line": "crosses the line at the push-in",
    "encroachment": "has a figure too close",
    "keeper_moved": "moves the keeper too soon",
    "other": "commits a foul",
}
BREACHES = {
    "fouls_fourth_flick": "is flicked a fourth time running",
    "fouls_push_in_taker": "plays the ball again after the push-in",
    "fouls_onside_figure": "plays the ball straight after being flicked on-side",
}


def commentary(step: Step, names: Pair[str]) -> str:
    event, after = step.event, step.after.play
    match event:
        case AtTheBall():
            return _flick(action_of(step, event), event, names)
        case events.Toss():
            end = f" and defends the {event.defends} end" if event.defends else ""
            return f"{names[event.winner]} wins the toss{end}."
        case events.Bully():
            wording = _pick(step, "{} wins the bully.", "The bully falls to {}.")
            return wording.format(names[event.half])
        case events.Block():
            blocker = _who(names[OPPONENT[after.possession]], event.figure)
            return f"{blocker} {_pick(step, 'blocks', 'moves across to cover', 'closes a gap')}."
        case events.Onside():
            return f"{_who(names[after.possession], event.figure)} gets back on-side."
        case events.Clear():
            return f"{_who(names[event.side], event.figure)} moves clear of the taker."
        case events.Offside():
            caught = _who(names[OPPONENT[after.possession]], event.figure)
            return f"{caught} is caught off-side. {_next(after, names)}"
        case events.Foul():
            how = ", deliberately" if event.deliberate else ""
            void = " The flick does not stand." if event.voids else ""
            return f"{names[event.by]} {_FOULS[event.kind]}{how}.{void} {_next(after, names)}"
        case events.PlayOn():
            unvoided = after.box != step.before.play.box
            stands = f" The flick stands. {_next(after, names)}" if unvoided else ""
            return f"{names[step.before.play.possession]} plays on.{stands}"
        case events.KeeperOwnGoal():
            return f"{names[event.by]}'s keeper drags the ball in. {_next(after, names)}"
        case events.HockeyRuling():
            why = f" ({event.reason})" if event.reason else ""
            then = "Play restarts with a bully." if event.due == "bully" else _next(after, names)
            return f"A ruling at the table{why}. {then}"
    return ""


def _flick(action: Action, event: AtTheBall, names: Pair[str]) -> str:
    step, counts, after = action.step, action.counts, action.step.after.play
    who, rival = _who(names[action.side], action.figure), names[OPPONENT[action.side]]
    for counter, breach in BREACHES.items():
        if counter in counts:
            return f"{who} {breach}. {_next(after, names)}"
    if "goals" in counts:
        return f"Goal! {who} {_finish(action)}. {_score(after, names)}"
    if "disallowed_goals" in counts:
        return f"{who} finds the net, but {why_disallowed(action, event)}. {_next(after, names)}"

    if isinstance(event, events.Restart):
        who += f" takes the {RESTART_NAMES[event.kind]} and"
    then = "" if after.due == "flick" else f" {_next(after, names)}"
    shot = "shots" in counts
    match event.outcome:
        case "hit" if not shot:
            last = after.run == LONGEST_RUN
            return f"{who} {_carry(action, event.to)}{', a third flick running' if last else ''}."
        case "hit":
            did = "shoots, and the ball stays in play"
        case "miss":
            did = _pick(step, "misses the ball", "flicks past the ball", "fails to connect")
            then = then or f" Over to {rival}."
        case "saved":
            did = _pick(step, "shoots, but {}'s keeper saves", "is denied by {}'s keeper")
            did = did.format(rival)
        case "intercepted" if shot:
            did = f"shoots, but {rival} blocks it"
        case "intercepted":
            did = _pick(step, "is cut off by {}", "gives the ball to {}", "loses it to {}")
            did = did.format(rival)
        case _:
            line = event.outcome.replace("_", " ")
            did = "shoots wide" if shot else f"sends the ball over the {line}"
            if event.last_touch not in (None, action.side):
                did += f", off one of {rival}'s figures"
    return f"{who} {did}.{then}"


def _finish(action: Action) -> str:
    origin = origin_of(action)
    if origin == "penalty_stroke":
        return _pick(action.step, "converts the stroke", "beats the keeper from the spot")
    assert action.place
    x, y = pitch.as_seen_by(action.side, action.place)
    if abs(y - pitch.CENTRE[1]) > 2 * (pitch.LENGTH - x) + 2:
        where = "from a tight angle"
    else:
        where = "from close in" if x > 94 else f"from {pitch.LENGTH - x:.0f} yards out"
    after = f" after the {RESTART_NAMES[origin]}" if origin in CORNERS else ""
    return f"{_pick(action.step, 'scores', 'finds the net', 'fires home')} {where}{after}"


def why_disallowed(action: Action, event: AtTheBall) -> str:
    other = OPPONENT[action.side]
    if isinstance(event, events.Restart) and event.kind in CORNERS:
        return "no goal can come straight from a corner"
    if action.place and not pitch.in_circle(action.place, other):
        return "the shot came from outside the circle"
    if event.figure_at and not pitch.in_half(event.figure_at, other):
        return "the figure did not start in the attacking half"
    return "the ball was still rolling from the corner"


def _carry(action: Action, to: Point | None) -> str:
    step = action.step
    if to is None:
        return _pick(step, "keeps the ball", "plays it on", "keeps the move going")
    if "circle_entries" in action.counts:
        return _pick(step, "breaks into the circle", "finds a way into the circle")
    where = _region(action.side, to)
    if action.place:
        gain = pitch.as_seen_by(action.side, to)[0] - pitch.as_seen_by(action.side, action.place)[0]
        if gain > 20:
            return f"{_pick(step, 'sends a long ball', 'drives it')} {where}"
        if gain < -3:
            return _pick(step, "plays it back", "turns back to keep the ball")
    return f"{_pick(step, 'works it', 'moves it', 'pushes it', 'takes it')} {where}"


def _region(side: Side, point: Point) -> str:
    x, y = pitch.as_seen_by(side, point)
    if pitch.in_circle((x, y), "away"):
        return "across the circle"
    if not 15 <= y <= 45:
        return f"along the {'left' if y < 15 else 'right'}"
    if x < pitch.QUARTER:
        return "across the back"
    return "towards the circle" if pitch.in_25((x, y), "away") else "through midfield"


def _next(after: Position, names: Pair[str]) -> str:
    if after.possession is None:
        return f"It is a goal. {_score(after, names)}"
    if after.due == "flick":
        return f"{names[after.possession]} has the ball."
    return f"{RESTART_NAMES[str(after.due)].capitalize()} to {names[after.possession]}."


def _score(after: Position, names: Pair[str]) -> str:
    home, away = count(after.box, "home", "goals"), count(after.box, "away", "goals")
    return f"{names.home} {home}, {names.away} {away}."


def _who(name: str, figure: int | None) -> str:
    if figure is None:
        return name
    return f"{name}'s keeper" if figure == 1 else f"{name}'s number {figure}"


def _pick(step: Step, *wordings: str) -> str:
    return wordings[step.seq % len(wordings)]
