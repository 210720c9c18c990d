"""For `pond`: clear water with two beds of lilies and a jetty, and the pike. The surface is at height 0, and is seen from above +Z."""

import math
from random import Random

from .. import textures
from ..coral import weed
from ..glb import Glb
from ..landscape import rock, scatter, spots
from ..materials import MATTE, PAINT, PLANKS, TURF, Material
from ..mesh import Mesh
from ..noise import fractal
from ..plants import blade, bush, grass, reeds
from ..shapes import Shape, block, boulder, ellipsoid, lathe, loft, polygon, rod, terrain
from ..vector import UP, Vec, around, rgb, smoothstep

SURFACE = Material("Surface", 0.06, textures.grain, 3, bump=0.5, opacity=0.14)
PAD = Material("Pad", 0.5)

# The places of the scene's shelters and of its food.
SHELTERS = [Vec(-5.4, 0, 1), Vec(5.2, 0, -2.2)]
FOOD = [Vec(-1.4, 0, -1.9), Vec(-0.2, 0, 2.2), Vec(3, 0, 1.7)]


def shore(x: float, z: float) -> float:
    """0 in the middle of the pond, and 1 at the water's edge."""
    return math.pow(abs(x / 9.2) ** 2.6 + abs(z / 5.6) ** 2.6, 1 / 2.6) + 0.06 * fractal(Vec(x, 0, z), 3.5, 2)


def bed(x: float, z: float) -> float:
    out = shore(x, z)
    return -1.5 + 1.5 * smoothstep(0.62, 1.12, out) + 0.55 * smoothstep(0.9, 1.2, out) + 0.06 * fractal(Vec(x, 0, z), 1.6, 2)


def rim(degrees: float, out: float) -> Vec:
    """The point on the ground in a direction at which `shore` is `out`."""
    point = around(degrees, 7)
    for _ in range(6):
        point *= out / shore(point.x, point.z)
    return point + UP * bed(point.x, point.z)


def silt(point: Vec, _: Vec) -> Vec:
    deep = rgb(0x15504E).mix(rgb(0x2C6A52), smoothstep(-0.5, 0.7, fractal(point, 2.2)))
    wet = deep.mix(rgb(0xA09A62), smoothstep(-1.3, 0.1, point.y) ** 2)
    return wet.mix(rgb(0x55802F) * (1 + 0.4 * fractal(point, 1.5)), smoothstep(0, 0.25, point.y))


def lily_pad(seed: int, color: int) -> Mesh:
    """It has a radius of 1, a notch, and a stalk."""
    rng = Random(seed)
    edge = [around(9 + at * 19, rng.uniform(0.96, 1.02), rng.uniform(0.02, 0.08)) for at in range(19)]
    leaf = loft([edge, [point * Vec(0.85, 0, 0.85) for point in edge], [point * 0.02 for point in edge]], False)
    mesh = Mesh("Lily pad").add(leaf, PAD, lambda point, _: rgb(color).mix(
        rgb(0x98A848), 0.45 * smoothstep(0.86, 1, point.length()) + 0.3 * smoothstep(0.5, 0, point.length())))
    return mesh.add(rod(UP * -0.05, Vec(0.9, -5, 0.4), 0.03, 3), MATTE, 0x4A5A2A)


def lily(color: int) -> Mesh:
    mesh = Mesh("Lily").add(ellipsoid(Vec(0.055, 0.04, 0.055), 2).moved(UP * 0.08), MATTE, 0xFFC820)
    petal = polygon(Vec(), Vec(-0.055, 0, 0.15), Vec(0, 0.02, 0.28), Vec(0.055, 0, 0.15))
    for count, pitch in ((11, 12), (9, 35), (7, 58)):
        for at in range(count):
            mesh.add(petal.moved(UP * 0.03, 360 * at / count + pitch, -pitch), MATTE,
                     lambda point, _: rgb(0xFFF6EE).mix(rgb(color), smoothstep(0.05, 0.3, point.length())))
    return mesh


