"""For `ferry`: a bay with rocky islands, a lighthouse and a few houses. It is seen from +Z."""

from random import Random

from ..buildings import cottage, lighthouse
from ..glb import Glb
from ..landscape import ridge, rock, scatter
from ..materials import ROCK
from ..mesh import Mesh
from ..noise import fractal
from ..plants import conifer
from ..shapes import Shape, terrain
from ..vector import Vec, rgb, smoothstep


def island(center: Vec, radius: float, height: float) -> Shape:
    """Cliffs round a grassy top, which is about `height` up in the middle."""
    def level(x: float, z: float) -> float:
        point = center + Vec(x, 0, z)
        inland = 1 - Vec(x, 0, z * 1.4).length() / radius + 0.2 * fractal(point, radius * 0.4)
        return (height + 1) * (0.6 * smoothstep(0, 0.2, inland) + 0.4 * smoothstep(0.1, 0.7, inland)) - 1

    return terrain(level, radius * 1.25, radius * 3, 30).moved(center)


def cover(point: Vec, normal: Vec) -> Vec:
    stone = rgb(0xA89C8A) * (0.3 + 0.7 * smoothstep(0, 2, point.y))
    return stone.mix(rgb(0x7A9444), smoothstep(0.82, 0.96, normal.y) * smoothstep(1, 3, point.y))


def build() -> Glb:
    glb, rng = Glb(), Random(8)
    glb.place(ridge(900, 110, 0x4E6250, 60, 175, 80))
    glb.place(ridge(1500, 190, 0x4E6258, 150, 290, 80))
    pines, rocks, house = [conifer(1, 9, tiers=6), conifer(2, 12, tiers=6)], [rock(1, moss=0x9A958A), rock(2, moss=0x9A958A)], cottage()
    for center, radius, height, trees in ((Vec(16, 0, -58), 22, 6, 0), (Vec(-72, 0, -60), 42, 12, 40), (Vec(95, 0, -50), 45, 13, 40),
                                          (Vec(-30, 0, -190), 50, 14, 26)):
        land = island(center, radius, height)
        glb.place(Mesh("Island").add(land, ROCK, cover))
        scatter(glb, rng, pines, rng.sample([point for point in land.points if point.y > height * 0.62], trees))
        scatter(glb, rng, rocks, rng.sample([point for point in land.points if -0.99 < point.y < 2 and point.z > center.z], 14), 1.4, 3.6)
    glb.place(lighthouse(), Vec(11, 5.5, -58))
    glb.place(house, Vec(19.5, 6, -55), -15)
    return glb
