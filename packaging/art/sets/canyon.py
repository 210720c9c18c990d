"""For `first-flock`: a desert with buttes, and a spire in the middle of the route. It is seen from +Z."""

import math
from random import Random

from ..glb import Glb
from ..landscape import ridge, rock, scatter, spots
from ..materials import ROCK, TURF
from ..mesh import Mesh
from ..noise import fractal
from ..shapes import lathe, terrain
from ..vector import Vec, rgb


def butte(seed: int, radius: float, height: float) -> Mesh:
    """A slope of scree, and over it a cliff with ledges."""
    profile = [(2.6, -0.03), (1.8, 0.1), (1.25, 0.27), (1, 0.36), (0.95, 0.5), (1, 0.53), (0.88, 0.56), (0.86, 0.74), (0.92, 0.78),
               (0.78, 0.82), (0.76, 0.94), (0.6, 0.99), (0, 1)]

    def weathered(point: Vec) -> Vec:
        wear = 1 + 0.3 * fractal(point * Vec(1, 0.7, 1) + Vec(seed * 9), 0.6)
        return point * Vec(radius * wear, height * (1 + 0.06 * fractal(point, 0.5)), radius * wear)

    return Mesh("Butte").add(lathe(profile, 22).warped(weathered).flat(), ROCK, lambda point, _: rgb(0xC0744A).mix(
        rgb(0xDCA070), 0.5 + 0.5 * math.sin(point.y / height * 23)))


def dunes(x: float, z: float) -> float:
    return 0.75 + 0.45 * fractal(Vec(x, 0, z), 14)


def build() -> Glb:
    glb, rng = Glb(), Random(14)
    glb.place(Mesh("Desert").add(terrain(dunes, 600, 25, 32), TURF, lambda point, _: rgb(0xC88E5E) * (1 + 0.3 * fractal(point, 9))))
    glb.place(ridge(900, 60, 0x8A6050, 80, 280, 60))
    glb.place(butte(1, 2.6, 17))
    scatter(glb, rng, [butte(2, 20, 48), butte(3, 9, 56)],
            (Vec(x, 0, z) for x, z in ((-130, -170), (-85, -230), (120, -190), (190, -150), (55, -380), (-250, -200), (280, -330))), 0.8, 1.3)
    scatter(glb, rng, [rock(1, 0xB87850, 0xC88E5E, 2), rock(2, 0xA86C48, 0xC88E5E, 2)], spots(rng, 90, -60, -50, 60, 36, dunes), 0.3, 1.4)
    return glb
