"""The symmetric table of a function on all pairs of points."""

from collections.abc import Callable

import numpy as np

from whp._checks import Floats
from whp._kernels.blocks import blocks
from whp._kernels.eigenpairs import Matrix, operator


def gram(pairs: Callable[[Floats, Floats], Floats], X: Floats) -> tuple[Matrix, Floats]:
    """pairs(X, X) and its diagonal. Only strips up to the diagonal are computed.

    SciPy's symmetric product is quicker on one thread, but its threads fight NumPy's.
    """
    n, d = X.shape
    parts = list(blocks(n, 1, 256, at_least=2 * d))
    strips = [(a, np.empty((a.stop - a.start, a.stop))) for a in parts]
    for count, (a, strip) in enumerate(strips, 1):
        for b in parts[:count]:
            strip[:, b] = pairs(X[a], X[b])

    def times(V: Floats) -> Floats:
        product = np.zeros(V.shape)
        strips.reverse()  # the last ones of the call before are still in the cache
        for a, strip in strips:  # a strip is used twice while it is in the cache
            product[a] += strip @ V[: a.stop]
            product[: a.start] += strip[:, : a.start].T @ V[a]
        return product

    diagonal = [strip[:, a].diagonal() for a, strip in strips]
    return operator(n, times), np.concatenate(diagonal)
