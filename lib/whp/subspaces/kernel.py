"""Principal component analysis in the feature space of a kernel."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import ArrayLike
from scipy import linalg

from whp import _checks
from whp._checks import Floats
from whp._kernels.blocks import blocks
from whp._kernels.deflation import BLURRED
from whp._kernels.distances import squared_distances, squared_norms
from whp._kernels.eigenpairs import Matrix, operator, signs, top_eigenpairs
from whp._kernels.gram import gram
from whp.subspaces.linear import Subspace, pca

type Kernel = Callable[[Floats, Floats], ArrayLike]

MAX_KERNEL_POINTS = 10_000  # the Gram matrix then takes 400 MB
SLACK = 1e-6  # how far a kernel may be from symmetric and positive; room for float32
NOISE = 1e-13  # an eigenvalue this small beside the kernel's values counts as 0
LOST = 1e-7  # with a spread this small beside another, that 0 is not to be believed


@dataclass(frozen=True, eq=False)
class KernelSubspace:
    r"""A flat in feature space, whose axes are combinations of the points' features.

    Each method takes a table of rows, or a single row as a vector.

    Attributes
    ----------
    eigenvalues
        The mean square of the fitted features along each axis, largest first.
    risk
        The mean squared distance from the fitted features to the flat.
    points, kernel
        What was fitted.
    coefficients
        $n \times k$. Axis $j$ is $\sum_i c_{ij} \varphi(x_i)$. An axis of eigenvalue 0
        is left as zero. Signs are chosen so that, in each column of
        ``encode(points)``, the first of the largest entries is positive.
    mean_weight
        The flat passes through this multiple of $\sum_i \varphi(x_i)$: $1/n$ or 0.
    mean_products
        The inner product of that point with each $\varphi(x_i)$.
    columns
        The names of the data's columns, if it had any. Later tables with names must
        have the same ones, in the same order.
    flat
        The same axes in the points' own coordinates, if the kernel is the inner
        product and its values had too few digits to give them. Otherwise None.
    """

    eigenvalues: Floats
    risk: float
    points: Floats
    kernel: Kernel
    coefficients: Floats
    mean_weight: float
    mean_products: Floats
    columns: _checks.Columns = None
    flat: Subspace | None = None

    def encode(self, X: ArrayLike) -> Floats:
        """The $k$ coordinates of the feature vector of each row of ``X``."""
        if self.flat:
            return self.flat.encode(X)
        table, pick = _checks.queries("X", X, self.points.shape[1], self.columns)
        return np.concatenate([codes for _, _, codes in self._blocks(table)])[pick]

    def squared_errors(self, X: ArrayLike) -> Floats:
        """The squared distance to the flat from the features of each row of ``X``."""
        if self.flat:
            return self.flat.squared_errors(X)
        table, pick = _checks.queries("X", X, self.points.shape[1], self.columns)
        errors = []
        for rows, products, codes in self._blocks(table):
            cross = (2 * products - self.mean_products).sum(axis=1) * self.mean_weight
            from_mean = _products(self.kernel, rows, rows).diagonal() - cross
            errors.append(from_mean - squared_norms(codes))
        return np.maximum(np.concatenate(errors), 0)[pick]

    def _blocks(self, table: Floats) -> Iterator[tuple[Floats, Floats, Floats]]:
        for part in blocks(len(table), 1, 256):
            rows = table[part].astype(np.float64)
            products = _products(self.kernel, rows, self.points)
            yield rows, products, (products - self.mean_products) @ self.coefficients


def kernel_pca(
    X: ArrayLike, k: int, *, kernel: Kernel, center: bool = True
) -> KernelSubspace:
    r"""`pca` of features $\varphi(x)$, given only their inner products.

    By :prf:ref:`thm-kernel-pca`, the eigenvalues are those of the Gram matrix divided
    by $n$. The kernel's values are all that is known of the features, so eigenvalues
    under $10^{-13}$ of the largest value count as 0. Where an offset, a huge column or
    a wide kernel is what puts them there, the fit is refused. The plain inner product
    has no such limit.

    Parameters
    ----------
    X
        One point a row, and at most ``MAX_KERNEL_POINTS`` rows.
    k
        From 1 to the number of rows.
    kernel
        Takes two tables of points, and gives the table of all their inner products
        $\langle \varphi(x), \varphi(y) \rangle$. See `gaussian_kernel`. It must be
        symmetric and positive semidefinite, which is tested on up to 500 points.
    center
        If False, the flat must pass through the origin of feature space.

    Examples
    --------
    >>> from whp import subspaces
    >>> kernel = subspaces.gaussian_kernel(1)
    >>> fit = subspaces.kernel_pca([0, 1, 2, 3, 4], 2, kernel=kernel, center=False)
    >>> print(f"{fit.risk:.4f}")
    0.2503
    """
    columns, table = _checks.column_names(X), _checks.points("X", X)
    n = _checks.integer("the number of rows of X", len(table), 1, MAX_KERNEL_POINTS)
    k = _checks.integer("k", k, 1, n)
    points = table.astype(np.float64)
    _require_inner_products(kernel, points)
    G, diagonal = gram(partial(_products, kernel), points)
    largest, weight = diagonal.max(), 1 / n if center else 0.0
    values, C = feature_axes(G, k, center, NOISE * largest)
    products = G @ np.full(n, weight)
    risk = max(float(diagonal.mean() - weight * products.sum() - values.sum()), 0.0)
    C = (C - weight * C.sum(axis=0)) * signs(C)
    fit = KernelSubspace(values, risk, points, kernel, C, weight, products, columns)
    if min(values[-1], risk) <= BLURRED * largest and _is_inner_product(kernel, points):
        return _by_coordinates(fit, center)
    spans = np.ptp(points, axis=0)
    uneven = ((spans > 0) & (spans < LOST * spans.max())).any()
    faint = spans.any() and values.sum() + risk < LOST * largest
    if values[-1] == 0 and (faint or (uneven and k < n)):
        raise ValueError(
            "the eigenvalues are lost in the kernel's last few digits; move the points "
            "near the origin, scale their columns alike, or narrow the kernel"
        )
    return fit


def feature_axes(
    G: Matrix, k: int, center: bool, noise: float
) -> tuple[Floats, Floats]:
    """The top eigenvalues, and the coefficients of their axes as columns."""
    n = G.shape[0]
    if center:
        H = operator(n, lambda V: V - V.mean(axis=0))  # subtracts the mean
        G = H @ G @ H
    eigenvalues, A = top_eigenpairs(G / n, k)
    positive = eigenvalues > noise  # the others are 0 but for rounding
    coefficients = np.zeros((n, k))
    coefficients[:, positive] = A[:, positive] / np.sqrt(n * eigenvalues[positive])
    return np.where(positive, eigenvalues, 0), coefficients


def gaussian_kernel(width: float) -> Kernel:
    r"""The kernel $\exp(-\|x - y\|^2 / (2 s^2))$, as a function of two tables.

    Parameters
    ----------
    width
        $s > 0$. Points must lie within $10^{150}$ widths of the origin.

    Examples
    --------
    >>> from whp import subspaces
    >>> subspaces.gaussian_kernel(5)([[0, 0]], [[0, 0], [3, 4]]).round(4)
    array([[1.    , 0.6065]])
    """
    return partial(_gaussian, _checks.real("width", width, "(0, inf)"))


def _gaussian(width: float, A: ArrayLike, B: ArrayLike) -> Floats:
    # Pickled kernels refer to this function by its name.
    a = _checks.points("A", A).astype(np.float64, copy=False)
    b = _checks.points("B", B, a.shape[1]).astype(np.float64, copy=False)
    if max(abs(a).max(), abs(b).max()) / 1e150 > width:
        raise ValueError(f"width {width:g} is too small beside the points")
    unit = np.ldexp(0.5, np.frexp(width)[1])  # dividing by a power of 2 loses no digit
    exponents = squared_distances(a / unit, b / unit)
    exponents *= -0.5 / (width / unit) ** 2
    return np.exp(exponents, out=exponents)


def _products(kernel: Kernel, A: Floats, B: Floats) -> Floats:
    if not callable(kernel):
        raise ValueError(
            f"kernel must be a function, such as gaussian_kernel(1), got {kernel!r}"
        )
    products = _checks.reals("kernel's result", kernel(A, B), "[-1e300, 1e300]")
    if products.shape != (len(A), len(B)):
        raise ValueError(
            f"kernel must give one value for each pair of rows, in shape "
            f"{(len(A), len(B))}, got shape {products.shape}"
        )
    return products


def _require_inner_products(kernel: Kernel, points: Floats) -> None:
    """Test a sample of the points, since all n of them would take time n^3."""
    chosen = points[np.sort(np.random.default_rng(0).permutation(len(points))[:500])]
    sample = _products(kernel, chosen, chosen)
    slack = SLACK * np.trace(sample) + np.finfo(np.float64).tiny
    try:  # SciPy's raises in the browser too, where NumPy's gives NaN
        linalg.cholesky(sample + slack * np.eye(len(sample)), lower=True)
    except linalg.LinAlgError:
        fault = "has a negative eigenvalue"
    else:
        if np.abs(sample - sample.T).max() <= slack:
            return
        fault = "is not symmetric"
    raise ValueError(f"kernel must be an inner product, but its Gram matrix {fault}")


def _is_inner_product(kernel: Kernel, points: Floats) -> bool:
    """Is it so on some of the points, and also when no column of them dwarfs others?"""
    sample = points[:: 1 + len(points) // 500]
    scaled = (sample - sample[0]) / np.where(span := np.ptp(sample, axis=0), span, 1)
    return all(
        abs(_products(kernel, A, A) - A @ A.T).max() <= NOISE * squared_norms(A).max()
        for A in (sample, scaled)
    )


def _by_coordinates(fit: KernelSubspace, center: bool) -> KernelSubspace:
    """The fit for phi(x) = x, from the points, which keep the digits that G lost."""
    (n, k), d = fit.coefficients.shape, fit.points.shape[1]
    flat = pca(fit.points, min(k, d), center=center)
    codes, extra = flat.encode(fit.points), (0, max(k - d, 0))
    factors = signs(codes) * (flat.eigenvalues > 0)
    C = codes * factors / np.where(factors, n * flat.eigenvalues, 1)
    axes = np.pad(flat.components * factors[:, None], (extra, (0, 0)))
    values, C = np.pad(flat.eigenvalues, extra), np.pad(C, ((0, 0), extra))
    flat = Subspace(axes, values, flat.mean, flat.risk, fit.columns)
    return replace(fit, eigenvalues=values, risk=flat.risk, coefficients=C, flat=flat)
