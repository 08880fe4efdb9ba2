"""Where the rules made something else of a flick than its log says."""

from games.game import PlayedMatch
from games.hockey.actions import actions
from games.hockey.commentary import BREACHES, why_disallowed
from games.hockey.events import AtTheBall


def doubts(replay: PlayedMatch) -> list[tuple[int, str]]:
    """Return the `seq` of each disallowed goal and each breach, with a sentence about it."""
    found = []
    for action in actions(replay.steps()):
        seq, event = action.step.seq, action.step.event
        if not isinstance(event, AtTheBall):
            continue
        if "disallowed_goals" in action.counts:
            found.append((seq, f"This goal does not count: {why_disallowed(action, event)}."))
        what = "goal" if event.outcome == "goal" else "flick"
        found += [
            (seq, f"This {what} counts as a foul: figure {event.figure} {breach}.")
            for counter, breach in BREACHES.items()
            if counter in action.counts
        ]
    return found
