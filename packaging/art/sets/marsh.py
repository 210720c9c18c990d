"""For `murmuration`: a lake with reed beds, wooded shores and a windmill. It is seen from about z = 150."""

import math
from random import Random

from ..glb import Glb
from ..landscape import ridge, scatter, spots
from ..materials import LIT_WINDOW, MATTE
from ..mesh import Mesh
from ..plants import bush, conifer, reeds, tree
from ..props import rowing_boat
from ..shapes import block, boulder, box, lathe, panel, rod
from ..vector import Vec


def windmill() -> Mesh:
    mesh = Mesh("Windmill")
    mesh.add(lathe([(4.2, 0), (3.6, 4), (5.4, 4.2), (5.4, 4.5), (3.5, 4.5), (2.2, 14), (2.7, 14.1), (2.3, 15.8), (1.2, 17), (0, 17.4)],
                   8).flat(), MATTE, 0x5A4A40)
    mesh.add(panel(-0.4, 1.6, 0.4, 2.8, 3.8), LIT_WINDOW, 0)
    parts = [box(-0.16, 0, 0, 0.16, 11.5, 0.3), box(1.9, 2.5, 0, 2.05, 11.5, 0.1), box(0.9, 2.5, 0, 1, 11.5, 0.1),
             *(box(0, 2.5 + 0.8 * at, 0, 2, 2.75 + 0.8 * at, 0.1) for at in range(12))]
    for roll in range(28, 360, 90):
        for part in parts:
            mesh.add(part.moved(Vec(0, 15, 3.2), roll=roll), MATTE, 0x4A4038)
    return mesh


def jetty(rng: Random) -> Mesh:
    mesh = Mesh("Jetty")
    for at in range(44):
        mesh.add(block(Vec(at * 0.27, 0.6), 0.23, 0.05, rng.uniform(1.4, 1.6)), MATTE, 0x74624E)
    for at in range(6):
        for z in (-0.7, 0.7):
            foot = Vec(at * 2.3, -0.2, z)
            mesh.add(rod(foot, foot + Vec(rng.uniform(-0.08, 0.08), rng.uniform(1.2, 1.8)), 0.08, 6), MATTE, 0x4E4034)
    return mesh


def build() -> Glb:
    glb, rng = Glb(), Random(11)
    glb.place(ridge(900, 62, 0x3E4A44, 95, 265))
    glb.place(ridge(1900, 190, 0x3E4A54, 95, 265))
    trees = [tree(1, 13, 6.5, 0x46582E, 9, 7), tree(2, 16, 6, 0x4E5A2C, 9, 7), tree(3, 21, 3.4, 0x46582E, 9, 7), conifer(4, 17, tiers=6)]
    scrub = [bush(5, Vec(7, 3.6, 5), 0x46522C, 22)]
    mud = Mesh("Mud").add(boulder(Vec(1, 0.025, 0.4), 3, 5, 0.35), MATTE, 0x35361F)

    def shore(x: float) -> float:
        return -190 + 25 * math.sin(x / 70) + (x / 30) ** 2

    for x in range(-440, 441, 40):
        glb.place(mud, Vec(x, 0, shore(x)), 0, 50)
        grove = (x + rng.uniform(-20, 20) for _ in range(rng.choice((1, 4, 6, 8))))
        scatter(glb, rng, trees, (Vec(at, -1.5, shore(at) + rng.uniform(-10, 10)) for at in grove), 0.6, 1.25)
        scatter(glb, rng, scrub, (Vec(x + step, 0, shore(x + step) + 8) for step in range(-20, 20, 8)), 0.6, 1.3)

    far = [reeds(seed, 110, 3, False) for seed in (1, 2)]
    for x, z, size, count in ((-78, 25, 30, 5), (72, 8, 26, 0), (118, -10, 30, 5), (-30, 98, 9, 0), (36, 88, 10, 0)):
        glb.place(mud, Vec(x, 0, z), 0, size)
        scatter(glb, rng, far, spots(rng, size, x - size * 0.9, z - size * 0.1, x + size * 0.9, z + size * 0.3), 0.6, 1.1)
        scatter(glb, rng, trees[:3], spots(rng, count, x - size * 0.6, z - 4, x + size * 0.5, z + 2), 0.7, 1.2)
    glb.place(tree(8, 19, 10, 0x46582E, 26, 12), Vec(-72, 0, 32))
    glb.place(windmill(), Vec(66, 0, 8), -30)

    glb.place(jetty(rng), Vec(7, 0, 124), -8)
    glb.place(rowing_boat(), Vec(4.6, 0, 125.5), -70)
    near = [reeds(seed, 20, 0.75, True) for seed in (3, 4, 5)]
    scatter(glb, rng, near, spots(rng, 13, -12, 138, -5, 143.5), 0.9, 1.3)
    scatter(glb, rng, near, spots(rng, 7, 6.5, 139, 12, 143.5), 0.8, 1.2)
    scatter(glb, rng, near, spots(rng, 3, -5, 137, -3, 141), 0.5, 0.7)
    return glb
