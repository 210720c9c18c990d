"""The pictures of starlings and fish in docs/measurements.md."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure  # type: ignore[import]

from . import fish, shapes, starlings
from .plots import BLUE, ORANGE, PALE

COUNT_COLORS = (ORANGE, "#3f9b6b", BLUE)


def draw_starling_measures(displays: dict[int, list[starlings.Display]], turns: dict[int, list[starlings.Turn]], file: Path) -> None:
    """Each list is by seed, and the first is drawn."""
    figure = Figure(figsize=(9, 3), layout="constrained")
    left, middle, right = figure.subplots(1, 3)
    left.axvspan(0.28, 0.42, color=PALE)
    left.axhline(0, color="black", linewidth=0.6)
    for count, color in reversed(list(zip(displays, COUNT_COLORS))):
        left.plot(*displays[count][0].correlations, color=color, label=f"{count:,} birds")
        turn = turns[count][0]
        middle.plot(turn.delays, turn.distances, ".", color=color, markersize=1)
    left.set(xlabel="distance / size", ylabel="correlation of velocities", xlim=(0, 0.8), ylim=(-1, 1))
    left.legend(frameon=False)
    middle.set(xlabel="time to half of the turn (s)", ylabel="distance from the first ten (m)")
    track = displays[2000][0].track
    right.plot(track[:, 0], track[:, 2], color=COUNT_COLORS[1], linewidth=0.8)
    right.set(xlabel="2,000 from above (m)", aspect=1)
    figure.savefig(file, dpi=100)


def draw_display(display: starlings.Display, file: Path) -> None:
    """From 30° below, as someone on the ground sees it. Each picture is centered on the flock, and has the same scale."""
    figure = Figure(figsize=(9, 4.4))
    figure.subplots_adjust(0, 0, 1, 1, 0, 0)
    for axes, positions in zip(figure.subplots(5, 8).flat, display.frames):
        x, y, z = (positions - np.median(positions, axis=0)).T
        counts = np.histogram2d(0.87 * y + 0.5 * z, x, bins=(88, 112), range=((-66, 66), (-84, 84)))[0]
        axes.imshow(np.exp(-counts / 14), cmap="gray", vmin=0, vmax=1, origin="lower")
        axes.axis("off")
    figure.savefig(file, dpi=100)


def draw_fish(attack: fish.Encounter, chase: fish.Encounter, file: Path) -> None:
    """From above. Each picture is centered on the fish, and the dot is the shark."""
    figure = Figure(figsize=(9, 3.4), layout="constrained")
    for row, encounter, reach in zip(figure.subplots(2, 6), (attack, chase), (6.5, 10)):
        for axes, seconds in zip(row, (-3, -1, 0, 1, 3, 10)):
            step = max(encounter.passing() + round(seconds / fish.STEP), 0)
            moment = encounter.fish[step]
            middle = moment.positions.mean(axis=0)
            (x, _, z), (u, _, w) = (moment.positions - middle).T, shapes.unit(moment.velocities).T
            axes.quiver(x, z, u, w, color=BLUE, scale=28, width=0.006)
            axes.plot(*(encounter.shark[step] - middle)[::2], "o", color=ORANGE)
            axes.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect=1, title=f"{seconds} s")
            axes.axis("off")
    figure.savefig(file, dpi=100)
