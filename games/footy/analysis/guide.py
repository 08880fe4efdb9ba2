"""When a star is worth spending, with nobody injured."""

from collections.abc import Mapping
from typing import Any

from games.footy.analysis.solver import Solution, solve
from games.footy.dice import NOMINABLE, NOMINATION_COST, SPOTS, ZONES, sides_of
from games.footy.events import FootyRules, Roll
from games.footy.play import FootyPlay
from games.footy.rules import apply
from games.tally import MILLION

STARS_SHOWN = 4


def star_guide(rules: FootyRules) -> dict[str, Any]:
    """Each `gain` is the points won by spending over playing on, for each number of stars held."""
    rules = FootyRules(dice=rules.dice)
    solution = solve(rules)
    held = range(1, STARS_SHOWN + 1)
    enough = range(NOMINATION_COST, NOMINATION_COST + STARS_SHOWN)
    shots = [solution.nominations(_at("forward", "forward", stars)) for stars in enough]
    return {
        "equity": {
            zone: [solution.equity(_at(zone, zone, stars)) / MILLION for stars in (0, *held)]
            for zone in ZONES
        },
        "reroll_stars": list(held),
        "rerolls": [
            {
                "die": die,
                "zone": zone,
                "face": face,
                "gain": [_gain(solution, rules, _at(zone, die, stars), face) for stars in held],
            }
            for zone, die in SPOTS
            for face, sides in sides_of(die, rules.dice).items()
            if sides and die != "forward"
        ],
        "nomination_stars": list(enough),
        "nominations": [
            {"face": face, "gain": [(shot[face] - shot[None]) / MILLION for shot in shots]}
            for face in NOMINABLE
        ],
    }


def guide_rows(guide: Mapping[str, Any]) -> list[dict[str, Any]]:
    """A row for each figure: a choice's gain in `points`, or with `equity` the ball's worth."""
    held, enough = guide["reroll_stars"], guide["nomination_stars"]
    lines = [
        *(
            (("reroll", row["zone"], row["die"], row["face"]), held, row["gain"])
            for row in guide["rerolls"]
        ),
        *(
            (("nominate", "forward", "forward", row["face"]), enough, row["gain"])
            for row in guide["nominations"]
        ),
        *((("equity", zone, zone, None), [0, *held], guide["equity"][zone]) for zone in ZONES),
    ]
    columns = ("figure", "zone", "die", "face", "stars", "points")
    return [
        dict(zip(columns, (*what, stars, points), strict=True))
        for what, counts, figures in lines
        for stars, points in zip(counts, figures, strict=True)
    ]


def _at(zone: str, die: str, stars: int) -> FootyPlay:
    return FootyPlay(due=die, possession="home", zone=zone, stars=stars)


def _gain(solution: Solution, rules: FootyRules, play: FootyPlay, face: str) -> float:
    choices = solution.rerolls(apply(play, Roll(face=face), rules))
    return (choices["reroll"] - choices[None]) / MILLION
