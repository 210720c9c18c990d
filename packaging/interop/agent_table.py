"""The agents of a CSV export, which other programs' readings of a bake are held against."""

import csv
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median

Vector = Sequence[float]


@dataclass
class Row:
    entity: str
    index: int
    position: Vector
    velocity: Vector
    clip: str
    rotation: Vector
    """A unit quaternion, with w last."""
    is_resting: bool = False
    """Whether it plays no clip, though others in the scene do."""

    def nose(self) -> Vector:
        x, y, z, w = self.rotation
        return (2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y))

    def top(self) -> Vector:
        x, y, z, w = self.rotation
        return (2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x))


def sampled_moments(path: str, most: int = 6) -> dict[float, list[Row]]:
    """The rows of a few moments, from the first to the last, by their time."""
    moments: dict[float, list[Row]] = defaultdict(list)
    with open(path, newline="", encoding="utf-8") as file:
        for cells in csv.DictReader(file):
            moments[float(cells["time"])].append(
                Row(cells["entity"].removeprefix("'"), int(cells["index"]), [float(cells[axis]) for axis in "xyz"],
                    [float(cells["v" + axis]) for axis in "xyz"], cells["clip"], [float(cells["q" + part]) for part in "xyzw"]))
    rows = [row for moment in moments.values() for row in moment]
    has_clips = any(row.clip for row in rows)
    for row in rows:
        row.is_resting = has_clips and not row.clip
    times = list(moments)
    picked = [times[n * (len(times) - 1) // (most - 1)] for n in range(most if times else 0)]
    return {time: moments[time] for time in picked}


def degrees_between(a: Vector, b: Vector) -> float:
    cosine = sum(x * y for x, y in zip(a, b)) / math.hypot(*a) / math.hypot(*b)
    return math.degrees(math.acos(max(-1.0, min(1.0, cosine))))


@dataclass
class Comparison:
    """Takes vectors in Covey's axes."""

    misses: list[float] = field(default_factory=list)
    turns: list[float] = field(default_factory=list)
    noses: list[float] = field(default_factory=list)
    tilts: list[float] = field(default_factory=list)

    def add(self, row: Row, position: Vector, nose: Vector, up: Vector) -> None:
        self.misses.append(math.dist(position, row.position))
        self.turns.append(max(degrees_between(nose, row.nose()), degrees_between(up, row.top())))
        speed = math.hypot(*row.velocity)
        # One that climbs steeply cannot be upright, and one that stands on a platform may face any way.
        if speed > 0.5 and abs(row.velocity[1]) < speed / 2 and not row.is_resting:
            self.noses.append(degrees_between(nose, row.velocity))
            # One that keeps to the XY plane has its back to the viewer.
            levels = [(0, 1, 0), (0, 0, 1)] if row.velocity[2] == 0 and row.velocity[1] != 0 else [(0, 1, 0)]
            self.tilts.append(min(degrees_between(up, level) for level in levels))

    def verdict(self) -> str:
        """Raises if it fails. Angles go by their medians, since agents bank, and take a moment to face a new way."""
        if not self.misses:
            return "no agents"
        nose, tilt = median(self.noses or [0.0]), median(self.tilts or [0.0])
        text = (f"{len(self.misses)} places within {1000 * max(self.misses):.3f} mm and {max(self.turns):.2f} degrees; "
                f"noses {nose:.1f} degrees off the velocity, backs {tilt:.1f} off upright")
        assert max(self.misses) <= 0.001 and max(self.turns) <= 0.5 and nose <= 10 and tilt <= 45, text
        return text
