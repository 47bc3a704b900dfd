"""The nearest codeword of each point, and two distances.

One product gives the scores |x|^2 - 2 <x, c> + |c|^2, which we trust up to a bound on
their error. Points in doubt go from single precision to double, then to differences.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from whp._checks import Floats
from whp._kernels.blocks import blocks
from whp._kernels.cells import Indices, merge_repeats
from whp._kernels.distances import middle, squared_distances, squared_norms


class Distances:
    """The distances from the float64 rows of X to one codebook after another."""

    @np.errstate(all="ignore")  # a point that overflows is left in doubt
    def __init__(self, X: Floats, dtype: Any = np.float32) -> None:  # noqa: ANN401
        (n, d), limits = X.shape, np.finfo(dtype)
        self.X, self.origin, self.huge = X, middle(X), float(limits.max) / 1e8
        self.lifted = np.ones((n, d + 2), dtype)  # rows (x, 1, |x|^2)
        for block in blocks(n, d):
            x = X[block] - self.origin
            self.lifted[block, :d], self.lifted[block, -1] = x, squared_norms(x)
        # A score is off by at most d + 6 roundings of (|x| + |c|)^2, to first order,
        # and that square is at most 5 |x|^2 + 5 |x - c|^2.
        slack = 5.1 * (d + 6) * (float(limits.epsneg) + 2.0**-53)
        self.noise = slack * self.lifted[:, -1].astype(np.float64) + 1 / self.huge
        self.trust = max(1 - 2 * slack - 1e-9, 0)  # 1e-9 is room for later rounding

    @np.errstate(all="ignore")
    def nearest(self, c: Floats, rows: Indices) -> tuple[Indices, Floats, Floats]:
        """The first a = argmin_j |x - c_j|, u >= |x - c_a| and l <= every other."""
        dual, labels = self._dual(c), np.zeros(len(rows), np.intp)
        first, second = np.empty((2, len(rows)))
        for block in blocks(len(rows), sum(dual.shape) / 2, at_least=256):
            scores = self._scores(dual, rows[block])
            first[block] = least = scores.min(axis=0)
            places = np.flatnonzero(scores == least)  # much quicker than argmin
            winners = places // len(least)
            labels[block][places - winners * len(least)] = winners
            scores[labels[block], np.arange(len(least))] = np.inf
            second[block] = scores.min(axis=0, initial=self.huge)
        upper = np.sqrt((first + self.noise[rows]) / self.trust)
        lower = np.sqrt((second - self.noise[rows]) * self.trust)
        doubt = np.flatnonzero(~(upper < lower))
        for block in blocks(len(doubt), sum(c.shape), 2**22):
            i = doubt[block]
            labels[i], upper[i], lower[i] = self._settle(self.X[rows[i]], c)
        return labels, upper, lower

    @np.errstate(all="ignore")
    def minimum(self, errors: Floats, y: Floats) -> Floats:
        """min(errors_i, |x_i - y|^2), for each point."""
        scores = np.minimum(self.lifted @ self._dual(y[None])[0], self.huge)
        rows = np.flatnonzero(~((scores - self.noise) * self.trust > errors))
        errors = errors.copy()
        for block in blocks(len(rows), len(y)):
            i = rows[block]
            errors[i] = np.minimum(errors[i], squared_norms(self.X.take(i, axis=0) - y))
        return errors

    def _scores(self, dual: NDArray[Any], rows: Indices) -> NDArray[Any]:
        return np.asarray(dual @ self.lifted.take(rows, axis=0).T)

    def _dual(self, c: Floats) -> NDArray[Any]:
        """Rows (-2c, |c|^2, 1), whose product with a lifted x is |x - c|^2."""
        c = c - self.origin
        dual = np.column_stack([-2 * c, squared_norms(c), np.ones(len(c))])
        return dual.astype(self.lifted.dtype)

    def _settle(self, X: Floats, c: Floats) -> tuple[NDArray[Any], ...]:
        """`nearest` for points in doubt, by the next slower and surer way."""
        X, _, index = merge_repeats(X)
        exact = all(np.array_equal(A, A.astype(np.int16)) for A in (c, X))
        if self.lifted.dtype == np.float32 and not exact:
            found = Distances(X, np.float64).nearest(c, np.arange(len(X)))
            return tuple(part[index] for part in found)
        table = squared_distances(X, c)
        upper = table.min(axis=1) * (1 + 1e-9 * X.shape[1]) + 1 / self.huge
        if not exact:
            i, j = np.nonzero(table <= upper[:, None])
            for b in blocks(len(i), X.shape[1]):
                table[i[b], j[b]] = np.square(X[i[b]] - c[j[b]]).sum(axis=1)
        return table.argmin(axis=1)[index], np.sqrt(upper)[index], np.zeros(len(index))


def largest_move(c: Floats, moves: Floats, labels: Indices, reach: Floats) -> Floats:
    """At least max{moves_j : j != a, |c_j - c_a| < reach_i}, where a = labels_i."""

    def ring(squares: Floats) -> Indices:  # a float's leading bits are its logarithm
        return ((squares.view(np.int64) >> 51) - unit).clip(0, 63).astype(np.intp)

    squares, movers = reach**2 * (1 + 1e-9 * c.shape[1]), np.flatnonzero(moves)
    unit = (middle(squares).view(np.int64) >> 51) - 32
    table = np.zeros((len(c), 64))  # the largest move in each ring around each codeword
    for block in blocks(len(movers), len(c), at_least=64):
        j, a = movers[block], np.arange(len(c))[:, None]
        places = 64 * a + ring(squared_distances(c, c[j]))
        np.maximum.at(table.ravel(), places.ravel(), (moves[j] * (a != j)).ravel())
    return np.maximum.accumulate(table, axis=1).take(64 * labels + ring(squares))
