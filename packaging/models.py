"""Writes the samples' models into resources/models."""

import json
import math
import struct
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Callable, Sequence

Vector = tuple[float, float, float]
Json = dict[str, Any]


@dataclass
class Part:
    """The flat-shaded triangles of one material. Each vertex belongs to one joint."""

    points: list[Vector] = field(default_factory=list)
    joints: list[int] = field(default_factory=list)
    corners: list[int] = field(default_factory=list)

    def hull(self, points: Sequence[Vector], faces: Sequence[Sequence[int]], joint: int = 0) -> "Part":
        for face in faces:
            for at in range(2, len(face)):
                self.corners += [len(self.points) + corner for corner in (face[0], face[at - 1], face[at])]
        self.points += points
        self.joints += [joint] * len(points)
        return self

    def box(self, low: Vector, high: Vector, joint: int = 0, taper: float = 0) -> "Part":
        """`taper` is how far each side of its bottom is drawn in."""
        points = [(x + (taper if x == low[0] else -taper) * (y == low[1]), y, z)
                  for x in (low[0], high[0]) for y in (low[1], high[1]) for z in (low[2], high[2])]
        faces = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
        return self.hull(points, faces, joint)


class Glb:
    def __init__(self) -> None:
        self.json: Json = {"asset": {"version": "2.0", "generator": "Covey"}, "scenes": [{"nodes": [0]}], "scene": 0}
        self.data = b""

    def add(self, key: str, item: Json) -> int:
        items: list[Json] = self.json.setdefault(key, [])
        items.append(item)
        return len(items) - 1

    def accessor(self, rows: Sequence[Sequence[float]], code: str = "f") -> int:
        width = len(rows[0])
        packed = b"".join(struct.pack(f"<{width}{code}", *row) for row in rows)
        view = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(packed)})
        self.data += packed + bytes(-len(packed) % 4)
        columns = list(zip(*struct.iter_unpack(f"<{width}{code}", packed)))
        return self.add("accessors", {
            "bufferView": view, "count": len(rows), "componentType": {"f": 5126, "H": 5123}[code],
            "type": {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[width],
            "min": [min(column) for column in columns], "max": [max(column) for column in columns]})

    def mesh(self, parts: dict[str, tuple[int, Part]], is_skinned: bool = False,
             morphs: Sequence[Callable[[Vector, int], Vector]] = ()) -> int:
        primitives = []
        for name, (color, part) in parts.items():
            linear = [round(((color >> shift & 255) / 255) ** 2.2, 4) for shift in (16, 8, 0)]
            material = {"name": name, "doubleSided": True,
                        "pbrMetallicRoughness": {"baseColorFactor": linear + [1], "metallicFactor": 0}}
            primitive: Json = {"attributes": {"POSITION": self.accessor(part.points)},
                               "indices": self.accessor([[corner] for corner in part.corners], "H"),
                               "material": self.add("materials", material)}
            if is_skinned:
                primitive["attributes"]["JOINTS_0"] = self.accessor([[joint, 0, 0, 0] for joint in part.joints], "H")
                primitive["attributes"]["WEIGHTS_0"] = self.accessor([[1, 0, 0, 0]] * len(part.joints))
            if morphs:
                primitive["targets"] = [{"POSITION": self.accessor(list(map(morph, part.points, part.joints)))}
                                        for morph in morphs]
            primitives.append(primitive)
        return self.add("meshes", {"primitives": primitives})

    def clip(self, name: str, seconds: float, channels: dict[tuple[int, str], Callable[[float], Sequence[float]]]) -> None:
        """Each channel is a function of the phase, in radians."""
        keys = range(17)
        times = self.accessor([[seconds * key / keys[-1]] for key in keys])
        samplers = []
        for (_, path), value_at in channels.items():
            rows = [value_at(math.tau * key / keys[-1]) for key in keys]
            flat: list[Sequence[float]] = [[number] for row in rows for number in row]
            samplers.append({"input": times, "output": self.accessor(flat if path == "weights" else rows)})
        self.add("animations", {"name": name, "samplers": samplers, "channels": [
            {"sampler": at, "target": {"node": node, "path": path}} for at, (node, path) in enumerate(channels)]})

    def save(self, name: str) -> None:
        self.json["buffers"] = [{"byteLength": len(self.data)}]
        text = json.dumps(self.json, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.data), b"BIN") + self.data
        folder = Path(__file__).resolve().parent.parent / "resources" / "models"
        folder.mkdir(exist_ok=True)
        (folder / name).write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)


