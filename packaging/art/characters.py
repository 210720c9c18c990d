"""Animated models: a skinned person, and a pigeon with morph targets."""

import math
from typing import Callable

from .gaits import ANKLE, HEEL, HIP, KNEE, RUN, STAND, TOE, WALK, Gait
from .glb import Glb, Json, quaternion
from .shapes import Shape, ellipsoid, lathe, loft, tube
from .vector import Vec, rgb, smoothstep

Parts = list[tuple[Shape, int]]
"""Shapes, each with the number of the joint or limb that it belongs to."""


def _primitive(glb: Glb, name: str, color: int, parts: Parts) -> Json:
    """Its color is in its material, so that a scene can tint it by name."""
    corners: list[list[int]] = []
    first = 0
    for shape, _ in parts:
        corners += [[first + face[corner]] for face in shape.faces for at in range(2, len(face)) for corner in (0, at - 1, at)]
        first += len(shape.points)
    surface = {"baseColorFactor": [*(round(part, 4) for part in rgb(color)), 1], "metallicFactor": 0, "roughnessFactor": 0.75}
    return {"attributes": {"POSITION": glb.accessor([list(point) for shape, _ in parts for point in shape.points]),
                           "NORMAL": glb.accessor([list(normal) for shape, _ in parts for normal in shape.normals()])},
            "indices": glb.accessor(corners, "H"),
            "material": glb.add("materials", {"name": name, "doubleSided": True, "pbrMetallicRoughness": surface})}


def _shoe() -> Shape:
    sections = ((HEEL, 0, 0.04), (HEEL, 0.04, 0.09), (0.03, 0.052, 0.1), (0.11, 0.055, 0.06), (TOE, 0.035, 0.035), (TOE, 0, 0.015))
    return loft([[Vec(x * width, y * height, z) for x, y in ((1, 0), (1, 0.6), (0.5, 1), (-0.5, 1), (-1, 0.6), (-1, 0))]
                 for z, width, height in sections])


def person() -> Glb:
    """1.75 m tall, in a tunic and a cap. Its clips are walk, run, look and idle."""
    hips, head = 0, 1
    joints = [("Hips", Vec(0, HIP), hips), ("Head", Vec(0, 1.5), hips)]
    tunic = lathe([(0, 0.72), (0.21, 0.72), (0.16, 1), (0.2, 1.28), (0.21, 1.41), (0.07, 1.5)], 10)
    coat: Parts = [(tunic.warped(lambda point: point * Vec(1, 1, 0.68)), hips),
                   (lathe([(0.16, 1.66), (0.11, 1.69), (0.08, 1.74), (0, 1.76)], 10), head)]
    dark: Parts = [(lathe([(0.172, 0.97), (0.172, 1.03)], 10).warped(lambda point: point * Vec(1, 1, 0.7)), hips)]
    skin: Parts = [(ellipsoid(Vec(0.09, 0.12, 0.1)).moved(Vec(0, 1.6, 0.01)), head),
                   (ellipsoid(Vec(0.02, 0.03, 0.03), 1).moved(Vec(0, 1.6, 0.11)), head)]
    for name, side in (("Left", 1), ("Right", -1)):
        leg, shin, foot, arm, forearm = range(len(joints), len(joints) + 5)
        hip, knee, ankle = Vec(0.09 * side, HIP), Vec(0.095 * side, KNEE), Vec(0.095 * side, ANKLE)
        shoulder, elbow, wrist = Vec(0.22 * side, 1.4), Vec(0.26 * side, 1.13), Vec(0.26 * side, 0.89)
        joints += [(f"{name} leg", hip, hips), (f"{name} shin", knee, leg), (f"{name} foot", ankle, shin),
                   (f"{name} arm", shoulder, hips), (f"{name} forearm", elbow, arm)]
        dark += [(tube([hip, knee], [0.09, 0.062], 7), leg), (ellipsoid(Vec(0.063, 0.063, 0.063), 2).moved(knee), shin),
                 (tube([knee, knee.mix(ankle, 0.3), ankle], [0.06, 0.066, 0.042], 7), shin),
                 (_shoe().moved(Vec(ankle.x)), foot)]
        coat += [(ellipsoid(Vec(0.07, 0.065, 0.07), 2).moved(shoulder), arm), (tube([shoulder, elbow], [0.062, 0.05], 7), arm),
                 (tube([elbow + Vec(0, 0.04), elbow, wrist], [0.02, 0.05, 0.038], 7), forearm)]
        skin.append((ellipsoid(Vec(0.035, 0.06, 0.045), 2).moved(wrist - Vec(0, 0.04)), forearm))

    glb = Glb()
    primitives = []
    for name, color, parts in (("Coat", 0xF2F2F2, coat), ("Trousers", 0x3E3A3C, dark), ("Face", 0xE8B894, skin)):
        rows = [[joint, 0, 0, 0] for shape, joint in parts for _ in shape.points]
        primitives.append(_primitive(glb, name, color, parts))
        primitives[-1]["attributes"] |= {"JOINTS_0": glb.accessor(rows, "H"), "WEIGHTS_0": glb.accessor([[255, 0, 0, 0]] * len(rows), "B")}
    glb.root({"name": "Hips", "translation": list(joints[hips][1])})
    for name, place, parent in joints[1:]:
        node = glb.add("nodes", {"name": name, "translation": [round(part, 4) for part in place - joints[parent][1]]})
        glb.json["nodes"][parent].setdefault("children", []).append(node)
    binds = glb.accessor([[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *(place * -1), 1] for _, place, _ in joints])
    glb.root({"name": "Person", "mesh": glb.add("meshes", {"primitives": primitives}),
              "skin": glb.add("skins", {"joints": list(range(len(joints))), "inverseBindMatrices": binds})})

    def add_clip(name: str, seconds: float, gait: Gait, look: float = 0) -> None:
        def limbs(leg: int, lag: float) -> dict[tuple[int, str], Callable[[float], list[float]]]:
            def bone(which: int) -> Callable[[float], list[float]]:
                return lambda t: quaternion(gait.leg_angles(t / math.tau + lag)[which])

            return {**{(leg + which, "rotation"): bone(which) for which in range(3)},
                    (leg + 3, "rotation"): lambda t: quaternion(-max(gait.arm_swing, 1) * math.sin(t + math.tau * lag)),
                    (leg + 4, "rotation"): lambda t: quaternion(-10 - 6 * gait.lean)}

        glb.clip(name, seconds, {
            (hips, "translation"): lambda t: (0, round(gait.hip_height(t / math.tau), 6), 0),
            (hips, "rotation"): lambda t: quaternion(gait.lean),
            (head, "rotation"): lambda t: quaternion(look * math.sin(t), 1), **limbs(2, 0), **limbs(7, 0.5)}, 64 if gait.stride else 16)

    add_clip("walk", 1.1, WALK)
    add_clip("run", 0.65, RUN)
    add_clip("look", 2.5, STAND, 70)
    add_clip("idle", 4, STAND, 8)
    return glb


