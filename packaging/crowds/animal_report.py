"""Sets the starlings and the fish beside the published figures."""

from concurrent.futures import Executor
from functools import partial
from pathlib import Path

import numpy as np

from . import animal_plots, fish, starlings
from .page import IMAGES, Row, write_table

SEEDS_BY_COUNT = {500: range(1, 6), 2000: range(1, 6), 20000: range(1, 4)}
FISH_SEEDS = range(1, 6)

DISPLAY_ROWS = {
    "polarization": Row("polarization", "0.96 ± 0.03", 0.84, 0.995, 3),
    "speed": Row("the flock's speed (m/s)", "6.9 to 15.2", 6.9, 15.2, 1),
    "nearest": Row("nearest neighbor (m)", "0.68 to 1.51", 0.68, 1.51),
    "width": Row("width / thickness", "2.8", 2, 3.6, 1),
    "length": Row("length / thickness", "5.6", 3.6, 7.6, 1),
    "thin axis": Row("thin axis · gravity", "0.93", 0.85, 1),
    "climb": Row("heading · gravity", "0.13", 0, 0.23),
    "long axis": Row("long axis · heading", "unrelated", 0.3, 0.75),
    "correlation": Row("correlation length / size", "0.35", 0.28, 0.42),
    "kept": Row("of the 10 nearest, kept after 1 s", "0.77", 0.67, 0.87),
    "likeness": Row("the heading's likeness to itself a lap later", "they turn spontaneously", -1, 0.7),
    "group": Row("the share that is in the largest group", "", 0.5, 1),
}


def starling_rows(display: starlings.Display, turn: starlings.Turn) -> dict[Row, float]:
    return {row: display.medians[name] for name, row in DISPLAY_ROWS.items()} | {
        Row("a turn that ten begin: the share that follows", "all", 0.9, 1): turn.followers(),
        Row("its speed across the flock (m/s)", "10 to 40", 10, 40, 0): turn.speed(),
        Row("its angle far off / its angle near them", "undamped", 0.8, 1.25): turn.damping(),
    }


def report_starlings(library: Path, pool: Executor) -> bool:
    pending = {
        count: (pool.map(partial(starlings.display, library, count), seeds), pool.map(partial(starlings.begun_turn, library, count), seeds))
        for count, seeds in SEEDS_BY_COUNT.items()
    }
    displays = {count: list(runs[0]) for count, runs in pending.items()}
    turns = {count: list(runs[1]) for count, runs in pending.items()}
    animal_plots.draw_starling_measures(displays, turns, IMAGES / "starling-measures.png")
    animal_plots.draw_display(displays[20000][0], IMAGES / "starling-display.png")
    return write_table("Starlings", {f"{count:,} birds": list(map(starling_rows, displays[count], turns[count])) for count in displays})


def measure_fish(library: Path, seed: int) -> dict[Row, float]:
    calm, attack = fish.bait_ball(library, seed)
    chase = fish.fountain(library, seed)
    startle = fish.startle(library, seed)
    return {
        Row("the bait ball's rotation", "over 0.65 in a mill", 0.65, 1): float(np.median(calm.rotations())),
        Row("its polarization", "under 0.35", 0, 0.35): float(np.median(calm.polarizations())),
        Row("the room that it leaves a shark (m)", "", 1, 4): attack.gap(),
        Row("the time until it mills again (s)", "", 0, 15, 1): fish.seconds_to_mill(attack),
        Row("a fountain: the share on the side that has fewer", "they split", 0.15, 0.5): fish.smaller_side(chase),
        Row("the share that arcs back", "they arc back", 0.5, 1): fish.arcing_back(chase),
        Row("the share that is one group again 12 s later", "they rejoin", 0.9, 1): fish.together(chase.fish[chase.passing() + 120]),
        Row("a fright at the edge: the share that bolts", "most", 0.8, 1): startle.bolting(),
        Row("its speed / the school's", "over 1", 1, 30, 1): startle.wave_speed() / startle.speed,
        Row("kicks a second", "about 2", 1.5, 2.5, 1): fish.kicks_per_second(library, seed),
    }


def report_fish(library: Path, pool: Executor) -> bool:
    runs = list(pool.map(partial(measure_fish, library), FISH_SEEDS))
    animal_plots.draw_fish(fish.bait_ball(library, 1)[1], fish.fountain(library, 1), IMAGES / "fish-and-shark.png")
    return write_table("Fish", {"Covey, least to most": runs})
