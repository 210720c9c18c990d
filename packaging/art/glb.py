"""Writes meshes, and the nodes that place them, as binary glTF."""

import json
import math
import struct
from typing import Any, Callable, Sequence

from . import textures
from .materials import Material
from .mesh import Mesh, Primitive
from .vector import Vec, clamp, rgb

Json = dict[str, Any]
Rows = Sequence[Sequence[float]]


def quaternion(degrees: float, axis: int = 0) -> list[float]:
    half = math.radians(degrees) / 2
    return [round(math.sin(half), 6) * (at == axis) for at in range(3)] + [round(math.cos(half), 6)]


class Glb:
    def __init__(self, is_exact: bool = False) -> None:
        """Positions are rounded to a millimeter, unless it `is_exact`."""
        self.steps_per_meter = 2**40 if is_exact else 1024
        self.json: Json = {"asset": {"version": "2.0", "generator": "Covey"}, "scenes": [{"nodes": []}], "scene": 0}
        self.data = bytearray()
        self.materials: dict[Material, int] = {}
        self.images: dict[bytes, int] = {}
        self.meshes: dict[Mesh, int] = {}

    def add(self, key: str, item: Json) -> int:
        items: list[Json] = self.json.setdefault(key, [])
        items.append(item)
        return len(items) - 1

    def root(self, node: Json) -> None:
        self.json["scenes"][0]["nodes"].append(self.add("nodes", node))

    def place(self, mesh: Mesh, at: Vec = Vec(), yaw: float = 0, scale: float = 1) -> None:
        """A mesh is stored once, however often it is placed."""
        node: Json = {"mesh": self.mesh(mesh), "translation": [round(part, 2) for part in at]}
        if yaw:
            node["rotation"] = quaternion(yaw, 1)
        if scale != 1:
            node["scale"] = [round(scale, 2)] * 3
        self.root(node)

    def mesh(self, mesh: Mesh) -> int:
        if mesh not in self.meshes:
            primitives = [self._primitive(primitive, *kind) for kind, primitive in mesh.primitives.items()]
            self.meshes[mesh] = self.add("meshes", {"name": mesh.name, "primitives": primitives})
        return self.meshes[mesh]

    def accessor(self, rows: Rows, code: str = "f") -> int:
        """`code` is that of `struct`. Bytes are normalized."""
        width = len(rows[0])
        layout = struct.Struct(f"<{width}{code}" + ("x" if code == "b" else ""))
        packed = b"".join(layout.pack(*row) for row in rows)
        item: Json = {"bufferView": self._view(packed), "count": len(rows),
                      "componentType": {"b": 5120, "B": 5121, "H": 5123, "I": 5125, "f": 5126}[code],
                      "type": {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[width]}
        if code in "bB":
            item["normalized"] = True
        if code == "b":
            self.json["bufferViews"][-1]["byteStride"] = layout.size
            self._use("KHR_mesh_quantization", "extensionsUsed", "extensionsRequired")
        if code == "f" and width in (1, 3):
            columns = list(zip(*layout.iter_unpack(packed)))
            item |= {"min": list(map(min, columns)), "max": list(map(max, columns))}
        return self.add("accessors", item)

    def clip(self, name: str, seconds: float, channels: dict[tuple[int, str], Callable[[float], Sequence[float]]], gaps: int = 16) -> None:
        """Each channel, by its node and path, is a function of the phase in radians. `gaps` are those between its keys."""
        keys = range(gaps + 1)
        times = self.accessor([[seconds * key / keys[-1]] for key in keys])
        samplers = []
        for (_, path), value_at in channels.items():
            rows = [value_at(math.tau * key / keys[-1]) for key in keys]
            flat: Rows = [[number] for row in rows for number in row]
            samplers.append({"input": times, "output": self.accessor(flat if path == "weights" else rows)})
        self.add("animations", {"name": name, "samplers": samplers, "channels": [
            {"sampler": at, "target": {"node": node, "path": path}} for at, (node, path) in enumerate(channels)]})

    def encoded(self) -> bytes:
        text = json.dumps(self.json | {"buffers": [{"byteLength": len(self.data)}]}, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.data), b"BIN") + self.data
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks

    def _use(self, extension: str, *lists: str) -> None:
        for key in lists:
            self.json[key] = sorted({*self.json.get(key, []), extension})

    def _view(self, data: bytes) -> int:
        view = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data)})
        self.data += data + bytes(-len(data) % 4)
        return view

    def _texture(self, png: bytes) -> Json:
        if png not in self.images:
            image = self.add("images", {"bufferView": self._view(png), "mimeType": "image/png"})
            self.images[png] = self.add("textures", {"source": image})
        return {"index": self.images[png]}

    def _material(self, material: Material) -> int:
        if material in self.materials:
            return self.materials[material]
        surface: Json = {"metallicFactor": material.metalness, "roughnessFactor": material.roughness}
        item: Json = {"name": material.name, "doubleSided": True, "pbrMetallicRoughness": surface}
        if material.pattern:
            surface["baseColorTexture"] = self._texture(textures.color_map(material.pattern, material.pixels))
        if material.pattern and material.bump:
            item["normalTexture"] = self._texture(textures.normal_map(material.pattern, material.pixels))
            item["normalTexture"]["scale"] = material.bump
        if material.has_holes:
            item |= {"alphaMode": "MASK", "alphaCutoff": 0.4}
        if material.opacity < 1:
            item["alphaMode"] = "BLEND"
            surface["baseColorFactor"] = [1, 1, 1, material.opacity]
        if material.glow:
            item["emissiveFactor"] = [round(part, 4) for part in rgb(material.glow)]
        if material.glow_strength != 1:
            item["extensions"] = {"KHR_materials_emissive_strength": {"emissiveStrength": material.glow_strength}}
            self._use("KHR_materials_emissive_strength", "extensionsUsed")
        self.materials[material] = self.add("materials", item)
        return self.materials[material]

    def _primitive(self, primitive: Primitive, material: Material, is_smooth: bool) -> Json:
        # Rounding to a binary fraction leaves zero bits, which git and the resource compiler compress.
        steps = self.steps_per_meter
        attributes = {
            "POSITION": self.accessor([[round(part * steps) / steps for part in point] for point in primitive.points]),
            "COLOR_0": self.accessor([[round(clamp(part) * 255) for part in (*color, 1)] for color in primitive.colors], "B")}
        if is_smooth:
            attributes["NORMAL"] = self.accessor([[round(part * 127) for part in normal] for normal in primitive.normals], "b")
        if material.pattern:
            attributes["TEXCOORD_0"] = self.accessor([[round(part * 512) / 512 for part in uv] for uv in primitive.uvs])
        indices = self.accessor([[corner] for corner in primitive.corners], "H" if len(primitive.points) < 65535 else "I")
        return {"attributes": attributes, "indices": indices, "material": self._material(material)}
