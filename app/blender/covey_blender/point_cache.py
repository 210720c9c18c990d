"""Writes a cache's tracks as point caches (PC2), which Blender's Mesh Cache modifier plays. It needs nothing of Blender.

A PC2 file has the same number of vertices at every frame, each of three floats. For a cloth those are its own. For a
point cloud they only carry numbers: the first has the count of points, and then each point has a few, as its `Layout`
says. Geometry nodes make the points and their attributes of those.
"""

import hashlib
import os
import re
import struct
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import numpy as np

from .cache_file import UNSEEN, CacheFile, Rows, Track
from .sampling import Floats, Timeline, linear_of, put_euler_angles, put_vectors

HEADER = struct.Struct("<12siiffi")
LINEAR_OF_BYTE = linear_of(np.arange(256, dtype=np.float32) / 255)
#: A float holds every whole number below this.
MOST_IDS = 1 << 24


@dataclass(frozen=True)
class Layout:
    """What a point's vertices hold. Each is a vector's name, or the names of three numbers."""

    name: str
    vertices: tuple[str | tuple[str, str, str], ...]


# `playhead` is twice the clip's number, plus the phase.
MEMBERS = Layout("Members", ("position", "velocity", "rotation", "color", ("id", "playhead", "scale")))
PARTS = Layout("Parts", ("position", "velocity", "rotation", "color", ("id", "playhead", ""), "scale"))
PARTICLES = Layout("Particles", ("position", "velocity", ("size", "angle", "frame"), "color", ("id", "alpha", "")))


@dataclass
class Subject:
    """What becomes one object."""

    track: Track
    #: Of members: a track whose rows, in the frames in which it has any, are drawn in place of theirs.
    drawn: Track | None = None

    @property
    def key(self) -> str:
        return f"{self.track.entity}.{self.track.kind}"

    @property
    def file_name(self) -> str:
        # Ids may differ only in case, and a file system may not.
        return f"{re.sub('[^A-Za-z0-9_-]', '-', self.key)[:80]}-{hashlib.sha256(self.key.encode()).hexdigest()[:6]}.pc2"

    @property
    def layout(self) -> Layout:
        if self.track.kind == "particles":
            return PARTICLES
        return MEMBERS if self.track.kind == "members" and not self.drawn else PARTS

    def vertex_count(self, cache: CacheFile) -> int:
        most = int(cache.counts[:, self.track.number].max())
        return most if self.track.kind == "cloth" else 1 + most * len(self.layout.vertices)


def subjects_of(cache: CacheFile) -> list[Subject]:
    """A track that never has a row makes none, and nor does one that is only for a locked take."""
    subjects = {(track.entity, track.kind): Subject(track) for track in cache.tracks
                if track.kind != "drift" and cache.counts[:, track.number].any()}
    for (entity, kind), subject in list(subjects.items()):
        if kind == "appearance" and (entity, "members") in subjects:
            subjects[entity, "members"].drawn = subjects.pop((entity, kind)).track
    return list(subjects.values())


def put_members(rows: Rows, into: Floats) -> None:
    put_euler_angles(rows["rotation"], into[:, 2])
    into[:, 3] = LINEAR_OF_BYTE[rows["color"]]
    # An instance shows one pose, so of two clips that blend it takes the stronger.
    is_second = rows["secondWeight"] > 127
    clip = np.where(is_second, rows["secondClip"], rows["clip"])
    into[:, 4, 1] = np.float32(2) * clip + np.where(is_second, rows["secondPhase"] / np.float32(256), rows["phase"])
    scale = rows["scale"]
    if into.shape[1] == len(MEMBERS.vertices):
        into[:, 4, 2] = scale
    else:
        into[:, 5] = scale[:, None] if scale.ndim == 1 else scale[:, [0, 2, 1]]


def put_particles(rows: Rows, into: Floats) -> None:
    into[:, 2] = np.column_stack([rows["size"], np.radians(rows["rotation"]), rows["frame"]])
    into[:, 3] = linear_of(rows["color"][:, :3])
    into[:, 4, 1] = rows["color"][:, 3]


def point_vertices(subject: Subject, timeline: Timeline, file: BinaryIO, frame: int) -> Floats:
    rows = timeline.rows(file, frame, subject.drawn or subject.track)
    if subject.drawn and len(rows) == 0:
        rows = timeline.rows(file, frame, subject.track)
    if subject.layout != PARTICLES and (is_unseen := rows["flags"] & UNSEEN != 0).any():
        rows = rows[~is_unseen]
    each = len(subject.layout.vertices)
    vertices = np.zeros((1 + len(rows) * each, 3), "<f4")
    vertices[0, 0] = len(rows)
    points = vertices[1:].reshape(len(rows), each, 3)
    put_vectors(rows["position"], points[:, 0])
    put_vectors(rows["velocity"], points[:, 1])
    points[:, 4, 0] = rows["index"] & (MOST_IDS - 1)
    (put_particles if subject.layout == PARTICLES else put_members)(rows, points)
    return vertices


def cloth_vertices(subject: Subject, timeline: Timeline, file: BinaryIO, frame: int) -> Floats:
    """While what it rides on is gone, it has none, and its vertices are all at the origin."""
    rows = timeline.rows(file, frame, subject.track)
    vertices = np.empty((len(rows), 3), "<f4")
    put_vectors(rows["position"], vertices)
    return vertices


def write_point_cache(subject: Subject, timeline: Timeline, path: Path) -> None:
    """Frames are shared among threads, since NumPy and the disk both work while another runs."""
    vertices = subject.vertex_count(timeline.cache)
    vertices_at: Callable[..., Floats] = cloth_vertices if subject.track.kind == "cloth" else point_vertices
    with path.open("wb") as file:
        file.write(HEADER.pack(b"POINTCACHE2", 1, vertices, timeline.first, 1, len(timeline.frames)))
        # What no point fills is never written, and takes no room on most disks.
        file.truncate(HEADER.size + 12 * vertices * len(timeline.frames))

    def write(frames: range) -> None:
        with timeline.cache.path.open("rb") as source, path.open("r+b") as target:
            for frame in frames:
                target.seek(HEADER.size + 12 * vertices * (frame - timeline.first))
                target.write(vertices_at(subject, timeline, source, frame).data)

    threads = min(os.cpu_count() or 1, 4) if vertices > 10_000 else 1
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(write, [timeline.frames[first::threads] for first in range(threads)]))
