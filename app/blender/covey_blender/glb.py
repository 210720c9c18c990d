"""Takes a binary glTF file apart, and puts it together. It needs nothing of Blender."""

import json
import struct
from typing import Any

import numpy as np


def json_of(glb: bytes) -> Any:
    return json.loads(glb[20:20 + struct.unpack_from("<I", glb, 12)[0]])


def for_covey(glb: bytes, factor: float) -> bytes:
    """Multiplies the time of every key, and names the add-on as the writer, so that Covey knows the lights' units."""
    root = json_of(glb)
    root["asset"]["generator"] = "Covey add-on, with " + root["asset"].get("generator", "Blender")
    # With the 8 bytes of its header.
    buffer = bytearray(glb[20 + struct.unpack_from("<I", glb, 12)[0]:])
    for number in {sampler["input"] for animation in root.get("animations", []) for sampler in animation["samplers"]}:
        accessor = root["accessors"][number]
        offset = 8 + root["bufferViews"][accessor["bufferView"]].get("byteOffset", 0) + accessor.get("byteOffset", 0)
        times = np.frombuffer(buffer, "<f4", accessor["count"], offset)
        times *= factor
        accessor["min"], accessor["max"] = [float(times[0])], [float(times[-1])]
    text = json.dumps(root).encode()
    text += b" " * (-len(text) % 4)
    return struct.pack("<4sIII4s", b"glTF", 2, 20 + len(text) + len(buffer), len(text), b"JSON") + text + buffer
