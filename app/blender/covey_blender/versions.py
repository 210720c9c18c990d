"""The calls that differ between Blender 3.4 and today's releases."""

from typing import Any

import bpy
import numpy


def add_geometry_sockets(tree: Any) -> None:
    """Gives a node group one input and one output."""
    if bpy.app.version >= (4, 0, 0):
        tree.is_modifier = True
        for side in ("INPUT", "OUTPUT"):
            tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    else:
        for sockets in (tree.inputs, tree.outputs):
            sockets.new("NodeSocketGeometry", "Geometry")


def curve_of(owner: Any, path: str, index: int) -> Any:
    """The F-curve of a property, which gets one if it has none."""
    animation = owner.animation_data or owner.animation_data_create()
    animation.action = animation.action or bpy.data.actions.new(owner.name)
    if bpy.app.version >= (4, 4, 0):
        return animation.action.fcurve_ensure_for_datablock(owner, path, index=index)
    return animation.action.fcurves.find(path, index=index) or animation.action.fcurves.new(path, index=index)


def slot_of(animation: Any) -> Any:
    """From Blender 4.4, which part of its action it plays."""
    return animation.action_slot if animation and bpy.app.version >= (4, 4, 0) else None


def play(owner: Any, action: Any, slot: Any = None) -> None:
    animation = owner.animation_data or owner.animation_data_create()
    animation.action = action
    if slot:
        animation.action_slot = slot
    elif bpy.app.version >= (4, 4, 0) and action and not animation.action_slot and animation.action_suitable_slots:
        animation.action_slot = animation.action_suitable_slots[0]


def make_see_through(material: Any) -> None:
    """In EEVEE. Cycles needs no telling."""
    if bpy.app.version >= (4, 2, 0):
        material.surface_render_method = "BLENDED"
    else:
        material.blend_method = "BLEND"


def stop_sampling_as_light(material: Any) -> None:
    if bpy.app.version >= (3, 5, 0):
        material.cycles.emission_sampling = "NONE"
    else:
        material.cycles.sample_as_light = False


def prepare_gltf() -> None:
    """Blender 3.4's glTF add-on uses a name that the NumPy of Debian 12 lacks."""
    vars(numpy).setdefault("bool", bool)
