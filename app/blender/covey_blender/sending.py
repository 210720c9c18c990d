"""Writes a set and a camera as a .glb for Covey to import."""

import math
from pathlib import Path
from typing import Any

import bpy

from . import versions
from .cache_file import CoveyError
from .camera import set_keys
from .shot import fps_of

#: Covey knows the camera again by this name when the set is sent anew.
CAMERA_NAME = "Shot Camera"


def opening_of(lens: Any, scene: Any) -> float:
    """From the bottom of the picture to its top: degrees or, if it is orthographic, meters."""
    corners = lens.view_frame(scene=scene)
    height = float(max(corner.y for corner in corners) - min(corner.y for corner in corners))
    return height if lens.type == "ORTHO" else math.degrees(2 * math.atan(height / 2 / abs(corners[0].z)))


def baked_camera(scene: Any) -> Any:
    """A camera with a key at each frame for wherever constraints, parents and markers put the scene's."""
    frames = [float(frame) for frame in range(scene.frame_start, scene.frame_end + 1)]
    places, turns, openings = [], [], []
    current = scene.frame_current
    for frame in frames:
        scene.frame_set(int(frame))
        seen = scene.camera.evaluated_get(bpy.context.evaluated_depsgraph_get())
        place, turn, _ = seen.matrix_world.decompose()
        places.append(tuple(place))
        turns.append(-turn if turns and turn.dot(turns[-1]) < 0 else turn)
        openings.append(opening_of(seen.data, scene))
    scene.frame_set(current)

    lens = bpy.data.cameras.new(CAMERA_NAME)
    lens.type, lens.sensor_fit = "ORTHO" if scene.camera.data.type == "ORTHO" else "PERSP", "VERTICAL"
    # glTF has no place for these, so they go in the camera's extras, where Covey looks for them.
    render = scene.render
    lens["coveyShot"] = [fps_of(scene), scene.frame_end / fps_of(scene), render.resolution_x * render.pixel_aspect_x / render.pixel_aspect_y, float(render.resolution_y)]
    lens["coveyOpenings"] = [number for frame, opening in zip(frames, openings) for number in (frame / fps_of(scene), opening)]
    lens.ortho_scale = openings[0]
    lens.lens = lens.sensor_height / 2 / math.tan(math.radians(min(openings[0], 170)) / 2)

    camera = bpy.data.objects.new(CAMERA_NAME, lens)
    camera.rotation_mode = "QUATERNION"
    set_keys(camera, "location", frames, places)
    set_keys(camera, "rotation_quaternion", frames, [tuple(turn) for turn in turns])
    scene.collection.objects.link(camera)
    return camera


def set_objects(layer: Any, is_selection_only: bool) -> list[Any]:
    """What Covey has sent is left out, and so are the models that stand in for its members."""
    models = [thing.covey.model for thing in layer.objects if thing.covey.model]
    stand_ins = {part for model in models for part in (model, *model.children_recursive)}
    return [thing for thing in layer.objects
            if thing.visible_get() and not thing.covey.shot and thing.type != "CAMERA" and thing not in stand_ins
            and (thing.select_get() if is_selection_only else not thing.hide_render)]


def send_set(path: Path, scene: Any, is_selection_only: bool) -> None:
    """It leaves the scene as it was."""
    layer = bpy.context.view_layer
    sent = set_objects(layer, is_selection_only)
    has_camera = scene.camera and scene.camera.type == "CAMERA" and not scene.camera.covey.shot
    if not sent and not has_camera:
        raise CoveyError("There is nothing to send: no object is " + ("selected" if is_selection_only else "visible"))
    selected = [thing for thing in layer.objects if thing.select_get()]
    camera = baked_camera(scene) if has_camera else None
    try:
        layer.update()
        for thing in layer.objects:
            thing.select_set(thing in sent or thing == camera)
        versions.prepare_gltf()
        bpy.ops.export_scene.gltf(filepath=str(path), export_format="GLB", use_selection=True, use_active_scene=True, export_apply=True,
                                  export_cameras=True, export_lights=True, export_extras=True)
    finally:
        if camera:
            bpy.data.batch_remove([camera.animation_data.action, camera.data, camera])
        for thing in layer.objects:
            if thing:
                thing.select_set(thing in selected)
