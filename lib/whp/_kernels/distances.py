"""The table of squared distances between the rows of two tables.

One matrix product gives it, by |a - b|^2 = |a|^2 - 2 <a, b> + |b|^2, but those terms
cancel where a and b are close beside their lengths. Such pairs are measured again.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from whp._checks import Floats, Table
from whp._kernels.blocks import blocks

CANCELLED = 1e-5  # a difference this small beside its terms has lost five digits


def squared_distances(A: Table, B: Table) -> Floats:
    """The table of |a_i - b_j|^2, to about ten digits, and exactly 0 if a_i = b_j.

    A and B are both dense or both CSR, of any real dtype. The caller chooses units in
    which squares stay in the float range, and cuts a large job into blocks: this holds
    a float64 copy of A and of B, and two tables.
    """
    same = A is B
    A = A.astype(np.float64, copy=False)
    B = A if same else B.astype(np.float64, copy=False)
    dense = isinstance(A, np.ndarray)
    squares, doubtful = _by_inner_products(A, B, middle(B) if dense else None)
    if same:
        np.fill_diagonal(squares, 0)
        np.fill_diagonal(doubtful, False)
    # A tight cluster leaves many pairs in doubt. Measure it again from within.
    while dense and np.count_nonzero(doubtful) > 4 * (len(A) + len(B)):
        centre = doubtful.sum(axis=1).argmax()
        j = np.flatnonzero(doubtful[centre])
        i = np.flatnonzero(doubtful[:, j].any(axis=1))
        again, unsure = _by_inner_products(A[i], B[j], A[centre])
        squares[np.ix_(i, j)] = np.where(unsure, squares[np.ix_(i, j)], again)
        doubtful[np.ix_(i, j)] &= unsure
    i, j = np.divmod(np.flatnonzero(doubtful), B.shape[0])
    for part in blocks(len(i), A.size / A.shape[0]):
        squares[i[part], j[part]] = squared_norms(A[i[part]] - B[j[part]])
    return squares


def squared_norms(A: Table) -> Floats:
    """The squared length of each row of a dense or CSR table of floats."""
    return np.einsum("ij,ij->i", A, A) if isinstance(A, np.ndarray) else (A * A).sum(1)


def middle(A: NDArray[Any]) -> NDArray[Any]:
    """A point amid the rows: the median of each column, over a few dozen of them."""
    sample = np.sort(A[:: 1 + len(A) // 32], axis=0)
    return sample[len(sample) // 2]


def _by_inner_products(
    A: Table, B: Table, origin: Floats | None
) -> tuple[Floats, NDArray[np.bool_]]:
    """The table by one product, and where it cannot be trusted."""
    if origin is not None:
        A, B = (A - origin,) * 2 if A is B else (A - origin, B - origin)
    terms = squared_norms(A)[:, None] + squared_norms(B)
    squares = A @ B.T if isinstance(A, np.ndarray) else (A @ B.T).toarray()
    squares *= -2
    squares += terms
    terms *= CANCELLED
    return squares, squares < terms
