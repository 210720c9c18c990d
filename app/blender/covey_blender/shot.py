"""Opens a cache as a collection of objects, and renews those when the cache changes."""

import os
import uuid
from pathlib import Path
from typing import Any

import bpy

from . import objects, point_cache_folder
from .cache_file import CacheFile
from .camera import update_camera
from .looks import Look, looks_of, stand_in_look
from .point_cache import Subject, subjects_of
from .sampling import Timeline


def shots() -> list[Any]:
    """Those that this file can change, which a linked one is not."""
    return [collection for collection in bpy.data.collections if collection.covey.uid and not collection.library]


def objects_of(shot: Any) -> list[Any]:
    """Wherever the user has moved them, and with any copies."""
    return [thing for thing in bpy.data.objects if thing.covey.shot == shot.covey.uid and not thing.library]


def scene_of(shot: Any) -> Any:
    scenes = [bpy.context.scene, *bpy.data.scenes]
    return next((scene for scene in scenes if shot in scene.collection.children_recursive), scenes[0])


def fps_of(scene: Any) -> float:
    return float(scene.render.fps / scene.render.fps_base)


def point_caches_of(shot: Any) -> list[Path]:
    modifiers = [thing.modifiers.get(objects.CACHE) for thing in objects_of(shot) if not thing.covey.is_gone]
    return [Path(os.path.abspath(bpy.path.abspath(modifier.filepath))) for modifier in modifiers if modifier]


def cache_path_of(shot: Any) -> Path:
    """Blender keeps a modifier's path right as the file is saved elsewhere, and not an add-on's. So it goes by those."""
    found = [point_cache_folder.cache_of(path) for path in point_caches_of(shot) if len(path.parents) > 2]
    return next((path for path in found if path.is_file()), Path(shot.covey.path))


def is_animated() -> bool:
    """Whether the file has motion of its own, which another frame rate would spoil."""
    return any(action.users for action in bpy.data.actions) or bool(shots())


def open_cache(path: Path, scene: Any, sets_up_scene: bool) -> Any:
    """Returns the shot. If the cache cannot be used, nothing has changed."""
    cache = CacheFile(path)
    fps = cache.rate if sets_up_scene else fps_of(scene)
    timeline = Timeline(cache, fps)
    take, looks = write_take(timeline, fps), new_looks(cache, None)
    shot = bpy.data.collections.new(path.stem)
    shot.covey.uid = uuid.uuid4().hex
    scene.collection.children.link(shot)
    shutter = show_take(shot, timeline, take, looks)
    camera = next((thing for thing in shot.objects if thing.type == "CAMERA"), None)
    if camera and (sets_up_scene or not scene.camera):
        scene.camera = camera
    if sets_up_scene:
        set_up_scene(scene, timeline, shutter)
    face_cameras()
    return shot


def set_up_scene(scene: Any, timeline: Timeline, shutter: float) -> None:
    render = scene.render
    render.fps = min(max(round(timeline.cache.rate), 1), 32767)
    render.fps_base = render.fps / timeline.cache.rate
    render.resolution_y = round(render.resolution_x / timeline.cache.aspect)
    # A loop's last frame is its first again.
    scene.frame_start, scene.frame_end = max(timeline.first, 0), max(timeline.period - 1 if timeline.period else timeline.last, 0)
    scene.frame_set(scene.frame_start)
    if shutter > 0:
        # A shutter of a whole frame would close as the next frame's points take over.
        render.use_motion_blur, render.motion_blur_shutter = True, min(shutter, 0.98)


def reload(shot: Any, path: Path | None = None) -> bool:
    """Takes up the cache, or another one. Returns whether anything had changed: it, the frame rate, or a point cache."""
    path = path or cache_path_of(shot)
    fps = fps_of(scene_of(shot))
    timeline = Timeline(CacheFile(path), fps)
    old = point_caches_of(shot)
    folder = point_cache_folder.folder_of(path, take_of(timeline, fps))
    is_same = (str(path), shot.covey.take) == (shot.covey.path, folder.name) and not lacks_looks(shot, timeline.cache)
    if is_same and all(thing.covey.take == folder.name for thing in objects_of(shot)) and all(one.parent == folder and one.is_file() for one in old):
        return False
    show_take(shot, timeline, write_take(timeline, fps), new_looks(timeline.cache, shot))
    face_cameras()
    in_use = {one.parent for other in shots() for one in point_caches_of(other)}
    for unused in {one.parent for one in old if one.parent.parent == folder.parent} - in_use:
        point_cache_folder.discard_unless_saved(unused)
    return True


