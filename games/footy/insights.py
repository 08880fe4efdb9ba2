"""Figures drawn from added-up tallies. One that nothing was recorded for is `None`."""

from msgspec import Struct

from games.footy.dice import NOMINATION_COST
from games.footy.fairness import DieCheck, check_dice
from games.stat_types import Insights
from games.tally import MILLION, Tally

MISTAKES = {
    "missed_reroll": "Passing up a reroll that was worth a star",
    "wasted_reroll": "Rerolling a face that was better kept",
    "missed_nomination": "Shooting with three stars unspent",
    "wasted_nomination": "Nominating when the stars were better kept",
    "wrong_nomination": "Nominating the wrong face",
}
# With fewer decisions than this, a rating is marked as provisional.
SETTLED_DECISIONS = 100


class LuckTotals(Struct):
    """Net points from each cause, over the matches that were analysed."""

    matches: int
    dice: float
    decisions: float
    cut_short: float


class MistakeTotals(Struct):
    kind: str
    label: str
    count: int
    cost: float


class DecisionRating(Struct):
    """`rating` is the percentage kept of the points at stake. The commonest mistake is first."""

    matches: int
    chances: int
    rating: float | None
    provisional: bool
    cost_a_match: float
    usual_mistake: str | None
    mistakes: list[MistakeTotals]


class StarUsage(Struct):
    """Each rate is a percentage, or null where there was nothing to take it of."""

    matches: int
    earned: int
    spent: int
    spent_rate: float | None
    expired_rate: float | None
    rescue_rate: float | None
    nomination_goal_rate: float | None
    nomination_hit_rate: float | None


class FootyInsights(Insights):
    luck: LuckTotals | None = None
    decisions: DecisionRating | None = None
    stars: StarUsage | None = None
    dice: list[DieCheck] | None = None


def insights(tally: Tally, club: Tally) -> FootyInsights:
    return FootyInsights(
        luck=_luck(tally),
        decisions=_decisions(tally),
        stars=_stars(tally),
        dice=check_dice(tally["throws"], tally["throws.sides"]) if "throws" in tally else None,
    )


def _luck(tally: Tally) -> LuckTotals | None:
    if "luck" not in tally:
        return None
    points = {part: worth / MILLION for part, worth in tally["luck"].items()}
    return LuckTotals(matches=tally["matches"]["analysed"], **points)


def _decisions(tally: Tally) -> DecisionRating | None:
    decisions = tally.get("decisions")
    if not decisions or not decisions["chances"]:
        return None
    costs = tally.get("mistakes.cost", {})
    mistakes = [
        MistakeTotals(
            kind=kind,
            label=MISTAKES[kind],
            count=tally["mistakes"][kind],
            cost=costs[kind] / MILLION,
        )
        for kind in sorted(costs, key=lambda kind: (-tally["mistakes"][kind], -costs[kind], kind))
    ]
    return DecisionRating(
        matches=decisions["matches"],
        chances=decisions["chances"],
        rating=_percent(decisions["stake"] - decisions["cost"], decisions["stake"]),
        provisional=decisions["chances"] < SETTLED_DECISIONS,
        cost_a_match=round(decisions["cost"] / MILLION / decisions["matches"], 2),
        usual_mistake=mistakes[0].kind if mistakes else None,
        mistakes=mistakes,
    )


def _stars(tally: Tally) -> StarUsage | None:
    if "stars" not in tally:
        return None
    box, stars = tally["box"], tally["stars"]
    spent = box["rerolls"] + NOMINATION_COST * box["nominations"]
    return StarUsage(
        matches=tally["matches"]["advanced"],
        earned=box["stars_earned"],
        spent=spent,
        spent_rate=_percent(spent, box["stars_earned"]),
        expired_rate=_percent(box["stars_expired"], box["stars_earned"]),
        rescue_rate=_percent(stars["rescues"], stars["rescue_attempts"]),
        nomination_goal_rate=_percent(stars["nominated_goals"], stars["nominated_shots"]),
        nomination_hit_rate=_percent(stars["nominated_hits"], stars["nominated_shots"]),
    )


def _percent(part: int, whole: int) -> float | None:
    return round(100 * part / whole, 1) if whole else None
