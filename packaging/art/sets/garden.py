"""For `chase-arena`: a hedged garden round the square that the player can reach. It is seen from -Z."""

from random import Random

from ..glb import Glb
from ..landscape import meadow, ridge, rolling, scatter, spots
from ..materials import IRON, LAMP, MASONRY, SETTS, TURF
from ..mesh import Mesh
from ..plants import bush, grass, tree
from ..shapes import block, box, lathe
from ..vector import Vec, around

MIDDLE = Vec(0, 0, 8.5)


def lantern() -> Mesh:
    mesh = Mesh("Lantern").add(lathe([(0.27, 0), (0.27, 0.1), (0.19, 0.16), (0.17, 0.5), (0.26, 0.58), (0, 0.58)], 8).flat(), MASONRY, 0xD0C8B8)
    mesh.add(lathe([(0.13, 0.58), (0.16, 0.82)], 6).flat(), LAMP, 0)
    return mesh.add(lathe([(0, 0.82), (0.26, 0.82), (0.05, 0.98), (0, 1.06)], 6).flat(), IRON, 0x30343A)


def build() -> Glb:
    glb, rng = Glb(), Random(12)
    height = rolling(26, 6)
    glb.place(meadow(height, 300, 0x4E7838, 0x748C46, 36))
    glb.place(ridge(500, 70, 0x55705A, -80, 80, 60))
    court = Mesh("Court").add(box(-5.9, -0.1, 2.6, 5.9, 0.03, 14.4), SETTS, 0xB8AC9A).add(block(Vec(0, 0, 10.5), 4.9, 0.035, 4.9), MASONRY, 0xE0D8C4)
    for stripe in range(8):
        court.add(block(Vec((stripe - 3.5) * 0.575, 0, 10.5), 0.575, 0.045, 4.6), TURF, 0x5E9040 if stripe % 2 else 0x6CA04A)
    for yaw in range(0, 360, 90):
        court.add(box(-5.9, 0, 5.9, 6.2, 0.22, 6.2).moved(MIDDLE, yaw), MASONRY, 0xD0C8B8)
    glb.place(court)
    post = lantern()
    for x in (-3, 3):
        for z in (7.5, 13.5):
            glb.place(post, Vec(x, 0, z))
    hedge = [bush(seed, Vec(0.85, 0.8, 0.85), 0x4E7A38, 70) for seed in (1, 2)]
    blooms = [bush(3, Vec(0.5, 0.4, 0.5), color, 40) for color in (0xE07898, 0xA888E0, 0xF0E0C0)]
    for yaw in (0, 90, 270):
        scatter(glb, rng, hedge, (Vec(at * 1.1, 0, 8).turned(yaw) + MIDDLE for at in range(-7, 8)), 0.9, 1.15)
        scatter(glb, rng, blooms, (Vec(at * 0.9, 0, 6.75).turned(yaw) + MIDDLE for at in range(-7, 8)), 0.7, 1.1)
    scatter(glb, rng, [grass(1, flowers=0xFFF6E0)], spots(rng, 50, -9, -2, 9, 1.4), 0.6, 0.9)
    trees = [tree(1, 6, 3, 0xE8A0B4, 30), tree(2, 7.5, 3.4, 0x5E8439, 30)]
    scatter(glb, rng, trees, (MIDDLE + around(yaw, rng.uniform(12.5, 17)) for yaw in range(-100, 101, 17)))
    return glb
