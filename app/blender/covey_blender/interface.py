"""The add-on's menu items and its tab in the sidebar."""

import os
import textwrap
from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, StringProperty
from bpy_extras.io_utils import ExportHelper, ImportHelper

from . import objects, sending, shot, watcher
from .cache_file import CoveyError, meshes_path_of

CACHE_FILTER = StringProperty(default="*.covey-cache", options={"HIDDEN"})


def absolute(path: str) -> Path:
    return Path(os.path.abspath(bpy.path.abspath(path)))


class CoveyOperator(bpy.types.Operator):
    """Shows a CoveyError to the user."""

    bl_options = {"UNDO"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        return bool(context.mode == "OBJECT")

    def execute(self, context: Any) -> set[str]:
        try:
            self.run(context)
        except CoveyError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        return {"FINISHED"}


class OpenCache(CoveyOperator, ImportHelper):
    """Open the flocks, particles, cloth and cameras of a motion cache"""

    bl_idname = "import_scene.covey"
    bl_label = "Open Covey Cache"
    __annotations__ = {
        "filter_glob": CACHE_FILTER,
        "set_up_scene": EnumProperty(
            name="Set Up Scene", description="Whether the scene takes the cache's frame rate, range, camera and shutter",
            items=[("AUTO", "Unless Animated", "Only if the file has no animation yet, which another frame rate would spoil"),
                   ("ALWAYS", "Always", "The scene takes the cache's frame rate, range, camera and shutter"),
                   ("NEVER", "Never", "The motion is interpolated to the scene's frame rate")]),
    }

    def run(self, context: Any) -> None:
        sets_up_scene = self.set_up_scene == "ALWAYS" or (self.set_up_scene == "AUTO" and not shot.is_animated())
        opened = shot.open_cache(absolute(self.filepath), context.scene, sets_up_scene)
        self.report({"INFO"}, f"Opened {len(opened.objects)} objects at {shot.fps_of(context.scene):.5g} frames a second")
        if not (meshes := meshes_path_of(absolute(self.filepath))).is_file():
            self.report({"WARNING"}, f"{meshes.name} is not beside the cache, so darts stand in for the members")


class ReloadCache(CoveyOperator):
    """Take up the cache as it is now"""

    bl_idname = "covey.reload"
    bl_label = "Reload"
    __annotations__ = {"collection": StringProperty(options={"HIDDEN"})}

    def run(self, _: Any) -> None:
        one = bpy.data.collections[self.collection]
        self.report({"INFO"}, "Reloaded" if shot.reload(one) else "The cache has not changed")
        watcher.faults.pop(one.covey.uid, None)


class ReplaceCache(CoveyOperator, ImportHelper):
    """Play another cache with the same objects, models and materials"""

    bl_idname = "covey.replace"
    bl_label = "Replace Cache"
    __annotations__ = {"filter_glob": CACHE_FILTER, "collection": StringProperty(options={"HIDDEN"})}

    def run(self, _: Any) -> None:
        shot.reload(bpy.data.collections[self.collection], absolute(self.filepath))


class SampleModel(CoveyOperator):
    """Take up changes to your model's shape and actions"""

    bl_idname = "covey.sample_model"
    bl_label = "Update from Model"

    def run(self, context: Any) -> None:
        objects.show_poses(context.object)


class SendSet(CoveyOperator, ExportHelper):
    """Write the set, its lights and the scene's camera as a file for Covey to import"""

    bl_idname = "export_scene.covey"
    bl_label = "Send Set to Covey"
    filename_ext = ".glb"
    __annotations__ = {
        "filter_glob": StringProperty(default="*.glb", options={"HIDDEN"}),
        "use_selection": BoolProperty(name="Selection Only", description="The scene's camera is sent in any case"),
    }

    def invoke(self, context: Any, event: Any) -> Any:
        self.filepath = context.scene.covey_set_path
        return ExportHelper.invoke(self, context, event)

    def run(self, context: Any) -> None:
        for loss in sending.send_set(absolute(self.filepath), context.scene, self.use_selection):
            self.report({"WARNING"}, loss)
        context.scene.covey_set_path = self.filepath


class ShotsPanel(bpy.types.Panel):
    bl_idname = "COVEY_PT_shots"
    bl_label = "Caches"
    bl_space_type, bl_region_type, bl_category = "VIEW_3D", "UI", "Covey"

    def draw(self, _: Any) -> None:
        self.layout.operator(OpenCache.bl_idname, text="Open Cache…", icon="IMPORT")
        self.layout.operator(SendSet.bl_idname, text="Send Set and Camera…", icon="EXPORT")
        for one in shot.shots():
            box = self.layout.box()
            box.label(text=Path(one.covey.path).name, icon="FILE_CACHE")
            for line in textwrap.wrap(watcher.faults.get(one.covey.uid, ""), 30):
                row = box.row()
                row.alert = True
                row.label(text=line)
            box.prop(one.covey, "reloads")
            row = box.row(align=True)
            row.operator(ReloadCache.bl_idname).collection = one.name
            row.operator(ReplaceCache.bl_idname, text="Replace…").collection = one.name


class ModelPanel(bpy.types.Panel):
    bl_idname = "COVEY_PT_model"
    bl_label = "Your Model"
    bl_space_type, bl_region_type, bl_category = "VIEW_3D", "UI", "Covey"

    def draw(self, context: Any) -> None:
        settings = context.object and context.object.covey
        if not settings or not settings.key.endswith((".members", ".appearance", ".obstacle")):
            self.layout.label(text="Select a flock.")
            return
        self.layout.prop(settings, "model")
        if settings.model:
            self.layout.prop(settings, "fits_model")
            for clip in settings.clips:
                # An FBX file puts the armature's name before each clip's.
                self.layout.prop(clip, "action", text=clip.name.rpartition("|")[2])
            self.layout.operator(SampleModel.bl_idname, icon="FILE_REFRESH")


def draw_import_item(menu: Any, _: Any) -> None:
    menu.layout.operator(OpenCache.bl_idname, text="Covey Cache (.covey-cache)")


def draw_export_item(menu: Any, _: Any) -> None:
    menu.layout.operator(SendSet.bl_idname, text="Set and Camera for Covey (.glb)")


CLASSES = (OpenCache, ReloadCache, ReplaceCache, SampleModel, SendSet, ShotsPanel, ModelPanel)


def register() -> None:
    for one in CLASSES:
        bpy.utils.register_class(one)
    bpy.types.TOPBAR_MT_file_import.append(draw_import_item)
    bpy.types.TOPBAR_MT_file_export.append(draw_export_item)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_import.remove(draw_import_item)
    bpy.types.TOPBAR_MT_file_export.remove(draw_export_item)
    for one in reversed(CLASSES):
        bpy.utils.unregister_class(one)
