"""The kernels behind PCA, against dense linear algebra."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import linalg, sparse
from scipy.sparse.linalg import aslinearoperator

from tests.memory import peak_bytes
from whp._kernels.centred import Centred
from whp._kernels.eigenpairs import top_eigenpairs
from whp._kernels.gram import gram

SIZE = 400
DECAY = 1 / np.arange(1, SIZE + 1)
SPECTRA = {
    "decaying": DECAY,
    "flat": np.linspace(1, 0.5, SIZE),
    "clustered": 1 - 1e-7 * np.linspace(0, 1, SIZE) ** 4,
    "all tied": np.ones(SIZE),
    "top tied": np.r_[1, 1, 1, DECAY[3:]],
    "tied in pairs": DECAY.repeat(2)[:SIZE],
    "tied just above the rest": np.r_[1.01, 1.01, 1.01, np.linspace(1, 0, SIZE - 3)],
    "three values": np.repeat([3, 2, 1], [4, 4, SIZE - 8]),
    "rank two": np.r_[2, 1, np.zeros(SIZE - 2)],
    "zero": np.zeros(SIZE),
    "huge": 1e280 * DECAY,
    "tiny": 1e-270 * DECAY,
}
ROTATION = np.linalg.qr(np.random.default_rng(0).standard_normal((SIZE, SIZE))).Q


@pytest.mark.parametrize("k", [1, 2, 5, 12])
@pytest.mark.parametrize("rotated", [False, True])
@pytest.mark.parametrize("name", SPECTRA)
def test_top_eigenpairs_of_a_known_spectrum(name, rotated, k):
    exact = SPECTRA[name] * 1.0
    A = (ROTATION * exact) @ ROTATION.T if rotated else np.diag(exact)
    values, U = top_eigenpairs(A if rotated else aslinearoperator(A), k)
    assert_allclose(values, exact[:k], rtol=2e-9, atol=1e-13 * exact[0])
    assert_allclose(U.T @ U, np.eye(k), atol=1e-12)
    assert_allclose(A @ U, U * values, atol=2e-9 * exact[0])


@pytest.mark.parametrize(("chance", "misses"), [(0.1, range(1, 21)), (1e-4, [0])])
def test_a_repeat_is_missed_no_more_often_than_allowed(chance, misses, monkeypatch):
    monkeypatch.setattr("whp._kernels.eigenpairs.MISS", chance)
    rng, spectrum = np.random.default_rng(0), np.r_[1, 1, 0.97, 0.9 * DECAY[:-3]]
    shuffled = (sparse.diags_array(rng.permutation(spectrum)) for _ in range(200))
    assert sum(top_eigenpairs(A, 3)[0][1] < 0.99 for A in shuffled) in misses


def test_tied_eigenvectors_are_the_same_every_time():
    first, second = (top_eigenpairs(np.eye(SIZE), 3)[1] for _ in range(2))
    assert_array_equal(first, second)


def test_tied_eigenvalues_survive_a_short_answer_from_lapack(monkeypatch):
    def eigh(A, subset_by_index=None, **_):
        return (np.empty(0), np.empty(0)) if subset_by_index else np.linalg.eigh(A)

    monkeypatch.setattr(linalg, "eigh", eigh)
    assert_allclose(top_eigenpairs(np.eye(8), 2)[0], [1, 1])


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("center", [True, False])
@pytest.mark.parametrize("shape", [(7, 5), (100, 1600), (1600, 100)])
def test_products_with_the_centred_table(shape, center, form):
    rng = np.random.default_rng(0)
    X = rng.poisson(0.5, shape) + 1000 * (np.arange(shape[1]) == 1)
    naive, Z = X - center * X.mean(axis=0), Centred(form(X), center)
    (n, d), tolerance = shape, {"rtol": 1e-10, "atol": 1e-9}
    V, A = rng.random((d, 2)), rng.random((n, 2))
    assert_allclose(Z.mean, center * X.mean(axis=0))
    assert_allclose(Z.energy, np.sum(naive**2) / n)
    assert_allclose(Z.times(V), naive @ V, **tolerance)
    assert_allclose(Z.combine(A), naive.T @ A, **tolerance)
    assert_allclose(Z.second_moments() @ V, naive.T @ (naive @ V) / n, **tolerance)
    assert_allclose(Z.gram() @ A, naive @ (naive.T @ A), **tolerance)


@pytest.mark.parametrize(
    "X", [np.ones((3000, 2)), sparse.eye_array(1000, 2, format="csr")]
)
def test_a_large_or_sparse_product_is_never_formed(X):
    assert peak_bytes(Centred(X, True).gram) < X.shape[0] ** 2
    wide = X.T if isinstance(X, np.ndarray) else X.T.tocsr()
    assert peak_bytes(Centred(wide, True).second_moments) < X.shape[0] ** 2


def test_one_full_row_makes_nothing_dense():
    X = sparse.vstack([np.ones((1, 50_000)), sparse.eye_array(30, 50_000)], "csr")
    assert peak_bytes(lambda: Centred(sparse.csr_array(X), True)) < 8 * 50_000 * 15


@pytest.mark.parametrize("n", [1, 256, 700])
def test_the_gram_matrix_in_strips(n):
    X, V = np.random.default_rng(0).random((2, n, 3))
    G, diagonal = gram(np.inner, X)
    assert_allclose([G @ V, G @ V], [X @ X.T @ V] * 2)
    assert_allclose(diagonal, np.sum(X**2, axis=1))
