"""For the two samples that are flat, in the XY plane: scenery that an orthographic camera sees from +Z."""

import math
from random import Random

from ..glb import Glb
from ..materials import MATTE, Material
from ..mesh import Mesh
from ..noise import fractal
from ..plants import bush
from ..shapes import loft, polygon, terrain
from ..vector import Vec, rgb, smoothstep


def build_night() -> Glb:
    """For `fire-birds`: stars, a moon, and ranks of pines that glow faintly, so that they need no light."""
    glb, rng = Glb(), Random(2)
    mesh = Mesh("Night")

    def disc(center: Vec, radius: float, sides: int, glow: int) -> None:
        rim = (center + Vec(radius).turned(roll=360 * at / sides) for at in range(sides))
        mesh.add(polygon(*rim), Material("Heavens", 1, glow=glow), 0)

    for _ in range(260):
        disc(Vec(rng.uniform(-16, 16), rng.uniform(-2, 7), -6), 0.008 + 0.02 * rng.random() ** 4, 5, 0xB8C4E0)
    disc(Vec(-6, 3.2, -5.5), 0.62, 40, 0xD8E0F0)
    for rank, (glow, level, size) in enumerate(((0x222C50, -1.6, 0), (0x18203E, -2.9, 0.45), (0x0E142A, -4.1, 0.9), (0x05070F, -5.5, 1.9))):
        material = Material(f"Rank {rank + 1}", 1, glow=glow)

        def crest(x: float) -> Vec:
            return Vec(x, level + (1.1 - 0.25 * rank) * fractal(Vec(x, 0, rank * 9), 4, 5) + (x / 10) ** 2 * 0.9, rank - 5)

        tops = [crest(at / 5) for at in range(-80, 81)]
        mesh.add(loft([[Vec(top.x, -9, top.z) for top in tops], tops], False).flat(), material, 0)
        for _ in range(round(95 / size) if size else 0):
            foot = crest(rng.uniform(-16, 16))
            height = size * rng.uniform(0.6, 1.2) * (0.6 + abs(foot.x) / 12)
            for tier in range(2 + 2 * rank):
                rise = tier / (2 + 2 * rank)
                hem, half = foot + Vec(0, height * (rise * 0.9 - 0.05)), Vec(height * 0.22 * (1.05 - rise))
                mesh.add(polygon(hem - half, hem + half, hem + Vec(0, height * 0.36)), material, 0)
    glb.place(mesh)
    return glb


def build_lagoon() -> Glb:
    """For `heading-flock`: islets in shallow water. It is built level, and the scene stands it up."""
    glb, rng = Glb(), Random(5)

    def land(x: float, z: float) -> float:
        islets = ((-12, -5, 5.5), (13, 6, 6.5), (5, -8.5, 2.6), (-19, 9, 4))
        nearest = max(1 - math.hypot(x - a, z - b) / radius for a, b, radius in islets)
        return 0.6 * nearest + 0.24 * fractal(Vec(x, 0, z), 3.2, 4)

    def paint(point: Vec, _: Vec) -> Vec:
        level = land(point.x, point.z)
        color = rgb(0x0C4A78)
        for start, end, tint in ((-1.1, -0.35, 0x14809C), (-0.4, -0.02, 0x58CCC0), (-0.03, 0.04, 0xF4E8C4), (0.12, 0.22, 0x6E9440)):
            color = color.mix(rgb(tint), smoothstep(start, end, level))
        return color

    ground = terrain(lambda x, z: 0, 26, 22, 84).warped(lambda point: point * Vec(1, 1, 0.6)).flat()
    glb.place(Mesh("Lagoon").add(ground, MATTE, paint))
    crowns = [bush(seed, Vec(0.42, 0.3, 0.42), color, 22) for seed, color in enumerate((0x4E8434, 0x78A03C))]
    for _ in range(2200):
        x, z = rng.uniform(-24, 24), rng.uniform(-14, 14)
        if land(x, z) > 0.21:
            glb.place(rng.choice(crowns), Vec(x, 0, z), rng.uniform(0, 360), rng.uniform(0.7, 1.4))
    return glb
