"""For `feeding`: rows of berry bushes, whose tops are where the berries grow, and three trees. It is seen from +Z."""

from random import Random

from ..buildings import cottage
from ..glb import Glb
from ..landscape import meadow, ridge, rolling, scatter, spots
from ..plants import bush, conifer, grass, tree
from ..props import fence
from ..vector import Vec


def build() -> Glb:
    glb, rng = Glb(), Random(9)
    height = rolling(30, 10)
    glb.place(meadow(height, 420, dry=0xB0A850))
    glb.place(ridge(700, 110, 0x55705A, 95, 265))
    bushes = [bush(seed, Vec(1.35, 1.15, 1.1), color, 64) for seed, color in enumerate((0x5E8439, 0x6E9038, 0x527A3C))]
    scatter(glb, rng, bushes, (Vec(column * 2.1 + rng.uniform(-0.3, 0.3), 0, row * 3.1 + rng.uniform(-0.2, 0.2))
                               for column in range(-7, 8) for row in range(-3, 4)), 0.9, 1.1)
    # These stand where the scene's obstacles do.
    apple = tree(5, 7.8, 3.1, 0x86A03C, 36, 10)
    for x, z, scale in ((-17, -9, 1), (16, -11, 1.2), (3, -13.5, 0.85)):
        glb.place(apple, Vec(x, 0, z), x * 9, scale)
    rails = fence()
    for at in range(-9, 9):
        glb.place(rails, Vec(at * 2.5, 0, -18))
        glb.place(rails, Vec(at * 2.5, 0, 13.5))
    glb.place(cottage(), Vec(-13, height(-13, -36), -34), 20, 1.2)
    far = [tree(3, 10, 5, 0x6E8A38, 10, 7), tree(4, 15, 2.8, 0x7E9038, 10, 7), conifer(1, 13)]
    for x, z in ((-45, -45), (-25, -70), (28, -55), (55, -35), (75, -100), (-90, -100), (5, -110)):
        scatter(glb, rng, far, spots(rng, 8, x - 14, z - 8, x + 14, z + 8, height))
    scatter(glb, rng, [grass(1), grass(2, flowers=0xFFF6E0)], spots(rng, 170, -18, 10.5, 18, 19), 0.9, 1.4)
    return glb
