"""For `station`: a platform in a cutting, with two stairs up to a concourse. The track runs along X, between tunnels.

What people can touch matches the scene's obstacles.
"""

import math
from random import Random

from ..buildings import BAY, TRIM, arc, town_house
from ..glb import Glb
from ..materials import GLASS, IRON, LAMP, MASONRY, MATTE, PAINT, PANE, PLANKS, PLASTER, SETTS, TURF, Material
from ..mesh import Mesh
from ..plants import bush, tree
from ..props import street_lamp
from ..shapes import Shape, block, box, loft, panel, polygon, rod
from ..vector import Vec

PLATFORM, STREET = 1.0, 5.0
"""The heights of the two levels."""
WEST, EAST, NORTH = -12.0, 27.0, -4.2
"""The walls of the cutting."""
PLATFORM_END, PLATFORM_WIDTH = 23.0, 11.0
TRACK = -1.44
STAIRS = (4.5, 9.5)
STAIR_WIDTH, RISERS, TREAD = 2.5, 25, 0.3
GATE_LINE, GATES, GATE_WIDTH, CABINET_WIDTH = -18.0, 5, 0.65, 0.3
ENTRANCE, CONCOURSE_WIDTH = -24.0, 14.0
BENCHES = (3.0, 9.0, 15.0)
LAMPS = (0.0, 6.0, 12.0, 18.0)
FURNITURE = 10.3
"""The Z of the benches and the lamps."""
BRICK, STONE, TEAL, STEEL = 0xC98A68, 0xDDD3C0, 0x1F6F78, 0xB8BEC4
FLAGS = Material("Flags", 0.7, MASONRY.pattern, 5, bump=0.25)


def level(x0: float, z0: float, x1: float, z1: float, y: float) -> Shape:
    return polygon(Vec(x0, y, z0), Vec(x0, y, z1), Vec(x1, y, z1), Vec(x1, y, z0))


def add_railing(mesh: Mesh, start: Vec, end: Vec) -> None:
    """Glass between posts, 1.1 m tall, which may slope."""
    top, bays = Vec(0, 1.1), math.ceil((end - start).length() / 1.6)
    mesh.add(rod(start + top, end + top, 0.04), PAINT, TEAL)
    mesh.add(polygon(start, end, end + top * 0.9, start + top * 0.9), PANE, 0xBFE0E4)
    for post in range(bays + 1):
        foot = start.mix(end, post / bays)
        mesh.add(rod(foot, foot + top, 0.035), PAINT, TEAL)


def add_portal(mesh: Mesh, x: float, yaw: float) -> None:
    """A tunnel's mouth. The train goes through the black of it, and is then under the street."""
    def outline(radius: float, z: float) -> list[Vec]:
        crown = [point * Vec(1, 0.55, 1) + Vec(0, 3.2) for point in arc(0, 0, z, radius, range(0, 181, 20))]
        return [Vec(radius, 0, z), *crown, Vec(-radius, 0, z)]

    mesh.add(polygon(*outline(1.9, 0.03)).moved(Vec(x, 0, TRACK), yaw), Material("Darkness", 1, metalness=1), 0x000000)
    mesh.add(loft([outline(1.9, 0), outline(1.9, 0.15), outline(2.35, 0.15), outline(2.35, 0)], False).flat().moved(Vec(x, 0, TRACK), yaw),
             PLASTER, STONE)


def cutting() -> Mesh:
    mesh, reach = Mesh("Cutting"), 90
    mesh.add(level(WEST, PLATFORM_WIDTH, EAST, reach, 0.02), TURF, 0x74964A)
    for bounds in ((-reach, -reach, WEST, reach), (WEST, -reach, EAST, NORTH), (EAST, -reach, reach, reach)):
        mesh.add(box(bounds[0], 0, bounds[1], bounds[2], STREET - 0.02, bounds[3]), MASONRY, BRICK)
        mesh.add(level(*bounds, STREET - 0.01), SETTS, 0xA8A094)
    for coping in (box(WEST, 0, NORTH - 0.3, EAST, 0.9, NORTH + 0.12), box(EAST - 0.12, 0, NORTH - 0.3, EAST + 0.3, 0.9, reach),
                   box(WEST - 0.3, 0, NORTH - 0.3, WEST + 0.12, 0.9, 0), box(WEST - 0.3, 0, CONCOURSE_WIDTH, WEST + 0.12, 0.9, reach)):
        mesh.add(coping.moved(Vec(0, STREET - 0.2)), PLASTER, STONE)
    for bay in range(8):
        x = WEST + (bay + 0.5) * (EAST - WEST) / 8
        mesh.add(block(Vec(x + (EAST - WEST) / 16, 0, NORTH), 0.7, STREET - 0.2, 0.5), MASONRY, 0xB87858)
        mesh.add(panel(x - 1.3, 1.9, x + 1.3, 3.9, NORTH + 0.03), MATTE, TRIM)
        mesh.add(panel(x - 1.2, 2, x + 1.2, 3.8, NORTH + 0.05), MATTE, (0x3C7FB0, 0xE0A040, 0x4F9070, 0xC8503C)[bay % 4])
        mesh.add(polygon(*arc(x + 0.5 * (bay % 3 - 1), 3.1, NORTH + 0.07, 0.45, range(0, 360, 30))), MATTE, 0xF8F0D8)
        mesh.add(polygon(Vec(x - 1.2, 2, NORTH + 0.09), Vec(x + 1.2, 2, NORTH + 0.09), Vec(x + 0.6 * (1 - bay % 3), 2.9, NORTH + 0.09)), MATTE, 0x2A3C50)
    add_portal(mesh, WEST, 90)
    add_portal(mesh, EAST, -90)
    return mesh


