"""Runs scenes through Covey's C library, which is quicker than a CSV file for thousands of members."""

import ctypes
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from .runs import TICK_RATE, Entity, Floats

MEMBER = np.dtype(
    [("state", "u8"), ("index", "u4"), ("visible", "u4"), ("position", "f4", 3), ("rotation", "f4", 4)]
    + [("velocity", "f4", 3), ("color", "f4", 4), ("radius", "f4"), ("scale", "f4")],
    align=True,
)


@dataclass
class Moment:
    """The members of one entity, in the order of their indexes."""

    positions: Floats
    velocities: Floats


class Run:
    """One scene as it runs. Use it in a `with` statement."""

    def __init__(self, library: Path, entities: list[Entity], **settings: Any) -> None:
        self._covey = ctypes.CDLL(str(library))
        self._covey.covey_last_error.restype = ctypes.c_char_p
        self._world = ctypes.c_void_p()
        self._rate = settings.get("tickRate", TICK_RATE)
        self._tick = 0
        text = json.dumps({"format": "covey-scene", "version": 1, "settings": settings, "entities": entities}).encode()
        self._check(self._covey.covey_load_memory(text, ctypes.c_size_t(len(text)), None, 1, ctypes.byref(self._world)))

    def __enter__(self) -> "Run":
        return self

    def __exit__(self, *_: object) -> None:
        self._covey.covey_free_world(self._world)

    def advance_to(self, seconds: float) -> None:
        while self._tick < round(seconds * self._rate):
            self._check(self._covey.covey_step(self._world))
            self._tick += 1

    def set(self, path: str, value: object) -> None:
        self._check(self._covey.covey_set_field(self._world, path.encode(), json.dumps(value).encode()))

    def send(self, event: str, entity: str, index: int) -> None:
        self._check(self._covey.covey_send_event(self._world, event.encode(), entity.encode(), ctypes.c_uint32(index), None))

    def place(self, entity: str, position: Floats, velocity: Floats) -> None:
        """Moves the entity's first member."""
        triple = ctypes.c_float * 3
        self._check(self._covey.covey_move_member(self._world, entity.encode(), 0, triple(*position), triple(*velocity)))

    def members(self, entity: str) -> Moment:
        count = ctypes.c_size_t()
        self._read(entity, None, 0, count)
        rows = np.zeros(count.value, MEMBER)
        self._read(entity, rows.ctypes.data_as(ctypes.c_void_p), len(rows), count)
        return Moment(*(rows[name].astype(np.float64) for name in ("position", "velocity")))

    def _read(self, entity: str, rows: ctypes.c_void_p | None, room: int, count: ctypes.c_size_t) -> None:
        sizes = ctypes.c_size_t(MEMBER.itemsize), ctypes.c_size_t(room)
        self._check(self._covey.covey_read_members(self._world, entity.encode(), ctypes.c_float(1), rows, *sizes, ctypes.byref(count)))

    def _check(self, status: int) -> None:
        if status != 0:
            raise RuntimeError(self._covey.covey_last_error().decode())
