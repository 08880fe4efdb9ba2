"""How many points one player is likely to score against another. Knows no game."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from competition.records import Result

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

# Everyone starts as if they had played this many average matches.
PRIOR_MATCHES = 5
# With nothing to go on, a typical score is taken to be about this many scoring plays.
_PRIOR_PLAYS = 6
_FITTING_ROUNDS = 10


@dataclass(frozen=True)
class Form:
    """Each player's true strength in each simulated season, as (player, season) arrays."""

    attack: Floats
    leakiness: Floats


@dataclass(frozen=True)
class ScoreModel:
    """A side's score averages `average` × its attack × the opponent's leakiness.

    Its variance is `dispersion` times that: 1 where a goal is a point (Poisson), and more where
    points come in lumps (negative binomial). Each strength is a gamma's (shape, rate) per player.
    """

    average: float
    dispersion: float
    attack: tuple[Floats, Floats]
    leakiness: tuple[Floats, Floats]

    def draw_form(self, seasons: int, rng: np.random.Generator) -> Form:
        attack, leakiness = (
            rng.gamma(shape[:, None], 1 / rate[:, None], (len(shape), seasons))
            for shape, rate in (self.attack, self.leakiness)
        )
        return Form(attack, leakiness)

    def draw_scores(self, attack: Floats, leakiness: Floats, rng: np.random.Generator) -> Ints:
        mean = self.average * attack * leakiness
        if (excess := self.dispersion - 1) > 0.01:
            mean = rng.gamma(mean / excess, excess)
        return np.asarray(rng.poisson(mean))


def fit(players: int, results: Sequence[Result], typical_score: float) -> ScoreModel:
    """Fit to results whose players are numbered from 0. Forfeits say nothing of strength."""
    played = np.array([r[:4] for r in results if not r.forfeit], dtype=np.int64).reshape(-1, 4)
    scorer, conceder = played[:, [0, 1]].ravel(), played[:, [1, 0]].ravel()
    points = played[:, 2:].ravel().astype(float)
    # The typical score is only a guess, so it weighs no more than one match.
    average = float(points.sum() + 2 * max(typical_score, 1)) / (len(points) + 2)
    prior = PRIOR_MATCHES * average

    def prior_plus(who: Ints, amounts: Floats) -> Floats:
        return np.asarray(prior + np.bincount(who, amounts, minlength=players), dtype=float)

    scored, conceded = prior_plus(scorer, points), prior_plus(conceder, points)
    leakiness = np.ones(players)
    for _ in range(_FITTING_ROUNDS):
        due_to_score = prior_plus(scorer, average * leakiness[conceder])
        attack = scored / due_to_score
        due_to_concede = prior_plus(conceder, average * attack[scorer])
        leakiness = conceded / due_to_concede

    expected = average * attack[scorer] * leakiness[conceder]
    misfit = float(((points - expected) ** 2 / expected).sum())
    prior_misfit = 2 * PRIOR_MATCHES * max(1, average / _PRIOR_PLAYS)
    dispersion = max(1, (misfit + prior_misfit) / (len(points) + 2 * PRIOR_MATCHES))
    return ScoreModel(
        average,
        dispersion,
        (scored / dispersion, due_to_score / dispersion),
        (conceded / dispersion, due_to_concede / dispersion),
    )
