"""What the scorer's page needs in order to show the next die before the server has answered."""

from typing import Any

from msgspec import structs

from games.footy import dice
from games.footy.events import FootyRules
from games.footy.prompts import WHERE


def scorer_table(rules: FootyRules) -> dict[str, Any]:
    landings: dict[str, dict[str, Any]] = {}
    for zone, die in (*dice.SPOTS, ("centre", "contest")):
        landings.setdefault(zone, {})[die] = {
            face.name: structs.asdict(dice.landing(face, zone)) | {"effect": face.effect}
            for face in dice.DICE[die].faces
        }
    return {
        "dice": dice.dice_table(rules.dice),
        "landings": landings,
        "where": WHERE,
        "goal_points": dice.GOAL_POINTS,
        "nominable": dice.NOMINABLE,
        "nomination_cost": dice.NOMINATION_COST,
    }
