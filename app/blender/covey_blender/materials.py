"""Makes imported materials take each instance's color, and builds those of particles."""

from typing import Any

import bpy

from . import versions
from .nodes import Builder, socket


def instance_attribute(nodes: Builder, name: str, output: str) -> Any:
    return socket(nodes.node("ShaderNodeAttribute", attribute_type="INSTANCER", attribute_name=name).outputs, output)


def tint(material: Any) -> None:
    """Multiplies the colors that Covey has marked by the attribute `color`."""
    nodes = Builder(material.node_tree)
    # Blender 4.0 renamed the input Emission to Emission Color.
    names = ["Base Color"] * bool(material.get("tintsColor")) + ["Emission", "Emission Color"] * bool(material.get("tintsEmission"))
    targets = [node.inputs[name] for node in nodes.tree.nodes if node.type == "BSDF_PRINCIPLED" for name in names if name in node.inputs]
    if material.get("tintsColor"):
        targets += [node.inputs["Color"] for node in nodes.tree.nodes if node.type == "EMISSION"]
    for target in targets:
        own = target.links[0].from_socket if target.links else tuple(target.default_value)[:3]
        nodes.feed(target, nodes.vector_math("MULTIPLY", own, instance_attribute(nodes, "color", "Color")))
    if targets:
        nodes.arrange()


def sprite_material(name: str, image: Any, blend: str, columns: int, rows: int) -> Any:
    """For a card of one meter about its origin. It gives off its color, and takes no light."""
    material = bpy.data.materials.new(name)
    if not material.node_tree:
        material.use_nodes = True
    versions.make_see_through(material)
    # The viewport's solid shading has no sprites, and must not hide the set behind the cards.
    material.diffuse_color = (1, 1, 1, 0.08)
    versions.stop_sampling_as_light(material)
    nodes = Builder(material.node_tree)
    nodes.tree.nodes.clear()

    # A sheet's frames run row by row from the top left.
    frame = instance_attribute(nodes, "frame", "Fac")
    cell = nodes.vector(nodes.math("MODULO", frame, columns), nodes.math("SUBTRACT", rows - 1, nodes.math("FLOOR", nodes.math("DIVIDE", frame, columns))), 0)
    within = nodes.vector_math("ADD", socket(nodes.node("ShaderNodeTexCoord").outputs, "Object"), (0.5, 0.5, 0))
    place = nodes.vector_math("DIVIDE", nodes.vector_math("ADD", cell, within), (columns, rows, 1))
    texture = nodes.node("ShaderNodeTexImage", {"Vector": place}, image=image, extension="EXTEND")
    color = nodes.vector_math("MULTIPLY", texture.outputs["Color"], instance_attribute(nodes, "color", "Color"))
    alpha = nodes.math("MULTIPLY", texture.outputs["Alpha"], instance_attribute(nodes, "alpha", "Fac"))

    # What a particle gives off, and the share of the light behind it that it lets through.
    given, passed = nodes.vector_math("MULTIPLY", color, alpha), nodes.math("SUBTRACT", 1, alpha)
    if blend in ("additive", "screen"):
        passed = (1, 1, 1, 1)
    elif blend == "replace":
        passed = (0, 0, 0, 1)
    elif blend == "subtract":
        given, passed = (0, 0, 0, 1), nodes.vector_math("SUBTRACT", (1, 1, 1), given)
    elif blend != "alpha":
        gain = 2 if blend == "multiplyTwice" else 1
        given, passed = (0, 0, 0, 1), nodes.vector_math("MULTIPLY_ADD", given, (gain,) * 3, passed)
    surface = nodes.output("ShaderNodeAddShader", {0: nodes.output("ShaderNodeEmission", {"Color": given}),
                                                   1: nodes.output("ShaderNodeBsdfTransparent", {"Color": passed})})
    nodes.node("ShaderNodeOutputMaterial", {"Surface": surface})
    nodes.arrange()
    return material
