"""Reads a .covey-cache, whose layout is in docs/cache-format.md. It needs nothing of Blender."""

import hashlib
import json
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.void]

MAGIC = b"\x89COVEY\r\n"
CHUNK = struct.Struct("<4sIQ")
# The bits of a row's flags.
UNSEEN = 1 | 2
JUMPED = 4


class CoveyError(Exception):
    """Something that the user can mend. Its text says how."""


@dataclass
class Track:
    number: int
    kind: str
    entity: str
    name: str
    dtype: "np.dtype[np.void]"
    description: dict[str, Any]


def meshes_path_of(cache: Path) -> Path:
    return cache.with_name(cache.name + ".glb")


class CacheFile:
    """Holds only the description and where each frame's rows are. Any thread may read rows, with a file of its own."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            with path.open("rb") as file:
                self._check_header(file.read(16))
                self._read_directory(file)
            #: A .glb with the look of each track. It is empty if that file was left behind.
            self.meshes = meshes_path_of(path).read_bytes() if meshes_path_of(path).is_file() else b""
            self.meshes_digest = hashlib.sha256(self.meshes).hexdigest()[:12]
        except OSError as error:
            raise CoveyError(f"{path} cannot be read: {error.strerror}") from error
        except (struct.error, ValueError, KeyError, TypeError, OverflowError) as error:
            raise CoveyError(f"{path.name} is damaged or cut short; copy it again, or export it again") from error

    def _check_header(self, header: bytes) -> None:
        if not header.startswith(MAGIC):
            raise CoveyError(f"{self.path.name} is not a Covey cache; in Covey, choose File > Export > Motion cache")
        if header != MAGIC + struct.pack("<Q", 1):
            raise CoveyError(f"{self.path.name} is from a later Covey; install the add-on that came with that")

    def _read_directory(self, file: BinaryIO) -> None:
        size = file.seek(0, 2)

        def body(offset: int, tag: bytes) -> bytes:
            file.seek(max(offset, 0))
            found, length, _ = CHUNK.unpack(file.read(CHUNK.size))
            if found != tag or file.tell() + length > size:
                raise ValueError(tag)
            return file.read(length)

        description_offset, index_offset, frames = struct.unpack("<3Q", body(size - 40, b"TAIL"))
        text = body(description_offset, b"DESC")
        description = json.loads(text)
        self.rate = float(description["rate"])
        self.first_frame = int(description["firstFrame"])
        self.period = float(description["period"])
        self.aspect = float(description["aspect"])
        self.tracks = [Track(number, track["kind"], track["entity"], track["name"],
                             np.dtype([tuple(column) for column in track["columns"]]), track)
                       for number, track in enumerate(description["tracks"])]
        offsets = struct.unpack(f"<{frames}Q", body(index_offset, b"INDX"))
        if not offsets or not self.rate > 0 or not self.aspect > 0:
            raise ValueError(description)
        #: By frame and track, the number of rows and where they begin.
        self.counts = np.zeros((frames, len(self.tracks)), np.int64)
        self._offsets = np.zeros_like(self.counts)
        row_bytes = np.array([track.dtype.itemsize for track in self.tracks], np.int64)
        # A frame's entries have the checksums of its rows, so they stand for all of the motion.
        digest = hashlib.sha256(text)
        for frame, offset in enumerate(offsets):
            entries = body(offset, b"FRAM")
            digest.update(entries)
            counts = np.frombuffer(entries, "<u4", offset=16)[::6]
            self.counts[frame, :len(counts)] = counts
            lengths = self.counts[frame] * row_bytes
            self._offsets[frame] = file.tell() + np.cumsum(lengths) - lengths
            if file.tell() + lengths.sum() > index_offset:
                raise ValueError(frame)
        #: Differs for any other contents, and not for a copy.
        self.digest = digest.hexdigest()[:12]

    def rows(self, file: BinaryIO, frame: int, track: Track) -> Rows:
        """`frame` counts from 0 in the file."""
        rows = np.empty(self.counts[frame, track.number], track.dtype)
        file.seek(self._offsets[frame, track.number])
        if file.readinto(rows.view(np.uint8).data) != rows.nbytes:  # type: ignore[attr-defined]
            raise CoveyError(f"{self.path.name} changed while it was being read")
        return rows