def turn(degrees: float, axis: int = 0) -> list[float]:
    half = math.radians(degrees) / 2
    return [round(math.sin(half), 6) * (at == axis) for at in range(3)] + [round(math.cos(half), 6)]


def person() -> None:
    """1.75 m tall, and skinned."""
    glb = Glb()
    hips: Vector = (0, 0.9, 0)
    joints = {"Hips": hips, "Head": (0, 1.5, 0), "Left leg": (0.1, 0.9, 0), "Right leg": (-0.1, 0.9, 0),
              "Left arm": (0.26, 1.42, 0), "Right arm": (-0.26, 1.42, 0)}
    coat = Part().box((-0.2, 0.85, -0.11), (0.2, 1.48, 0.11), 0, 0.03)
    coat.box((0.21, 0.88, -0.06), (0.31, 1.46, 0.06), 4, 0.01).box((-0.31, 0.88, -0.06), (-0.21, 1.46, 0.06), 5, 0.01)
    legs = Part().box((0.015, 0, -0.08), (0.18, 0.9, 0.09), 2, 0.02).box((-0.18, 0, -0.08), (-0.015, 0.9, 0.09), 3, 0.02)
    legs.box((-0.115, 1.68, -0.12), (0.115, 1.76, 0.16), 1)
    face = Part().box((-0.1, 1.5, -0.1), (0.1, 1.7, 0.11), 1, 0.02)
    mesh = glb.mesh({"Coat": (0xF2F2F2, coat), "Trousers": (0x4A4F5C, legs), "Face": (0xF5D5B8, face)}, is_skinned=True)
    for at, (name, place) in enumerate(joints.items()):
        glb.add("nodes", {"name": name, "translation": [a - b * (at > 0) for a, b in zip(place, hips)]})
    glb.json["nodes"][0]["children"] = list(range(1, len(joints)))
    binds = glb.accessor([[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1] for x, y, z in joints.values()])
    skin = glb.add("skins", {"joints": list(range(len(joints))), "inverseBindMatrices": binds})
    glb.json["scenes"][0]["nodes"].append(glb.add("nodes", {"name": "Person", "mesh": mesh, "skin": skin}))

    def stride(name: str, seconds: float, swing: float, lean: float, look: float = 0) -> None:
        glb.clip(name, seconds, {
            (0, "translation"): lambda t: (0, 0.9 * math.cos(math.radians(swing * 0.7) * math.sin(t)), 0),
            (0, "rotation"): lambda t: turn(lean),
            (1, "rotation"): lambda t: turn(look * math.sin(t), 1),
            (2, "rotation"): lambda t: turn(swing * math.sin(t) - lean),
            (3, "rotation"): lambda t: turn(-swing * math.sin(t) - lean),
            (4, "rotation"): lambda t: turn(-swing * math.sin(t)),
            (5, "rotation"): lambda t: turn(swing * math.sin(t))})

    stride("walk", 1.1, 25, 2)
    stride("run", 0.65, 45, 12)
    stride("look", 2.5, 2, 0, 70)
    glb.save("person.glb")