def take_of(timeline: Timeline, fps: float) -> str:
    return f"{timeline.cache.digest}-{fps:.5g}fps"


def write_take(timeline: Timeline, fps: float) -> Path:
    folder = point_cache_folder.folder_of(timeline.cache.path, take_of(timeline, fps))
    point_cache_folder.fill(folder, [one for one in subjects_of(timeline.cache) if one.track.kind != "camera"], timeline)
    return folder


def match_objects(shot: Any, subjects: list[Subject]) -> list[tuple[Any, Subject]]:
    """Adds an object for each subject that the shot has never had, and empties those whose subject is gone."""
    by_key = {subject.key: subject for subject in subjects}
    known = set(shot.covey.known.split("\n"))
    for subject in subjects:
        if subject.key not in known:
            thing = objects.new_object(subject)
            thing.covey.shot, thing.covey.key = shot.covey.uid, subject.key
            shot.objects.link(thing)
    shot.covey.known = "\n".join(sorted(known | by_key.keys()))
    for thing in objects_of(shot):
        thing.covey.is_gone = thing.covey.key not in by_key
        if thing.covey.is_gone and thing.type == "MESH":
            objects.empty(thing)
    return [(thing, by_key[thing.covey.key]) for thing in objects_of(shot) if not thing.covey.is_gone]


def lacks_looks(shot: Any, cache: CacheFile) -> bool:
    """Whether the cache has meshes that an object of the shot, or one that it will get, was not made with."""
    keys = {subject.key for subject in subjects_of(cache)}
    things = [thing for thing in objects_of(shot) if thing.type == "MESH" and thing.covey.key in keys]
    return bool(cache.meshes) and (not keys <= set(shot.covey.known.split("\n")) or any(thing.covey.meshes != cache.meshes_digest for thing in things))


def new_looks(cache: CacheFile, shot: Any) -> dict[str, Look] | None:
    """Nothing if the cache has no meshes, or the shot, which may be None, has them already."""
    if not (lacks_looks(shot, cache) if shot else cache.meshes):
        return None
    known = [material for thing in objects_of(shot) for material in objects.materials_of(thing)] if shot else []
    return looks_of(cache.meshes, {subject.key: subject.track.name for subject in subjects_of(cache)}, known)


def show_take(shot: Any, timeline: Timeline, folder: Path, looks: dict[str, Look] | None) -> float:
    """Returns the first camera's shutter, in frames."""
    cache = timeline.cache
    matched = match_objects(shot, subjects_of(cache))
    meshes = [(thing, subject) for thing, subject in matched if thing.type == "MESH"]
    for thing, subject in meshes:
        objects.play_point_cache(thing, subject, timeline, folder)
        if subject.track.kind == "particles":
            # With the usual 8, the middle of a cloud of sprites is black.
            cycles = scene_of(shot).cycles
            cycles.transparent_max_bounces = max(cycles.transparent_max_bounces, 256)

    for thing, subject in meshes:
        if looks is not None:
            objects.set_look(thing, subject.track.kind, looks.get(subject.key, Look()))
            thing.covey.meshes = cache.meshes_digest
        elif subject.track.kind == "members" and not thing.covey.meshes and not thing.covey.poses:
            objects.set_look(thing, "members", stand_in_look(thing.name))
    for thing in objects_of(shot):
        thing.covey.take = folder.name
    shot.covey.path, shot.covey.take = str(cache.path), folder.name
    cameras = sorted(((thing, subject) for thing, subject in matched if thing.type == "CAMERA"), key=lambda one: one[1].track.number)
    shutters = [update_camera(thing, subject.track, timeline) for thing, subject in cameras]
    return shutters[0] if shutters else 0


def face_cameras() -> None:
    """Turns the sprites of every shot to its scene's camera."""
    for shot in shots():
        for thing in objects_of(shot):
            objects.face_camera(thing, scene_of(shot).camera)
