"""The pictures of pedestrians in docs/measurements.md."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.collections import EllipseCollection  # type: ignore[import]
from matplotlib.figure import Figure  # type: ignore[import]

from .runs import Tracks

BLUE, ORANGE, PALE = "#2f6db5", "#d9772b", "#dfe3e8"


def draw_measures(
    published: dict[float, float], speeds: list[list[float]], doors: Sequence[float], flows: list[list[float]], file: Path
) -> None:
    """Each list of values is by seed."""
    figure = Figure(figsize=(8, 3.2), layout="constrained")
    left, right = figure.subplots(1, 2)
    densities, weidmann = list(published), np.array(list(published.values()))
    left.fill_between(densities, np.maximum(weidmann - 0.2, 0), weidmann + 0.2, color=PALE, label="range to meet")
    left.plot(densities, weidmann, color="black", label="Weidmann")
    left.plot(np.repeat(densities, len(speeds[0])), np.ravel(speeds), "o", color=BLUE, markersize=4, label="Covey")
    left.set(xlabel="people/m²", ylabel="speed (m/s)", ylim=0)
    left.legend(frameon=False)
    right.axhspan(1.4, 2.3, color=PALE, label="range to meet")
    right.axhspan(1.6, 2.0, color="#b9c0c9", label="published")
    right.plot(np.repeat(doors, len(flows[0])), np.ravel(flows), "o", color=BLUE, markersize=4, label="Covey")
    right.set(xlabel="width of the door (m)", ylabel="flow (people/m/s)", ylim=(0, 2.5))
    right.legend(frameon=False, loc="lower right")
    figure.savefig(file, dpi=100)


def draw_crowds(door: Tracks, corridor: Tracks, file: Path) -> None:
    figure = Figure(figsize=(8, 2.9), layout="constrained")
    left, right = figure.subplots(1, 2, width_ratios=(1, 2))
    for axes, tracks, time, title in ((left, door, 20, "A 1.2 m door, at 20 s"), (right, corridor, 90, "Counterflow, at 90 s")):
        moment = tracks.moment(time)
        is_there = np.isfinite(tracks.x[moment])
        places = np.stack([tracks.x[moment], tracks.z[moment]], axis=1)[is_there]
        goes_east = np.nansum(np.diff(tracks.x, axis=0), axis=0)[is_there] > 0
        colors = np.where(goes_east, BLUE, ORANGE)
        axes.add_collection(EllipseCollection(0.4, 0.4, 0, units="xy", offsets=places, offset_transform=axes.transData, facecolors=colors))
        axes.set(title=title, aspect=1, xlabel="m")
    left.vlines([0.1, 0.1], [-4, 0.6], [-0.6, 4], color="black", linewidth=3)
    left.set(xlim=(-6.5, 3), ylim=(-4, 4))
    right.hlines([-2.1, 2.1], -10, 10, color="black", linewidth=3)
    right.set(xlim=(-10, 10), ylim=(-4, 4))
    figure.savefig(file, dpi=100)
