"""What is due, in a player's words."""

from games.footy.dice import DICE, FACES, LABELS
from games.footy.events import Reroll, Roll
from games.footy.play import FootyPlay

WHERE = {
    "centre": "at the centre",
    "defense": "in defense",
    "midfield": "in midfield",
    "wing": "on the wing",
    "forward": "up forward",
}


def say_due(play: FootyPlay) -> str:
    if play.due not in DICE or play.zone is None:
        return "Record each goal and behind as a score."
    if play.possession is None:
        return f"A centre contest is due: either side rolls {_die(play.due)}."
    due = f"{play.possession.title()} is to roll {_die(play.due)} {WHERE[play.zone]}"
    return f"{due}, with {LABELS[play.nominated]} nominated." if play.nominated else f"{due}."


def say_wrong_throw(play: FootyPlay, event: Roll | Reroll) -> str:
    """Why `event` cannot be thrown from `play`: the wrong die, side or face."""
    die = play.due or ""
    due = say_due(play)
    if isinstance(event, Reroll):
        due = f"Only {play.possession} can reroll, and only {_die(die)}."
    if event.die and event.die != die:
        return f"That is {_die(event.die)}. {due}"
    if event.face in FACES[die]:
        return (
            f"It is not {event.side}'s {'reroll' if isinstance(event, Reroll) else 'roll'}. {due}"
        )
    return f"{LABELS[event.face]} is not on that die. {due} Its faces are {', '.join(FACES[die])}."


def _die(name: str) -> str:
    return f"the {DICE[name].colour} {DICE[name].label} die"
