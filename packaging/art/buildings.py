"""Houses and towers. Each is centered on x = 0, and one that has a front has it in the plane z = 0, facing +Z."""

from random import Random

from .materials import GLASS, IRON, LAMP, LIT_WINDOW, MASONRY, MATTE, PLASTER, TILES
from .mesh import Mesh
from .noise import fractal
from .shapes import Shape, block, box, ellipsoid, lathe, loft, panel, polygon, rod
from .vector import Vec, rgb, rotated

BAY = 3.0
STOREY = 3.2
ARCADE = 4.4
TRIM = 0xE6DAC2
WALLS = [0xF0C47E, 0xE39A70, 0xF5E4C4, 0xD98068, 0xF2D49A, 0xC9CDB8]
SHUTTERS = [0x3F6650, 0x4A6A82, 0x6A4632, 0x5E7F78]


def arc(x: float, y: float, z: float, radius: float, degrees: range) -> list[Vec]:
    return [Vec(*rotated(radius, 0, angle), 0) + Vec(x, y, z) for angle in degrees]


def add_roof(mesh: Mesh, width: float, depth: float, eaves: float, rise: float, wall: int, color: Vec) -> None:
    """A gabled roof whose ridge runs along X."""
    half = width / 2
    section = [(eaves - 0.1, 0.6), (eaves + 0.05, 0.6), (eaves + rise + 0.2, -depth / 2), (eaves + 0.05, -depth - 0.6), (eaves - 0.1, -depth - 0.6),
               (eaves + rise, -depth / 2)]
    mesh.add(loft([[Vec(x, y, z) for y, z in section] for x in (half + 0.2, -half - 0.2)]).flat(), TILES, color)
    for x in (-half, half):
        mesh.add(polygon(Vec(x, eaves, 0), Vec(x, eaves + rise + 0.1, -depth / 2), Vec(x, eaves, -depth)), PLASTER, wall)


def add_window(mesh: Mesh, sill: Vec, shutter: int, is_lit: bool = False, height: float = 1.7) -> None:
    mesh.add(panel(-0.47, 0, 0.47, height, 0.04).moved(sill), LIT_WINDOW if is_lit else GLASS, 0x27303A)
    for trim in (panel(-0.58, 0, 0.58, height + 0.1, 0.02), panel(-0.03, 0, 0.03, height, 0.06),
                 panel(-0.47, height * 0.64, 0.47, height * 0.67, 0.06), box(-0.7, -0.12, 0, 0.7, 0, 0.2),
                 box(-0.7, height + 0.1, 0, 0.7, height + 0.22, 0.16)):
        mesh.add(trim.moved(sill), MATTE, TRIM)
    for x in (-1.02, 0.55):
        mesh.add(box(x, 0.02, 0, x + 0.47, height, 0.08).moved(sill), MATTE, shutter)


def add_balcony(mesh: Mesh, floor: Vec, rng: Random) -> None:
    mesh.add(box(-1.1, -0.14, 0, 1.1, 0, 0.75).moved(floor), MATTE, TRIM)
    bars = [panel(-1.08 + at * 0.177, 0, -1.045 + at * 0.177, 0.9, 0.72) for at in range(13)]
    for bar in (*bars, box(-1.1, 0.9, 0.68, 1.1, 0.95, 0.75)):
        mesh.add(bar.moved(floor), IRON, 0x24282A)
    for at in range(5):
        mesh.add(ellipsoid(Vec(0.24, 0.17, 0.17), 1).moved(floor + Vec(0.38 * at - 0.76, rng.uniform(0.8, 1), 0.8), 45), MATTE,
                 rng.choice((0x4E7A34, 0x4E7A34, 0xD8384A)))