def pigeon() -> Glb:
    """Its targets raise the wings, fold them, and lower the head. Its clips are fly and peck."""
    body, wing = range(2)
    trunk = tube([Vec(0, 0.005, -0.17), Vec(0, 0, -0.09), Vec(0, -0.01, 0), Vec(0, 0, 0.07), Vec(0, 0.02, 0.125)], [0.01, 0.042, 0.066, 0.058, 0.015], 8)
    neck = tube([Vec(0, 0.01, 0.07), Vec(0, 0.06, 0.12), Vec(0, 0.095, 0.14), Vec(0, 0.103, 0.165), Vec(0, 0.09, 0.21)], [0.052, 0.035, 0.03, 0.02, 0], 7)
    tail = loft([[Vec(x * width, 0.012, z + abs(x) * 0.015) for x in (-1, 0, 1)] for width, z in ((0.025, -0.1), (0.055, -0.25))], False)
    grey: Parts = [(trunk, body)]
    dark: Parts = [(neck, body), (tail, body)]
    for side in (1, -1):
        ribs = [[Vec(x * side, 0.04, front), Vec(x * side, 0.05, (2 * front + back) / 3), Vec(x * side, 0.035, back)][::side]
                for x, front, back in ((0.04, 0.08, -0.05), (0.13, 0.105, -0.05), (0.22, 0.07, -0.055), (0.3, -0.03, -0.06))]
        grey.append((loft(ribs[:3], False), wing))
        dark += [(loft(ribs[2:], False), wing), (tube([Vec(0.02 * side, -0.06), Vec(0.02 * side, -0.09, 0.01)], [0.008, 0.005], 3), body)]

    def raised(point: Vec, part: int) -> Vec:
        return Vec(0, (abs(point.x) - 0.04) * 0.9 * (part == wing))

    def folded(point: Vec, part: int) -> Vec:
        reach = (abs(point.x) - 0.04) * (part == wing)
        return Vec(-math.copysign(reach * 0.95, point.x), -reach * 0.08, -reach * 0.6)

    def lowered(point: Vec, part: int) -> Vec:
        return Vec(0, -0.16, 0.02) * (smoothstep(0.05, 0.2, point.z) * (part == body))

    glb = Glb()
    primitives = [_primitive(glb, name, color, parts) | {"targets": [
        {"POSITION": glb.accessor([list(morph(point, part)) for shape, part in parts for point in shape.points])}
        for morph in (raised, folded, lowered)]} for name, color, parts in (("Feathers", 0xB9C0CE, grey), ("Head and tail", 0x56607A, dark))]
    glb.root({"name": "Pigeon", "mesh": glb.add("meshes", {"primitives": primitives})})
    glb.clip("fly", 0.22, {(0, "weights"): lambda t: (round(math.sin(t), 6), 0, 0)})
    glb.clip("peck", 1.6, {(0, "weights"): lambda t: (0, 1, round(max(math.sin(t), 0) ** 4, 6))})
    return glb
