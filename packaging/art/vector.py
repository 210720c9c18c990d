"""Vectors, which also serve as linear colors, and interpolation."""

import math
from dataclasses import dataclass
from random import Random
from typing import Iterator


@dataclass(slots=True)
class Vec:
    x: float = 0
    y: float = 0
    z: float = 0

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y, self.z))

    def __add__(self, other: "Vec") -> "Vec":
        return Vec(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: "Vec") -> "Vec":
        return Vec(self.x - other.x, self.y - other.y, self.z - other.z)

    def __mul__(self, factor: "float | Vec") -> "Vec":
        if isinstance(factor, Vec):
            return Vec(self.x * factor.x, self.y * factor.y, self.z * factor.z)
        return Vec(self.x * factor, self.y * factor, self.z * factor)

    def cross(self, other: "Vec") -> "Vec":
        return Vec(self.y * other.z - self.z * other.y, self.z * other.x - self.x * other.z,
                   self.x * other.y - self.y * other.x)

    def length(self) -> float:
        return math.hypot(self.x, self.y, self.z)

    def unit(self) -> "Vec":
        length = self.length()
        return self * (1 / length) if length > 1e-12 else Vec(0, 1, 0)

    def mix(self, other: "Vec", share: float) -> "Vec":
        return self + (other - self) * share

    def turned(self, yaw: float = 0, pitch: float = 0, roll: float = 0) -> "Vec":
        """In degrees, about Z, then X, then Y, as a scene's transforms turn."""
        x, y = rotated(self.x, self.y, roll)
        y, z = rotated(y, self.z, pitch)
        z, x = rotated(z, x, yaw)
        return Vec(x, y, z)


UP = Vec(0, 1, 0)


def rotated(a: float, b: float, degrees: float) -> tuple[float, float]:
    sine, cosine = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    return a * cosine - b * sine, a * sine + b * cosine


def rgb(srgb: int) -> Vec:
    """The linear color of 0xRRGGBB."""
    return Vec(*(((srgb >> shift & 255) / 255) ** 2.2 for shift in (16, 8, 0)))


def clamp(value: float) -> float:
    return min(max(value, 0.0), 1.0)


def smoothstep(start: float, end: float, value: float) -> float:
    share = clamp((value - start) / (end - start))
    return share * share * (3 - 2 * share)


def direction(rng: Random) -> Vec:
    """A random unit vector."""
    return Vec(rng.gauss(0, 1), rng.gauss(0, 1), rng.gauss(0, 1)).unit()


def around(degrees: float, radius: float, height: float = 0) -> Vec:
    """A point on a level circle. It starts on +Z and turns as a yaw does."""
    return Vec(0, height, radius).turned(degrees)
