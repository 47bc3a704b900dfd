"""The subsampled randomised Hadamard transform: spread a vector, then sample it."""

from functools import cached_property

import numpy as np

from whp import hadamard
from whp._checks import Floats, Ints, Table
from whp._kernels.columns import Array, random_signs, random_words
from whp._kernels.products import by_rows
from whp.projection.base import RandomMap


class HadamardMap(RandomMap):
    """Random signs, then k rows of a Hadamard matrix, drawn with replacement."""

    def flip_spread_sample(self, X: Floats) -> Floats:
        """The image of each row of a dense table."""
        padded = np.zeros((len(X), self.power_of_two))
        np.multiply(X, self.signs, out=padded[:, : self.dim])
        z = hadamard.transform(padded)
        return z[:, self.sampled_rows] / np.sqrt(self.k)

    @property
    def power_of_two(self) -> int:
        """The padded length. It is never 1, as one column would be read as a vector."""
        return max(2, 1 << (self.dim - 1).bit_length())

    @cached_property
    def signs(self) -> Floats:
        """A fair sign for each coordinate."""
        return random_signs(self.key, np.arange(self.dim), 1)[:, 0].astype(float)

    @cached_property
    def sampled_rows(self) -> Ints:
        """The k coordinates that are kept, drawn from a column that is to spare."""
        words = random_words(self.key, np.array([self.dim], np.uint64), self.k)[0]
        return (words % self.power_of_two).astype(np.int64)

    def columns(self, j: Array) -> Array:
        entries = hadamard.entries(j[:, None], self.sampled_rows)
        return random_signs(self.key, j, 1) * entries

    def _apply(self, X: Table) -> Floats:
        steps = 16 * X.shape[0] * self.power_of_two  # about those of the transform
        if isinstance(X, np.ndarray) or X.nnz * self.k >= steps:
            return by_rows(self.flip_spread_sample, X, self.k, 2**17)
        return super()._apply(X)  # the few columns that X needs cost less
