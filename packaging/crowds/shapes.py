"""What the field studies measure of a flock or a school at one moment."""

import numpy as np
import numpy.typing as npt
from scipy.sparse import coo_matrix  # type: ignore[import]
from scipy.sparse.csgraph import connected_components  # type: ignore[import]
from scipy.spatial import ConvexHull, cKDTree  # type: ignore[import]
from scipy.spatial.distance import pdist  # type: ignore[import]

from .runs import Floats

Indexes = npt.NDArray[np.int64]


def unit(vectors: Floats) -> Floats:
    result: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
    return result


def nearest(positions: Floats, count: int) -> tuple[Floats, Indexes]:
    """For each, the distances and the indexes of its nearest others."""
    distances, indexes = cKDTree(positions).query(positions, count + 1)
    return distances[:, 1:], indexes[:, 1:]


def groups(distances: Floats, indexes: Indexes, link: float) -> Indexes:
    """A number for each, which all share who are joined by a chain of those neighbors, each closer than `link`."""
    own, rank = np.nonzero(distances < link)
    links = coo_matrix((np.ones(len(own)), (own, indexes[own, rank])), shape=(len(indexes),) * 2)
    labels: Indexes = connected_components(links, directed=False)[1]
    return labels


def polarization(velocities: Floats) -> float:
    return float(np.linalg.norm(unit(velocities).mean(axis=0)))


def rotation(positions: Floats, velocities: Floats) -> float:
    """The normalized angular momentum about the middle: 1 for a perfect mill."""
    return float(np.linalg.norm(np.cross(unit(positions - positions.mean(axis=0)), unit(velocities)).mean(axis=0)))


def axes(positions: Floats) -> tuple[Floats, Floats]:
    """The standard deviations along the principal axes, least first, and those axes as rows."""
    variances, vectors = np.linalg.eigh(np.cov(positions.T))
    return np.sqrt(variances), vectors.T


def size(positions: Floats) -> float:
    """The largest distance between two."""
    return float(pdist(positions[ConvexHull(positions).vertices]).max())


def correlations(positions: Floats, velocities: Floats, longest: float) -> tuple[Floats, Floats]:
    """Distances, and the correlation of the velocities' fluctuations at each. Of a large flock it takes 600."""
    some = slice(None, None, -(-len(positions) // 600))
    fluctuations = (velocities - velocities.mean(axis=0))[some]
    products = (fluctuations @ fluctuations.T)[np.triu_indices(len(fluctuations), 1)]
    bins = (pdist(positions[some]) / longest * 40).astype(int)
    counts = np.bincount(bins)
    means = np.bincount(bins, products)[counts > 0] / counts[counts > 0]
    return (np.nonzero(counts)[0] + 0.5) * longest / 40, means / (fluctuations**2).sum(axis=1).mean()


def first_zero(distances: Floats, values: Floats) -> float:
    below = max(int(np.argmax(values < 0)), 1)
    return float(np.interp(0, values[[below, below - 1]], distances[[below, below - 1]]))