def iris(seed: int) -> Mesh:
    rng = Random(seed)
    mesh = Mesh("Iris")
    for _ in range(30):
        yaw = rng.uniform(0, 360)
        mesh.add(blade(around(yaw, rng.uniform(0, 0.25), -0.1), around(yaw, rng.uniform(0.15, 0.6)), rng.uniform(0.8, 1.4), 0.07, 0.25),
                 MATTE, lambda point, _: rgb(0x3E7030).mix(rgb(0x92B84C), smoothstep(0, 1, point.y)))
    for _ in range(5):
        head = around(rng.uniform(0, 360), rng.uniform(0.1, 0.45), rng.uniform(0.9, 1.2))
        mesh.add(rod(Vec(), head, 0.01, 3), MATTE, 0x5A8A3A)
        for yaw in range(0, 360, 72):
            mesh.add(blade(head, around(yaw, 0.9), 0.14, 0.09, 0.9, 2), MATTE, 0x8A6AE8)
    return mesh


def crumbs(rng: Random) -> Mesh:
    mesh = Mesh("Crumbs")
    for at in range(34):
        crumb = boulder(Vec(1, 0.5, 0.8) * rng.uniform(0.02, 0.055), at, 1, 0.4).flat()
        mesh.add(crumb.moved(around(rng.uniform(0, 360), 0.55 * rng.random() ** 0.7, 0.01), rng.uniform(0, 360)),
                 MATTE, rng.choice((0xF4E2B8, 0xE8C88A, 0xC8944E)))
    return mesh


def jetty(rng: Random) -> Mesh:
    mesh = Mesh("Jetty")
    for at in range(16):
        mesh.add(block(Vec(rng.uniform(-0.04, 0.04), 0.58, -0.26 * at), 1.5, 0.05, 0.23), PLANKS, rgb(0xB89A74) * rng.uniform(0.75, 1.1))
    for x in (-0.72, 0.72):
        for z in (-0.1, -1.9):
            mesh.add(lathe([(0.09, -1.5), (0.08, 0.85), (0.08, 0.85), (0, 0.86)], 8).moved(Vec(x, 0, z)), MATTE, 0x74604A)
    return mesh


def pike() -> Mesh:
    """It is 2 m long, with its nose toward +Z."""
    outline = [(-0.8, 0.018), (-0.62, 0.05), (-0.35, 0.095), (0, 0.122), (0.35, 0.122), (0.58, 0.11), (0.74, 0.085), (0.9, 0.064),
               (0.98, 0.044), (1, 0)]
    ribs = [Vec(girth, 0, z).mix(Vec(next_girth, 0, next_z), step / 6)
            for (z, girth), (next_z, next_girth) in zip(outline, outline[1:]) for step in range(6)] + [Vec(0, 0, 1)]

    def skin(point: Vec, normal: Vec) -> Vec:
        back = rgb(0x66762E).mix(rgb(0xEEE8A0), smoothstep(0.1, 0.45, fractal(point * Vec(1, 1, 0.7), 0.035, 1)) * (point.z < 0.62))
        return back.mix(rgb(0xEEE8C0), smoothstep(0.1, -0.6, normal.y))

    mesh = Mesh("Pike").add(loft([[Vec(rib.x).turned(roll=18 * at) * Vec(1, 1.2 - 0.7 * smoothstep(0.55, 0.95, rib.z), 1) + Vec(0, 0, rib.z)
                                   for at in range(20)] for rib in ribs]), PAINT, skin)
    fins: list[Shape] = []
    for side in (-1, 1):
        mesh.add(ellipsoid(Vec(0.02, 0.02, 0.024), 2).moved(Vec(0.062 * side, 0.055, 0.72)), PAINT, 0x14120A)
        fins += [polygon(Vec(0, 0, -0.74), Vec(0, 0.14 * side, -0.87), Vec(0, 0.21 * side, -1.04), Vec(0, 0, -0.93)),
                 polygon(Vec(0, 0.08 * side, -0.38), Vec(0, 0.23 * side, -0.52), Vec(0, 0.19 * side, -0.64), Vec(0, 0.04 * side, -0.62))]
        fins += [polygon(*(Vec(x * side, -0.06, z + back) for x, back in ((0.09, 0), (0.24, -0.09), (0.25, -0.18), (0.16, -0.18), (0.09, -0.07))))
                 for z in (0.52, 0.02)]
    for fin in fins:
        mesh.add(fin, MATTE, 0xB8682E)
    return mesh


