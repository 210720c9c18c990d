"""Ground, hills and rocks, and the scattering of props over them."""

import math
from random import Random
from typing import Callable, Iterable, Iterator, Sequence

from .glb import Glb
from .materials import MATTE, ROCK, TURF
from .mesh import Mesh
from .noise import fractal
from .shapes import boulder, loft, terrain
from .vector import Vec, around, rgb, smoothstep

Height = Callable[[float, float], float]


def spots(rng: Random, count: int, x0: float, z0: float, x1: float, z1: float,
          height: Height = lambda x, z: 0) -> Iterator[Vec]:
    """Random points on the ground within a rectangle."""
    for _ in range(count):
        x, z = rng.uniform(x0, x1), rng.uniform(z0, z1)
        yield Vec(x, height(x, z), z)


def scatter(glb: Glb, rng: Random, props: Sequence[Mesh], places: Iterable[Vec], least: float = 0.75, most: float = 1.25) -> None:
    for place in places:
        glb.place(rng.choice(props), place, rng.uniform(0, 360), rng.uniform(least, most))


def ridge(distance: float, height: float, color: int, start: float = 0, end: float = 360, steps: int = 120) -> Mesh:
    """A range of hills on an arc round the origin, between two yaws. It sinks at both ends."""
    rows = []
    for across, share in ((0.75, 0), (0.84, 0.4), (0.92, 0.8), (1, 1), (1.2, 0)):
        feet = [around(start + (end - start) * at / steps, distance * across) for at in range(steps + 1)]
        rows.append([foot + Vec(0, share * height * (0.6 + 0.4 * fractal(foot, distance * 0.3, 5))
                                * smoothstep(0, 0.08, min(at, steps - at) / steps) - 0.5) for at, foot in enumerate(feet)])
    return Mesh("Hills").add(loft(rows[::-1], False), MATTE,
                             lambda point, _: rgb(color) * (1 + 0.35 * fractal(point, distance * 0.08)))


def rolling(flat: float, rise: float, size: float = 70) -> Height:
    """Ground that is level within `flat` of the origin, and hilly beyond. It lies just over the scene's floor."""
    return lambda x, z: 0.02 + rise * smoothstep(flat, flat + size, math.hypot(x, z)) * max(0.7 + 0.7 * fractal(Vec(x, 0, z), size), 0)


def meadow(height: Height, reach: float, lush: int = 0x5F8638, dry: int = 0x9AA650, steps: int = 48) -> Mesh:
    def paint(point: Vec, _: Vec) -> Vec:
        return rgb(lush).mix(rgb(dry), smoothstep(-0.5, 0.9, 0.6 * fractal(point, 5, 2) + 0.7 * fractal(point, 37, 2)))

    return Mesh("Meadow").add(terrain(height, reach, 14, steps), TURF, paint)


def rock(seed: int, color: int = 0x9A958A, moss: int = 0x74853F, detail: int = 4) -> Mesh:
    """About 2 m across, and half sunk."""
    return Mesh("Rock").add(boulder(Vec(1.1, 0.75, 0.85), seed, detail, 0.3).flat(), ROCK, lambda point, normal: rgb(color).mix(
        rgb(moss), 0.7 * smoothstep(0.7, 1.2, normal.y + 0.4 * fractal(point, 0.5))))