def pigeon() -> None:
    """With morph targets for raised wings, folded wings and a lowered head."""
    glb = Glb()
    body, wing, head = range(3)
    spindle = [(0, 2, 4), (0, 4, 3), (0, 3, 5), (0, 5, 2), (1, 4, 2), (1, 3, 4), (1, 5, 3), (1, 2, 5)]
    grey = Part().hull([(0, 0.02, 0.15), (0, 0, -0.16), (0.07, 0, 0.04), (-0.07, 0, 0.04), (0, 0.07, 0.04), (0, -0.09, 0.03)], spindle, body)
    for side in (1, -1):
        grey.hull([(0.04 * side, 0.04, 0.09), (0.3 * side, 0.04, 0.02), (0.2 * side, 0.04, -0.07), (0.04 * side, 0.04, -0.05)], [(0, 1, 2, 3)], wing)
    dark = Part().hull([(0, 0.09, 0.21), (0, 0.03, 0.07), (0.035, 0.09, 0.14), (-0.035, 0.09, 0.14), (0, 0.135, 0.14), (0, 0.03, 0.14)], spindle, head)
    dark.hull([(0, 0.01, -0.1), (0.055, 0, -0.25), (-0.055, 0, -0.25)], [(0, 1, 2)], body)

    def raised(point: Vector, part: int) -> Vector:
        reach = (abs(point[0]) - 0.04) * (part == wing)
        return (0, reach * 0.9, 0)

    def folded(point: Vector, part: int) -> Vector:
        reach = (abs(point[0]) - 0.04) * (part == wing)
        return (-math.copysign(reach * 0.93, point[0]), -reach * 0.12, -reach * 0.7)

    def lowered(point: Vector, part: int) -> Vector:
        return (0, (0.07 - point[2]) * 1.3 * (part == head), 0.02 * (part == head))

    mesh = glb.mesh({"Feathers": (0xB9C0CE, grey), "Head and tail": (0x56607A, dark)}, morphs=[raised, folded, lowered])
    glb.add("nodes", {"name": "Pigeon", "mesh": mesh})
    glb.clip("fly", 0.22, {(0, "weights"): lambda t: (round(math.sin(t), 6), 0, 0)})
    glb.clip("peck", 1.6, {(0, "weights"): lambda t: (0, 1, round(max(math.sin(t), 0) ** 4, 6))})
    glb.save("pigeon.glb")


def fort() -> None:
    """A yard of 30 by 22 m, with walls, crates, and a terrace that has stairs and a ramp."""
    glb = Glb()
    walls = Part()
    for x0, z0, x1, z1 in [(-15, -11, 15, -10.4), (-15, 10.4, -13, 11), (-10, 10.4, 15, 11), (-15.6, -11, -15, 11), (15, -11, 15.6, 11),
                           (-8.3, -6, -7.7, 5), (-7.7, 4.4, -1, 5), (3, 4.4, 10, 5), (9.4, -1, 10, 4.4), (-3, -1.3, 4, -0.7)]:
        walls.box((x0, 0, z0), (x1, 1.2 if z0 > 10 else 2.2, z1))
    terrace = Part().box((3, 0, -10.4), (15, 1.2, -6.5))
    for step in range(5):
        terrace.box((11, 0, -6.5 + 0.4 * step), (14, 1 - 0.2 * step, -6.1 + 0.4 * step))
    terrace.hull([(3, 1.2, -10.4), (3, 1.2, -7.5), (-2, 0, -7.5), (-2, 0, -10.4), (3, 0, -7.5)], [(3, 2, 1, 0), (1, 2, 4)])
    crates = Part()
    for x, z, size in [(-12.5, -2, 1.5), (-12.6, -0.6, 1), (0.5, 7.8, 1.4), (6.5, 1.5, 1.5), (-4.5, -5, 1.4)]:
        crates.box((x - size / 2, 0, z - size / 2), (x + size / 2, size, z + size / 2))
    glb.add("nodes", {"name": "Fort", "mesh": glb.mesh({"Walls": (0xA9A294, walls), "Terrace": (0x8A93A6, terrace), "Crates": (0xB9834A, crates)})})
    glb.save("fort.glb")


if __name__ == "__main__":
    person()
    pigeon()
    fort()