def add_swimmer(glb: Glb, mesh: Mesh) -> None:
    """Two targets, a quarter of a beat apart, run a wave down its body. Its clip is swim."""
    index = glb.mesh(mesh)
    for item, primitive in zip(glb.json["meshes"][index]["primitives"], mesh.primitives.values()):
        item["targets"] = [{"POSITION": glb.accessor([[round(0.04 * (0.8 - point.z) ** 2 * wave(3 * point.z), 3), 0, 0]
                                                      for point in primitive.points])} for wave in (math.sin, math.cos)]
    glb.root({"name": mesh.name, "mesh": index})
    glb.clip("swim", 1.2, {(len(glb.json["nodes"]) - 1, "weights"): lambda t: (round(math.cos(t), 6), round(math.sin(t), 6))})


def build() -> Glb:
    glb, rng = Glb(), Random(4)
    glb.place(Mesh("Ground").add(terrain(bed, 40, 5, 96), TURF, silt))
    glb.place(Mesh("Water").add(polygon(Vec(-11, 0, 7), Vec(11, 0, 7), Vec(11, 0, -7), Vec(-11, 0, -7)), SURFACE, 0x3A9A9A))
    glb.place(jetty(rng), Vec(-2.4, 0, -4.4), 14)

    pads = [lily_pad(seed, color) for seed, color in enumerate((0x38742E, 0x4A8432, 0x2E6836, 0x648A32))]
    lilies = [lily(0xFF6FA8), lily(0xFF9AC0), lily(0xFFFFFF)]
    for shelter in SHELTERS:
        laid: list[tuple[Vec, float]] = []
        for _ in range(330):
            place = shelter + shelter.unit() * 0.7 + around(rng.uniform(0, 360), 2.7 * rng.random() ** 0.6)
            radius = rng.uniform(0.15, 0.42)
            if shore(place.x, place.z) < 0.95 and all((place - other).length() > radius + reach + 0.06 for other, reach in laid):
                laid.append((place, radius))
                glb.place(rng.choice(pads), place + UP * 0.02, rng.uniform(0, 360), radius)
        scatter(glb, rng, lilies, (place + Vec(0.1, 0.04, 0.1) for place, _ in laid[::7]), 0.85, 1.25)
    for place in FOOD:
        glb.place(crumbs(rng), place)

    stones = [rock(1, 0x84827A), rock(2, 0x989284), rock(3, 0x6E726E)]
    scatter(glb, rng, stones, (rim(rng.uniform(0, 360), rng.uniform(0.97, 1.06)) for _ in range(110)), 0.16, 0.48)
    scatter(glb, rng, stones, (rim(rng.uniform(0, 360), rng.uniform(0.72, 1)) for _ in range(260)), 0.05, 0.17)
    scatter(glb, rng, [weed(1, 0x3E8A4A), weed(2, 0x5A9440)], (rim(rng.uniform(0, 360), rng.uniform(0.62, 0.85)) for _ in range(60)), 0.3, 0.6)
    clumps = [reeds(seed, 16, 0.6, True) for seed in (3, 4)]
    scatter(glb, rng, clumps, (rim(yaw + rng.uniform(-14, 14), rng.uniform(0.9, 1.05)) for yaw in (122, 245) * 7), 0.7, 1)
    scatter(glb, rng, [iris(1), iris(2)],
            (rim(yaw + rng.uniform(-8, 8), rng.uniform(0.98, 1.1)) for yaw in (52, 100, 150, 170, 228, 268, 308) * 4), 0.8, 1.2)
    scatter(glb, rng, [grass(1), grass(2, flowers=0xFFF4E0), grass(3, flowers=0xFFD030)],
            (place for place in spots(rng, 700, -14, -10, 14, 8, bed) if shore(place.x, place.z) > 1.14), 0.6, 1)
    scatter(glb, rng, [bush(1, Vec(1.3, 0.9, 1.2), cards=60), bush(2, Vec(1.1, 1, 1.1), 0x74943C, 60)],
            (rim(yaw, rng.uniform(1.3, 1.5)) for yaw in (*range(100, 185, 9), *range(222, 270, 8))))
    add_swimmer(glb, pike())
    return glb
