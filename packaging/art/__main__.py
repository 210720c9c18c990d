"""Writes the models that are named, or else all of them, into resources/models."""

import sys
from pathlib import Path
from typing import Callable

from . import characters, ferry, train
from .glb import Glb
from .sets import backdrops, canyon, coast, farm, fort, garden, harbor, marsh, orchard, plaza, pond, practice_range, reef, station

MODELS: dict[str, Callable[[], Glb]] = {
    "canyon": canyon.build,
    "castle": fort.build_castle,
    "chest": fort.build_chest,
    "coast": coast.build,
    "farm": farm.build,
    "ferry": ferry.build,
    "fort": fort.build_solids,
    "garden": garden.build,
    "harbor": harbor.build,
    "lagoon": backdrops.build_lagoon,
    "marsh": marsh.build,
    "night": backdrops.build_night,
    "orchard": orchard.build,
    "person": characters.person,
    "pigeon": characters.pigeon,
    "plaza": plaza.build,
    "pond": pond.build,
    "range": practice_range.build,
    "reef": reef.build,
    "station": station.build,
    "train": train.build,
}

for name in sys.argv[1:] or MODELS:
    (Path(__file__).resolve().parents[2] / "resources" / "models" / f"{name}.glb").write_bytes(MODELS[name]().encoded())
