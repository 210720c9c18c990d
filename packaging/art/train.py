"""The train of `station`, whose three cars make one room under a glass roof. It lies along X, with its doors to +Z.

The node Body has its origin in the middle of the floor. The node Door is one leaf, about its own middle.
"""

from .glb import Glb
from .materials import GLASS, IRON, LAMP, MATTE, PAINT, PANE
from .mesh import Mesh
from .shapes import block, box, lathe, loft, panel, polygon
from .vector import Vec

HALF_LENGTH, HALF_WIDTH, WALL = 15.0, 1.4, 0.12
DOORS = (-12.5, -7.5, -2.5, 2.5, 7.5, 12.5)
DOOR_WIDTH, DOOR_HEIGHT = 1.4, 2.05
SILL, EAVES = 0.85, 2.2
RED, CREAM, DARK, TINT = 0xC8382E, 0xF4EEDF, 0x26282C, 0xA8D4DC
ROOF = [(HALF_WIDTH, EAVES), (1.15, 2.5), (0.5, 2.66), (-0.5, 2.66), (-1.15, 2.5), (-HALF_WIDTH, EAVES)]
"""Its section, as Z and Y."""


def add_wall(mesh: Mesh, start: float, end: float, side: int) -> None:
    """With windows."""
    near, far = sorted((side * HALF_WIDTH, side * (HALF_WIDTH - WALL)))
    mesh.add(box(start, 0, near, end, SILL - 0.12, far), PAINT, RED).add(box(start, SILL - 0.12, near, end, SILL, far), PAINT, CREAM)
    mesh.add(panel(start, SILL, end, DOOR_HEIGHT, side * (HALF_WIDTH - 0.02)), PANE, TINT)
    windows = max(round((end - start) / 1.8), 1)
    for pillar in range(windows + 1):
        x = start + (end - start - 0.14) * pillar / windows
        mesh.add(box(x, SILL, near, x + 0.14, DOOR_HEIGHT, far), PAINT, CREAM)


def add_cab(mesh: Mesh, yaw: float) -> None:
    def section(reach: float, width: float, height: float) -> list[Vec]:
        outline = [(HALF_WIDTH, -0.55), (HALF_WIDTH, SILL), *ROOF, (-HALF_WIDTH, SILL), (-HALF_WIDTH, -0.55)]
        return [Vec(HALF_LENGTH + reach, min(y, SILL) + max(y - SILL, 0) * height, z * width) for z, y in outline]

    back, brow, chin = section(0, 1, 1), section(0.7, 0.97, 0.96), section(1.5, 0.8, 0.05)
    for shape, material, color in (
            (loft([brow, back]).flat(), PAINT, RED), (polygon(*back), PAINT, CREAM), (polygon(*chin[::-1]), PAINT, RED),
            (loft([chin[1:-1], brow[1:-1]], False).flat(), GLASS, 0x1C2630), (loft([chin[:2], brow[:2]], False).flat(), PAINT, RED),
            (loft([chin[-2:], brow[-2:]], False).flat(), PAINT, RED),
            *((block(Vec(HALF_LENGTH + 1.5, 0.3, z), 0.06, 0.16, 0.34), LAMP, 0xFFF4D8) for z in (-0.7, 0.7))):
        mesh.add(shape.moved(Vec(), yaw), material, color)


def body() -> Mesh:
    mesh = Mesh("Body").add(box(-HALF_LENGTH, -0.2, -HALF_WIDTH, HALF_LENGTH, 0, HALF_WIDTH), MATTE, 0x8A9098)
    edges = [-HALF_LENGTH, *(door + side * DOOR_WIDTH / 2 for door in DOORS for side in (-1, 1)), HALF_LENGTH]
    for start, end in zip(edges[::2], edges[1::2]):
        add_wall(mesh, start, end, 1)
    mesh.add(loft([[Vec(x, y, z) for z, y in ROOF] for x in (HALF_LENGTH, -HALF_LENGTH)], False).flat(), PANE, TINT)
    for rib in range(-6, 7):
        mesh.add(loft([[Vec(2.5 * rib + x, y + 0.02, z) for z, y in ROOF] for x in (0.07, -0.07)], False).flat(), PAINT, CREAM)
    for z in (-HALF_WIDTH, HALF_WIDTH - WALL):
        mesh.add(box(-HALF_LENGTH, DOOR_HEIGHT, z, HALF_LENGTH, EAVES + 0.03, z + WALL), PAINT, RED)
    wheel = lathe([(0, -0.05), (0.36, -0.05), (0.36, 0.05), (0, 0.05)], 10).flat()
    for car in (-10, 0, 10):
        add_wall(mesh, car - 5, car + 5, -1)
        mesh.add(box(car - 4.7, -0.55, -1.3, car + 4.7, -0.2, 1.3), MATTE, DARK)
        for x in (-4, -3, 3, 4):
            for z in (-0.75, 0.75):
                mesh.add(wheel.moved(Vec(car + x, -0.46, z), pitch=90), IRON, 0x505458)
    for joint in (-5, 5):
        outline = [(HALF_WIDTH, -0.2), *ROOF, (-HALF_WIDTH, -0.2)]
        mesh.add(loft([[Vec(joint + x, y + 0.04, z * 1.015) for z, y in outline] for x in (0.25, -0.25)], False).flat(), MATTE, DARK)
    for yaw in (0, 180):
        add_cab(mesh, yaw)
    return mesh


def door() -> Mesh:
    half, top, yellow = DOOR_WIDTH / 4, DOOR_HEIGHT / 2, 0xF0B830
    mesh = Mesh("Door").add(panel(-half, -0.1, half, top, 0), PANE, TINT)
    for x0, y0, x1, y1 in ((-half, -top, half, -0.1), (-half, top - 0.15, half, top), (-half, -0.1, 0.09 - half, top - 0.15),
                           (half - 0.09, -0.1, half, top - 0.15)):
        mesh.add(box(x0, y0, -0.025, x1, y1, 0.025), PAINT, yellow)
    return mesh


def build() -> Glb:
    glb = Glb()
    for mesh in (body(), door()):
        glb.root({"name": mesh.name, "mesh": glb.mesh(mesh)})
    return glb
