"""Bare geometry, and the solids that the props are made of. Faces wind anticlockwise from outside."""

import math
from dataclasses import dataclass, replace
from typing import Callable, Sequence

from .noise import fractal
from .vector import UP, Vec, around


@dataclass
class Shape:
    points: list[Vec]
    faces: Sequence[Sequence[int]]
    is_smooth: bool = False
    uvs: Sequence[tuple[float, float]] = ()

    def warped(self, warp: Callable[[Vec], Vec]) -> "Shape":
        return replace(self, points=[warp(point) for point in self.points])

    def moved(self, to: Vec, yaw: float = 0, pitch: float = 0, roll: float = 0) -> "Shape":
        return self.warped(lambda point: point.turned(yaw, pitch, roll) + to)

    def flat(self) -> "Shape":
        return replace(self, is_smooth=False)

    def normal_of(self, face: Sequence[int]) -> Vec:
        """Its length grows with the face's area."""
        return (self.points[face[2]] - self.points[face[0]]).cross(self.points[face[-1]] - self.points[face[1]])

    def normals(self) -> list[Vec]:
        sums = [Vec() for _ in self.points]
        for face in self.faces:
            normal = self.normal_of(face)
            for corner in face:
                sums[corner] += normal
        return [total.unit() for total in sums]


def polygon(*points: Vec) -> Shape:
    return Shape(list(points), [range(len(points))])


def panel(x0: float, y0: float, x1: float, y1: float, z: float) -> Shape:
    """A rectangle that faces +Z."""
    return polygon(Vec(x0, y0, z), Vec(x1, y0, z), Vec(x1, y1, z), Vec(x0, y1, z))


def box(x0: float, y0: float, z0: float, x1: float, y1: float, z1: float) -> Shape:
    return Shape([Vec(x, y, z) for x in (x0, x1) for y in (y0, y1) for z in (z0, z1)],
                 [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)])


def block(foot: Vec, width: float, height: float, depth: float) -> Shape:
    """A box that stands on `foot`."""
    return box(-width / 2, 0, -depth / 2, width / 2, height, depth / 2).moved(foot)


def loft(rings: Sequence[Sequence[Vec]], is_closed: bool = True) -> Shape:
    """A smooth skin over rows of as many points each."""
    count = len(rings[0])
    faces = [(row + at, row + (at + 1) % count, row + count + (at + 1) % count, row + count + at)
             for row in range(0, count * (len(rings) - 1), count) for at in range(count if is_closed else count - 1)]
    return Shape([point for ring in rings for point in ring], faces, True)


def lathe(profile: Sequence[tuple[float, float]], sides: int = 12) -> Shape:
    """Turns radii and heights about Y. A pair that is given twice makes a sharp edge."""
    return loft([[around(360 * (at + 0.5) / sides, radius, height) for at in range(sides)] for radius, height in profile])


def tube(spine: Sequence[Vec], radii: Sequence[float], sides: int = 5) -> Shape:
    rings = []
    side = Vec(0.83, 0.13, 0.54)
    for at, (center, radius) in enumerate(zip(spine, radii)):
        ahead = (spine[min(at + 1, len(spine) - 1)] - spine[max(at - 1, 0)]).unit()
        front = ahead.cross(side).unit()
        side = front.cross(ahead)
        rings.append([center + (side * math.cos(math.tau * k / sides) + front * math.sin(math.tau * k / sides)) * radius
                      for k in range(sides)])
    return loft(rings)


def rod(start: Vec, end: Vec, radius: float, sides: int = 4) -> Shape:
    return tube([start, end], [radius, radius], sides)


def ellipsoid(radii: Vec, detail: int = 3) -> Shape:
    """A cube of `detail` squares a side, blown up. It has no poles to pinch."""
    index: dict[tuple[int, ...], int] = {}
    faces = []
    for axis in range(3):
        for wall in (0, detail):
            for a in range(detail):
                for b in range(detail):
                    corners = [(wall, a, b), (wall, a + 1, b), (wall, a + 1, b + 1), (wall, a, b + 1)]
                    face = [index.setdefault(corner[axis:] + corner[:axis], len(index)) for corner in corners]
                    faces.append(face if wall else face[::-1])
    points = [Vec(*(math.tan((step / detail - 0.5) * math.pi / 2) for step in key)).unit() * radii for key in index]
    return Shape(points, faces, True)


def boulder(radii: Vec, seed: int, detail: int = 5, roughness: float = 0.22) -> Shape:
    offset = Vec(seed * 7.3, seed * 3.1, 0)
    return ellipsoid(Vec(1, 1, 1), detail).warped(
        lambda point: point * radii * (1 + roughness * fractal(point + offset, 0.7, 4)))


def terrain(height: Callable[[float, float], float], reach: float, core: float, steps: int) -> Shape:
    """A square of ground out to `reach`. Its grid is finest within about `core` of the middle."""
    lines = [core * math.sinh(math.asinh(reach / core) * (2 * at / steps - 1)) for at in range(steps + 1)]
    return loft([[Vec(x, height(x, z), z) for z in lines] for x in lines], False)


def card(center: Vec, facing: Vec, size: float, spin: Vec = UP) -> Shape:
    """A square that shows its material's whole pattern, with its top toward `spin`."""
    right = spin.cross(facing).unit() * (size / 2)
    up = facing.cross(right).unit() * (size / 2)
    return Shape([center - right - up, center + right - up, center + right + up, center - right + up], [(0, 1, 2, 3)],
                 uvs=[(0, 1), (1, 1), (1, 0), (0, 0)])
