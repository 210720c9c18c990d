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
    # The take is here since an undo can bring back an older one.
    return path, stamps, shot.fps_of(shot.scene_of(one)), one.covey.take


def reload_changed() -> None:
    for one in shot.shots():
        uid = one.covey.uid
        if not one.covey.reloads or seen.get(uid) == state_of(one):
            continue
        seen[uid] = state_of(one)
        faults.pop(uid, None)
        try:
            shot.reload(one)
        except CoveyError as error:
            faults[uid] = str(error)
            print(f"Covey: {error}")
    shot.face_cameras()


def on_timer() -> float:
    # An import leaves edit mode, and a render must not lose its data.
    if bpy.context.mode == "OBJECT" and not bpy.app.is_job_running("RENDER"):
        reload_changed()
    return SECONDS_APART


def on_load(*_: Any) -> None:
    seen.clear()
    # A farm renders the take that was saved, even if the cache is exported again meanwhile. It mends only what is missing.
    if bpy.app.background and not all(path.is_file() for one in shot.shots() for path in shot.point_caches_of(one)):
        reload_changed()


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
