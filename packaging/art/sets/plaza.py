"""For `plaza`: a paved square with a fountain. People come and go under its arcades, where their bounds wrap."""

from random import Random

from ..buildings import BAY, bell_tower, town_house
from ..glb import Glb
from ..materials import IRON, MASONRY, MATTE, PLASTER, SETTS, WATER, Material
from ..mesh import Mesh
from ..noise import fractal
from ..plants import tree
from ..props import street_lamp
from ..shapes import block, ellipsoid, lathe, loft, polygon, rod, terrain
from ..vector import Vec, around, rgb

HALF = 30
"""From the middle of the square to the fronts of its houses."""
STONE = 0xE2D6BE
CARVED = Material("Carved stone", 0.7, PLASTER.pattern, 1.5)


def paving() -> Mesh:
    mesh = Mesh("Paving")
    mesh.add(terrain(lambda x, z: 0.01, 44, 44, 30), SETTS, lambda point, _: rgb(0xB5A694) * (1 + 0.2 * fractal(point, 6)))
    for inner, outer, color in ((4.4, 6, 0xDDD0B8), (6, 6.5, 0x857A74), (13, 13.7, 0xE0D4BC), (13.7, 14.1, 0x857A74), (22, 22.7, 0xE0D4BC)):
        mesh.add(lathe([(outer, 0.025), (inner, 0.025)], 64).flat(), SETTS, color)
    for yaw in range(0, 360, 30):
        spoke = polygon(Vec(-0.25, 0.018, 6.4), Vec(-0.25, 0.018, 31), Vec(0.25, 0.018, 31), Vec(0.25, 0.018, 6.4))
        mesh.add(spoke.moved(Vec(), yaw), SETTS, 0xE0D4BC)
    return mesh


def fountain() -> Mesh:
    mesh = Mesh("Fountain")
    mesh.add(lathe([(4.55, 0), (4.55, 0.14), (4.55, 0.14), (4.35, 0.2), (4.3, 0.4), (4.42, 0.6), (4.55, 0.62), (4.55, 0.75), (4.55, 0.75),
                    (4, 0.75), (4, 0.75), (4, 0.3)], 40), CARVED, STONE)
    stem = lathe([(1.2, 0.3), (1.2, 0.9), (1.2, 0.9), (0.7, 1.05), (0.45, 1.4), (0.66, 1.9), (0.6, 2.3), (0.32, 2.8), (0.5, 2.95), (0.34, 3.1),
                  (1.1, 3.3), (1.6, 3.65), (1.75, 3.75), (1.72, 3.85), (1.55, 3.85), (1.5, 3.7), (0.35, 3.7), (0.2, 4.2), (0.33, 4.5),
                  (0.16, 4.85), (0.6, 5.05), (0.82, 5.3), (0.7, 5.3), (0.16, 5.25), (0.1, 5.6), (0.2, 5.8), (0, 6.1)], 32)
    # Every other side is drawn in, which flutes it.
    stem.points = [point * (Vec(0.95, 1, 0.95) if at % 2 else 1) for at, point in enumerate(stem.points)]
    mesh.add(stem, CARVED, lambda point, normal: rgb(STONE).mix(rgb(0x8A8E74), max(-0.6 * normal.y, 0)))
    for radius, height in ((4.05, 0.58), (1.55, 3.8)):
        mesh.add(polygon(*(around(yaw, radius, height) for yaw in range(0, 360, 15))), WATER, 0x3E8C90)
    return mesh


def monument() -> Mesh:
    """Steps and a plinth that match the scene's obstacles, and an obelisk."""
    mesh = Mesh("Monument").add(block(Vec(), 11, 0.2, 9), MASONRY, 0xD0C4AC).add(block(Vec(), 9, 0.4, 7), MASONRY, 0xDCD0B8)
    for height, width, thickness in ((0.4, 2.5, 0.35), (0.75, 2.1, 1.45), (2.2, 2.45, 0.2)):
        mesh.add(block(Vec(0, height), width, thickness, width), CARVED, STONE)
    mesh.add(lathe([(0.75, 2.4), (0.45, 8.6), (0, 9.4)], 4).flat(), CARVED, 0xD8B098)
    return mesh.add(ellipsoid(Vec(0.2, 0.2, 0.2)).moved(Vec(0, 9.5)), IRON, 0xF0C060)


def parasol(color: int) -> Mesh:
    mesh = Mesh("Parasol").add(rod(Vec(), Vec(0, 3.1), 0.03), MATTE, 0x6A5038)
    for gore in range(8):
        rows = [[around(45 * (gore + side), radius, height) for side in (0, 1)] for radius, height in ((1.7, 2.2), (1.7, 2.38), (0, 3.05))]
        mesh.add(loft(rows, False).flat(), MATTE, color if gore % 2 else 0xF4ECDA)
    return mesh


def build() -> Glb:
    glb, rng = Glb(), Random(2)
    glb.place(paving())
    glb.place(fountain())
    glb.place(monument(), Vec(-13, 0, -9))
    shapes = [(4, 2), (3, 3), (4, 3), (3, 2), (4, 2), (3, 1)]
    houses = [town_house(seed, *shape) for seed, shape in enumerate(shapes)]
    tower = bell_tower()
    # None stands for the tower. The south side is behind the camera, and is open to the sun.
    for yaw, row in ((0, (2, 3, 0, None, 1, 4, 3)), (-90, (2, 3, 4, 1, 0, 5)), (90, (5, 3, 4, 1, 0, 3))):
        x = -HALF - 3.0 * (yaw == 0)
        for kind in row:
            width = 6 if kind is None else shapes[kind][0] * BAY
            glb.place(tower if kind is None else houses[kind], Vec(x + width / 2, 0, -HALF).turned(yaw), yaw)
            x += width
    lamp = street_lamp(False)
    for yaw in (75, 135, 195, 255, 315):
        glb.place(lamp, around(yaw, 13.4), yaw, 1.1)
    plane = tree(4, 9, 3.8, 0x7C9A3C, 36, 10)
    for x, z in ((-24, -22), (-24, -4), (-24, 12), (23, -23), (24, -8)):
        glb.place(plane, Vec(x, 0, z), rng.uniform(0, 360), rng.uniform(0.9, 1.1))
    red, green = parasol(0xC8402E), parasol(0x3C7860)
    for x in (-18, -14, -10, 10, 14, 18):
        glb.place(red if x > 0 else green, Vec(x, 0, -26 + rng.uniform(-0.6, 0.6)), x * 7)
    return glb
