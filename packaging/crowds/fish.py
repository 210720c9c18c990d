"""The experiments on the presets bait-ball and fish. The predator goes straight, and heeds nothing."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from . import shapes
from .library import Moment, Run
from .runs import Entity, Floats, preset

LINK = 1.5
"""Fish closer than this many meters are of one group."""
SETTLED = 20
"""The second at which each experiment begins."""
STEP = 0.1

SHARK: Entity = {
    "id": "shark",
    "tags": ["predator"],
    "components": {"transform": {"position": [1000, 0, 0]}, "agent": {"radius": 0.8, "maxSpeed": 20}},
}


@dataclass
class Encounter:
    """The moments of the fish and the places of the shark, a step apart."""

    fish: list[Moment]
    shark: Floats

    def gap(self) -> float:
        """How close the nearest hundredth of the fish are to the shark, when that is least."""
        return min(float(np.quantile(np.linalg.norm(one.positions - at, axis=1), 0.01)) for one, at in zip(self.fish, self.shark))

    def passing(self) -> int:
        """The step at which the shark is nearest to their middle."""
        return int(np.argmin([np.linalg.norm(one.positions.mean(axis=0) - at) for one, at in zip(self.fish, self.shark)]))

    def rotations(self) -> Floats:
        return np.array([shapes.rotation(one.positions, one.velocities) for one in self.fish])

    def polarizations(self) -> Floats:
        return np.array([shapes.polarization(one.velocities) for one in self.fish])


def together(moment: Moment) -> float:
    """The share that is in the largest group."""
    labels = shapes.groups(*shapes.nearest(moment.positions, 10), LINK)
    return float(np.bincount(labels).max() / len(labels))


def watch(run: Run, start: float, seconds: float) -> Encounter:
    fish, shark = [], []
    for step in range(round(seconds / STEP)):
        run.advance_to(start + step * STEP)
        fish.append(run.members("fish"))
        shark.append(run.members("shark").positions[0])
    return Encounter(fish, np.array(shark))


def bait_ball(library: Path, seed: int) -> tuple[Encounter, Encounter]:
    """Left alone for 20 s, and then as a shark goes through its middle at 3 m/s."""
    with Run(library, [preset("bait-ball", "fish"), SHARK], seed=seed) as run:
        calm = watch(run, SETTLED, 20)
        run.place("shark", run.members("fish").positions.mean(axis=0) - [12, 0, 0], np.array([3, 0, 0]))
        return calm, watch(run, SETTLED + 20, 25)


def seconds_to_mill(attack: Encounter) -> float:
    """From the shark's passing until it mills as one group, for good."""
    mills = (attack.rotations() > 0.65) & (attack.polarizations() < 0.35) & [together(one) > 0.95 for one in attack.fish]
    return (max(np.nonzero(~mills)[0], default=attack.passing()) - attack.passing()) * STEP


def free_school() -> Entity:
    """The preset, with nothing to turn it home."""
    entity = preset("fish", "fish")
    goals = entity["components"]["behavior"]["goals"]
    goals[:] = [goal for goal in goals if goal["type"] != "roost"]
    return entity


def fountain(library: Path, seed: int) -> Encounter:
    """A shark overtakes the school at 4 m/s. The coordinates are turned so that it goes along X."""
    with Run(library, [free_school(), SHARK], seed=seed) as run:
        run.advance_to(SETTLED)
        school = run.members("fish")
        ahead = shapes.unit(school.velocities.mean(axis=0) * [1, 0, 1])
        middle = school.positions.mean(axis=0)
        run.place("shark", middle - 9 * ahead, 4 * ahead)
        chase = watch(run, SETTLED, 20)
    axes = np.array([ahead, [0, 1, 0], np.cross(ahead, [0, 1, 0])]).T
    return Encounter([Moment((one.positions - middle) @ axes, one.velocities @ axes) for one in chase.fish], (chase.shark - middle) @ axes)


def smaller_side(chase: Encounter) -> float:
    """The share that the shark passes on the side that has fewer."""
    positions = np.array([one.positions for one in chase.fish])
    passed = (positions[:, :, 0] < chase.shark[:, None, 0]).argmax(axis=0)
    left = float((positions[passed, np.arange(len(passed)), 2] < 0).mean())
    return min(left, 1 - left)


def arcing_back(chase: Encounter) -> float:
    """The share that swims against the shark's way at some time within 3 s of its passing."""
    around = chase.fish[max(chase.passing() - 30, 0) : chase.passing() + 30]
    return float((np.array([one.velocities[:, 0] for one in around]) < 0).any(axis=0).mean())


@dataclass
class Startle:
    """Each array is by fish."""

    distances: Floats
    delays: Floats
    """Seconds until it went twice as fast as the school, or NaN."""
    speed: float
    """The school's, before."""

    def bolting(self) -> float:
        return float(np.isfinite(self.delays).mean())

    def wave_speed(self) -> float:
        bolts = np.isfinite(self.delays)
        return float(1 / np.polyfit(self.distances[bolts], self.delays[bolts], 1)[0])


def startle(library: Path, seed: int) -> Startle:
    """A shark shows itself for 0.2 s beside the school, where only the nearest 3% are within their range of it."""
    entity = free_school()
    reach = next(goal["range"] for goal in entity["components"]["behavior"]["goals"] if goal["type"] == "evade")
    with Run(library, [entity, SHARK], seed=seed) as run:
        run.advance_to(SETTLED)
        school = run.members("fish")
        left = shapes.unit(np.cross([0, 1, 0], school.velocities.mean(axis=0)))
        place = school.positions.mean(axis=0)
        while (np.linalg.norm(school.positions - place, axis=1) < reach).mean() > 0.03:
            place += 0.02 * left
        run.place("shark", place, school.velocities.mean(axis=0))
        moments = watch(run, SETTLED, 0.3).fish
        run.place("shark", np.array([1000, 0, 0]), np.zeros(3))
        moments += watch(run, SETTLED + 0.3, 3).fish
    speed = float(np.linalg.norm(school.velocities, axis=1).mean())
    is_fast = np.linalg.norm([one.velocities for one in moments], axis=2) > 2 * speed
    return Startle(np.linalg.norm(school.positions - place, axis=1), np.where(is_fast.any(axis=0), is_fast.argmax(axis=0) * STEP, np.nan), speed)


def kicks_per_second(library: Path, seed: int) -> float:
    """How often a fish's speed rises through its own mean."""
    with Run(library, [free_school(), SHARK], seed=seed) as run:
        speeds = np.linalg.norm([one.velocities for one in watch(run, SETTLED, 10).fish], axis=2)
    is_fast = speeds > speeds.mean(axis=0)
    return float((is_fast[1:] & ~is_fast[:-1]).sum(axis=0).mean() / 10)
