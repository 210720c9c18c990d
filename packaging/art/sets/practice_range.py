"""For `slingshot`: a practice range, whose stone and timber match the scene's obstacles. It is seen from +Z."""

from random import Random

from ..glb import Glb
from ..landscape import meadow, ridge, rock, rolling, scatter, spots
from ..materials import MASONRY, MATTE, PLANKS, ROCK, SETTS
from ..mesh import Mesh
from ..plants import bush, conifer, grass, tree
from ..props import add_crate, barrel, fence
from ..shapes import block, boulder, box, lathe, tube
from ..vector import Vec


def course() -> Mesh:
    mesh = Mesh("Course").add(box(-14, -0.4, -3.5, 16, 0.05, 3.5), SETTS, 0xB8AE9C)
    mesh.add(block(Vec(11.5), 1.4, 6.3, 4), MASONRY, 0xC4B8A2).add(block(Vec(11.5, 5.7), 1.6, 0.25, 4.2), MASONRY, 0xD4C8B2)
    for z in (-1.55, 0, 1.55):
        mesh.add(block(Vec(11.5, 6.3, z), 1.4, 0.7, 0.9), MASONRY, 0xC4B8A2)
    mesh.add(boulder(Vec(1.2, 1, 1.2), 3, 6, 0.1).moved(Vec(1.5, 0.5)), ROCK, 0xB0AAA0)
    for x in (5.5, 8.5):
        mesh.add(block(Vec(x, 0.05), 0.5, 3, 1.8), PLANKS, 0xC0915A)
    mesh.add(block(Vec(7, 3.05), 4.4, 0.5, 2), PLANKS, 0xD8A868)
    add_crate(mesh, Vec(6.6, 3.55), 1.5)
    mesh.add(box(-2, -0.15, -1, 2, 0.15, 1).moved(Vec(-2, 0.7), roll=-18), PLANKS, 0xD8A868)
    mesh.add(lathe([(0, -1.1), (0.5, -1.1), (0.5, -1.1), (0.5, 1.1), (0.5, 1.1), (0, 1.1)]).moved(Vec(-3.1, 0.45), pitch=90), MATTE, 0x7A5A3A)
    mesh.add(tube([Vec(-9), Vec(-9.03, 0.9), Vec(-9, 1.8)], [0.2, 0.15, 0.16], 8), MATTE, 0x8B5A32)
    for side in (-1, 1):
        prong = [Vec(-9, 1.7), Vec(-9, 2.1, 0.42 * side), Vec(-9, 2.6, 0.62 * side), Vec(-9, 3.15, 0.66 * side), Vec(-9, 3.2, 0.66 * side)]
        mesh.add(tube(prong, [0.14, 0.12, 0.1, 0.09, 0], 8), MATTE, 0x8B5A32)
    return mesh


def build() -> Glb:
    glb, rng = Glb(), Random(3)
    height = rolling(22, 9)
    glb.place(meadow(height, 420))
    glb.place(ridge(700, 140, 0x55705A, 95, 265))
    glb.place(course())
    scatter(glb, rng, [barrel()], (Vec(13.4, 0.05, 2.2), Vec(14.3, 0.05, 1.3), Vec(-12.5, 0.05, -2.4)), 1.2, 1.4)
    rails = fence()
    for at in range(-8, 9):
        glb.place(rails, Vec(at * 2.5, 0, -7))
    oak = tree(2, 11, 5.5, cards=36, boughs=11)
    scatter(glb, rng, [oak], (Vec(-17, 0, -13), Vec(24, 0, -14)), 1, 1.1)
    scatter(glb, rng, [bush(1, Vec(1.4, 1, 1.2))], spots(rng, 9, -20, -11, 22, -9))
    far = [tree(3, 10, 5, 0x5E8238, 10, 7), conifer(1, 13)]
    for x, z in ((-50, -70), (-15, -105), (42, -80), (75, -55), (85, -120), (15, -150)):
        scatter(glb, rng, far, spots(rng, 8, x - 14, z - 8, x + 14, z + 8, height))
    scatter(glb, rng, [rock(1)], spots(rng, 6, -14, 5, 14, 9), 0.25, 0.6)
    tufts = [grass(1), grass(2, flowers=0xFFF6E0), grass(3, flowers=0xFFD23C)]
    scatter(glb, rng, tufts, [*spots(rng, 200, -16, 4.3, 15, 11), *spots(rng, 70, -18, -7.5, 20, -4.5)], 0.8, 1.3)
    return glb
