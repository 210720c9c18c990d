"""Grey patterns that multiply the vertices' colors, and their PNGs. A value below 0 is a hole."""

import math
import struct
import zlib
from functools import cache
from random import Random
from typing import Callable

from .noise import cells, hashed, tiled
from .vector import clamp, rotated, smoothstep

Pattern = Callable[[float, float], float]


def grain(u: float, v: float) -> float:
    return 0.8 + 0.13 * tiled(u, v, 6, 6, 5, 0.8)


def crags(u: float, v: float) -> float:
    return 0.55 + 0.42 * math.pow(min(abs(tiled(u, v, 4, 7, 3)) * 2.5, 1), 0.6) + 0.07 * tiled(u, v, 32, 32, 2)


def _courses(u: float, v: float, columns: int, rows: int, joint: float, spread: float) -> float:
    row, up = divmod(v * rows, 1)
    column, along = divmod(u * columns + row / 2 + 0.3 * hashed(int(row), 5), 1)
    edge = min(min(along, 1 - along) * rows / columns, up, 1 - up) + 0.02 * tiled(u, v, 32, 32, 1)
    stone = 0.95 - spread * hashed(int(column) % columns, int(row)) + 0.05 * tiled(u, v, 16, 16, 3)
    return 0.42 + (stone - 0.42) * smoothstep(0, joint, edge)


def setts(u: float, v: float) -> float:
    return _courses(u, v, 7, 12, 0.14, 0.26)


def masonry(u: float, v: float) -> float:
    return _courses(u, v, 4, 8, 0.09, 0.3)


def tiles(u: float, v: float) -> float:
    (column, across), (row, up) = divmod(u * 10, 1), divmod(v * 6, 1)
    return (0.5 + 0.5 * math.sin(math.pi * across)) * (1 - 0.25 * hashed(int(column), int(row))) * (1 - 0.25 * up ** 3)


def planks(u: float, v: float) -> float:
    row, up = divmod(v * 6, 1)
    wood = 0.92 - 0.2 * hashed(int(row), 3) + 0.09 * tiled(u + hashed(int(row), 1), v, 2, 48, 2)
    return wood * (0.45 + 0.55 * smoothstep(0, 0.09, min(up, 1 - up)))


def ripples(u: float, v: float) -> float:
    return 0.87 + 0.07 * math.sin(math.tau * (9 * v + 2 * u + 0.8 * tiled(u, v, 3, 3, 2))) + 0.03 * tiled(u, v, 64, 64, 1)


def polyps(u: float, v: float) -> float:
    return 1 - 0.55 * smoothstep(0.15, 0.8, cells(u, v, 12)[0])


def meanders(u: float, v: float) -> float:
    return 0.72 + 0.28 * math.cos(13 * tiled(u, v, 5, 5, 1))


def lace(u: float, v: float) -> float:
    """A sea fan, whose stem is at the middle of the bottom edge."""
    angle, reach = math.atan2(u - 0.5, 1 - v), math.hypot(u - 0.5, 1 - v)
    if math.hypot(u - 0.5, (v - 0.48) * 0.95) > 0.43 + 0.06 * tiled(u, v, 7, 7, 2):
        return 0.5 if abs(u - 0.5) < 0.012 and v > 0.5 else -1
    if abs(math.sin(6 * angle + 0.8 * tiled(u, v, 5, 5, 1))) * reach < 0.05:
        return 0.6
    first, second = cells(u, v, 24)
    return 0.7 + 0.3 * reach if second - first < 0.24 else -1


@cache
def _leaves() -> list[tuple[float, float, float, float]]:
    rng = Random(3)
    places = [(0.42 * rng.random() ** 0.6, rng.uniform(0, 360)) for _ in range(120)]
    return [(*rotated(reach, 0, angle), angle + rng.uniform(-60, 60), rng.uniform(0.6, 1)) for reach, angle in places]


def leaves(u: float, v: float) -> float:
    """A round spray of leaves."""
    for x, y, angle, shade in _leaves():
        if abs(u - 0.5 - x) < 0.07 and abs(v - 0.5 - y) < 0.07:
            along, across = rotated(u - 0.5 - x, v - 0.5 - y, -angle)
            if abs(across) < 0.03 * (1 - (along / 0.065) ** 2):
                return shade
    return -1


@cache
def _sampled(pattern: Pattern, size: int) -> list[list[float]]:
    return [[pattern((x + 0.5) / size, (y + 0.5) / size) for x in range(size)] for y in range(size)]


def _byte(value: float) -> int:
    """Coarse steps compress to about half the size, and do not show."""
    return round(clamp(value) * 42) * 6 + 2


def _png(rows: list[bytes], color_type: int) -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = struct.pack(">IIBBBBB", len(rows), len(rows), 8, color_type, 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + row for row in rows), 9)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def color_map(pattern: Pattern, size: int) -> bytes:
    rows = _sampled(pattern, size)
    if all(value >= 0 for row in rows for value in row):
        return _png([bytes(map(_byte, row)) for row in rows], 0)
    # Holes have a middle grey, so that filtering leaves no dark fringe.
    return _png([b"".join(bytes((200, 0) if value < 0 else (_byte(value), 255)) for value in row) for row in rows], 4)


def normal_map(pattern: Pattern, size: int) -> bytes:
    """Takes the pattern as a height."""
    rows = _sampled(pattern, size)

    def texel(x: int, y: int) -> bytes:
        right, up = rows[y][x - 1] - rows[y][(x + 1) % size], rows[(y + 1) % size][x] - rows[y - 1][x]
        return bytes((*(128 + 16 * max(-7, min(7, round(20 * slope))) for slope in (right, up)), 255))

    return _png([b"".join(texel(x, y) for x in range(size)) for y in range(size)], 2)
