"""For `guards`: the plain solids that the agents walk on and hide behind, and the castle that is drawn over them."""

import math
from random import Random

from ..glb import Glb
from ..landscape import meadow, rock, scatter, spots
from ..materials import IRON, LAMP, MASONRY, MATTE, PLANKS, SETTS, TILES
from ..mesh import Mesh
from ..noise import fractal
from ..plants import bush, conifer, grass
from ..props import add_crate
from ..shapes import Shape, block, box, lathe, rod, terrain
from ..vector import Vec, rgb

WALLS = [(-15, -11, 15, -10.4), (-15, 10.4, -13, 11), (-10, 10.4, 15, 11), (-15.6, -11, -15, 11), (15, -11, 15.6, 11),
         (-8.3, -6, -7.7, 5), (-7.7, 4.4, -1, 5), (3, 4.4, 10, 5), (9.4, -1, 10, 4.4), (-3, -1.3, 4, -0.7)]
CRATES = [(-12.5, -2, 1.5), (-12.6, -0.6, 1), (0.5, 7.8, 1.4), (6.5, 1.5, 1.5), (-4.5, -5, 1.4)]
BRAZIERS = [Vec(-13.3, 1.2, 10.7), Vec(-8, 2.2, -5.7), Vec(3.3, 2.2, 4.7), Vec(10.5, 2.2, -10.7)]
STONE = 0xB8B0A0


def wall_height(z: float) -> float:
    """The walls nearest to the camera are low."""
    return 1.2 if z > 10 else 2.2


def terrace() -> list[Shape]:
    stairs = [box(11, 0, -6.5 + 0.4 * step, 14, 1 - 0.2 * step, -6.1 + 0.4 * step) for step in range(5)]
    ramp = Shape([Vec(3, 1.2, -10.4), Vec(3, 1.2, -7.5), Vec(-2, 0, -7.5), Vec(-2, 0, -10.4), Vec(3, 0, -7.5)], [(3, 2, 1, 0), (1, 2, 4)])
    return [box(3, 0, -10.4, 15, 1.2, -6.5), *stairs, ramp]


def build_solids() -> Glb:
    """A yard of 30 by 22 m, with walls, crates, and a terrace that has stairs and a ramp."""
    mesh = Mesh("Fort")
    walls = [box(x0, 0, z0, x1, wall_height(z0), z1) for x0, z0, x1, z1 in WALLS]
    crates = [box(x - size / 2, 0, z - size / 2, x + size / 2, size, z + size / 2) for x, z, size in CRATES]
    for color, shapes in ((0xA9A294, walls), (0x8A93A6, terrace()), (0xB9834A, crates)):
        for shape in shapes:
            mesh.add(shape, MATTE, color)
    # Scenes that users have saved name this file, and the least change to it would change their motion.
    glb = Glb(is_exact=True)
    glb.root({"name": "Fort", "mesh": glb.mesh(mesh)})
    return glb


def castle() -> Mesh:
    mesh = Mesh("Castle")
    yard = terrain(lambda x, z: 0.03, 15, 99, 16).warped(lambda point: point * Vec(1, 1, 11 / 15))
    mesh.add(yard, SETTS, lambda point, _: rgb(0x9A948A).mix(rgb(0x6E7A58), max(fractal(point, 4), 0)))
    for x0, z0, x1, z1 in WALLS:
        height = wall_height(z0)
        mesh.add(box(x0, 0, z0, x1, height - 0.12, z1), MASONRY, STONE)
        mesh.add(box(x0 - 0.05, height - 0.12, z0 - 0.05, x1 + 0.05, height + (x1 - x0 > 1) * 0.01, z1 + 0.05), MASONRY, 0xD8D0BE)
        if z0 == -11:
            count = round(math.hypot(x1 - x0, z1 - z0) / 1.3)
            for at in range(count + 1):
                foot = Vec(x0 + 0.3, height, z0 + 0.3).mix(Vec(x1 - 0.3, height, z1 - 0.3), at / count)
                mesh.add(block(foot, 0.62, 0.5, 0.62), MASONRY, STONE)
    for shape in terrace():
        mesh.add(shape, SETTS, 0xC4B49A)
    for x, z, size in CRATES:
        add_crate(mesh, Vec(x, 0, z), size)
    for x in (-16.6, 16.6):
        foot = Vec(x, 0, -12)
        mesh.add(lathe([(2.2, 0), (2, 4.2), (2.35, 4.5), (2.35, 5.2)], 14).moved(foot), MASONRY, STONE)
        mesh.add(lathe([(2.7, 5.1), (1.2, 6.8), (0, 9)], 14).moved(foot), TILES, 0xA8503C)
    for x in (-6, -1, 4):
        mesh.add(box(x, 0.7, -10.4, x + 0.9, 2.05, -10.36), MATTE, 0xA82830)
    for foot in BRAZIERS:
        mesh.add(rod(foot, foot + Vec(0, 0.5), 0.06), IRON, 0x2A2826).add(lathe([(0.06, 0.4), (0.32, 0.65)], 8).moved(foot), IRON, 0x2A2826)
        mesh.add(lathe([(0.27, 0.62), (0, 0.7)], 8).moved(foot), LAMP, 0)
    return mesh


def build_chest() -> Glb:
    """Its origin is 0.3 m above its foot."""
    mesh = Mesh("Chest").add(box(-0.55, -0.3, -0.35, 0.55, 0.25, 0.35), PLANKS, 0x8A5630)
    mesh.add(box(-0.55, 0, 0, 0.55, 0.7, 0.12).moved(Vec(0, 0.25, -0.45), pitch=-15), PLANKS, 0x8A5630)
    mesh.add(lathe([(0.33, 0.25), (0.2, 0.4), (0, 0.45)], 8).warped(lambda point: point * Vec(1.55, 1, 1)), LAMP, 0xFFC94D)
    for x in (-0.4, 0.32):
        mesh.add(box(x, -0.3, -0.37, x + 0.08, 0.27, 0.37), IRON, 0xE0B050)
    glb = Glb()
    glb.place(mesh)
    return glb


def build_castle() -> Glb:
    glb, rng = Glb(), Random(7)
    glb.place(meadow(lambda x, z: 0.01, 200, 0x4E7038, 0x748446, 30))
    glb.place(castle())
    pines = [conifer(1, 8), conifer(2, 10)]
    low = [bush(1, Vec(1.2, 0.9, 1.1)), rock(1), grass(1), grass(2)]
    for x0, z0, x1, z1, count in ((-36, -26, 36, -16, 50), (-34, -14, -20, 12, 22), (20, -14, 34, 12, 22)):
        scatter(glb, rng, pines, spots(rng, count, x0, z0, x1, z1))
    for area in ((-21, -9, -17, 16), (17, -9, 21, 16), (-14, -15, 14, -12.5)):
        scatter(glb, rng, low, spots(rng, 22, *area), 0.6, 1.2)
    scatter(glb, rng, low[2:], spots(rng, 90, -18, 12, 18, 17), 0.6, 1)
    return glb
