"""Small built things that several sets have. Each stands on its origin, and faces +Z."""

import math

from .materials import GLASS, IRON, LAMP, MATTE, PAINT, PLANKS
from .mesh import Mesh
from .shapes import Shape, block, box, lathe, loft, rod
from .vector import Vec, around


def street_lamp(is_lit: bool) -> Mesh:
    """Its flame is 3.7 m up."""
    iron = 0x23292A
    mesh = Mesh("Street lamp")
    mesh.add(lathe([(0.2, 0), (0.19, 0.15), (0.12, 0.25), (0.1, 0.9), (0.13, 0.95), (0.06, 1.1), (0.04, 3.2), (0.09, 3.27),
                    (0.04, 3.35), (0.15, 3.45)], 8), IRON, iron)
    mesh.add(lathe([(0.14, 3.45), (0.26, 3.95)], 4).flat(), LAMP if is_lit else GLASS, 0xE8DFC8)
    mesh.add(lathe([(0, 3.95), (0.34, 3.95), (0.1, 4.17), (0.03, 4.2), (0, 4.42)], 4).flat(), IRON, iron)
    for corner in range(45, 360, 90):
        mesh.add(rod(around(corner, 0.15, 3.45), around(corner, 0.27, 3.95), 0.016, 3), IRON, iron)
    return mesh


def hull(length: float, beam: float, levels: list[tuple[float, float]], sheer: float) -> Shape:
    """Each level is a share of the full outline and a height. The bow rises by `sheer` times that height."""
    rings = []
    for share, height in levels:
        ring = []
        for at in range(28):
            across, along = math.sin(math.tau * at / 28), math.cos(math.tau * at / 28)
            width = across * (1 - 0.3 * along ** 2) if along > 0 else math.copysign(abs(across) ** 0.55, across)
            ring.append(Vec(width * share * beam / 2, height + max(height, 0) * sheer * max(along, 0) ** 2,
                            along * (length - beam * (1 - share) * 1.5) / 2))
        rings.append(ring)
    return loft(rings)


def rowing_boat() -> Mesh:
    mesh = Mesh("Rowing boat")
    mesh.add(hull(4.4, 1.5, [(0.6, -0.1), (0.88, 0.18), (1, 0.45), (0.93, 0.45), (0.7, 0.08), (0, 0.08)], 0.6), PAINT, 0x6B5540)
    for z in (-1.1, 0, 0.9):
        mesh.add(block(Vec(0, 0.32, z), 1.2, 0.04, 0.25), MATTE, 0x9A8060)
    return mesh.add(rod(Vec(0.2, 0.3, 0.6), Vec(-0.5, 0.85, -2.3), 0.03), MATTE, 0x9A8060)


def fence() -> Mesh:
    """One post, and 2.5 m of rails along +X."""
    mesh = Mesh("Fence").add(block(Vec(0, -0.3), 0.14, 1.5, 0.14), PLANKS, 0x9C8668)
    for height in (0.45, 0.9):
        mesh.add(box(0, height, 0.07, 2.5, height + 0.13, 0.11), PLANKS, 0xB09A7A)
    return mesh


def add_crate(mesh: Mesh, foot: Vec, size: float) -> None:
    mesh.add(block(foot, size * 0.94, size * 0.97, size * 0.94), PLANKS, 0xC0915A)
    half, bar = size / 2, size * 0.11
    for yaw in range(0, 360, 90):
        for batten in (box(half - bar, 0, half - bar, half, size, half), box(bar - half, 0, half - bar, half - bar, bar, half),
                       box(bar - half, size - bar, half - bar, half - bar, size, half),
                       box(-size * 0.58, -bar / 2, half - bar, size * 0.58, bar / 2, half - 0.01).moved(Vec(0, half), roll=45)):
            mesh.add(batten.moved(foot, yaw), MATTE, 0x80592F)


def barrel() -> Mesh:
    mesh = Mesh("Barrel").add(lathe([(0.3, 0), (0.38, 0.3), (0.38, 0.6), (0.3, 0.9), (0.3, 0.9), (0, 0.88)], 10), MATTE, 0x8A6238)
    for low, high in (((0.35, 0.15), (0.37, 0.22)), ((0.37, 0.68), (0.35, 0.75))):
        mesh.add(lathe([low, high], 10), IRON, 0x3A3A3C)
    return mesh
