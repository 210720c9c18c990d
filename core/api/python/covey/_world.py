import ctypes
import json
import math
import os
import weakref
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._library import CONSTANTS, STRUCTS, TEXT_FIELDS, CoveyError, call, text_at

Records = NDArray[np.void]
"""An array of one of covey.h's structs. A field, such as records["position"], is a view of it."""


def _vector(values: ArrayLike | None) -> NDArray[np.float32] | None:
    return None if values is None else np.ascontiguousarray(values, np.float32).reshape(3)


def _with_texts(records: Records, struct: str) -> Records:
    """A copy that has a str in place of each handle."""
    texts = TEXT_FIELDS[struct]
    names = records.dtype.names or ()
    copy = np.empty(records.shape, [(name, object if name in texts else records.dtype[name]) for name in names])
    for name in names:
        copy[name] = [text_at(handle) for handle in records[name]] if name in texts else records[name]
    return copy


class World:
    """A scene and one run of it, at tick 0 after any pre-roll.

    The methods are the calls of covey.h, which has the details and lies beside this file. The library writes straight
    into the arrays that they return, and those stay valid for as long as you keep them. One thread at a time may use a
    world. `threads` is how many a tick may use; 0 is one for each core, and the number changes no result.
    """

    def __init__(self, scene: str | os.PathLike[str] | dict[str, Any], threads: int = 0, folder: str = ".") -> None:
        """`scene` is a file's path, or a scene's JSON as a dict whose assets are relative to `folder`."""
        self._world = ctypes.c_void_p()
        if isinstance(scene, dict):
            text = json.dumps(scene).encode()
            call("load_memory", text, len(text), os.fsencode(folder), threads, ctypes.byref(self._world))
        else:
            call("load_file", os.fsencode(scene), threads, ctypes.byref(self._world))
        self._free = weakref.finalize(self, call, "free_world", self._world)

    def close(self) -> None:
        """Frees it at once."""
        self._free()

    def __enter__(self) -> "World":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Running

    def step(self, ticks: int = 1) -> None:
        if ticks < 0:
            raise CoveyError("a world cannot step back; load a saved game instead")
        for _ in range(ticks):
            self._call("step")

    @property
    def tick(self) -> int:
        return int(self._one("get_clock", "clock")["tick"][0])

    @property
    def last_tick(self) -> int:
        return int(self._one("get_clock", "clock")["last_tick"][0])

    @property
    def tick_rate(self) -> float:
        return float(self._one("get_clock", "clock")["tick_rate"][0])

    @property
    def hash(self) -> str:
        """As `covey simulate` prints it."""
        return f"{self._get('get_hash', ctypes.c_uint64):016x}"

    @property
    def warnings(self) -> list[str]:
        return self._text("get_warnings").splitlines()

    def handle(self, text: str) -> int:
        """What the "state" of a member equals while it is in the state with this id."""
        return int(self._get("get_handle", ctypes.c_void_p, text))

    # Reading. A `blend` is a moment of the last tick, from 0 to 1.

    def entities(self, blend: float = 1) -> Records:
        return self._table("read_entities", "entity", blend)

    def members(self, entity: str, blend: float = 1) -> Records:
        """Each "state" is a number to compare with a `handle`, so that no text is made for each member."""
        return self._list("read_members", "member", entity, blend)

    def particles(self, entity: str, blend: float = 1) -> Records:
        return self._list("read_particles", "particle", entity, blend)

    def cloth(self, entity: str, blend: float = 1) -> Records:
        return self._list("read_cloth", "vertex", entity, blend)

    def properties(self, entity: str) -> Records:
        return self._table("read_properties", "property", entity)

    def events(self) -> Records:
        return self._table("read_events", "event")

    def get_field(self, path: str) -> Any:
        return json.loads(self._text("get_field", path))

    # Drawing

    def draws(self, blend: float = 1) -> Records:
        return self._table("read_draws", "draw", blend)

    def instances(self, draw: int, blend: float = 1) -> Records:
        return self._list("read_instances", "instance", draw, blend)

    def materials(self, draw: int, blend: float = 1) -> Records:
        return self._table("read_materials", "material", draw, blend)

    def texture_file(self, draw: int, material: int, slot: int = 0) -> bytes:
        """A PNG, JPEG or WebP file, or no bytes. `slot` is a position among a material's "textures"."""
        texture = self.materials(draw)["textures"][material, slot]
        return ctypes.string_at(int(texture["bytes"]), int(texture["length"]))

    def vertices(self, mesh: int, clip: int = -1, phase: float = 0) -> Records:
        return self._list("read_vertices", "mesh_vertex", mesh, clip, phase)

    def triangles(self, mesh: int) -> NDArray[np.uint32]:
        return self._list("read_triangles", "triangle", mesh).view(np.uint32).reshape(-1, 3)

    def clips(self, mesh: int) -> Records:
        return self._table("read_clips", "clip", mesh)

    def lights(self, blend: float = 1) -> Records:
        return self._table("read_lights", "light", blend)

    def cameras(self, blend: float = 1) -> Records:
        return self._table("read_cameras", "camera", blend)

    # Counters, facts and states

    def names(self, entity: str) -> Records:
        return self._table("read_names", "name", entity)

    def values(self, entity: str, name: str) -> NDArray[np.float64]:
        """In the order of `members`."""
        values = np.empty(self._get("read_values", ctypes.c_size_t, entity, name, None, 0))
        self._get("read_values", ctypes.c_size_t, entity, name, values, len(values))
        return values

    def get_value(self, entity: str, index: int, name: str) -> float:
        return float(self._get("get_value", ctypes.c_double, entity, index, name))

    def set_value(self, entity: str, index: int, name: str, value: float) -> None:
        self._call("set_value", entity, index, name, value)

    def release_fact(self, entity: str, index: int, name: str) -> None:
        self._call("release_fact", entity, index, name)

    def get_state(self, entity: str, index: int) -> tuple[str, float]:
        """Its id, and for how many seconds the member has been in it."""
        state = ctypes.c_void_p()
        seconds = self._get("get_state", ctypes.c_float, entity, index, ctypes.byref(state))
        return text_at(state.value or 0), seconds

    def set_state(self, entity: str, index: int, state: str) -> None:
        self._call("set_state", entity, index, state)

    # Queries. `among` is an id, "#tag", None for all members, or "" for none.

    def find_within(self, center: ArrayLike, radius: float, among: str | None = None) -> Records:
        return self._table("find_within", "hit", _vector(center), radius, among)

    def cast_ray(self, start: ArrayLike, end: ArrayLike, among: str | None = None) -> np.void | None:
        hit: np.void = _with_texts(self._one("cast_ray", "hit", _vector(start), _vector(end), among), "hit")[0]
        return None if hit["kind"] == CONSTANTS["HIT_NOTHING"] else hit

    def find_path(self, entity: str, start: ArrayLike, end: ArrayLike) -> tuple[Records, bool]:
        """The corners after `start`, and whether they reach `end`."""
        reaches = ctypes.c_uint32()
        corners = self._list("find_path", "corner", entity, _vector(start), _vector(end), ctypes.byref(reaches))
        return corners, bool(reaches.value)

    # Changing

    def set_input(
        self, entity: str, move: ArrayLike | None = None, pointer: ArrayLike | None = None, buttons: Sequence[str] = ()
    ) -> None:
        handles = np.array([self.handle(button) for button in buttons], np.uintp)
        self._call("set_input", entity, _vector(move), _vector(pointer), handles, len(handles))

    def set_field(self, path: str, value: Any) -> None:
        """`value` is what JSON can hold, and may have NumPy's arrays and numbers in it."""
        self._call("set_field", path, json.dumps(value, default=lambda array: array.tolist()))

    def set_entity(self, entity: str, value: dict[str, Any]) -> None:
        self._call("set_entity", entity, json.dumps(value, default=lambda array: array.tolist()))

    def remove_entity(self, entity: str) -> None:
        self._call("remove_entity", entity)

    def add_file(self, data: bytes | bytearray) -> str:
        return self._text("add_file", bytes(data), len(data))

    def add_mesh(self, positions: ArrayLike, triangles: ArrayLike) -> str:
        points = np.ascontiguousarray(positions, np.float32).reshape(-1, 3)
        corners = np.ascontiguousarray(triangles, np.uint32).reshape(-1, 3)
        return self._text("add_mesh", points, len(points), corners, len(corners))

    def move_entity(self, entity: str, position: ArrayLike, rotation: ArrayLike | None = None) -> None:
        self._call("move_entity", entity, _vector(position), _vector(rotation))

    def move_member(self, entity: str, index: int, position: ArrayLike, velocity: ArrayLike | None = None) -> None:
        self._call("move_member", entity, index, _vector(position), _vector(velocity))

    def spawn(self, template: str, position: ArrayLike, rotation: ArrayLike | None = None) -> int:
        """Returns the index of the first new member."""
        return int(self._get("spawn", ctypes.c_uint32, template, _vector(position), _vector(rotation)))

    def despawn(self, entity: str, index: int) -> None:
        self._call("despawn", entity, index)

    def send(self, event: str, entity: str, index: int, value: float = 1, origin: ArrayLike | None = None) -> None:
        self._call("send_value", event, value, entity, index, _vector(origin))

    def broadcast(self, event: str, origin: ArrayLike = (0, 0, 0), radius: float = math.inf, value: float = 1) -> None:
        self._call("broadcast_value", event, value, _vector(origin), radius)

    # Saved games

    def save_game(self) -> bytes:
        """These bytes load on any platform, and in any later release."""
        address = ctypes.c_void_p()
        length = self._get("save_game", ctypes.c_size_t, ctypes.byref(address))
        return ctypes.string_at(address, length)

    def load_game(self, data: bytes | bytearray) -> None:
        self._call("load_game", bytes(data), len(data))

    def _call(self, name: str, *arguments: Any) -> None:
        if not self._free.alive:
            raise CoveyError("the world is closed")
        call(name, self._world, *arguments)

    def _get(self, name: str, kind: Any, *arguments: Any) -> Any:
        """What a call writes through its last parameter."""
        result = kind()
        self._call(name, *arguments, ctypes.byref(result))
        return result.value

    def _text(self, name: str, *arguments: Any) -> str:
        return text_at(self._get(name, ctypes.c_void_p, *arguments))

    def _one(self, name: str, struct: str, *arguments: Any) -> Records:
        records = np.empty(1, STRUCTS[struct])
        self._call(name, *arguments, records, records.itemsize)
        return records

    def _list(self, name: str, struct: str, *arguments: Any) -> Records:
        size = STRUCTS[struct].itemsize
        records = np.empty(self._get(name, ctypes.c_size_t, *arguments, None, size, 0), STRUCTS[struct])
        self._get(name, ctypes.c_size_t, *arguments, records, size, len(records))
        return records

    def _table(self, name: str, struct: str, *arguments: Any) -> Records:
        return _with_texts(self._list(name, struct, *arguments), struct)
