"""The table values that a problem prints but does not list among its givens."""

from functools import cache
from math import exp, lgamma, log

# Two-sided 5% points of t, by degrees of freedom.
T_CRITICAL = {3: 3.182, 4: 2.776, 5: 2.571, 6: 2.447, 7: 2.365, 8: 2.306, 9: 2.262}


def _chi_square_cdf(x, df):
    shape, half = df / 2, x / 2
    return sum(exp((shape + k) * log(half) - half - lgamma(shape + k + 1)) for k in range(300))


@cache
def chi_square_percentile(probability, df):
    low, high = 0.0, 3 * df + 20
    while high - low > 1e-8:
        middle = (low + high) / 2
        if _chi_square_cdf(middle, df) < probability:
            low = middle
        else:
            high = middle
    return round(low, 3)
