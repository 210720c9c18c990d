"""Reloads a shot when its cache or the frame rate changes, and when its file is opened."""

from typing import Any

import bpy

from . import point_cache_folder, shot
from .cache_file import CoveyError, meshes_path_of

SECONDS_APART = 1.0

#: By a shot's uid, how things stood when it was last looked at.
seen: dict[str, tuple[Any, ...]] = {}
#: By a shot's uid, why it could not be reloaded.
faults: dict[str, str] = {}


def state_of(one: Any) -> tuple[Any, ...]:
    path = shot.cache_path_of(one)
    stamps = [(file.stat().st_mtime_ns, file.stat().st_size) for file in (path, meshes_path_of(path)) if file.is_file()]
    # An undo can take any one object back to an older take.
    return path, stamps, shot.fps_of(shot.scene_of(one)), [thing.covey.take for thing in shot.objects_of(one)]


def reload_if_changed(one: Any) -> None:
    uid = one.covey.uid
    try:
        if seen.get(uid) != (state := state_of(one)):
            seen[uid] = state
            faults.pop(uid, None)
            shot.reload(one)
            seen[uid] = (*state[:-1], state_of(one)[-1])
    # Blender would stop the timer for good at any exception.
    except Exception as error:
        faults[uid] = str(error) if isinstance(error, CoveyError) else repr(error)
        print(f"Covey: {faults[uid]}")


def on_timer() -> float:
    # An import leaves edit mode, and a render must not lose its data.
    if bpy.context.mode == "OBJECT" and not bpy.app.is_job_running("RENDER"):
        for one in shot.shots():
            if one.covey.reloads:
                reload_if_changed(one)
        shot.face_cameras()
    return SECONDS_APART


def on_load(*_: Any) -> None:
    seen.clear()
    # A farm renders the take that was saved, even if the cache is exported again meanwhile. It mends only what is missing.
    for one in shot.shots() if bpy.app.background else []:
        if not all(path.is_file() for path in shot.point_caches_of(one)):
            reload_if_changed(one)


def on_save(*_: Any) -> None:
    shot.face_cameras()
    for folder in {path.parent for one in shot.shots() for path in shot.point_caches_of(one)}:
        point_cache_folder.mark_as_saved(folder)


def register() -> None:
    bpy.app.handlers.load_post.append(bpy.app.handlers.persistent(on_load))
    bpy.app.handlers.save_pre.append(bpy.app.handlers.persistent(on_save))
    bpy.app.timers.register(on_timer, first_interval=SECONDS_APART, persistent=True)


def unregister() -> None:
    bpy.app.handlers.load_post.remove(on_load)
    bpy.app.handlers.save_pre.remove(on_save)
    if bpy.app.timers.is_registered(on_timer):
        bpy.app.timers.unregister(on_timer)
