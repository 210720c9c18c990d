"""The boat of `ferry`. Its origin is 0.7 m over the water, and its bow points along +Z."""

from .glb import Glb
from .materials import GLASS, IRON, LIT_WINDOW, MATTE, PAINT, PLANKS
from .mesh import Mesh
from .props import add_crate, hull
from .shapes import box, lathe, panel, rod, tube
from .vector import Vec, around

WHITE = 0xF4EFE2
RED = 0xC0392B


def build() -> Glb:
    mesh = Mesh("Ferry")
    strakes = (([(0.8, -0.2), (0.88, 0.25)], RED), ([(0.88, 0.25), (0.96, 0.7), (1, 1.15)], 0x1E3550),
               ([(1, 1.15), (1.03, 1.2), (1.01, 1.28), (1.01, 1.6), (0.96, 1.6), (0.96, 1.3)], WHITE))
    for levels, color in strakes:
        mesh.add(hull(10.6, 3.7, levels, 0.4), PAINT, color)
    mesh.add(hull(10.6, 3.7, [(0.96, 1.3), (0.1, 1.3)], 0.4).flat(), PLANKS, 0xC8A070)

    mesh.add(box(-1.25, 1.3, -2.9, 1.25, 2.75, 2.4), PAINT, WHITE).add(box(-1.55, 2.75, -4.2, 1.55, 2.87, 2.6), PAINT, WHITE)
    mesh.add(box(-0.9, 2.87, 0.6, 0.9, 4.1, 2.1), PLANKS, 0xB07A48).add(box(-1.05, 4.1, 0.4, 1.05, 4.2, 2.35), PAINT, WHITE)
    for x in (-0.78, -0.24, 0.3):
        mesh.add(panel(x, 3.4, x + 0.48, 3.95, 2.12), GLASS, 0x27303A).add(panel(x, 2.05, x + 0.48, 2.55, 2.42), LIT_WINDOW, 0)
    for side in (-1, 1):
        for at in range(6):
            mesh.add(panel(-0.28, 1.95, 0.28, 2.52, 1.27).moved(Vec(0, 0, at * 0.84 - 2.35), 90 * side), LIT_WINDOW, 0)
        mesh.add(panel(-0.55, 3.4, 0.55, 3.95, 0.92).moved(Vec(0, 0, 1.35), 90 * side), GLASS, 0x27303A)
        mesh.add(rod(Vec(1.4 * side, 1.3, -4.05), Vec(1.4 * side, 2.8, -4.05), 0.04), PAINT, WHITE)
        for at in range(8):
            mesh.add(rod(Vec(1.5 * side, 2.87, at * 0.62 - 4.15), Vec(1.5 * side, 3.45, at * 0.62 - 4.15), 0.02, 3), PAINT, WHITE)
        for height in (3.17, 3.45):
            mesh.add(tube([Vec(1.5 * side, height, 0.2), Vec(1.5 * side, height, -4.05), Vec(1.4 * side, height, -4.15), Vec(0, height, -4.15)],
                          [0.025] * 4, 3), PAINT, WHITE)
        ring = tube([around(yaw, 0.24) for yaw in range(0, 361, 36)], [0.07] * 11)
        mesh.add(ring.moved(Vec(1.58 * side, 3.15, -2.6), roll=90), PAINT, 0xF06A20)
        for z in (-2.6, -0.9, 0.8):
            mesh.add(ring.moved(Vec(1.86 * side, 0.85, z), roll=90), MATTE, 0x202022)

    for low, high, color in ((2.87, 3.9, 0xE8B040), (3.9, 4.15, RED), (4.15, 4.45, 0x202226)):
        mesh.add(lathe([(0.48, low), (0.48, high), (0.48, high), (0, high)], 14).moved(Vec(0, 0, -0.6)), PAINT, color)
    top = Vec(0, 6.2, 2.9)
    mesh.add(rod(Vec(0, 1.4, 3.1), top, 0.05), PAINT, 0xB07A48).add(rod(Vec(-0.7, 5.3, 2.94), Vec(0.7, 5.3, 2.94), 0.03), PAINT, 0xB07A48)
    for foot in (Vec(0, 2.25, 5.2), Vec(1.5, 1.7, 1.8), Vec(-1.5, 1.7, 1.8)):
        mesh.add(rod(foot, top, 0.012, 3), IRON, 0x30343A)
    add_crate(mesh, Vec(0.5, 1.3, -3.7), 0.7)
    glb = Glb()
    glb.place(mesh, Vec(0, -0.7))
    return glb
