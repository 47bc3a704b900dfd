"""The nearest codeword in many dimensions, with a lower bound for each pair (Elkan).

There most codewords tend to be about equally far, so a single lower bound must fall by
the largest of all the moves. A codeword's own bound falls only by its own move.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from whp._checks import Floats
from whp._kernels.cells import Indices
from whp._kernels.nearest import Distances

ROUNDING = 1e-6  # covers a few operations in single precision


class Tracked(Distances):
    """Distances to k codewords that move, which skip what the moves can't change."""

    def __init__(self, X: Floats, c: Floats) -> None:
        super().__init__(X)
        (n, d), k = X.shape, len(c)
        self.pays = d >= 256 and 32 <= k <= 2 * d  # they then take no more room than X
        if self.pays:
            self.last, self.own = c, np.zeros(n, np.intp)
            self.ceilings = np.full(n, np.inf)  # at least the distance to c[own]
            self.floors = np.zeros((k, n), np.float32)  # at most that to each other

    @np.errstate(all="ignore")
    def nearest(self, c: Floats, rows: Indices) -> tuple[Indices, Floats, Floats]:
        if not self.pays:
            return super().nearest(c, rows)
        moves, self.last = np.linalg.norm(c - self.last, axis=1) * (1 + ROUNDING), c
        self.ceilings += moves[self.own]
        for j in np.flatnonzero(moves):
            self.floors[j] *= 1 - ROUNDING
            self.floors[j] -= np.float32(moves[j])
        lower = self.floors.min(axis=0).astype(np.float64)
        i = rows[~(self.ceilings < lower)[rows]]
        self.own[i], self.ceilings[i], lower[i] = super().nearest(c, i)
        self.floors[self.own[i], i] = np.inf
        return self.own[rows], self.ceilings[rows], lower[rows]

    def _scores(self, dual: NDArray[Any], rows: Indices) -> NDArray[Any]:
        scores = super()._scores(dual, rows)
        if self.pays:
            squares = scores.clip(0, self.huge)  # an overflow says no more than this
            squares -= self.noise[rows].astype(np.float32)
            squares *= self.trust
            self.floors[:, rows] = np.sqrt(squares, out=squares)  # NaN is no bound
        return scores
