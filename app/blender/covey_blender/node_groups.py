"""The geometry nodes that make points of a point cache, and instances of points."""

from typing import Any

import bpy

from .nodes import Builder, socket
from .point_cache import Layout

# The names of the nodes that a reload sets.
POSES = "Poses"
POSES_PER_CLIP = "Poses per clip"
CAMERA = "Camera"
CARD_SIZE = "Card size"
STRETCH = "Stretch"
MATERIAL = "Material"

TYPES = {"velocity": "FLOAT_VECTOR", "rotation": "FLOAT_VECTOR", "scale": "FLOAT_VECTOR", "color": "FLOAT_COLOR",
         "clip": "INT", "frame": "INT"}


def points_group(layout: Layout) -> Any:
    """Makes a point cloud of the vertices of a point cache. All objects of one layout share it."""
    name = f"Covey {layout.name}"
    if name in bpy.data.node_groups:
        return bpy.data.node_groups[name]
    nodes = Builder.for_modifier(name)
    vertices = nodes.output("NodeGroupInput")
    position = nodes.output("GeometryNodeInputPosition")
    index = nodes.output("GeometryNodeInputIndex")

    def vertex(number: Any) -> Any:
        return nodes.output("GeometryNodeSampleIndex", {"Geometry": vertices, "Value": position, "Index": number},
                            data_type="FLOAT_VECTOR", domain="POINT")

    values: dict[str, Any] = {}
    for number, holds in enumerate(layout.vertices):
        own = vertex(nodes.math("MULTIPLY_ADD", index, len(layout.vertices), 1 + number))
        values |= {holds: own} if isinstance(holds, str) else dict(zip(holds, nodes.parts_of(own)))
    values.pop("", None)
    if playhead := values.pop("playhead", None):
        values["clip"] = nodes.math("FLOOR", nodes.math("DIVIDE", playhead, 2))
        values["phase"] = nodes.math("MULTIPLY_ADD", values["clip"], -2, playhead)

    # The point cache gives the nearest whole frame, and the points go on from there at their velocities. So while a
    # shutter is open they keep their number and their poses, which Cycles needs in order to blur them.
    time = nodes.node("GeometryNodeInputSceneTime")
    frame, seconds = socket(time.outputs, "Frame"), socket(time.outputs, "Seconds")
    since = nodes.math("MULTIPLY", nodes.math("SUBTRACT", frame, nodes.math("ROUND", frame)), nodes.math("DIVIDE", seconds, frame))
    place = nodes.vector_math("MULTIPLY_ADD", values["velocity"], since, values.pop("position"))
    points = nodes.output("GeometryNodePoints", {"Count": nodes.parts_of(vertex(0))[0], "Position": place, "Radius": 0.05})
    points = nodes.output("GeometryNodeSetID", {0: points, "ID": values.pop("id")})
    for attribute, value in values.items():
        points = nodes.output("GeometryNodeStoreNamedAttribute", {0: points, "Name": attribute, "Value": value},
                              data_type=TYPES.get(attribute, "FLOAT"), domain="POINT")
    return nodes.finish(points)


def attribute(nodes: Builder, name: str) -> Any:
    return nodes.output("GeometryNodeInputNamedAttribute", {"Name": name}, data_type=TYPES.get(name, "FLOAT"))


def poses_group(name: str) -> Any:
    """Puts a pose on each point, out of a collection that has the one at rest and then as many for each clip."""
    nodes = Builder.for_modifier(name)
    poses = nodes.output("GeometryNodeCollectionInfo", {"Separate Children": True}, name=POSES, label=POSES)
    each = nodes.output("ShaderNodeValue", name=POSES_PER_CLIP, label=POSES_PER_CLIP)
    within = nodes.math("MINIMUM", nodes.math("FLOOR", nodes.math("MULTIPLY", attribute(nodes, "phase"), each)), nodes.math("SUBTRACT", each, 1))
    first = nodes.math("MULTIPLY_ADD", nodes.math("SUBTRACT", attribute(nodes, "clip"), 1), each, 1)
    return nodes.finish(nodes.output("GeometryNodeInstanceOnPoints", {
        "Points": nodes.output("NodeGroupInput"), "Instance": poses, "Pick Instance": True,
        "Instance Index": nodes.math("MAXIMUM", nodes.math("ADD", first, within), 0),
        "Rotation": attribute(nodes, "rotation"), "Scale": attribute(nodes, "scale")}))


def sprites_group(name: str) -> Any:
    """Puts a card on each point, which faces a camera. One that is stretched trails behind its point."""
    nodes = Builder.for_modifier(name)
    camera = nodes.node("GeometryNodeObjectInfo", name=CAMERA, label=CAMERA, transform_space="RELATIVE")
    facing = socket(camera.outputs, "Rotation")
    stretch = nodes.output("ShaderNodeValue", name=STRETCH, label=STRETCH)
    tail = nodes.vector_math("MULTIPLY", attribute(nodes, "velocity"), stretch)
    x, y, _ = nodes.parts_of(nodes.output("ShaderNodeVectorRotate", {"Vector": tail, "Rotation": facing}, rotation_type="EULER_XYZ", invert=True))
    length = nodes.vector_math("LENGTH", nodes.vector(x, y, 0))
    angle = nodes.math("MULTIPLY_ADD", attribute(nodes, "angle"), nodes.math("LESS_THAN", length, 1e-6),
                       nodes.math("ARCTAN2", nodes.math("MULTIPLY", x, -1), y))
    size = nodes.output("ShaderNodeCombineXYZ", name=CARD_SIZE, label=CARD_SIZE)

    grid = nodes.node("GeometryNodeMeshGrid", {"Size X": 1, "Size Y": 1, "Vertices X": 2, "Vertices Y": 2})
    card = nodes.output("GeometryNodeSetMaterial", {0: grid.outputs[0]}, name=MATERIAL, label=MATERIAL)
    # Of cards that lie in one plane, Cycles sees only one. So each is moved toward the camera by up to a twentieth of its size.
    share = nodes.output("ShaderNodeTexWhiteNoise", {"W": nodes.output("GeometryNodeInputID")}, noise_dimensions="1D")
    lift = nodes.vector(0, 0, nodes.math("MULTIPLY", nodes.math("MULTIPLY", share, 0.05), attribute(nodes, "size")))
    lift = nodes.output("ShaderNodeVectorRotate", {"Vector": lift, "Rotation": facing}, rotation_type="EULER_XYZ")
    points = nodes.output("GeometryNodeSetPosition", {0: nodes.output("NodeGroupInput"), "Offset": nodes.vector_math("MULTIPLY_ADD", tail, (-0.5,) * 3, lift)})
    cards = nodes.output("GeometryNodeInstanceOnPoints", {
        "Points": points, "Instance": card, "Rotation": nodes.vector(0, 0, angle),
        "Scale": nodes.vector_math("MULTIPLY_ADD", size, attribute(nodes, "size"), nodes.vector(0, length, 0))})
    return nodes.finish(nodes.output("GeometryNodeRotateInstances", {
        0: cards, "Rotation": facing, "Pivot Point": nodes.output("GeometryNodeInputPosition"), "Local Space": False}))


def set_values(modifier: Any, name: str, *values: Any) -> None:
    """Sets the first inputs of one of a modifier's nodes or, if it has none, its output. The user may have deleted either."""
    node = modifier.node_group.nodes.get(name) if modifier and modifier.node_group else None
    if node:
        sockets = [node.inputs["Material"]] if name == MATERIAL else node.inputs or node.outputs
        for target, value in zip(sockets, values):
            if target.default_value != value:
                target.default_value = value
