"""A caller's sentence for each event. The same event always gets the same one."""

from zlib import crc32

from msgspec.structs import asdict

from basics.sides import OPPONENT, Pair, Side
from games.footy import score
from games.footy.box import count
from games.footy.dice import LABELS
from games.footy.events import FootyRuling, Nominate, Reroll, Roll, Scored
from games.footy.play import FootyPlay
from games.footy.prompts import WHERE
from games.state import Step

# `us` rolled, `them` is the opponent, and `where` is where the roll was made.
_CALLS = {
    "clearance": (
        "{us} wins it out of the centre.",
        "{us} gets first hands to the bounce.",
        "Clean clearance to {us}.",
    ),
    "keep": ("{us} comes out of the pack with it.", "{us} holds on {where}.", "Still {us}'s ball."),
    "turnover": (
        "{them} rips it away.",
        "{us} loses the scrap {where}.",
        "The loose ball falls to {them}.",
    ),
    "handball_d": (
        "{us} shares it around in defense.",
        "A safe handball from {us}, going nowhere.",
    ),
    "handball_m": ("{us} handballs into the middle.", "Quick hands, and {us} is out of defense."),
    "handball_w": ("{us} handballs out to the wing.", "{us} feeds a runner on the wing."),
    "run_bounce": (
        "{us} runs and bounces {where}.",
        "{us} takes off, with a bounce.",
        "Space {where}, and {us} uses it.",
    ),
    "whistle": ("The whistle goes {where}.", "The umpire has seen something."),
    "tackled": ("{them} lays a tackle.", "{us} is caught in defense.", "{them} wraps {us} up."),
    "short_pass_m": ("{us} chips it to the middle.", "A short pass from {us} towards midfield."),
    "kick_m": ("{us} kicks back into the corridor.", "{us} squares it to midfield."),
    "kick_w": ("{us} kicks for the wing.", "{us} goes wide.", "{us} looks down the line."),
    "kick_f": (
        "{us} kicks inside 50.",
        "{us} sends it forward.",
        "{us} goes for a lead up forward.",
    ),
    "torpedo_f": ("{us} unloads a torpedo.", "A spiralling torpedo from {us}, deep into attack."),
    "fumble": ("{us} fumbles, and {them} pounces.", "It slips through {us}'s fingers."),
    "long_range": ("{us} lines up from long range.", "{us} fancies it from a long way out."),
    "good_mark": ("{us} marks {where}.", "Safe hands from {us}.", "{us} takes it on the chest."),
    "nice_grab": ("A nice grab by {us} {where}.", "{us} plucks it at full stretch."),
    "screamer": ("What a screamer from {us}!", "{us} flies over the pack and holds it!"),
    "def_mark": ("{them} reads it and marks.", "Cut off: an intercept mark to {them}."),
    "spoil": ("{them} spoils, and gathers.", "A fist from {them} wins the ball."),
    "punched_away": ("{them} punches it clear, and it is anyone's ball.", "Punched away {where}."),
    "throw": ("{us} is pinged for a throw.", "That is a throw: free kick to {them}."),
    "dropping_the_ball": (
        "{us} drops it in the tackle: free to {them}.",
        "Dropping the ball, {us}.",
    ),
    "holding_the_ball": ("Ball! {them} is rewarded for the tackle.", "{us} is caught holding it."),
    "push_in_the_back": (
        "In the back: free kick to {us}.",
        "{them} gives away a push in the back.",
    ),
    "player_injured": ("{us} has a player down {where}.", "The trainers are out for {us} {where}."),
    "coat_hanger": (
        "A coat hanger from {them}: fifty metres!",
        "High! {us} is marched into range.",
    ),
    "goal": (
        "Goal to {us}!",
        "{us} splits the middle: goal!",
        "Straight through: a goal for {us}!",
    ),
    "nominated": (
        "{us} called it, and the stars make it a goal!",
        "The nomination pays: goal, {us}!",
    ),
    "behind": (
        "{us} misses: a behind.",
        "Just a point for {us}.",
        "{us} shaves the post: a behind.",
    ),
    "out_of_bounds": ("{us} sprays it out of bounds.", "Out on the full from {us}."),
    "smother": ("{them} smothers the shot.", "Smothered off the boot by {them}!"),
}


def commentary(step: Step, names: Pair[str]) -> str:
    event, before, after = step.event, step.before.play, step.after.play
    match event:
        case Roll():
            return _roll(step.seq, event.face, before, after, names)
        case Reroll():
            call = _roll(step.seq, event.face, before.rerollable, after, names)
            return f"{names[before.rerollable.possession]} spends a star to roll again. {call}"
        case Nominate():
            return (
                f"{names[before.possession]} spends three stars: "
                f"{LABELS[event.face]} is a goal for this shot."
            )
        case Scored():
            call = _call(step.seq, event.kind, event.side, names)
            return f"{call} {_say_score(after, event.side)}"
        case FootyRuling():
            ruled = "a centre contest"
            if event.side:
                ruled = f"{names[event.side]}'s ball {WHERE[event.zone]}"
            return f"Ruling: {ruled} ({event.reason})." if event.reason else f"Ruling: {ruled}."
    return ""


def _roll(seq: int, face: str, before: FootyPlay, after: FootyPlay, names: Pair[str]) -> str:
    side = before.possession
    if side is None:
        return _call(seq, "clearance", after.possession or "home", names)
    if face == before.nominated and after.possession is None:
        face = "nominated"
    call = _call(seq, face, side, names, WHERE[before.zone or "centre"])

    def added(key: str) -> int:
        return count(after.box, side, key) - count(before.box, side, key)

    if added("scoring_shots"):
        return f"{call} {_say_score(after, side)}"
    if added("stars_earned"):
        return f"{call} That earns a star: {after.stars} in hand."
    if added("stars_denied"):
        return f"{call} No star, with that player hurt."
    if added("injuries"):
        return f"{call} No more stars from there this period."
    return call


def _call(seq: int, what: str, side: Side, names: Pair[str], where: str = "") -> str:
    calls = _CALLS[what]
    call = calls[crc32(f"{seq} {what}".encode()) % len(calls)]
    return call.format(us=names[side], them=names[OPPONENT[side]], where=where)


def _say_score(play: FootyPlay, side: Side) -> str:
    return f"That makes it {score.write(asdict(play.score(side)))}."
