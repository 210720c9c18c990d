"""For `reef`: rippled sand, and outcrops that are overgrown with coral. It is seen from +Z."""

from random import Random

from .. import coral, textures
from ..glb import Glb
from ..landscape import scatter, spots
from ..materials import Material
from ..mesh import Mesh
from ..noise import fractal
from ..shapes import Shape, boulder, terrain
from ..vector import UP, Vec, rgb, smoothstep

SAND = Material("Sand", 1, textures.ripples, 5, 256, bump=1.5)
LIMESTONE = Material("Limestone", 1, textures.crags, 2.4, bump=1)

# The centers, sizes and yaws of the scene's obstacles.
OBSTACLES = [(Vec(-13, 1.5, -4), Vec(9, 9, 7), 40), (Vec(9, 1, -9), Vec(11, 13, 8), -30), (Vec(1, 0.5, 5), Vec(7, 5, 6), 0),
             (Vec(17, 0.8, 4), Vec(6, 7, 6), 60), (Vec(-4, 4, -10), Vec(3.2, 12, 3.2), 16), (Vec(-20, 1, 7), Vec(4, 8, 5), 50)]
# Low ones in front, between the camera and the fish.
FOREGROUND = [(Vec(-8.5, 0, 15), Vec(8, 4.6, 5), 10), (Vec(8, 0, 15.5), Vec(7, 3.6, 5), -20), (Vec(-1, -0.2, 17.5), Vec(4, 1.8, 3), 0),
              (Vec(-15, 0, 13), Vec(6, 4, 5), 0), (Vec(15, 0, 13), Vec(6, 4, 4), 0)]


def seabed(x: float, z: float) -> float:
    return 0.3 * fractal(Vec(x, 0, z), 7) - 0.1


def crust(point: Vec, normal: Vec) -> Vec:
    """Rock with patches of algae and sponge."""
    color = rgb(0x8F8068).mix(rgb(0xB0607C), smoothstep(0.1, 0.5, fractal(point, 1.3)))
    color = color.mix(rgb(0x8C9A48), smoothstep(0.15, 0.5, fractal(point + Vec(40), 1.7)))
    return color * (0.75 + 0.3 * normal.y)


def outcrop(seed: int, size: Vec, detail: int) -> Shape:
    def ledged(point: Vec) -> Vec:
        return point + point.unit() * (0.4 * fractal(point * Vec(1, 2.5, 1), 1.5, 2))

    return boulder(size * 0.46, seed, detail, 0.24).warped(ledged)


def build() -> Glb:
    glb, rng = Glb(), Random(5)
    glb.place(Mesh("Sand").add(terrain(seabed, 260, 14, 40), SAND, lambda point, _: rgb(0xE6D6B0) * (0.9 + 0.15 * fractal(point, 5))))
    corals = [coral.staghorn(1, 0xFF8A5A), coral.staghorn(2, 0xC878E8), coral.staghorn(3, 0xF5CC6A), coral.brain(1, 0xE0C060),
              coral.brain(2, 0xF08A8A), coral.plates(1, 0xE8905A), coral.plates(2, 0x86B88A), coral.sponge(1, 0xB060E0),
              coral.sponge(2, 0xFFB030)]
    fans = [coral.fan(0xFF4A3C), coral.fan(0xE060B8), coral.fan(0xFF9A30)]
    weeds = [coral.weed(1, 0x6FA040), coral.weed(2, 0x9AA840)]
    rubble = [Mesh("Rubble").add(boulder(Vec(0.7, 0.4, 0.55), 4, 3, 0.4), LIMESTONE, crust)]

    for seed, (center, size, yaw) in enumerate(OBSTACLES + FOREGROUND):
        shape = outcrop(seed, size, 11).moved(center, yaw)
        glb.place(Mesh("Outcrop").add(shape, LIMESTONE, crust))
        ledges = [point - normal * 0.12 for point, normal in zip(shape.points, shape.normals())
                  if point.y > 0 and normal.y > 0.25 and normal.z > -0.45]
        count = min(round(size.x * size.z * 0.42) + 10, len(ledges))
        scatter(glb, rng, corals, rng.sample(ledges, count), 0.55, 1.15 if center.z > 10 else 1.5)
        for place in rng.sample(ledges, 3):
            glb.place(rng.choice(fans), place, rng.uniform(-40, 40), rng.uniform(0.7, 1.3))
        foot = [Vec(point.x, seabed(point.x, point.z), point.z) + (point - center).unit() * Vec(1, 0, 1) * rng.uniform(0.2, 1.6)
                for point in shape.points if abs(point.y) < 0.6]
        scatter(glb, rng, corals[3:] + weeds * 3 + rubble * 3, rng.sample(foot, 14), 0.6, 1.3)

    scatter(glb, rng, weeds + rubble, spots(rng, 70, -26, -8, 26, 22, seabed), 0.3, 0.9)
    far = outcrop(20, Vec(14, 13, 11), 7)
    backdrop = Mesh("Far outcrop").add(far, LIMESTONE, crust)
    crown = [point for point in far.points if point.y > 3.5]
    for x, z, scale in ((-36, -12, 1.3), (-24, -30, 1.5), (-3, -42, 1.1), (22, -32, 1.6), (36, -12, 1.1), (-48, -42, 2), (50, -40, 2),
                        (-34, 8, 0.7), (31, 8, 0.6)):
        glb.place(backdrop, Vec(x, 0, z), 0, scale)
        scatter(glb, rng, corals[5:7] + fans, (Vec(x, 0, z) + point * scale - UP * 0.3 for point in rng.sample(crown, 6)), 1.4, 2.4)
    return glb
