"""Intervals and tests. Every interval is a 95% one."""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from statistics import NormalDist
from typing import Any

ALPHA = 0.05
Z = NormalDist().inv_cdf(1 - ALPHA / 2)


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Difference(Estimate):
    """It is `detectable` if it stands after allowing for how many comparisons the study makes."""

    detectable: bool


def as_json(estimate: Estimate | None) -> dict[str, Any] | None:
    if estimate is None:
        return None
    return {
        key: value
        if isinstance(value, bool)
        else None
        if math.isinf(value)
        else round(value, 6) + 0
        for key, value in asdict(estimate).items()
    }


def share(hits: int, trials: int) -> Estimate:
    """Estimate a proportion with Wilson's interval, which holds near 0% and 100% too."""
    if not trials:
        return Estimate(0, 0, 1)
    p, spare = hits / trials, Z**2 / trials
    middle = (p + spare / 2) / (1 + spare)
    half = Z * math.sqrt(p * (1 - p) / trials + spare / (4 * trials)) / (1 + spare)
    return Estimate(p, middle - half if hits else 0, middle + half if hits < trials else 1)


def share_difference(gained: int, lost: int, pairs: int, comparisons: int) -> Difference:
    """Estimate the difference in paired wins.

    It uses Agresti and Min's interval, and McNemar's exact test.
    """
    up, down, n = gained + 0.5, lost + 0.5, pairs + 2
    middle, half = (up - down) / n, Z * math.sqrt(up + down - (up - down) ** 2 / n) / n
    low, high = max(middle - half, -1), min(middle + half, 1)
    detectable = sign_test(gained, lost) < ALPHA / comparisons and not low <= 0 <= high
    return Difference((gained - lost) / max(pairs, 1), low, high, detectable)


def sign_test(a: int, b: int) -> float:
    """Return the chance that fair coins would split at least as unevenly as `a` to `b`."""
    n = a + b
    whole = math.lgamma(n + 1) - n * math.log(2)
    terms = (whole - math.lgamma(k + 1) - math.lgamma(n - k + 1) for k in range(min(a, b) + 1))
    return min(2 * math.fsum(map(math.exp, terms)), 1)


def _student(alpha: float, freedom: int) -> float:
    """Return Student's t for a two-sided alpha.

    It is exact for 1 and 2 degrees of freedom, and uses Fisher's series for more.
    """
    if freedom == 1:
        return 1 / math.tan(math.pi * alpha / 2)
    if freedom == 2:
        return math.sqrt(2 / (alpha * (2 - alpha)) - 2)
    z = NormalDist().inv_cdf(1 - alpha / 2)
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + sum(term / freedom**power for power, term in enumerate(terms, 1))


def _moments(values: Sequence[int]) -> tuple[float, float]:
    """Return the mean and its standard error.

    They come from whole-number sums, which the order of the values cannot change.
    """
    n, total, squares = len(values), sum(values), sum(value * value for value in values)
    return total / n, math.sqrt((n * squares - total**2) / (n * n * (n - 1))) if n > 1 else 0


def mean(values: Sequence[int]) -> Estimate | None:
    """Estimate a mean with its interval, or return None if there are no values.

    One value says nothing of the spread, so its interval has no ends.
    """
    if not values:
        return None
    middle, error = _moments(values)
    half = _student(ALPHA, len(values) - 1) * error if len(values) > 1 else math.inf
    return Estimate(middle, middle - half, middle + half)


def mean_count(counts: Sequence[int]) -> Estimate | None:
    """Estimate the mean of a count. Its interval stops at 0, where Student's would go below.

    A pool can grow in a fight, and then what was spent of it is below 0 and is not cut off.
    """
    estimate = mean(counts)
    if estimate is None or math.isinf(estimate.low) or min(counts) < 0:
        return estimate
    return Estimate(estimate.value, max(estimate.low, 0.0), estimate.high)


def mean_difference(differences: Sequence[int], comparisons: int) -> Difference | None:
    """Estimate the mean of paired differences, and say whether it is detectable.

    Student's t and the exact sign test must both pass, and point the same way.
    Alone, t is too eager when most pairs are equal, and signs take no account of size.
    """
    if (estimate := mean(differences)) is None:
        return None
    (middle, error), alpha = _moments(differences), ALPHA / comparisons
    up, down = sum(d > 0 for d in differences), sum(d < 0 for d in differences)
    detectable = (
        sign_test(up, down) < alpha
        and (up - down) * middle > 0
        and abs(middle) > _student(alpha, len(differences) - 1) * error
    )
    return Difference(estimate.value, estimate.low, estimate.high, detectable)
