"""The names and reminders that the scorer's page shows, even while it is offline."""

from typing import Any

from games.hockey.counters import FOULS, RESTART_NAMES
from games.hockey.events import FOUL_KINDS, RESTARTS, HockeyRules
from games.hockey.position import Position
from games.hockey.prompts import describe


def scorer_table(rules: HockeyRules) -> dict[str, Any]:
    def reminders(**position: Any) -> Any:
        return describe(Position(**position), rules)["reminders"]

    return {
        "restarts": RESTART_NAMES,
        "foul_kinds": FOUL_KINDS,
        "fouls": {kind: name for kind, (name, _) in FOULS.items()},
        "reminders": {
            "when_due": {due: reminders(due=due) for due in ("bully", "flick", *RESTARTS)},
            "after_corner": reminders(after_corner=True),
            "in_circle": reminders(anywhere_in_circle=True),
        },
    }
