"""Runs the preset's people in a scene, and reads where they went."""

import json
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt

ROOT = Path(__file__).resolve().parents[2]
TICK_RATE = 60

Entity = dict[str, Any]
Floats = npt.NDArray[np.float64]


def preset(name: str, entity: str) -> Entity:
    scene = json.loads((ROOT / f"resources/presets/{name}.covey.json").read_text(encoding="utf-8"))
    found: Entity = next(one for one in scene["entities"] if one["id"] == entity)
    return found


def people(spawner: dict[str, Any], target: str, name: str = "people", **components: Any) -> Entity:
    """The preset's entity, with other start points and another target."""
    entity = preset("pedestrians", "people")
    entity["id"] = name
    entity["components"] |= {"spawner": spawner, **components}
    entity["components"]["behavior"]["goals"][0]["target"] = target
    return entity


def at_points(points: Floats) -> dict[str, Any]:
    return {"shape": "points", "points": [[x, 0, z] for x, z in points.tolist()]}


def marker(name: str, x: float, z: float = 0) -> Entity:
    return {"id": name, "components": {"transform": {"position": [x, 0, z]}}}


def wall(x: tuple[float, float], z: tuple[float, float]) -> Entity:
    """Between these coordinates."""
    return {
        "id": f"wall-{x[0]}-{z[0]}".replace(".", "_"),
        "components": {
            "transform": {"position": [sum(x) / 2, 1.25, sum(z) / 2]},
            "obstacle": {"size": [x[1] - x[0], 2.5, z[1] - z[0]]},
        },
    }


@dataclass
class Tracks:
    """Each array is by moment and then by person, and is NaN where that one is not there."""

    seconds: float
    """Between two moments."""
    x: Floats
    z: Floats
    vx: Floats
    vz: Floats
    facing: Floats
    """In degrees."""

    def moment(self, time: float) -> int:
        return round(time / self.seconds)


@dataclass
class Covey:
    program: Path

    def run(self, entities: list[Entity], seed: int, duration: float, every: int = 6) -> Tracks:
        settings = {"seed": seed, "duration": duration}
        with tempfile.TemporaryDirectory() as folder:
            scene, table = Path(folder, "crowd.covey.json"), Path(folder, "crowd.csv")
            text = json.dumps({"format": "covey-scene", "version": 1, "settings": settings, "entities": entities})
            scene.write_text(text, encoding="utf-8")
            command = [str(self.program), "export", str(scene), "-o", str(table), "--every", str(every), "--threads", "1"]
            subprocess.run(command, check=True, capture_output=True)
            header, *rows = table.read_text(encoding="utf-8").splitlines()
        names = header.split(",")
        wanted = [names.index(name) for name in ("tick", "index", "x", "z", "vx", "vz", "qy", "qw")]
        tick, index, *columns = np.loadtxt(rows, delimiter=",", usecols=wanted, unpack=True)
        _, entity = np.unique([row.split(",", 3)[2] for row in rows], return_inverse=True)
        _, person = np.unique(entity * 1e6 + index, return_inverse=True)
        arrays = np.full((len(columns), round(duration * TICK_RATE / every) + 1, person.max() + 1), np.nan)
        arrays[:, (tick / every).astype(int), person] = columns
        x, z, vx, vz, qy, qw = arrays
        return Tracks(every / TICK_RATE, x, z, vx, vz, np.degrees(2 * np.arctan2(qy, qw)))
