r"""Sylvester's Hadamard matrices, and the fast Hadamard transform.

The matrix $H$ of size $K$, a power of 2, has entries 1 and -1, is symmetric, and
satisfies $H^2 = KI$ (:prf:ref:`lem-hadamard`). Rows and columns are numbered from 0.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import linalg

from whp import _checks
from whp._checks import Floats

H16 = linalg.hadamard(16, float)


def entries(rows: ArrayLike, columns: ArrayLike) -> NDArray[np.int8]:
    """Entries of $H$: -1 if row and column share an odd number of 1 bits, or else 1.

    An entry does not depend on the size of the matrix. The result is int8, so
    convert it before a matrix product with its own kind.

    See :prf:ref:`lem-hadamard`.

    Parameters
    ----------
    rows, columns
        Whole numbers from 0 to $2^{53}$. They broadcast.

    Examples
    --------
    >>> from whp import hadamard
    >>> hadamard.entries([[0], [1], [2], [3]], [0, 1, 2, 3])
    array([[ 1,  1,  1,  1],
           [ 1, -1,  1, -1],
           [ 1,  1, -1, -1],
           [ 1, -1, -1,  1]], dtype=int8)
    """
    rows, columns = _checks.elementwise(rows=(rows, 0), columns=(columns, 0))
    odd = np.bitwise_count(rows & columns) & 1
    return 1 - 2 * odd.astype(np.int8)


def transform(x: ArrayLike) -> Floats:
    r"""The fast Hadamard transform: $Hx$ in $O(K \log K)$ steps, without forming $H$.

    It is not normalised, so applying it twice multiplies by $K$.

    See :prf:ref:`lem-hadamard`.

    Parameters
    ----------
    x
        A vector whose length $K$ is a power of 2, or an array of such vectors along
        its last axis. A table with a single column is one vector. Entries are read
        in order, whatever their labels.

    Examples
    --------
    >>> from whp import hadamard
    >>> hadamard.transform([1, 2, 3, 4])
    array([10., -2., -4.,  0.])
    """
    x = _checked_vectors(x)
    K, y, done = x.shape[-1], x, 1
    while done < K:
        b = min(16, K // done)  # four bits of the index in a pass; b = 2 would do one
        pieces = y.reshape(-1, b, K // b)  # cut by the leading bits
        y = pieces.mT @ H16[:b, :b]  # combine the pieces; those bits move to the end
        done *= b
    return y.reshape(x.shape)


def _checked_vectors(values: ArrayLike) -> Floats:
    x = _checks.numeric("x", values)
    x = _checks.rows("x", x) if x.ndim == 2 else x
    if x.ndim == 0 or x.shape[-1].bit_count() != 1:
        raise ValueError(
            f"the last axis of x must have a power of 2 as its length, got shape "
            f"{x.shape}; pad it with zeros"
        )
    return x.astype(float, copy=x.shape[-1] == 1)  # no pass would make a new array