def add_arch(mesh: Mesh, x: float, wall: int) -> None:
    """One bay of an arcade, with the column on its left and a shop behind it."""
    angles = range(0, 181, 18)
    front = arc(x, 2.6, 0, BAY / 2 - 0.2, angles)
    top = [Vec(x + BAY / 2 - BAY * at / 10, ARCADE, 0) for at in range(11)]
    rim = [[Vec(x + BAY / 2, 2.6, 0), *front, Vec(x - BAY / 2, 2.6, 0)], [top[0], *top, top[-1]]]
    mesh.add(loft(rim[::-1], False).flat(), PLASTER, wall)
    mesh.add(loft([arc(x, 2.6, -0.45, BAY / 2 - 0.21, angles), arc(x, 2.6, 0.04, BAY / 2 - 0.21, angles),
                   arc(x, 2.6, 0.04, BAY / 2 - 0.01, angles)], False).flat(), MATTE, TRIM)
    mesh.add(lathe([(0.3, 0), (0.28, 0.25), (0.19, 0.32), (0.16, 2.3), (0.32, 2.6)], 6).moved(Vec(x - BAY / 2, 0, -0.2)), MATTE, TRIM)
    mesh.add(panel(x - 0.9, 0, x + 0.9, 2.7, -2.95), MATTE, 0x2E2620)


def town_house(seed: int, bays: int, storeys: int, lit_share: float = 0) -> Mesh:
    """It has an arcade 3 m deep, with `storeys` above it."""
    rng = Random(seed)
    mesh = Mesh("Town house")
    wall, shutter = WALLS[seed % len(WALLS)], rng.choice(SHUTTERS)
    half, eaves = bays * BAY / 2, ARCADE + storeys * STOREY + rng.uniform(0.2, 1)
    mesh.add(box(-half, ARCADE, -10, half, eaves, 0), PLASTER, lambda point, _: rgb(wall) * (1 + 0.12 * fractal(point, 3)))
    mesh.add(box(-half, 0, -10, half, ARCADE, -3), PLASTER, rgb(wall) * 0.6)
    mesh.add(box(-half, ARCADE - 0.1, 0, half, ARCADE + 0.12, 0.14), MATTE, TRIM)
    mesh.add(box(-half, eaves - 0.45, 0, half, eaves - 0.08, 0.3), MATTE, TRIM)
    add_roof(mesh, 2 * half, 10, eaves, 3.4, wall, rgb(0xC8704A) * rng.uniform(0.7, 1.1))
    for _ in range(2):
        stack = Vec(rng.uniform(1 - half, half - 1), eaves, rng.uniform(-4, -2))
        mesh.add(block(stack, 0.8, 4, 0.7), PLASTER, wall).add(block(stack + Vec(0, 4), 1.05, 0.2, 0.95), MATTE, 0x8A5038)
    for bay in range(bays):
        x = (bay + 0.5) * BAY - half
        add_arch(mesh, x, wall)
        for storey in range(storeys):
            floor = Vec(x, ARCADE + storey * STOREY + 0.3, 0)
            has_balcony = storey < 2 and rng.random() < 0.3
            if has_balcony:
                add_balcony(mesh, floor, rng)
            add_window(mesh, floor + Vec(0, 0 if has_balcony else 0.6), shutter, rng.random() < lit_share, 2.3 if has_balcony else 1.7)
    return mesh


