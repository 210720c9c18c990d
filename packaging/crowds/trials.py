"""The experiments. People walk toward +x unless they are said to go both ways."""

from dataclasses import dataclass

import numpy as np

from .runs import Covey, Entity, Floats, Tracks, at_points, marker, people, wall

LEAVES_AT_TARGET = {
    "states": [{"id": "walk"}, {"id": "gone", "onEnter": [{"type": "despawn"}]}],
    "transitions": [{"to": "gone", "when": [{"type": "event", "event": "arrived"}]}],
}


def corridor(length: float, width: float) -> list[Entity]:
    ends = (-length / 2, length / 2)
    return [wall(ends, (-width / 2 - 0.2, -width / 2)), wall(ends, (width / 2, width / 2 + 0.2))]


def scattered(count: int, x: tuple[float, float], width: float, seed: int) -> Floats:
    """Points on a staggered grid, each moved a little at random."""
    rows = max(round(width * np.sqrt(count / ((x[1] - x[0]) * width))), 1)
    column, row = np.divmod(np.arange(count), rows)
    step = (x[1] - x[0]) / np.ceil(count / rows)
    points = np.stack([x[0] + (column + 0.25 + row % 2 / 2) * step, ((row + 0.5) / rows - 0.5) * width], axis=1)
    moved: Floats = points + np.random.default_rng(seed).uniform(-0.1, 0.1, points.shape) * step
    return moved


def free_speeds(covey: Covey, seed: int) -> Floats:
    """Of 400 people who start 10 m apart, from 5 to 15 s."""
    tracks = covey.run([people(at_points(scattered(400, (0, 200), 200, seed)), "far"), marker("far", 1e5)], seed, 15, 300)
    speeds: Floats = np.hypot(tracks.x[3] - tracks.x[1], tracks.z[3] - tracks.z[1]) / 10
    return speeds


def speed_at(covey: Covey, seed: int, density: float, width: float = 4) -> float:
    """The mean speed along a corridor that wraps round after 24 m, from 20 to 50 s."""
    length = 24
    points = scattered(round(density * length * width), (-length / 2, length / 2), width, seed)
    crowd = people(at_points(points), "far", bounds={"size": [length, 10, 100], "mode": "wrap"})
    tracks = covey.run([crowd, marker("far", 500), *corridor(2000, width)], seed, 50, 60)
    steps = (np.diff(tracks.x[20:], axis=0) + length / 2) % length - length / 2
    return float(steps.mean())


def through_door(covey: Covey, seed: int, width: float, every: int = 6, depth: float = 0.2) -> Tracks:
    """150 people leave a room that is 10 m wide by a door at x = 0."""
    entities = [
        people(at_points(scattered(150, (-9, -1), 9, seed)), "out", stateMachine=LEAVES_AT_TARGET),
        marker("out", 15),
        wall((0, depth), (-5, -width / 2)),
        wall((0, depth), (width / 2, 5)),
        wall((-10.2, -10), (-5, 5)),
        wall((-10.2, depth), (-5.2, -5)),
        wall((-10.2, depth), (5, 5.2)),
    ]
    return covey.run(entities, seed, round(150 / width / 1.2 + 15), every)


def passing_times(tracks: Tracks) -> Floats:
    """When each passed x = 0, in order."""
    is_past = np.nan_to_num(tracks.x, nan=-1) > 0
    times: Floats = np.sort(is_past.argmax(axis=0)[is_past.any(axis=0)]) * tracks.seconds
    return times


def door_flow(tracks: Tracks, width: float) -> float:
    """People for each meter and second, from the 15th to the 135th. It is 0 unless all get through."""
    times = passing_times(tracks)
    return float(120 / (times[134] - times[14]) / width) if len(times) == tracks.x.shape[1] else 0


def both_ways(covey: Covey, seed: int, length: float = 30, duration: float = 120) -> Tracks:
    """2.8 people a second enter each end of a corridor 4 m wide, anywhere across it, and leave past the other end."""
    entities = corridor(2000, 4)
    for name, side in (("east", 1), ("west", -1)):
        spawner = {"count": 1000, "size": [1, 0, 3.6], "rate": 2.8}
        start = {"position": [-side * length / 2, 0.2, 0]}
        leaves = {"to": "gone", "when": [{"type": "inside", "volume": f"{name}-end"}]}
        machine = LEAVES_AT_TARGET | {"transitions": [leaves]}
        entities.append(people(spawner, f"{name}-end", name, transform=start, stateMachine=machine))
        entities.append(marker(f"{name}-end", side * (length / 2 + 22)))
        entities[-1]["components"]["volume"] = {"size": [40, 4, 4]}
    return covey.run(entities, seed, duration, 30)


def counterflow_share(tracks: Tracks) -> float:
    """Of the 5.6 people a second that enter, the share that passes the middle from 40 s on."""
    x = tracks.x[tracks.moment(40) :]
    net = np.nansum(np.diff(np.sign(x), axis=0), axis=0) / 2
    return float(np.abs(net).sum() / ((len(x) - 1) * tracks.seconds) / 5.6)


@dataclass
class Fidgeting:
    spinning: float
    """The share of a queue's seconds in which one moves under 0.3 m and turns by over 180 degrees in all."""
    reversals: float
    """How often in a second of queuing a turn of 20 degrees or more follows one the other way."""


def count_reversals(degrees: Floats) -> int:
    count, direction, extreme = 0, 0, degrees[0]
    for angle in degrees.tolist():
        if (angle - extreme) * direction > 0:
            extreme = angle
        elif abs(angle - extreme) >= 20:
            count += direction != 0
            direction, extreme = int(np.sign(angle - extreme)), angle
    return count


def fidgeting(tracks: Tracks, degrees: Floats) -> Fidgeting:
    """Of the angles, from 5 s until each passes the door. The tracks must have every tick."""
    second = tracks.moment(1)
    seconds = spins = reversals = 0
    for person in range(tracks.x.shape[1]):
        x, z = tracks.x[5 * second :, person], tracks.z[5 * second :, person]
        whole = int((np.nan_to_num(x, nan=1) < 0).argmin()) // second * second
        if whole == 0:
            continue
        angles = np.unwrap(degrees[5 * second :, person][: whole + 1], period=360)
        turned = np.abs(np.diff(angles)).reshape(-1, second).sum(axis=1)
        moved = np.hypot(np.diff(x[: whole + 1 : second]), np.diff(z[: whole + 1 : second]))
        seconds += len(turned)
        spins += int(((turned > 180) & (moved < 0.3)).sum())
        reversals += count_reversals(angles)
    return Fidgeting(spins / seconds, reversals / seconds)


def company_share(covey: Covey, seed: int) -> float:
    """Of 280 people who cross a square, the share that is within 1.5 m of one same person at 10, 30 and 50 s."""
    tracks = covey.run([people({"count": 280, "size": [80, 0, 80]}, "far"), marker("far", 1e4)], seed, 50, 600)
    x, z = tracks.x[1::2], tracks.z[1::2]
    is_near = np.hypot(x[:, :, None] - x[:, None], z[:, :, None] - z[:, None]) < 1.5
    return float((is_near.all(axis=0).sum(axis=1) > 1).mean())
