"""Builds node trees, of geometry and of shaders."""

from collections import Counter
from typing import Any

import bpy

from .versions import add_geometry_sockets


def socket(sockets: Any, name: str | int) -> Any:
    """By its name, its identifier or its position. Blender 3.4 has one for each type of data, of which only one is enabled."""
    enabled = [one for one in sockets if one.enabled]
    return enabled[name] if isinstance(name, int) else next(one for one in enabled if name in (one.name, one.identifier))


class Builder:
    def __init__(self, tree: Any) -> None:
        self.tree = tree

    @staticmethod
    def for_modifier(name: str) -> "Builder":
        builder = Builder(bpy.data.node_groups.new(name, "GeometryNodeTree"))
        add_geometry_sockets(builder.tree)
        return builder

    def node(self, kind: str, inputs: dict[Any, Any] | None = None, **properties: Any) -> Any:
        """Each input is given a value, or a socket to link to."""
        node = self.tree.nodes.new(kind)
        for name, value in properties.items():
            setattr(node, name, value)
        for key, value in (inputs or {}).items():
            self.feed(socket(node.inputs, key), value)
        return node

    def feed(self, target: Any, value: Any) -> None:
        if isinstance(value, bpy.types.NodeSocket):
            self.tree.links.new(value, target)
        else:
            target.default_value = value

    def output(self, kind: str, inputs: dict[Any, Any] | None = None, **properties: Any) -> Any:
        """The first of a new node's."""
        return socket(self.node(kind, inputs, **properties).outputs, 0)

    def math(self, operation: str, *values: Any) -> Any:
        return self.output("ShaderNodeMath", dict(enumerate(values)), operation=operation)

    def vector_math(self, operation: str, *values: Any) -> Any:
        return self.output("ShaderNodeVectorMath", dict(enumerate(values)), operation=operation)

    def vector(self, *parts: Any) -> Any:
        return self.output("ShaderNodeCombineXYZ", dict(enumerate(parts)))

    def parts_of(self, vector: Any) -> list[Any]:
        return list(self.node("ShaderNodeSeparateXYZ", {0: vector}).outputs)

    def finish(self, geometry: Any) -> Any:
        self.node("NodeGroupOutput", {0: geometry})
        self.arrange()
        return self.tree

    def arrange(self) -> None:
        """Puts each node in a column to the left of those that it feeds."""
        columns = {node.name: 0 for node in self.tree.nodes}
        links = [(link.from_node.name, link.to_node.name) for link in self.tree.links]
        for _ in range(len(columns)):
            for source, target in links:
                columns[source] = max(columns[source], columns[target] + 1)
        filled: Counter[int] = Counter()
        for name, column in columns.items():
            self.tree.nodes[name].location = (-220 * column, -240 * filled[column])
            filled[column] += 1
