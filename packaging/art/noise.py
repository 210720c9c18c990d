"""Value noise and cellular noise. Those in two dimensions tile over the unit square."""

import math
from random import Random

from .vector import Vec

_rng = Random(1)
_VALUES = [_rng.random() for _ in range(4096)]


def hashed(x: int, y: int, z: int = 0) -> float:
    """From 0 to 1."""
    mixed = (x * 73856093 ^ y * 19349663 ^ z * 83492791) & 0xFFFFFFFF
    return _VALUES[(mixed ^ mixed >> 13) & 4095]


def _cell(value: float) -> tuple[int, float]:
    whole = math.floor(value)
    part = value - whole
    return whole, part * part * (3 - 2 * part)


def _layer(x: float, y: float, z: int, columns: int = 1 << 20, rows: int = 1 << 20) -> float:
    (i, s), (j, t) = _cell(x), _cell(y)
    i, j, k, m = i % columns, j % rows, (i + 1) % columns, (j + 1) % rows
    return ((hashed(i, j, z) * (1 - s) + hashed(k, j, z) * s) * (1 - t)
            + (hashed(i, m, z) * (1 - s) + hashed(k, m, z) * s) * t) * 2 - 1


def fractal(point: Vec, size: float, octaves: int = 3) -> float:
    """From about -1 to 1, with features `size` across and smaller ones."""
    total = 0.0
    for octave in range(octaves):
        x, y, z = point * (2 ** octave / size)
        level, share = _cell(y + 0.37)
        level += 17 * octave
        total += (_layer(x, z, level) * (1 - share) + _layer(x, z, level + 1) * share) / 2 ** octave
    return total


def tiled(u: float, v: float, columns: int, rows: int, octaves: int = 3, gain: float = 0.6) -> float:
    """From about -1 to 1."""
    return sum(_layer(u * (columns << at), v * (rows << at), at, columns << at, rows << at) * gain ** at
               for at in range(octaves))


def cells(u: float, v: float, count: int) -> tuple[float, float]:
    """The distances, in cells, to the nearest two of `count` squared scattered points."""
    x, y = u * count, v * count
    near = sorted(math.hypot(i + hashed(i % count, j % count, 1) - x, j + hashed(i % count, j % count, 2) - y)
                  for i in range(math.floor(x) - 1, math.floor(x) + 2)
                  for j in range(math.floor(y) - 1, math.floor(y) + 2))
    return near[0], near[1]
