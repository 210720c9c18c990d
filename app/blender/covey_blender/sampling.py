"""A cache's rows at Blender's frames, and in Blender's axes. It needs nothing of Blender."""

import math
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from .cache_file import JUMPED, CacheFile, Rows, Track

Floats = NDArray[np.float32]

#: In frames. A moment that is this close to one is on it.
ALLOWANCE = 1e-3


class Timeline:
    """The frames of a Blender scene that a cache covers. In both, frame 0 is at time 0."""

    def __init__(self, cache: CacheFile, fps: float) -> None:
        self.cache = cache
        # Blender keeps its rate in 32 bits.
        self._step = 1.0 if math.isclose(fps, cache.rate, rel_tol=1e-6) else cache.rate / fps
        self.first = math.ceil(cache.first_frame / self._step - ALLOWANCE)
        self.last = max(math.floor((cache.first_frame + len(cache.counts) - 1) / self._step + ALLOWANCE), self.first)
        self.frames = range(self.first, self.last + 1)
        period = cache.period * cache.rate / self._step
        is_whole = abs(period - round(period)) < 0.01 and self.first <= 0 and self.last >= round(period)
        #: The frames in a round, if the cache holds all of a loop that ends on one. Otherwise 0.
        self.period = round(period) if is_whole else 0

    def _place_of(self, frame: int) -> tuple[int, float]:
        """The cache's frame at or before it, and how far it is toward the next."""
        place = min(max(frame * self._step - self.cache.first_frame, 0), len(self.cache.counts) - 1)
        before = math.floor(place + ALLOWANCE)
        return before, place - before if place - before > ALLOWANCE else 0

    def rows(self, file: BinaryIO, frame: int, track: Track) -> Rows:
        before, share = self._place_of(frame)
        rows = self.cache.rows(file, before, track)
        return blended(rows, self.cache.rows(file, before + 1, track), share) if share else rows

    def has_cut(self, file: BinaryIO, frame: int, track: Track) -> bool:
        """Whether a camera has jumped since the frame before."""
        passed = range(self._place_of(frame - 1)[0] + 1, self._place_of(frame)[0] + 1)
        return any((self.cache.rows(file, one, track)["flags"] & JUMPED).any() for one in passed)


def blended(rows: Rows, later: Rows, share: float) -> Rows:
    """Moves rows toward those of the next frame. One that ends or jumps there stays as it is."""
    names = rows.dtype.names or ()
    if len(rows) == 0 or len(later) == 0:
        return rows
    if "index" in names:
        order = np.argsort(later["index"], kind="stable")
        later = later[order[np.minimum(np.searchsorted(later["index"], rows["index"], sorter=order), len(later) - 1)]]
    goes_on = later["index"] == rows["index"] if "index" in names else np.ones(len(rows), bool)
    if "flags" in names:
        goes_on &= later["flags"] & JUMPED == 0
    shares = (goes_on * share).astype(np.float32)
    for name in {"position", "velocity", "rotation", "scale", "size", "opening", "focus"}.intersection(names):
        own, other = (np.asarray(some[name], np.float32).reshape(len(rows), -1) for some in (rows, later))
        is_quaternion = own.shape[1] == 4
        if is_quaternion:
            other = other * np.copysign(1, (own * other).sum(axis=1, keepdims=True))
        mixed = own + (other - own) * shares[:, None]
        if is_quaternion:
            mixed /= np.linalg.norm(mixed, axis=1, keepdims=True)
        rows[name] = mixed.reshape(rows[name].shape)
    if "phase" in names:
        step = (later["phase"] - rows["phase"] + 0.5) % 1 - 0.5
        rows["phase"] = (rows["phase"] + step * shares * (later["clip"] == rows["clip"])) % 1
    return rows


def put_vectors(vectors: Floats, into: Floats) -> None:
    """Covey's +Y, which is up, is Blender's +Z. Its +Z, which is a member's nose, is Blender's -Y."""
    into[:, 0] = vectors[:, 0]
    np.negative(vectors[:, 2], out=into[:, 1])
    into[:, 2] = vectors[:, 1]


def put_euler_angles(quaternions: Floats, into: Floats) -> None:
    """As XYZ Euler angles in Blender's axes.

    This is the method of Bernardes and Viollet (2022), which stays exact where two of the axes line up.
    """
    x, z, minus_y, w = np.ascontiguousarray(quaternions.T)
    a, b, c, d = w + minus_y, x + z, w - minus_y, z - x
    half_sum, half_difference = np.arctan2(b, a), np.arctan2(d, c)
    into[:, 0] = half_sum - half_difference
    into[:, 1] = 2 * np.arctan2(np.sqrt(c * c + d * d), np.sqrt(a * a + b * b)) - np.float32(np.pi / 2)
    into[:, 2] = half_sum + half_difference


def linear_of(srgb: Floats) -> Floats:
    return np.where(srgb <= 0.04045, srgb / 12.92, ((np.maximum(srgb, 0) + 0.055) / 1.055) ** 2.4).astype(np.float32)
