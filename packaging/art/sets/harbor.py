"""For `fireworks`: a town at night, across the water from the barges that the rockets leave. It is seen from +Z."""

from random import Random

from ..buildings import add_roof, bell_tower
from ..glb import Glb
from ..landscape import ridge, scatter
from ..materials import LAMP, LIT_WINDOW, MASONRY, MATTE, PAINT, PLASTER
from ..mesh import Mesh
from ..plants import tree
from ..props import hull
from ..shapes import block, box, ellipsoid, panel, polygon, rod
from ..vector import Vec, rgb

QUAY = -70


def house(rng: Random) -> Mesh:
    """It is 9 m wide, with only the detail that shows from afar at night."""
    storeys, wall = rng.randint(2, 4), rng.choice((0xF0C47E, 0xE39A70, 0xF5E4C4))
    mesh = Mesh("House").add(box(-4.5, -12, -8, 4.5, 3 * storeys + 0.5, 0), PLASTER, wall)
    add_roof(mesh, 9, 8, 3 * storeys + 0.5, 3, wall, rgb(0xA85A3C))
    mesh.add(block(Vec(2, 3 * storeys, -3), 0.8, 4.5, 0.8), MATTE, wall)
    for storey in range(storeys):
        for x in (-3.3, -1.1, 1.1, 3.3):
            mesh.add(panel(x - 0.4, 3 * storey + 1, x + 0.4, 3 * storey + 2.4, 0.05), LIT_WINDOW if rng.random() < 0.4 else MATTE, 0x181C24)
    return mesh


def sloop() -> Mesh:
    """Its sail is furled, and a string of lamps runs over its mast."""
    mesh = Mesh("Sloop").add(hull(8, 2.5, [(0.75, -0.1), (1, 0.8), (0, 0.9)], 0.4), PAINT, 0xE8E4DA).add(box(-0.7, 0.8, -1.5, 0.7, 1.4, 1), PAINT, 0x9A7048)
    top = Vec(0, 9.5, 0.8)
    mesh.add(rod(Vec(0, 0.8, 0.8), top, 0.07), MATTE, 0x6A5038).add(rod(Vec(0, 2, 0.8), Vec(0, 2.1, -3.2), 0.14), MATTE, 0xD8D0C0)
    for end in (Vec(0, 1.2, 4), Vec(0, 0.9, -4)):
        for at in range(10):
            mesh.add(ellipsoid(Vec(0.08, 0.08, 0.08), 1).moved(end.mix(top, at / 9) - Vec(0, at * (9 - at) / 40)), LAMP, 0)
    return mesh


def build() -> Glb:
    glb, rng = Glb(), Random(4)
    glb.place(ridge(420, 75, 0x2A3830, 95, 265))
    quay = Mesh("Quay").add(box(-170, -1, QUAY - 14, 170, 2, QUAY), MASONRY, 0xB0A490)
    quay.add(polygon(Vec(-170, 2, QUAY - 14), Vec(170, 2, QUAY - 14), Vec(170, 9, QUAY - 60), Vec(-170, 9, QUAY - 60)), MATTE, 0x2A3830)
    for x in range(-160, 161, 8):
        quay.add(rod(Vec(x, 2, QUAY - 1), Vec(x, 5.5, QUAY - 1), 0.08, 3), MATTE, 0x202020)
        quay.add(ellipsoid(Vec(0.3, 0.3, 0.3), 1).moved(Vec(x, 5.7, QUAY - 1)), LAMP, 0)
    glb.place(quay)
    houses = [house(rng) for _ in range(7)]
    for row, reach in enumerate((150, 110, 60)):
        for x in range(-reach, reach, 10):
            if rng.random() < 0.88:
                glb.place(rng.choice(houses), Vec(x + rng.uniform(-1, 1), 2 + 4.5 * row, QUAY - 8 - 14 * row), rng.uniform(-8, 8))
    glb.place(bell_tower(), Vec(-34, 2, QUAY - 6), 10, 1.15)
    scatter(glb, rng, [tree(1, 13, 6, 0x46582E, 9, 7)], (Vec(rng.uniform(-160, 160), 3, QUAY - rng.uniform(14, 20)) for _ in range(22)))
    barge = Mesh("Barge").add(hull(17, 11, [(0.95, -0.1), (1, 0.45), (0, 0.45)], 0.3), MATTE, 0x3A342E)
    for x, z in ((-21, 0), (-7, -9), (8, 3), (22, -6)):
        glb.place(barge, Vec(x, 0, z), 90)
    boat = sloop()
    for x, z, yaw in ((-22, 30, 70), (25, 24, -60), (-52, -20, 100), (55, -35, 80)):
        glb.place(boat, Vec(x, 0, z), yaw)
    return glb
