import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from tests.oracles.lloyd import AWKWARD, distances
from whp._kernels.elkan import Tracked
from whp._kernels.nearest import Distances, largest_move
from whp.quantization.margins import Margins


@pytest.fixture(params=[2**17, 128], ids=["one block", "many blocks"], autouse=True)
def _block_size(request, monkeypatch):
    monkeypatch.setattr("whp._kernels.blocks.ENTRIES", request.param)


def assert_right(X, codebook, labels, upper, lower):
    table = distances(X, codebook)
    assert_array_equal(labels, table.argmin(axis=1))
    assert np.all(upper >= np.sqrt(table.min(axis=1)))
    table[np.arange(len(X)), labels] = np.inf
    assert np.all(lower <= np.sqrt(table.min(axis=1)))


@pytest.mark.parametrize("kind", AWKWARD)
@pytest.mark.parametrize(("dim", "k"), [(1, 1), (2, 30), (17, 9)])
def test_the_label_is_the_first_argmin_and_the_bounds_hold(kind, dim, k):
    rng = np.random.default_rng(0)
    X = AWKWARD[kind](rng, (700, dim))
    codebook, rows = X[:k], rng.permutation(700)[:600]
    assert_right(X[rows], codebook, *Distances(X).nearest(codebook, rows))


def test_the_bounds_are_close():
    X = np.random.default_rng(1).normal(size=(500, 3)) + 1e6
    _, upper, lower = Distances(X).nearest(X[:9], np.arange(500))
    first, second = np.sqrt(np.sort(distances(X, X[:9]))[:, :2]).T
    assert_allclose([upper, lower], [first, second], atol=0.01)


@pytest.mark.parametrize("scale", [1, 1e20])  # single and double precision
@pytest.mark.parametrize(("spread", "offset"), [(1, 0), (1e-3, 0), (1, 1e3)])
def test_near_ties_are_settled(scale, spread, offset):
    rng = np.random.default_rng(2)
    across = rng.choice([-1, 0, 1], 900) * 10 ** rng.uniform(-16, 0, 900)
    X = np.column_stack([across, rng.normal(size=900)]) * spread
    X[400:] -= offset  # takes the middle of the data away from the codewords
    codebook = np.array([[9, 9], [1, 0.1], [-1, 0.1]])
    X, codebook = (scale * (Z @ [[0.6, 0.8], [-0.8, 0.6]] + 0.3) for Z in (X, codebook))
    assert_right(X, codebook, *Distances(X).nearest(codebook, np.arange(900)))


@pytest.mark.parametrize("level", [1, 1 / 3, 30_000, 1e9 + 1])
@pytest.mark.parametrize("hot", [1, 3])
def test_wholesale_ties_go_to_the_lowest_label(level, hot):
    rng = np.random.default_rng(3)
    X = level * np.eye(40)[rng.integers(40, size=(hot, 2000))].max(axis=0)
    assert_right(X, X[:12], *Distances(X).nearest(X[:12], np.arange(2000)))


@pytest.mark.parametrize("kind", AWKWARD)
def test_the_running_minimum_keeps_its_digits(kind):
    X = AWKWARD[kind](np.random.default_rng(4), (60, 30))
    prepared, errors = Distances(X), np.full(60, np.inf)
    for i in range(8):
        errors = prepared.minimum(errors, X[i])
        assert_allclose(errors, distances(X, X[: i + 1]).min(axis=1), rtol=1e-14)


@pytest.mark.parametrize("scale", [1e-30, 1, 1e30])
def test_the_largest_move_counts_all_nearby_codewords_and_no_far_one(scale):
    rng = np.random.default_rng(5)
    codebook, labels = scale * rng.normal(size=(150, 2)), rng.integers(150, size=900)
    moves, reach = (
        rng.random(150) * (np.arange(150) % 3),
        scale * rng.uniform(0.1, 1, 900),
    )
    gaps = np.sqrt(distances(codebook, codebook))
    np.fill_diagonal(gaps, np.inf)
    found = largest_move(codebook, moves, labels, reach)
    assert np.all(found >= (moves * (gaps[labels] < reach[:, None])).max(axis=1))
    assert np.all(found <= (moves * (gaps[labels] < 1.3 * reach[:, None])).max(axis=1))


@pytest.mark.parametrize("kind", AWKWARD)
@pytest.mark.parametrize("shape", [(1200, 2), (200, 256)])
def test_margins_hold_however_the_codewords_move(kind, shape):
    rng = np.random.default_rng(6)
    X = AWKWARD[kind](rng, shape)
    codebook = X[:40]
    margins = Margins(X, codebook)
    for share in [0, 1e-4, 1e-4, 0.02, 1]:
        moving = rng.random((40, 1)) < 0.3
        codebook = codebook + share * moving * (rng.permutation(X)[:40] - codebook)
        labels = margins.argmin(codebook)
        assert_right(X, codebook, labels, margins.upper, margins.lower)


@pytest.mark.parametrize("scale", [1e-21, 1, 2e17, 1e90])
def test_a_bound_for_each_codeword_holds_where_the_triangles_are_flat(scale):
    rng = np.random.default_rng(7)
    line = scale * rng.normal(size=400)
    X, places = np.outer(rng.normal(size=150), line), rng.normal(size=32)
    tracked = Tracked(X, np.outer(places, line))
    for step in [0, *[1e-9, 1e-3, 1e-7, 0.02] * 5, 3]:
        places = places + step * rng.integers(-1, 2, size=32)
        codebook, rows = np.outer(places, line), np.flatnonzero(rng.random(150) < 0.7)
        assert_right(X[rows], codebook, *tracked.nearest(codebook, rows))


def test_a_far_codeword_that_moves_costs_no_measurement(monkeypatch):
    X, rows = np.random.default_rng(8).normal(size=(300, 256)), np.arange(300)
    codebook = np.vstack([X[:39], np.full(256, 10)])
    tracked, measured = Tracked(X, codebook), []
    tracked.nearest(codebook, rows)
    scores = Distances._scores

    def counted(self, dual, rows):
        measured.extend(rows)
        return scores(self, dual, rows)

    monkeypatch.setattr(Distances, "_scores", counted)
    for level, expected in [(5, range(10)), (0, range(250, 320))]:
        codebook = np.vstack([X[:39], np.full(256, level)])
        assert_right(X, codebook, *tracked.nearest(codebook, rows))
        assert len(measured) in expected
