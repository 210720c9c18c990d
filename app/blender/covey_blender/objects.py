"""Makes and renews the objects of members, particles and cloth."""

from pathlib import Path
from typing import Any

import bpy
import numpy as np

from . import node_groups, own_model
from .looks import Look, discard_poses
from .point_cache import Subject
from .sampling import Timeline

# The names of an object's modifiers, in their order.
CACHE = "Covey Cache"
POINTS = "Covey Points"
INSTANCES = "Covey Instances"


def new_object(subject: Subject) -> Any:
    name, kind = subject.track.name, subject.track.kind
    if kind == "camera":
        lens = bpy.data.cameras.new(name)
        lens.clip_end = 10_000
        return bpy.data.objects.new(name, lens)
    name = f"{name} {kind}" if kind in ("particles", "obstacle") else name
    thing = bpy.data.objects.new(name, bpy.data.meshes.new(name))
    modifier = thing.modifiers.new(CACHE, "MESH_CACHE")
    modifier.cache_format, modifier.play_mode, modifier.time_mode = "PC2", "CUSTOM", "FRAME"
    if kind == "cloth":
        return thing
    thing.modifiers.new(POINTS, "NODES")
    group = node_groups.sprites_group if kind == "particles" else node_groups.poses_group
    thing.modifiers.new(INSTANCES, "NODES").node_group = group(f"{name} instances")
    if kind == "particles":
        thing.visible_shadow = thing.visible_diffuse = False
    return thing


def fill_grid(mesh: Any, columns: int, rows: int) -> None:
    """A cloth's vertices run row by row from the top left."""
    down, across = np.divmod(np.arange(columns * rows), columns)
    first = np.flatnonzero((across < columns - 1) & (down < rows - 1))
    quads = np.column_stack([first, first + columns, first + columns + 1, first + 1])
    uvs = np.column_stack([across / (columns - 1), 1 - down / (rows - 1)])
    mesh.from_pydata(np.column_stack([uvs[:, 0], np.zeros(len(uvs)), uvs[:, 1]]).tolist(), [], quads.tolist())
    mesh.uv_layers.new().data.foreach_set("uv", uvs[quads].ravel().tolist())
    mesh.polygons.foreach_set("use_smooth", [True] * len(quads))


def play_point_cache(thing: Any, subject: Subject, timeline: Timeline, folder: Path) -> None:
    is_cloth, had_vertices = subject.track.kind == "cloth", len(thing.data.vertices) > 0
    size = subject.track.description["grid"] if is_cloth else [subject.vertex_count(timeline.cache), 1]
    if list(thing.covey.size) != size or len(thing.data.vertices) != size[0] * size[1]:
        thing.covey.size = size
        thing.data.clear_geometry()
        if is_cloth:
            fill_grid(thing.data, *size)
        else:
            thing.data.vertices.add(size[0])
        thing.data.update()
    if POINTS in thing.modifiers:
        thing.modifiers[POINTS].node_group = node_groups.points_group(subject.layout)
    if modifier := thing.modifiers.get(CACHE):
        if not had_vertices:
            modifier.show_viewport = modifier.show_render = True
        modifier.filepath = relative_if_saved(folder / subject.file_name)
        modifier.interpolation = "LINEAR" if is_cloth else "NONE"
        # Blender works out so simple an expression by itself, even where a file may run no Python.
        frame = "frame" if is_cloth else "floor(frame + 0.5)"
        if period := timeline.period:
            frame = f"{frame} - {period} * floor({frame} / {period})"
        modifier.driver_remove("eval_frame")
        modifier.driver_add("eval_frame").driver.expression = f"{frame} - ({timeline.first})"


def empty(thing: Any) -> None:
    """It shows nothing until it plays a point cache again."""
    thing.data.clear_geometry()
    if modifier := thing.modifiers.get(CACHE):
        modifier.show_viewport = modifier.show_render = False


def relative_if_saved(path: Path) -> str:
    """A path on another drive cannot be relative."""
    is_near = bpy.data.filepath and Path(bpy.data.filepath).drive == path.drive
    return str(bpy.path.relpath(str(path)) if is_near else path)


def set_look(thing: Any, kind: str, look: Look) -> None:
    settings = thing.covey
    if kind == "cloth":
        # One that the user has chosen stays.
        if not thing.data.materials or thing.data.materials[0] == settings.material:
            thing.data.materials.clear()
            thing.data.materials.append(look.material)
        settings.material = look.material
    elif kind == "particles":
        settings.material = look.material
        modifier = thing.modifiers.get(INSTANCES)
        node_groups.set_values(modifier, node_groups.MATERIAL, look.material)
        node_groups.set_values(modifier, node_groups.CARD_SIZE, *look.card_size, 1)
        node_groups.set_values(modifier, node_groups.STRETCH, look.stretch)
    else:
        old, settings.poses, settings.stands = settings.poses, look.poses, look.stands
        chosen = {clip.name: clip.action for clip in settings.clips}
        settings.is_changing = True
        settings.clips.clear()
        for name in look.clips:
            clip = settings.clips.add()
            clip.name = name
            clip.action = chosen[name] if name in chosen else settings.model and own_model.action_for(settings.model, name)
        settings.is_changing = False
        show_poses(thing)
        discard_poses(old)


def show_poses(thing: Any) -> None:
    """Those of the user's model, which are sampled now, or else Covey's."""
    settings = thing.covey
    old = settings.model_poses
    settings.model_poses = settings.model and own_model.poses_of_model(settings, thing.name)
    poses = settings.model_poses or settings.poses
    count = len(poses.children) + len(poses.objects) if poses else 1
    modifier = thing.modifiers.get(INSTANCES)
    # A duplicate shares its nodes with the original, and each has its own model.
    if modifier and modifier.node_group and modifier.node_group.users > 1:
        modifier.node_group = modifier.node_group.copy()
    node_groups.set_values(modifier, node_groups.POSES, poses)
    node_groups.set_values(modifier, node_groups.POSES_PER_CLIP, (count - 1) // max(len(settings.clips), 1))
    discard_poses(old)


def materials_of(thing: Any) -> list[Any]:
    """Those that came from the cache."""
    poses = thing.covey.poses
    return [thing.covey.material, *(poses.objects[0].data.materials if poses and poses.objects else [])]


def face_camera(thing: Any, camera: Any) -> None:
    node_groups.set_values(thing.modifiers.get(INSTANCES), node_groups.CAMERA, camera)
