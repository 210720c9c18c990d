"""Where a cache's point caches lie. It needs nothing of Blender.

Beside `shot.covey-cache` is the folder `shot.blender-cache`, with a folder in it for each take and frame rate. Those never
change, so a saved file, or a render that is under way, keeps its take when the cache is exported again.
"""

import os
import shutil
import uuid
from pathlib import Path

from .cache_file import CoveyError
from .point_cache import Subject, write_point_cache
from .sampling import Timeline

SUFFIX = ".blender-cache"
#: A file that marks a folder as one that a saved .blend uses.
SAVED = "in-a-saved-file"


def folder_of(cache: Path, take: str) -> Path:
    return cache.with_suffix(SUFFIX) / take


def cache_of(point_cache: Path) -> Path:
    return point_cache.parents[1].with_suffix(".covey-cache")


def fill(folder: Path, subjects: list[Subject], timeline: Timeline) -> None:
    """Writes the point caches that it lacks. Each appears whole, since several machines may open one file at once."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for subject in subjects:
            if (folder / subject.file_name).is_file():
                continue
            unfinished = folder / f".{uuid.uuid4().hex}"
            try:
                write_point_cache(subject, timeline, unfinished)
                os.replace(unfinished, folder / subject.file_name)
            finally:
                unfinished.unlink(missing_ok=True)
    except OSError as error:
        raise CoveyError(f"Point caches cannot be written to {folder.parent}: {error.strerror}") from error


def mark_as_saved(folder: Path) -> None:
    if os.access(folder, os.W_OK):
        (folder / SAVED).touch()


def discard_unless_saved(folder: Path) -> None:
    if not (folder / SAVED).exists():
        shutil.rmtree(folder, ignore_errors=True)
