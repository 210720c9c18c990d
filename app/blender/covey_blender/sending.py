"""Writes a set and a camera as a .glb for Covey to import."""

import math
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import bpy

from . import versions
from .cache_file import CoveyError
from .camera import SENSOR_WIDTH, set_keys
from .glb import for_covey
from .nodes import Builder
from .shot import fps_of

#: Covey knows the camera again by this name when the set is sent anew.
CAMERA_NAME = "Shot Camera"
HIGHEST_F_NUMBER = 1000.0


def opening_of(lens: Any, scene: Any) -> float:
    """From the bottom of the picture to its top: degrees or, if it is orthographic, meters."""
    corners = lens.view_frame(scene=scene)
    height = float(max(corner.y for corner in corners) - min(corner.y for corner in corners))
    return height if lens.type == "ORTHO" else math.degrees(2 * math.atan(height / 2 / abs(corners[0].z)))


def focus_of(camera: Any) -> float:
    """In meters, along the way that it looks."""
    dof = camera.data.dof
    if not dof.focus_object:
        return float(dof.focus_distance)
    target = dof.focus_object.matrix_world
    if bone := dof.focus_object.pose and dof.focus_object.pose.bones.get(getattr(dof, "focus_subtarget", "")):
        target = target @ bone.matrix
    return float(abs((target.translation - camera.matrix_world.translation).dot(camera.matrix_world.col[2].xyz.normalized())))


def aperture_of(lens: Any, scene: Any) -> float:
    """The f-number that blurs as much on a full-frame camera. One with no depth of field is all but shut."""
    if not lens.dof.use_dof or lens.type == "ORTHO":
        return HIGHEST_F_NUMBER
    corners = lens.view_frame(scene=scene)
    width = (max(corner.x for corner in corners) - min(corner.x for corner in corners)) / abs(corners[0].z)
    return float(lens.dof.aperture_fstop * SENSOR_WIDTH / width / lens.lens)


def baked_camera(scene: Any) -> Any:
    """A camera with a key at each frame for wherever constraints, parents and markers put the scene's."""
    frames = [float(frame) for frame in range(scene.frame_start, scene.frame_end + 1)]
    places, openings, focuses, apertures = [], [], [], []
    turns: list[Any] = []
    current = scene.frame_current
    for frame in frames:
        scene.frame_set(int(frame))
        seen = scene.camera.evaluated_get(bpy.context.evaluated_depsgraph_get())
        place, turn, _ = seen.matrix_world.decompose()
        places.append(tuple(place))
        turns.append(-turn if turns and turn.dot(turns[-1]) < 0 else turn)
        openings.append(opening_of(seen.data, scene))
        focuses.append(focus_of(seen))
        apertures.append(aperture_of(seen.data, scene))
    scene.frame_set(current)

    lens = bpy.data.cameras.new(CAMERA_NAME)
    lens.type, lens.sensor_fit = "ORTHO" if scene.camera.data.type == "ORTHO" else "PERSP", "VERTICAL"
    # glTF has no place for these, so they go in the camera's extras: the frame rate, the duration and the picture's
    # size; and then each frame's time with its opening, its focus and its aperture.
    render = scene.render
    lens["coveyShot"] = [fps_of(scene), scene.frame_end / fps_of(scene), render.resolution_x * render.pixel_aspect_x / render.pixel_aspect_y, float(render.resolution_y)]
    keyed = {"coveyOpenings": openings}
    if min(apertures) < HIGHEST_F_NUMBER:
        keyed |= {"coveyFocuses": focuses, "coveyApertures": apertures}
    for name, values in keyed.items():
        lens[name] = [number for frame, value in zip(frames, values) for number in (frame / fps_of(scene), value)]
    lens.ortho_scale = openings[0]
    lens.lens = lens.sensor_height / 2 / math.tan(math.radians(min(openings[0], 170)) / 2)

    camera = bpy.data.objects.new(CAMERA_NAME, lens)
    camera.rotation_mode = "QUATERNION"
    set_keys(camera, "location", frames, places)
    set_keys(camera, "rotation_quaternion", frames, [tuple(turn) for turn in turns])
    scene.collection.objects.link(camera)
    return camera


