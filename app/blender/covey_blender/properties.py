"""What the add-on keeps in a .blend file.

Blender reads a class's properties from its annotations. They are given as a dictionary, since they are not types.
"""

from typing import Any

import bpy
from bpy.props import BoolProperty, CollectionProperty, IntVectorProperty, PointerProperty, StringProperty

from . import objects, own_model


def on_poses_changed(self: Any, _: Any) -> None:
    if not self.id_data.covey.is_changing:
        objects.show_poses(self.id_data)


def on_model_changed(self: Any, _: Any) -> None:
    self.is_changing = True
    for clip in self.clips:
        clip.action = self.model and own_model.action_for(self.model, clip.name)
    self.is_changing = False
    objects.show_poses(self.id_data)


def can_be_model(_: Any, thing: Any) -> bool:
    return thing.type in ("MESH", "ARMATURE", "EMPTY") and not thing.covey.shot and bool(thing.users_scene)


class CoveyClip(bpy.types.PropertyGroup):
    __annotations__ = {
        "action": PointerProperty(type=bpy.types.Action, name="Action", update=on_poses_changed,
                                  description="What your model plays for this clip. With none it holds still"),
    }


class CoveyObject(bpy.types.PropertyGroup):
    __annotations__ = {
        "shot": StringProperty(description="The uid of the shot that it belongs to"),
        "key": StringProperty(description="Its entity's id and its kind of track"),
        "size": IntVectorProperty(size=2, description="The columns and rows of vertices that its mesh was made with"),
        "has_aperture": BoolProperty(description="Covey has turned its depth of field on"),
        "take": StringProperty(description="The name of the folder of the take that it shows"),
        "meshes": StringProperty(description="A digest of the meshes that its look came with"),
        "is_gone": BoolProperty(description="It is empty, since the cache no longer has it"),
        "is_changing": BoolProperty(description="Several settings are being changed, so none samples the model yet"),
        "poses": PointerProperty(type=bpy.types.Collection, description="Those that the cache brought"),
        "material": PointerProperty(type=bpy.types.Material, description="The one that the cache brought"),
        "stands": BoolProperty(description="Its members keep to the ground"),
        "clips": CollectionProperty(type=CoveyClip),
        "model": PointerProperty(type=bpy.types.Object, name="Model", update=on_model_changed, poll=can_be_model,
                                 description="An object of yours, with its children, that is drawn for each member. Its nose points along -Y"),
        "fits_model": BoolProperty(name="Fit to Covey's Size", default=True, update=on_poses_changed,
                                   description="Scales and centers your model to match the one in Covey"),
        "model_poses": PointerProperty(type=bpy.types.Collection, description="Those that were sampled from the model"),
    }


class CoveyShot(bpy.types.PropertyGroup):
    __annotations__ = {
        "uid": StringProperty(description="Empty unless the collection is a shot"),
        "path": StringProperty(description="Where its cache last was"),
        "take": StringProperty(description="The name of the folder of its point caches"),
        "known": StringProperty(description="The key of each object that it has had, so that a deleted one stays deleted"),
        "reloads": BoolProperty(name="Reload When Changed", default=True,
                                description="Takes up the cache whenever Covey exports it again"),
    }


CLASSES = (CoveyClip, CoveyObject, CoveyShot)


def register() -> None:
    for one in CLASSES:
        bpy.utils.register_class(one)
    bpy.types.Object.covey = PointerProperty(type=CoveyObject)
    bpy.types.Collection.covey = PointerProperty(type=CoveyShot)
    bpy.types.Scene.covey_set_path = StringProperty(description="Where the set was last sent")


def unregister() -> None:
    del bpy.types.Object.covey, bpy.types.Collection.covey, bpy.types.Scene.covey_set_path
    for one in reversed(CLASSES):
        bpy.utils.unregister_class(one)
