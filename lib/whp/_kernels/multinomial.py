"""Multinomial counts that a seed gives alike in the page and in a notebook.

NumPy 2.5 changed its binomial sampler, which its multinomial one calls, but only for
variances above 42. So large samples are first whittled down with Poisson counts.
Beyond ``HUGE`` samples the law is still right, but versions may give other counts.
"""

import numpy as np

from whp._checks import Floats, Ints

SMALL = 30  # a mean count that NumPy may draw
HUGE = 10**10  # beyond this, older Poisson samplers lose digits


def multinomial(p: Floats, n: int, trials: int, rng: np.random.Generator) -> Ints:
    """In each row, the counts of the symbols among n samples of p."""
    counts, left = np.zeros((trials, len(p)), np.int64), np.full(trials, n, np.int64)
    while n <= HUGE and len(rows := np.flatnonzero(left * p.max() > SMALL)):
        # Given their total, Poisson counts are multinomial. Keep those that fit.
        more = rng.poisson(np.outer(left[rows] - 2 * np.sqrt(left[rows]), p))
        more[more.sum(axis=1) > left[rows]] = 0
        counts[rows] += more
        left[rows] -= more.sum(axis=1)
    return counts + rng.multinomial(left, p)
