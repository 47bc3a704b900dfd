import numpy as np
import pytest
from scipy import stats

from whp._kernels.multinomial import HUGE, multinomial

P = np.array([0.7, 0.0, 0.25, 0.05])


@pytest.mark.parametrize("n", [1, 42, 43, 1000, HUGE, HUGE + 1])
def test_each_count_and_a_sum_of_two_are_binomial(n):
    counts = multinomial(P, n, 20_000, np.random.default_rng(0))
    assert np.all(counts.sum(axis=1) == n) and counts.min() == 0
    for symbols in [[0], [1], [2], [3], [0, 3]]:
        found = np.sort(counts[:, symbols].sum(axis=1))
        empirical = np.searchsorted(found, found, side="right") / len(found)
        exact = stats.binom.cdf(found, n, P[symbols].sum())
        assert abs(empirical - exact).max() < 0.02  # by DKW, with chance 1 - 3e-7
