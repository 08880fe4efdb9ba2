"""95% intervals for a share and for a mean. They treat plays as independent of each other."""

from math import sqrt
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)
_FEWEST_FOR_A_MEAN = 5


def of_share(hits: float, n: int) -> tuple[float, float]:
    """Wilson's score interval, which holds up with few plays and near 0 or 1."""
    spread = _Z * sqrt(hits * (n - hits) / n + _Z**2 / 4)
    middle, scale = hits + _Z**2 / 2, n + _Z**2
    low, high = (middle - spread) / scale, (middle + spread) / scale
    return low if hits else 0.0, high if hits < n else 1.0


def of_mean(mean: float, squares: float, n: int) -> tuple[float, float] | None:
    """Student's interval, given the sum of squared differences from the mean.

    `None` for few plays, or ones that are all alike: no spread so far does not mean certainty.
    """
    if n < _FEWEST_FOR_A_MEAN or squares < 1e-9:
        return None
    half = _student(n - 1) * sqrt(squares / (n - 1) / n)
    return mean - half, mean + half


def _student(freedom: int) -> float:
    """The 97.5th percentile of t, by its expansion about the normal. Within 0.1% from 4."""
    z = _Z
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + sum(term / freedom**power for power, term in enumerate(terms, 1))
