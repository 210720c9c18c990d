"""The experiments on the starlings preset. Each takes the preset's entity with another count, and nothing else."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from . import shapes
from .library import Moment, Run
from .runs import Entity, Floats, preset

LINK = 4
"""Birds closer than this many meters are of one group."""
FIRST, LAST, END = 20, 100, 180
"""The measures are taken from the first second to the last. The run goes on, for the headings that come later."""


def starlings(count: int) -> Entity:
    entity = preset("starlings", "starlings")
    entity["components"]["spawner"]["count"] = count
    return entity


@dataclass
class Display:
    """Three minutes of one flock."""

    medians: dict[str, float]
    correlations: tuple[Floats, Floats]
    """At the last second: distances, as shares of the size, and the correlation at each."""
    frames: list[Floats]
    """The positions at every fourth second."""
    track: Floats
    """Of its middle, at every second."""


def largest_group(moment: Moment) -> shapes.Indexes:
    labels = shapes.groups(*shapes.nearest(moment.positions, 10), LINK)
    return np.nonzero(labels == np.bincount(labels).argmax())[0]


def measures(now: Moment, later: Moment) -> dict[str, float]:
    """Of the largest group. `later` is a second on."""
    group = largest_group(now)
    positions, velocities = now.positions[group], now.velocities[group]
    spreads, axes = shapes.axes(positions)
    heading = shapes.unit(velocities.mean(axis=0))
    size = shapes.size(positions)
    distances, neighbors = (array[group] for array in shapes.nearest(now.positions, 10))
    still = shapes.nearest(later.positions, 10)[1][group]
    return {
        "polarization": shapes.polarization(velocities),
        "speed": float(np.linalg.norm(velocities.mean(axis=0))),
        "nearest": float(distances[:, 0].mean()),
        "width": spreads[1] / spreads[0],
        "length": spreads[2] / spreads[0],
        "thin axis": abs(axes[0, 1]),
        "climb": abs(heading[1]),
        "long axis": abs(axes[2] @ heading),
        "correlation": shapes.first_zero(*shapes.correlations(positions, velocities, size)) / size,
        "kept": float((neighbors[:, :, None] == still[:, None, :]).any(axis=2).mean()),
        "group": len(group) / len(now.positions),
    }


def likeness(headings: Floats) -> float:
    """`headings` are by the second, from the first on."""
    span = LAST - FIRST + 1
    return max(float((headings[:span] * headings[lag : lag + span]).sum(axis=1).mean()) for lag in range(10, 76))


def display(library: Path, count: int, seed: int) -> Display:
    with Run(library, [starlings(count)], seed=seed) as run:
        moments = []
        for second in range(FIRST, END + 1):
            run.advance_to(second)
            moments.append(run.members("starlings"))
    samples = [measures(moments[at], moments[at + 1]) for at in range(0, LAST - FIRST + 1, 2)]
    medians = {name: float(np.median([sample[name] for sample in samples])) for name in samples[0]}
    medians["likeness"] = likeness(shapes.unit(np.array([one.velocities[largest_group(one)].mean(axis=0) for one in moments])))
    last = moments[LAST - FIRST]
    group = largest_group(last)
    size = shapes.size(last.positions[group])
    distances, values = shapes.correlations(last.positions[group], last.velocities[group], size)
    track = np.array([one.positions.mean(axis=0) for one in moments])
    return Display(medians, (distances / size, values), [one.positions for one in moments[::4]], track)


@dataclass
class Turn:
    """Each array is by bird."""

    distances: Floats
    """From the first ten, as they began."""
    delays: Floats
    """Seconds until it had turned by half of their angle, or NaN."""
    angles: Floats
    """The furthest that it turned, as a share of their angle."""

    def followers(self) -> float:
        return float(np.isfinite(self.delays).mean())

    def speed(self) -> float:
        follows = np.isfinite(self.delays)
        return float(1 / np.polyfit(self.distances[follows], self.delays[follows], 1)[0])

    def damping(self) -> float:
        """The angle of the furthest third of the flock over that of the nearest."""
        near, _, far = np.array_split(self.angles[np.argsort(self.distances)], 3)
        return float(np.median(far) / np.median(near))


def begun_turn(library: Path, count: int, seed: int) -> Turn:
    """Ten birds on one flank seek a far point 60° to their left, for a second."""
    angle = np.radians(60)
    entity = starlings(count)
    components = entity["components"]
    components["behavior"]["goals"].append({"id": "turn", "type": "seek", "target": "mark", "weight": 0})
    components["stateMachine"] = {
        "states": [{"id": "calm"}, {"id": "turning", "weights": {"turn": 2}}],
        "transitions": [
            {"from": "calm", "to": "turning", "when": [{"type": "event", "event": "turn"}]},
            {"from": "turning", "to": "calm", "when": [{"type": "timeInState", "seconds": 1}]},
        ],
    }
    with Run(library, [entity, {"id": "mark", "components": {"agent": {}}}], seed=seed, events=["turn"]) as run:
        run.advance_to(FIRST)
        # Then no other turn can be taken for theirs.
        run.set("starlings.flight.wheeling", 0)
        run.set("starlings.behavior.goals.home.weight", 0)
        run.advance_to(FIRST + 8)
        start = run.members("starlings")
        group = largest_group(start)
        ahead = shapes.unit(start.velocities[group].mean(axis=0) * [1, 0, 1])
        left = np.cross([0, 1, 0], ahead)
        flank = group[np.argsort(start.positions[group] @ left)[len(group) * 97 // 100]]
        distances = np.linalg.norm(start.positions - start.positions[flank], axis=1)
        run.place("mark", 1e4 * (ahead * np.cos(angle) + left * np.sin(angle)), np.zeros(3))
        for index in np.argsort(distances)[:10]:
            run.send("turn", "starlings", int(index))
        times = np.arange(0, 8, 0.05)
        turned = np.zeros((len(times), len(group)))
        for at, time in enumerate(times):
            run.advance_to(FIRST + 8 + time)
            velocities = run.members("starlings").velocities[group]
            turned[at] = np.arctan2(velocities @ left, velocities @ ahead) / angle
    is_half_way = turned > 0.5
    return Turn(distances[group], np.where(is_half_way.any(axis=0), times[is_half_way.argmax(axis=0)], np.nan), turned.max(axis=0))