def track() -> Mesh:
    mesh = Mesh("Track").add(level(WEST, NORTH, EAST, PLATFORM_WIDTH, 0.02), Material("Ballast", 1, PLASTER.pattern, 0.8), 0x857C72)
    for sleeper in range(int((EAST - WEST) / 0.7)):
        mesh.add(level(-0.12, -1.2, 0.12, 1.2, 0.05).moved(Vec(WEST + 0.4 + 0.7 * sleeper, 0, TRACK)), MATTE, 0x4E4036)
    for z in (TRACK - 0.75, TRACK + 0.75):
        mesh.add(box(WEST, 0.05, z - 0.035, EAST, 0.18, z + 0.035), IRON, STEEL)
    return mesh


def platform() -> Mesh:
    mesh = Mesh("Platform").add(box(WEST, 0, 0.1, PLATFORM_END, PLATFORM - 0.01, PLATFORM_WIDTH), MASONRY, BRICK)
    mesh.add(box(WEST, PLATFORM - 0.15, 0, PLATFORM_END, PLATFORM, 0.5), PLASTER, 0xF0EADC)
    mesh.add(level(WEST, 0.5, PLATFORM_END, 0.8, PLATFORM), MATTE, 0xF0C030)
    mesh.add(level(WEST, 0.8, PLATFORM_END, PLATFORM_WIDTH, PLATFORM), FLAGS, 0xCFC8BA)
    corner = Vec(PLATFORM_END - 0.05, PLATFORM, PLATFORM_WIDTH - 0.05)
    add_railing(mesh, Vec(WEST + RISERS * TREAD, PLATFORM, corner.z), corner)
    add_railing(mesh, corner, Vec(corner.x, PLATFORM, 0.05))
    for x in BENCHES:
        for part in (box(-1, 0.4, -0.25, 1, 0.46, 0.2), box(-1, 0.55, 0.2, 1, 0.9, 0.25)):
            mesh.add(part.moved(Vec(x, PLATFORM, FURNITURE)), PLANKS, 0xC8904E)
        for end in (-0.85, 0.85):
            mesh.add(block(Vec(x + end, PLATFORM, FURNITURE), 0.06, 0.4, 0.45), PAINT, TEAL)
    return mesh


def stairs() -> Mesh:
    """The scene's ramps pass through the middle of each riser."""
    mesh, rise, foot = Mesh("Stairs"), (STREET - PLATFORM) / RISERS, WEST + RISERS * TREAD
    for middle in STAIRS:
        near, far = middle - STAIR_WIDTH / 2, middle + STAIR_WIDTH / 2
        for step in range(RISERS):
            x, y = WEST + (step + 0.5) * TREAD, STREET - step * rise
            mesh.add(level(max(x - TREAD, WEST), near, x - 0.05, far, y), MATTE, STONE).add(level(x - 0.05, near, x, far, y), MATTE, 0x6A665E)
            mesh.add(polygon(Vec(x, y, near), Vec(x, y, far), Vec(x, y - rise, far), Vec(x, y - rise, near)), MATTE, 0xB8AE9C)
        for z in (near - 0.125, far + 0.125):
            top, low = Vec(WEST, STREET + 0.12, z), Vec(foot, PLATFORM + 0.12, z)
            sides = [[point + Vec(0, 0, side) for point in (Vec(WEST, PLATFORM, z), Vec(foot, PLATFORM, z), low, top)] for side in (-0.125, 0.125)]
            mesh.add(polygon(*sides[0][::-1]), MASONRY, BRICK).add(polygon(*sides[1]), MASONRY, BRICK).add(loft(sides).flat(), PLASTER, STONE)
            add_railing(mesh, top, low)
    near, far = STAIRS[0] + STAIR_WIDTH / 2 + 0.25, STAIRS[1] - STAIR_WIDTH / 2 - 0.25
    mesh.add(box(WEST, PLATFORM, near, foot, PLATFORM + 0.6, far), PLASTER, STONE)
    return mesh.add(level(WEST, near + 0.15, foot - 0.15, far - 0.15, PLATFORM + 0.61), TURF, 0x55702F)


