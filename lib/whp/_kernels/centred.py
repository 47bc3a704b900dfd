"""The table Z of points less their mean, and products with it, without forming it."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from scipy import sparse

from whp._checks import Floats, Table
from whp._kernels.blocks import blocks
from whp._kernels.eigenpairs import Matrix, operator
from whp._kernels.products import dense

FORMED = 1500  # up to this size, forming a product is quicker than iterating with it


class Centred:
    """Z = X - mean for dense or CSR X, or just X if ``center`` is False.

    It is held as (X - origin) - offset. The origin is taken off the entries, so that
    nothing cancels later. The offset is small, and is taken off the products.
    ``energy`` is the mean squared length of a row of Z.
    """

    def __init__(self, X: Table, center: bool) -> None:
        self.X, self.shape, (n, d) = X, X.shape, X.shape
        self.origin = _origin(X) if center else np.zeros(d)
        sums, squares = np.zeros(d), 0.0
        with np.errstate(over="ignore", invalid="ignore"):  # the caller sees the energy
            for Y in self._blocks():
                entries = Y.ravel("K") if isinstance(Y, np.ndarray) else Y.data
                sums += np.ones(Y.shape[0]) @ Y
                squares += entries @ entries
            self.offset = sums / n if center else np.zeros(d)
            self.energy = float(squares / n - self.offset @ self.offset)
        self.mean = self.origin + self.offset

    def times(self, V: Floats) -> Floats:
        """Z @ V."""
        return np.asarray(self.shifted @ V - self.offset @ V)

    def combine(self, A: Floats) -> Floats:
        """Z.T @ A, whose columns are combinations of the points."""
        return np.asarray(self.shifted.T @ A - self.offset[:, None] * A.sum(axis=0))

    def second_moments(self) -> Matrix:
        """Z.T @ Z / n."""
        n, d = self.shape
        if sparse.issparse(self.X) or d > FORMED:
            return operator(d, self._moments_times)
        products = sum(Y.T @ Y for Y in self._blocks(at_least=4 * d))
        return products / n - np.outer(self.offset, self.offset)

    def gram(self) -> Matrix:
        """Z @ Z.T."""
        n, Y, Yt = self.shape[0], self.shifted, self.shifted.T
        along = Y @ self.offset - self.offset @ self.offset / 2
        if not sparse.issparse(Y) and n <= FORMED:
            return Y @ Yt - along - along[:, None]
        return operator(
            n, lambda A: Y @ (Yt @ A) - along @ A - np.outer(along, A.sum(0))
        )

    @cached_property
    def shifted(self) -> Table:
        """X - origin, in float64."""
        Y = self.X.astype(np.float64, copy=False)
        if not self.origin.any():
            return Y
        if sparse.issparse(Y):
            ones = sparse.csr_array(np.ones((self.shape[0], 1)))
            return Y - ones @ sparse.csr_array(self.origin[None])
        return Y - self.origin

    def _moments_times(self, V: Floats) -> Floats:
        Y, n = self.shifted, self.shape[0]  # a block is used twice while in the cache
        parts = (
            [Y[b] for b in blocks(*self.shape)] if isinstance(Y, np.ndarray) else [Y]
        )
        products = sum(part.T @ (part @ V) for part in parts)
        return products / n - np.outer(self.offset, self.offset @ V)

    def _blocks(self, at_least: int = 1) -> Iterator[Table]:
        """The rows of ``shifted``, with no copy of the whole of a dense table."""
        if sparse.issparse(self.X):
            yield self.shifted
            return
        for rows in blocks(*self.shape, at_least=at_least):
            Y = self.X[rows].astype(np.float64, copy=False)
            yield Y - self.origin if self.origin.any() else Y


def _origin(X: Table) -> Floats:
    """In each column that is far from 0 beside its spread, an entry; elsewhere 0."""
    sample, origin = X[:: 1 + X.shape[0] // 32], np.zeros(X.shape[1])
    # A column with a 0 is not far from 0, which rules out most of a sparse table.
    j = np.flatnonzero((sample != 0).sum(axis=0) == sample.shape[0])
    sample = dense(sample[:, j]).astype(np.float64, copy=False)
    low, high = sample.min(axis=0), sample.max(axis=0)
    origin[j] = np.where(abs(low) / 4 > high - low, low, 0)
    return origin
