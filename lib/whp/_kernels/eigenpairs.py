"""The top eigenpairs of a symmetric positive semidefinite matrix."""

from typing import Any

import numpy as np
from scipy import linalg
from scipy.sparse.linalg import LinearOperator

from whp._checks import Floats
from whp._kernels.blocks import blocks

type Matrix = Any  # an array, or a LinearOperator that stands for one

RESIDUAL = 1e-9  # |A u - lambda u| may be this large beside lambda
MISS = 1e-6  # the chance, over the random start, that a repeat goes unseen
TIE = 1e-6  # entries whose sizes agree this closely tie for the largest


def top_eigenpairs(A: Matrix, k: int) -> tuple[Floats, Floats]:
    """The k largest eigenvalues, with repeats, and orthonormal vectors as columns."""
    size = A.shape[0]
    if size >= 200 + 12 * k and (pairs := _lanczos(A, k)):
        return pairs
    if not isinstance(A, np.ndarray):
        parts = blocks(size, 1, max(k, 8))
        A = np.hstack([A @ np.eye(size, b.stop - b.start, -b.start) for b in parts])
    if 4 * k <= size:
        values, vectors = linalg.eigh(A, subset_by_index=(size - k, size - 1))
        if len(values) == k:  # LAPACK can return too few when many of them tie
            return values[::-1], vectors[:, ::-1]
    values, vectors = np.linalg.eigh(A)
    return values[::-1][:k], vectors[:, ::-1][:, :k]


def operator(size: int, times: Matrix) -> Matrix:
    """The square matrix whose product with a table of columns is ``times``."""
    return LinearOperator(
        (size, size), lambda v: times(v.reshape(-1, 1)), matmat=times, dtype=np.float64
    )


def signs(vectors: Floats) -> Floats:
    """For each column, the sign of the first of its largest entries."""
    sizes = np.abs(vectors, order="F")
    leading = np.argmax(sizes >= (1 - TIE) * sizes.max(axis=0), axis=0)
    return np.sign(vectors[leading, np.arange(len(leading))])


def unit_columns(V: Floats) -> Floats:
    """Each column scaled to length 1, unless it is zero."""
    lengths = np.sqrt(np.einsum("ij,ij->j", V, V))
    return V / np.where(lengths > 0, lengths, 1)


def outside(U: Floats, V: Floats) -> Floats:
    """The part of V orthogonal to U. A second pass removes the first's rounding."""
    V = V - U @ (U.T @ V)
    return V - U @ (U.T @ V)


def _lanczos(A: Matrix, k: int) -> tuple[Floats, Floats] | None:
    """The pairs, or None once they have cost as much as forming A would.

    One start vector sees each eigenvalue only once, so ARPACK can miss its repeats.
    Here the pairs are kept, and new starts are tried until one finds nothing better.
    The last runs until its inner product with any unseen repeat is known to be under
    MISS / sqrt(size). For a random unit vector, that has a chance of at most MISS.
    """
    size, room, rng = A.shape[0], 2 * k + 40, np.random.default_rng(0)
    Q, T = np.empty((room, size)), np.zeros((room, room))  # T: Q A Q^T's lower half
    w, used, kept = rng.standard_normal(size), 0, np.full(k, -np.inf)
    row, share = 0, 1.0  # for the worst repeat u, |<u, start>| = share |<u, Q[row]>|
    for _ in range(size):
        w -= (Q[:used] @ w) @ Q[:used]  # the second pass, which removes rounding
        Q[used], used = w / linalg.norm(w, check_finite=False), used + 1
        w = (A @ Q[used - 1, :, None])[:, 0]
        T[used - 1, :used] = Q[:used] @ w
        w -= T[used - 1, :used] @ Q[:used]
        length = linalg.norm(w, check_finite=False)
        if length <= 1e-14 * T.diagonal()[:used].max():  # A maps the span into itself
            w, length = rng.standard_normal(size), 0
        if used <= k or (room - used) % (1 + k // 6):
            continue
        values, S = np.linalg.eigh(T[:used, :used])
        values, S = values[::-1], S.T[::-1].copy()
        allowed = RESIDUAL * np.maximum(values, 1e-4 * abs(values[0]))
        found = (length * abs(S[:k, -1]) <= allowed[:k]).all()  # the residuals
        low = values <= values[k - 1] + allowed[k - 1]  # whose repeats change nothing
        # If A u = mu u, then Q u = <u, w> (mu - T)^-1 e_last. The least mu is worst.
        gaps = values[~low].min(initial=np.inf) - values[low]
        hidden = share * abs((length / gaps * S[low, row]) @ S[low, -1])
        better = found and not low.all() and (values[:k] > kept + allowed[:k]).any()
        if better:
            w, kept, hidden = rng.standard_normal(size), values[:k], 1.0
        elif found and hidden * size**0.5 <= MISS:
            return values[:k], (S[:k] @ Q[:used]).T
        if better or used == room:  # go on from the best vectors so far
            keep = k if better else k + 15
            Q[:keep], T[:keep, :keep] = S[:keep] @ Q[:used], np.diag(values[:keep])
            used, row, share = keep, keep, hidden
    return None