def add_gates(mesh: Mesh) -> None:
    pitch = GATE_WIDTH + CABINET_WIDTH
    first = (CONCOURSE_WIDTH - GATES * pitch) / 2
    for cabinet in range(GATES + 1):
        foot = Vec(GATE_LINE, STREET, first + cabinet * pitch)
        mesh.add(block(foot, 1.4, 0.95, CABINET_WIDTH), PAINT, STEEL).add(block(foot + Vec(0, 0.95), 1.4, 0.05, CABINET_WIDTH), GLASS, 0x22282E)
        for end in (-0.5, 0.5):
            mesh.add(block(foot + Vec(end, 1), 0.2, 0.02, 0.2), Material("Reader", glow=0x50E080, glow_strength=2), 0x50E080)
    add_railing(mesh, Vec(GATE_LINE, STREET, 0.05), Vec(GATE_LINE, STREET, first))
    add_railing(mesh, Vec(GATE_LINE, STREET, CONCOURSE_WIDTH - first), Vec(GATE_LINE, STREET, CONCOURSE_WIDTH - 0.05))


def add_entrance(mesh: Mesh) -> None:
    """An arch 4 m wide, with a clock, in a low wall."""
    section = ((-0.3, 2), (0.3, 2), (0.3, 2.6), (-0.3, 2.6), (-0.3, 2))
    parts = [(loft([arc(0, 2.6, z, radius, range(0, 181, 15)) for z, radius in section], False).flat(), PLASTER, STONE),
             (loft([arc(0, 5.3, z, 0.85, range(0, 360, 20)) for z in (-0.35, 0.35)]), PAINT, TEAL),
             (polygon(*arc(0, 5.3, 0.35, 0.85, range(0, 360, 20))), PAINT, TEAL), (polygon(*arc(0, 5.3, 0.37, 0.72, range(0, 360, 20))), MATTE, 0xFAF4E2),
             (rod(Vec(0, 5.3, 0.4), Vec(-0.35, 5.1, 0.4), 0.05), MATTE, 0x201A18), (rod(Vec(0, 5.3, 0.4), Vec(0.3, 5.85, 0.4), 0.04), MATTE, 0x201A18)]
    for side in (-1, 1):
        parts += [(block(Vec(2.3 * side), 0.6, 2.6, 0.6), MASONRY, BRICK), (block(Vec(4.8 * side), 4.4, 1, 0.5), MASONRY, BRICK),
                  (block(Vec(4.8 * side, 1), 4.4, 0.1, 0.6), PLASTER, STONE), (block(Vec(2.3 * side, 2.1, 0.4), 0.22, 0.35, 0.2), LAMP, 0xFFE8C0)]
    for shape, material, color in parts:
        mesh.add(shape.moved(Vec(ENTRANCE, STREET, CONCOURSE_WIDTH / 2), 90), material, color)


def concourse() -> Mesh:
    mesh = Mesh("Concourse").add(level(ENTRANCE, 0, WEST, CONCOURSE_WIDTH, STREET), FLAGS, 0xE6DCC8)
    mesh.add(box(WEST - 0.2, STREET - 0.35, 0, WEST + 0.04, STREET - 0.005, CONCOURSE_WIDTH), PLASTER, STONE)
    edges = [0.05, *(middle + side * (STAIR_WIDTH / 2 + 0.125) for middle in STAIRS for side in (-1, 1)), CONCOURSE_WIDTH - 0.05]
    for start, end in zip(edges[::2], edges[1::2]):
        add_railing(mesh, Vec(WEST - 0.05, STREET, start), Vec(WEST - 0.05, STREET, end))
    for z in (edges[0], edges[-1]):
        add_railing(mesh, Vec(ENTRANCE, STREET, z), Vec(WEST - 0.05, STREET, z))
    add_gates(mesh)
    add_entrance(mesh)
    return mesh


def build() -> Glb:
    glb, rng = Glb(), Random(5)
    for mesh in (cutting(), track(), platform(), stairs(), concourse()):
        glb.place(mesh)
    shapes = [(4, 1), (3, 2), (4, 2), (3, 1)]
    houses = [town_house(seed, *shape) for seed, shape in enumerate(shapes)]
    for yaw, start, row in ((0, Vec(-32, STREET, -13), (1, 0, 3, 2, 1, 0)), (90, Vec(-32, STREET, 29), (2, 3, 0, 1))):
        along = 0.0
        for kind in row:
            width = shapes[kind][0] * BAY
            glb.place(houses[kind], start + Vec(along + width / 2).turned(yaw), yaw)
            along += width
    lamp = street_lamp(False)
    for x in LAMPS:
        glb.place(lamp, Vec(x, PLATFORM, FURNITURE))
    lime, shrub = tree(4, 6, 2.4, 0x7C9A3C), bush(2, Vec(0.9, 0.6, 0.75))
    for x, z in ((-18, -7), (-5, -7.5), (7, -7.5), (19, -7.5), (-19, 19)):
        glb.place(lime, Vec(x, STREET, z), rng.uniform(0, 360), rng.uniform(0.9, 1.1))
    for x in (-10.6, -8.9, -7.2, -5.6):
        glb.place(shrub, Vec(x, PLATFORM + 0.6, sum(STAIRS) / 2), rng.uniform(0, 360), 0.85)
    for x in range(-10, 24, 3):
        glb.place(shrub, Vec(x + rng.uniform(-0.5, 0.5), 0, 12.2 + rng.uniform(0, 0.5)), rng.uniform(0, 360), rng.uniform(0.9, 1.3))
    return glb
