"""Hamerly's bounds: labels that follow the codewords, with most points skipped."""

import numpy as np

from whp._checks import Floats
from whp._kernels.cells import Indices
from whp._kernels.elkan import Tracked
from whp._kernels.nearest import largest_move


class Margins(Tracked):
    """Distances that keep each point's label and two bounds from the last codebook."""

    def __init__(self, X: Floats, codebook: Floats) -> None:
        super().__init__(X, codebook)
        self.codebook = codebook
        self.labels, self.upper, self.lower = self.nearest(codebook, np.arange(len(X)))

    def argmin(self, codebook: Floats) -> Indices:
        """The first argmin_j |x_i - c_j|, for each point."""
        labels, upper, lower = self.labels.copy(), self.upper, self.lower
        moves = np.linalg.norm(codebook - self.codebook, axis=1)
        upper += moves[labels]
        lower -= largest_move(codebook, moves, labels, reach=upper + lower)
        rows = np.flatnonzero(lower <= upper)  # no margin is left, so measure afresh
        labels[rows], upper[rows], lower[rows] = self.nearest(codebook, rows)
        self.codebook, self.labels = codebook, labels
        return labels
