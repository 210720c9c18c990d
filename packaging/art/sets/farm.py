"""For `flag`: a cottage with a garden fence, in hilly pasture. It is seen from +Z."""

import math
from random import Random

from ..buildings import cottage
from ..glb import Glb
from ..landscape import meadow, ridge, rock, rolling, scatter, spots
from ..materials import MATTE
from ..mesh import Mesh
from ..plants import bush, conifer, grass, tree
from ..props import barrel, fence
from ..shapes import boulder
from ..vector import Vec


def build() -> Glb:
    glb, rng = Glb(), Random(6)
    height = rolling(24, 9)
    glb.place(meadow(height, 420))
    glb.place(ridge(700, 130, 0x55705A, 95, 265))
    glb.place(cottage(), Vec(-3, 0, -6.5))
    glb.place(barrel(), Vec(1.1, 0, -7))
    rails = fence()
    for at in range(-9, 8):
        if at not in (-2, -1):
            glb.place(rails, Vec(at * 2.5, 0, -2.5))
    slab = Mesh("Stepping stone").add(boulder(Vec(0.55, 0.06, 0.38), 2, 2), MATTE, 0xB0A898)
    scatter(glb, rng, [slab], (Vec(-3 + 0.012 * at * at + 0.3 * math.sin(at / 2), 0.02, at * 0.95 - 5) for at in range(22)), 0.85, 1.1)
    oak = tree(2, 9, 4.6, cards=40, boughs=11)
    glb.place(oak, Vec(8.5, 0, -17))
    glb.place(oak, Vec(-15.5, 0, -13), 140, 0.95)
    scatter(glb, rng, [bush(1, Vec(1.1, 0.8, 1))], (Vec(x, 0, z) for x, z in ((-7.4, -6.4), (-9, -5), (2.8, -7.5), (6, -4), (12, -4), (-13, -4))))
    far = [tree(3, 10, 5, 0x5E8238, 10, 7), conifer(1, 13)]
    for x, z in ((-50, -60), (-22, -85), (32, -70), (60, -45), (75, -110), (-90, -110), (5, -140)):
        scatter(glb, rng, far, spots(rng, 8, x - 14, z - 8, x + 14, z + 8, height))
    scatter(glb, rng, [rock(1)], spots(rng, 8, -16, -1, 16, 9), 0.2, 0.55)
    scatter(glb, rng, [grass(1), grass(2, flowers=0xFFF6E0), grass(3, flowers=0xFFD23C)], spots(rng, 330, -16, -4, 14, 14), 0.7, 1.2)
    return glb
