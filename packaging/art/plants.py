"""Trees, bushes, reeds and grass. Each stands on its origin."""

from random import Random

from .materials import LEAVES, MATTE
from .mesh import Mesh
from .shapes import Shape, boulder, card, lathe, loft, polygon, tube
from .vector import UP, Vec, around, clamp, direction, rgb


def add_foliage(mesh: Mesh, rng: Random, center: Vec, radii: Vec, color: Vec, cards: int, size: float) -> None:
    """Sprays of leaves round a dark core, which keeps the mass solid from afar."""
    mesh.add(boulder(radii * 0.62, rng.randrange(99), 2).moved(center), MATTE, color * 0.35)
    for _ in range(cards):
        outward = direction(rng)
        shade = rng.uniform(0.75, 1.25) * (1 + 0.35 * outward.y)
        spray = card(center + outward * radii * rng.uniform(0.7, 1), (outward + direction(rng) * 0.7 + UP * 0.3).unit(),
                     size * rng.uniform(0.8, 1.2), direction(rng))
        mesh.add(spray, LEAVES, color * Vec(shade * rng.uniform(0.85, 1.25), shade, shade))


def tree(seed: int, height: float, spread: float, color: int = 0x6F9140, cards: int = 14, boughs: int = 9) -> Mesh:
    """A broadleaf whose crown has the radius `spread`. Each bough has `cards` sprays, which are smaller if there are more."""
    rng = Random(seed)
    mesh = Mesh("Tree")
    fork = Vec(rng.uniform(-0.03, 0.03), 0.34, 0) * height
    girth = 0.035 * height
    mesh.add(tube([UP * -0.5, UP * (0.06 * height), fork, UP * (0.8 * height)], [girth * 1.6, girth, girth * 0.8, 0.02], 6),
             MATTE, 0x54463A)
    for at in range(boughs):
        rise = at / (boughs - 1)
        tip = around(at * 137.5 + rng.uniform(-25, 25), spread * 0.7 * (1 - rise ** 2.2) * rng.uniform(0.75, 1.1),
                     height * (0.47 + 0.38 * rise))
        mesh.add(tube([fork, fork.mix(tip, 0.55) - UP * (0.04 * height), tip], [girth * 0.5, girth * 0.3, 0.02], 3), MATTE, 0x54463A)
        radius = spread * rng.uniform(0.36, 0.5)
        add_foliage(mesh, rng, tip, Vec(radius, max(radius * 0.8, height * 0.13), radius), rgb(color), cards,
                    radius * 5.2 / cards ** 0.5)
    return mesh


def bush(seed: int, radii: Vec, color: int = 0x5E8439, cards: int = 36) -> Mesh:
    mesh = Mesh("Bush")
    add_foliage(mesh, Random(seed), UP * (radii.y * 0.55), radii, rgb(color), cards, min(radii) * 6 / cards ** 0.5)
    return mesh


def conifer(seed: int, height: float, color: int = 0x35573A, tiers: int = 8) -> Mesh:
    rng = Random(seed)
    mesh = Mesh("Conifer").add(lathe([(0.02 * height, -1), (0.01 * height, 0.4 * height)], 4), MATTE, 0x463A30)
    for tier in range(tiers):
        rise = tier / tiers
        top = UP * (height * min(0.38 + 0.72 * rise, 1))
        reach = height * 0.24 * (1.04 - rise)
        hem = [around(at * 22.5 + tier * 31, reach * (rng.uniform(0.8, 1.15) if at % 2 else 0.5),
                      height * (0.12 + 0.84 * rise - at % 2 * rng.uniform(0.02, 0.05))) for at in range(16)]
        skirt = Shape([*hem, top], [(at, (at + 1) % 16, 16) for at in range(16)])
        mesh.add(skirt, MATTE, lambda point, _: rgb(color) * (0.45 + 0.9 * clamp((point * Vec(1, 0, 1)).length() / reach)))
    return mesh


def blade(foot: Vec, lean: Vec, length: float, width: float, droop: float, steps: int = 3) -> Shape:
    """A leaf that starts upward and bends toward `lean`."""
    side = UP.cross(lean).turned(40).unit() * (width / 2)
    rows = []
    for at in range(steps + 1):
        share = at / steps
        middle = foot + (UP * (share - droop * share ** 3) + lean * (share * (0.4 + 0.6 * share))) * length
        rows.append([middle + side * (sign * (1 - share ** 2.5)) for sign in (-1, 1)])
    return loft(rows, False).flat()


def reeds(seed: int, count: int, radius: float, is_near: bool) -> Mesh:
    """A clump that is about 2 m tall. Near ones have leaves, and a plume or a cattail."""
    rng = Random(seed)
    mesh = Mesh("Reeds")
    for _ in range(count):
        foot = around(rng.uniform(0, 360), radius * rng.random() ** 0.5, -0.1)
        color = rgb(0x8A8046).mix(rgb(0x55602E), rng.random())
        lean = Vec(rng.uniform(-0.08, 0.22), 0, rng.uniform(-0.1, 0.1))
        height = rng.uniform(1.3, 2.5) * (1 - 0.3 * (foot.length() / radius) ** 2)
        tip = foot + (UP + lean) * height
        if not is_near:
            mesh.add(polygon(foot - Vec(0.07), foot + Vec(0.07), tip), MATTE, color)
            continue
        knee = foot + (UP + lean * 0.55) * (height * 0.55)
        mesh.add(tube([foot, knee, tip], [0.011, 0.008, 0.004], 3).flat(), MATTE, color)
        for _ in range(3):
            mesh.add(blade(foot.mix(knee, rng.uniform(0.3, 1)), around(rng.uniform(0, 360), 0.45) + Vec(0.25), rng.uniform(0.6, 1),
                           0.04, rng.uniform(0.2, 0.6)), MATTE, color)
        if rng.random() < 0.4:
            head = [tip + (tip - knee).unit() * along for along in (-0.3, -0.28, -0.1, -0.08)]
            mesh.add(tube(head, [0.005, 0.022, 0.022, 0.004], 5).flat(), MATTE, 0x4A3020)
        else:
            for at in range(6):
                mesh.add(blade(tip.mix(knee, 0.03 * at), Vec(rng.uniform(0.2, 0.9), 0, rng.uniform(-0.3, 0.3)), 0.26, 0.022, 0.35, 2),
                         MATTE, 0xB89C74)
    return mesh


def grass(seed: int, color: int = 0x86A446, flowers: int = 0) -> Mesh:
    """A patch 2 m across, with flowers of the color `flowers` unless that is 0."""
    rng = Random(seed)
    mesh = Mesh("Grass")
    for tuft in range(9):
        root = around(rng.uniform(0, 360), rng.random() ** 0.5)
        tint = rgb(color).mix(rgb(0xB8B060), rng.random() * 0.5)
        for _ in range(7):
            lean = around(rng.uniform(0, 360), rng.uniform(0.04, 0.2))
            side = around(rng.uniform(0, 360), 0.022)
            tip = root + lean * 1.4 + UP * rng.uniform(0.2, 0.45)
            mesh.add(polygon(root + lean * 0.4 - side, root + lean * 0.4 + side, tip), MATTE,
                     lambda point, _: tint * (0.55 + 2 * point.y))
        if flowers and tuft % 2 == 0:
            mesh.add(lathe([(0, 0), (0.05, 0.03), (0, 0.05)], 4).flat().moved(tip - UP * 0.02), MATTE, flowers)
    return mesh
