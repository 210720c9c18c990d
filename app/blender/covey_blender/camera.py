"""Gives a camera the keys of a cache's track."""

import math
from typing import Any

import numpy as np
from mathutils import Quaternion

from . import versions
from .cache_file import Rows, Track
from .sampling import Timeline

#: In millimeters. Covey's f-numbers are those of a full-frame camera.
SENSOR_WIDTH = 36


def set_keys(owner: Any, path: str, frames: list[float], values: Any, repeats: bool = False) -> None:
    """Replaces a property's keys with linear ones. `values` has a row for each frame."""
    for index, column in enumerate(np.reshape(values, (len(frames), -1)).T):
        curve = versions.curve_of(owner, path, index)
        curve.keyframe_points.clear()
        count = 1 if (column == column[0]).all() else len(frames)
        curve.keyframe_points.add(count)
        curve.keyframe_points.foreach_set("co", np.column_stack([frames, column])[:count].ravel().tolist())
        for key in curve.keyframe_points:
            key.interpolation = "LINEAR"
        for modifier in [modifier for modifier in curve.modifiers if modifier.type == "CYCLES"]:
            curve.modifiers.remove(modifier)
        if repeats:
            curve.modifiers.new("CYCLES")
        curve.update()


def keyed_rows(track: Track, timeline: Timeline) -> tuple[list[float], Rows]:
    """A cut falls half way between two frames, so that neither is blurred by it."""
    frames: list[float] = []
    rows: list[Rows] = []
    with timeline.cache.path.open("rb") as file:
        for frame in range(timeline.period + 1) if timeline.period else timeline.frames:
            row = timeline.rows(file, frame, track)
            if len(row) and rows and timeline.has_cut(file, frame, track):
                frames += [frame - 0.52, frame - 0.48]
                rows += [rows[-1], row]
            frames += [frame] * len(row)
            rows += [row] * len(row)
    return frames, np.concatenate(rows) if rows else np.empty(0, track.dtype)


def update_camera(thing: Any, track: Track, timeline: Timeline) -> float:
    """Returns the share of a frame for which its shutter is open at first."""
    frames, rows = keyed_rows(track, timeline)
    if not frames:
        return 0
    repeats = timeline.period > 0
    turns: list[Any] = []
    for x, y, z, w in rows["rotation"]:
        # Both programs' cameras look along their own -Z, so only the world's axes differ.
        turns.append(Quaternion((1, 0, 0), math.pi / 2) @ Quaternion((w, x, y, z)))
        if len(turns) > 1 and turns[-1].dot(turns[-2]) < 0:
            turns[-1].negate()
    thing.rotation_mode = "QUATERNION"
    set_keys(thing, "location", frames, rows["position"][:, [0, 2, 1]] * (1, -1, 1), repeats)
    set_keys(thing, "rotation_quaternion", frames, [tuple(turn) for turn in turns], repeats)

    lens = thing.data
    lens.type = "ORTHO" if track.description["orthographic"] else "PERSP"
    lens.sensor_fit = "VERTICAL"
    lens.sensor_width, lens.sensor_height = SENSOR_WIDTH, SENSOR_WIDTH / timeline.cache.aspect
    if lens.type == "ORTHO":
        set_keys(lens, "ortho_scale", frames, rows["opening"], repeats)
    else:
        set_keys(lens, "lens", frames, lens.sensor_height / 2 / np.tan(np.radians(rows["opening"]) / 2), repeats)
    if (has_aperture := bool(rows["aperture"].all())) != thing.covey.has_aperture:
        lens.dof.use_dof = thing.covey.has_aperture = has_aperture
    if has_aperture:
        set_keys(lens, "dof.focus_distance", frames, rows["focus"], repeats)
        set_keys(lens, "dof.aperture_fstop", frames, rows["aperture"], repeats)
    return float(rows["shutter"][0]) / 360
