"""When a star is worth spending, with nobody injured."""

from games.footy.analysis.solver import Solution, solve
from games.footy.dice import NOMINABLE, NOMINATION_COST, SPOTS, ZONES, sides_of
from games.footy.events import FootyRules, Roll
from games.footy.play import FootyPlay
from games.footy.rules import apply
from games.footy.stat_types import GuideRow, NominationGain, RerollGain, StarGuide
from games.tally import MILLION

STARS_SHOWN = 4


def star_guide(rules: FootyRules) -> StarGuide:
    """The guide for these rules' dice. Raises `Unsolvable` if no goal can come with them."""
    rules = FootyRules(dice=rules.dice)
    solution = solve(rules)
    held = range(1, STARS_SHOWN + 1)
    enough = range(NOMINATION_COST, NOMINATION_COST + STARS_SHOWN)
    shots = [solution.nominations(_at("forward", "forward", stars)) for stars in enough]
    return StarGuide(
        equity={
            zone: [solution.equity(_at(zone, zone, stars)) / MILLION for stars in (0, *held)]
            for zone in ZONES
        },
        reroll_stars=list(held),
        rerolls=[
            RerollGain(
                die=die,
                zone=zone,
                face=face,
                gain=[_gain(solution, rules, _at(zone, die, stars), face) for stars in held],
            )
            for zone, die in SPOTS
            for face, sides in sides_of(die, rules.dice).items()
            if sides and die != "forward"
        ],
        nomination_stars=list(enough),
        nominations=[
            NominationGain(face=face, gain=[(shot[face] - shot[None]) / MILLION for shot in shots])
            for face in NOMINABLE
        ],
    )


def guide_rows(guide: StarGuide) -> list[GuideRow]:
    """The guide as a spreadsheet, with a row for each figure."""
    held = guide.reroll_stars
    rerolls = [
        GuideRow("reroll", row.zone, row.die, row.face, stars, gain)
        for row in guide.rerolls
        for stars, gain in zip(held, row.gain, strict=True)
    ]
    nominations = [
        GuideRow("nominate", "forward", "forward", row.face, stars, gain)
        for row in guide.nominations
        for stars, gain in zip(guide.nomination_stars, row.gain, strict=True)
    ]
    equities = [
        GuideRow("equity", zone, zone, None, stars, points)
        for zone in ZONES
        for stars, points in zip([0, *held], guide.equity[zone], strict=True)
    ]
    return rerolls + nominations + equities


def _at(zone: str, die: str, stars: int) -> FootyPlay:
    return FootyPlay(due=die, possession="home", zone=zone, stars=stars)


def _gain(solution: Solution, rules: FootyRules, play: FootyPlay, face: str) -> float:
    choices = solution.rerolls(apply(play, Roll(face=face), rules))
    return (choices["reroll"] - choices[None]) / MILLION
