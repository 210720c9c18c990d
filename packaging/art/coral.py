"""Corals, sponges and weed. Each is about a meter across, and grows from its origin."""

import math
from random import Random

from . import textures
from .materials import MATTE, Material
from .mesh import Mesh
from .noise import fractal
from .plants import blade
from .shapes import boulder, card, lathe, tube
from .vector import UP, Vec, around, clamp, direction, rgb

POLYPS = Material("Polyps", 0.85, textures.polyps, 0.9, bump=0.8)
MEANDERS = Material("Meanders", 0.8, textures.meanders, 0.9, bump=0.7)
LACE = Material("Lace", 0.9, textures.lace, pixels=256, has_holes=True)


def staghorn(seed: int, color: int) -> Mesh:
    rng = Random(seed)
    mesh = Mesh("Staghorn")

    def paint(point: Vec, _: Vec) -> Vec:
        return (rgb(color) * (0.35 + 0.8 * point.length())).mix(rgb(0xFFF2DC), 0.6 * clamp(point.length() * 3 - 2.4))

    def grow(start: Vec, way: Vec, level: int) -> None:
        end = start + way * rng.uniform(0.26, 0.4)
        radius = 0.062 - 0.012 * level
        if level == 2:
            mesh.add(tube([start, end, end + way * 0.04], [radius, radius * 0.7, 0], 4), MATTE, paint)
            return
        mesh.add(tube([start, end + way * 0.02], [radius, radius - 0.012], 4), MATTE, paint)
        for _ in range(2 + level):
            grow(end, (way + direction(rng) * 0.75 + UP * 0.35).unit(), level + 1)

    for at in range(5):
        grow(UP * -0.05, around(at * 90, 1.1 * (at > 0), 0.8).unit(), 0)
    return mesh


def brain(seed: int, color: int) -> Mesh:
    return Mesh("Brain coral").add(boulder(Vec(0.6, 0.48, 0.6), seed, 4, 0.12).moved(UP * 0.15), MEANDERS,
                                   lambda point, _: rgb(color) * (0.6 + point.y))


def plates(seed: int, color: int) -> Mesh:
    rng = Random(seed)
    mesh = Mesh("Plate coral")
    for tier in range(3):
        size, foot = 1 - 0.22 * tier, around(tier * 140, 0.3, 0.24 * tier - 0.05)
        plate = lathe([(0.1, -0.3), (0.25, 0.1), (0.9, 0.25), (0.82, 0.28), (0, 0.2)], 18).warped(
            lambda point: point * (size * (1 + 0.25 * fractal(point + foot * 9, 0.4, 2))))
        mesh.add(plate.moved(foot, rng.uniform(0, 360), 7), POLYPS, lambda point, _: (rgb(color) * 0.8).mix(
            rgb(color).mix(rgb(0xFFF4E0), 0.3), clamp(((point - foot).length() / size - 0.5) * 2.5)))
    return mesh


def sponge(seed: int, color: int) -> Mesh:
    rng = Random(seed)
    mesh = Mesh("Tube sponge")
    for at in range(6):
        height, lean = rng.uniform(0.5, 1.4), around(at * 60, rng.uniform(0.15, 0.4))
        pipe = lathe([(0.07, -0.1), (0.13, 0.35), (0.135, 0.92), (0.1, 1), (0.07, 0.7)], 7).warped(
            lambda point: point * Vec(1, height, 1) + lean * (0.4 + math.sqrt(max(point.y, 0))))
        mesh.add(pipe, POLYPS, lambda point, _: rgb(color) * (0.25 + 0.95 * max(point.y / height, 0) ** 2))
    return mesh


def fan(color: int) -> Mesh:
    mesh = Mesh("Sea fan").add(card(Vec(0, 0.8), Vec(0, 0.1, 1), 1.8), LACE, color)
    return mesh.add(card(Vec(0.25, 0.5, 0.15), Vec(0.6, 0.2, 1), 1.2, Vec(0.4, 1)), LACE, color)


def weed(seed: int, color: int) -> Mesh:
    rng = Random(seed)
    mesh = Mesh("Sea grass")
    for _ in range(16):
        leaf = blade(around(rng.uniform(0, 360), rng.uniform(0, 0.5), -0.1), around(rng.uniform(0, 360), 0.25) + Vec(0.2),
                     rng.uniform(0.6, 1.5), 0.07, 0.15)
        mesh.add(leaf, MATTE, lambda point, _: rgb(color) * (0.5 + 0.7 * point.y))
    return mesh
