"""Painted shapes, gathered by material."""

from dataclasses import dataclass, field
from typing import Callable

from .materials import Material
from .shapes import Shape
from .vector import Vec, rgb

Paint = int | Vec | Callable[[Vec, Vec], Vec]
"""0xRRGGBB, a linear color, or the linear color for a point and its normal."""


@dataclass
class Primitive:
    points: list[Vec] = field(default_factory=list)
    normals: list[Vec] = field(default_factory=list)
    colors: list[Vec] = field(default_factory=list)
    uvs: list[tuple[float, float]] = field(default_factory=list)
    corners: list[int] = field(default_factory=list)


class Mesh:
    def __init__(self, name: str) -> None:
        self.name = name
        self.primitives: dict[tuple[Material, bool], Primitive] = {}
        """By material and smoothness. Flat ones are stored without normals, which lets faces share vertices."""

    def add(self, shape: Shape, material: Material, paint: Paint) -> "Mesh":
        primitive = self.primitives.setdefault((material, shape.is_smooth), Primitive())
        normals = shape.normals()
        is_projected = material.pattern is not None and not shape.uvs
        known: dict[tuple[int, int], int] = {}

        def vertex(at: int, axis: int) -> int:
            if (at, axis) not in known:
                known[at, axis] = len(primitive.points)
                point = shape.points[at]
                x, y, z = point * (1 / material.meters)
                primitive.points.append(point)
                primitive.normals.append(normals[at])
                primitive.uvs.append(shape.uvs[at] if shape.uvs else ((z, -y), (x, z), (x, -y))[axis])
                primitive.colors.append(
                    rgb(paint) if isinstance(paint, int) else paint if isinstance(paint, Vec) else paint(point, normals[at]))
            return known[at, axis]

        for face in shape.faces:
            # A pattern is projected along the axis that the face is most square to.
            slopes = [abs(part) for part in shape.normal_of(face)] if is_projected else [0.0]
            corners = [vertex(at, slopes.index(max(slopes))) for at in face]
            for at in range(2, len(corners)):
                primitive.corners += (corners[0], corners[at - 1], corners[at])
        return self