def bell_tower() -> Mesh:
    """It is 6 m wide and 32 m tall."""
    mesh = Mesh("Bell tower")
    middle = Vec(0, 0, -3)
    mesh.add(block(middle, 6, 19, 6), MASONRY, 0xD9AE84).add(block(middle + Vec(0, 19), 5.2, 5, 5.2), MASONRY, 0xE3C49C)
    for height, width in ((4.3, 6.3), (11.5, 6.3), (18.7, 6.8), (23.8, 6.2)):
        mesh.add(block(middle + Vec(0, height), width, 0.4, width), MATTE, TRIM)
    mesh.add(lathe([(4, 24.2), (2.2, 26), (0.1, 31), (0, 32.5)], 4).flat().moved(middle), MATTE, 0x5E9484)

    def opening(x: float, low: float, high: float, z: float, radius: float) -> Shape:
        return polygon(Vec(x - radius, low, z), Vec(x + radius, low, z), *arc(x, high, z, radius, range(0, 181, 30)))

    whole = range(0, 360, 15)
    side = [(opening(-1.1, 19.8, 22.2, 2.63, 0.7), 0x201A18), (opening(1.1, 19.8, 22.2, 2.63, 0.7), 0x201A18),
            (opening(0, 7, 9, 3.03, 0.45), 0x201A18), (opening(0, 0, 2.6, 3.03, 1.2), 0x3A2A1E),
            (polygon(*arc(0, 15.2, 3.04, 2, whole)), 0x2E3A50), (polygon(*arc(0, 15.2, 3.08, 1.75, whole)), 0xF6EED8),
            (rod(Vec(0, 15.2, 3.15), Vec(-0.45, 14.25, 3.15), 0.09), 0x201A18), (rod(Vec(0, 15.2, 3.15), Vec(1.25, 16, 3.15), 0.07), 0x201A18),
            *((panel(-0.06, 1.3, 0.06, 1.62, 3.11).moved(Vec(0, 15.2), roll=hour * 30), 0x201A18) for hour in range(12))]
    for yaw in range(0, 360, 90):
        for shape, color in side:
            mesh.add(shape.moved(middle, yaw), MATTE, color)
    return mesh


def cottage(wall: int = 0xF4EEE0, roof: int = 0xB85C3E, is_lit: bool = False) -> Mesh:
    """It is 7 m wide and 5 m deep. The top of its chimney is at (-1.8, 6.4, -2.5)."""
    mesh = Mesh("Cottage").add(box(-3.5, 0.6, -5, 3.5, 3.2, 0), PLASTER, wall)
    mesh.add(box(-3.58, -2, -5.08, 3.58, 0.6, 0.08), MASONRY, 0xA09888)
    add_roof(mesh, 7, 5, 3.2, 2.3, wall, rgb(roof))
    mesh.add(block(Vec(-1.8, 4.5, -2.5), 0.8, 1.6, 0.8), MASONRY, 0xB8886A).add(block(Vec(-1.8, 6.1, -2.5), 0.4, 0.3, 0.4), MATTE, 0x8A5038)
    mesh.add(box(-0.65, 0, 0, 0.65, 2.3, 0.1), MATTE, TRIM).add(box(-0.5, 0, 0, 0.5, 2.15, 0.13), MATTE, 0x2F5A78)
    mesh.add(box(-0.9, -1, 0, 0.9, 0.16, 0.8), MATTE, 0xA09888)
    for x in (-2.15, 2.15):
        add_window(mesh, Vec(x, 1.1), 0x2F5A78, is_lit, 1.25)
    return mesh


def lighthouse() -> Mesh:
    """It is 19 m tall."""
    mesh = Mesh("Lighthouse").add(lathe([(3, -3), (2.8, 1), (2.3, 1)], 12).flat(), MASONRY, 0xA09888)
    for band in range(5):
        mesh.add(lathe([(2.3 - 0.16 * at, 1 + 2.7 * at) for at in (band, band + 1)], 16), MATTE, 0xC03A2C if band % 2 else 0xF4F0E6)
    mesh.add(lathe([(1.5, 14.2), (2.3, 14.7), (2.3, 14.9), (1.2, 14.9), (1.2, 15.6)], 12).flat(), MATTE, 0x30343A)
    mesh.add(lathe([(1.1, 15.6), (1.1, 17)], 8).flat(), LAMP, 0xFFE8C0)
    mesh.add(lathe([(0, 17), (1.5, 17), (0.9, 17.9), (0.1, 18.3), (0, 19.2)], 12), MATTE, 0xA03026)
    mesh.add(lathe([(2.25, 15.75), (2.25, 15.85)], 12), IRON, 0x30343A)
    for yaw in range(15, 360, 30):
        mesh.add(rod(Vec(0, 14.9, 2.25), Vec(0, 15.8, 2.25), 0.04, 3).moved(Vec(), yaw), IRON, 0x30343A)
    return mesh
