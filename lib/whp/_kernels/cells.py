"""Groups of points: equal rows, the mean of each cell, and the errors about it."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from whp._checks import Floats, Table
from whp._kernels.blocks import blocks
from whp._kernels.distances import squared_norms

type Indices = NDArray[np.intp]


def merge_repeats(X: Floats) -> tuple[Floats, Floats, Indices]:
    """Points, weights and index with points[index] = X, merged if that saves work."""
    n, d = X.shape
    keys = np.einsum("ij,j", X, np.sin(np.arange(1.0, d + 1) ** 2))  # a cheap hash
    if n < 1000 or np.count_nonzero(np.diff(np.sort(keys))) > 0.9 * n:
        return X, np.ones(n), np.arange(n)
    _, first, group = np.unique(keys, return_index=True, return_inverse=True)
    twin = np.where(squared_errors(X, X, first[group]) == 0, first[group], np.arange(n))
    kept = twin == np.arange(n)
    index = (kept.cumsum() - 1)[twin]
    return X[kept], np.bincount(index).astype(np.float64), index


def squared_errors(X: Floats, codebook: Floats, labels: Indices) -> Floats:
    """|x_i - c_j|^2 with j = labels_i, for each point."""
    parts = (codebook.take(labels[b], axis=0) - X[b] for b in blocks(*X.shape))
    return np.concatenate([squared_norms(part) for part in parts])


class Cells:
    """Running sums for k cells, in which only the points that move cost time.

    Each cell is measured from one point of it, so an offset costs no digits and equal
    points are their own mean. The sums start afresh before their rounding can matter.
    """

    def __init__(self, X: Floats, weights: Floats, k: int) -> None:
        self.X, self.weights, self.k, self.labels = X, weights, k, np.zeros(0, np.intp)

    def mean(self, labels: Indices, if_empty: Floats) -> Floats:
        """The weighted mean of the points with each label, or a row of if_empty."""
        if len(self.labels) == 0:
            self._restart(labels)
        rows = np.flatnonzero(labels != self.labels)
        self._add(rows, self.labels, -1)
        self._add(rows, labels, 1)
        scatter = self.squares - squared_norms(self.sums) / self.sizes.clip(1)
        if np.any(self.traffic > 1e6 * scatter):
            self._restart(labels)
        sizes = self.sizes[:, None]
        return np.where(sizes > 0, self.anchors + self.sums / sizes.clip(1), if_empty)

    def _restart(self, labels: Indices) -> None:
        rows, members = np.arange(len(labels)), np.zeros(self.k, np.intp)
        members[labels] = rows
        self.anchors, self.sums = self.X[members], np.zeros((self.k, self.X.shape[1]))
        self.sizes, self.squares, self.traffic = np.zeros((3, self.k))
        self._add(rows, labels, 1)

    def _add(self, rows: Indices, labels: Indices, sign: int) -> None:
        self.labels, d = labels, self.X.shape[1]
        for block in blocks(len(rows), 2 * d, at_least=512):
            cells, weights = labels[rows[block]], sign * self.weights[rows[block]]
            x = self.X.take(rows[block], axis=0)
            x -= self.anchors.take(cells, axis=0)
            squares = np.bincount(cells, weights * squared_norms(x), self.k)
            self.sizes += np.bincount(cells, weights, self.k)
            self.squares += squares
            self.traffic += abs(squares)
            entries = weights, cells, np.arange(len(x) + 1)  # one in each column
            members: Table = sparse.csc_array(entries, (self.k, len(x)))
            self.sums += members @ x