def objects_to_send(layer: Any, is_selection_only: bool) -> list[Any]:
    """What Covey has sent is left out, and so are the models that stand in for its members."""
    models = [thing.covey.model for thing in layer.objects if thing.covey.model]
    stand_ins = {part for model in models for part in (model, *model.children_recursive)}
    return [thing for thing in layer.objects
            if thing.visible_get() and not thing.covey.shot and thing.type != "CAMERA" and thing not in stand_ins
            and (thing.select_get() if is_selection_only else not thing.hide_render)]


def select_only(layer: Any, things: list[Any]) -> None:
    layer.update()
    chosen = set(things)
    for thing in layer.objects:
        thing.select_set(thing in chosen)


def realize_instances(things: list[Any], restorers: ExitStack) -> None:
    """The exporter leaves out what geometry nodes scatter, unless that is made real."""
    nodes = Builder.for_modifier("Covey Realize")
    restorers.callback(bpy.data.node_groups.remove, nodes.finish(nodes.output("GeometryNodeRealizeInstances", {0: nodes.output("NodeGroupInput")})))
    for thing in things:
        if thing.type == "MESH" and not thing.library and any(modifier.type == "NODES" for modifier in thing.modifiers):
            modifier = thing.modifiers.new(nodes.tree.name, "NODES")
            modifier.node_group = nodes.tree
            restorers.callback(thing.modifiers.remove, modifier)


def send_set(path: Path, scene: Any, is_selection_only: bool) -> list[str]:
    """Returns a sentence for each thing that Covey cannot take. It leaves the scene as it was."""
    layer = bpy.context.view_layer
    sent = objects_to_send(layer, is_selection_only)
    has_camera = scene.camera and scene.camera.type == "CAMERA" and not scene.camera.covey.shot
    area_lights = [thing.name for thing in sent if thing.type == "LIGHT" and thing.data.type == "AREA"]
    losses = ["Covey has no area lights, so these were left out: " + ", ".join(area_lights)] if area_lights else []
    if has_camera and (scene.camera.data.shift_x or scene.camera.data.shift_y):
        losses.append("Covey's cameras have no shift, so its frame is not this camera's")
    if not sent and not has_camera:
        raise CoveyError("There is nothing to send: no object is " + ("selected" if is_selection_only else "visible"))
    with ExitStack() as restorers:
        selected = [thing for thing in layer.objects if thing.select_get()]
        restorers.callback(select_only, layer, selected)
        if has_camera:
            sent.append(camera := baked_camera(scene))
            restorers.callback(bpy.data.batch_remove, [camera.animation_data.action, camera.data, camera])
        # The exporter goes by the selection, and a set is often locked against that.
        for locked in [one for one in (*sent, *scene.collection.children_recursive) if one.hide_select]:
            restorers.callback(setattr, locked, "hide_select", True)
            locked.hide_select = False
        # It gets a rate such as 29.97 wrong, so it is given the whole number, and its times are put right afterward.
        base = scene.render.fps_base
        restorers.callback(setattr, scene.render, "fps_base", base)
        scene.render.fps_base = 1
        realize_instances(sent, restorers)
        select_only(layer, sent)
        versions.prepare_gltf()
        try:
            # Covey may be watching the file, so it is replaced in one step.
            unfinished = Path(restorers.enter_context(tempfile.TemporaryDirectory(prefix=".covey", dir=path.parent)), "set.glb")
            bpy.ops.export_scene.gltf(filepath=str(unfinished), export_format="GLB", use_selection=True, use_active_scene=True, export_apply=True,
                                      export_cameras=True, export_lights=True, export_extras=True, export_frame_range=True)
            unfinished.write_bytes(for_covey(unfinished.read_bytes(), base))
            unfinished.replace(path)
        except OSError as error:
            raise CoveyError(f"{path} cannot be written: {error.strerror}") from error
    return losses
