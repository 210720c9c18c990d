"""Sets the pedestrians beside the published figures."""

from concurrent.futures import Executor
from functools import partial

from . import plots, trials
from .page import IMAGES, Row, write_table
from .runs import Covey

SEEDS = range(1, 6)
WEIDMANN = {0.5: 1.30, 1: 1.06, 2: 0.61, 3: 0.33, 4: 0.16, 5: 0.04}
DOORS = (0.8, 1.2, 2)


def measure(covey: Covey, seed: int) -> dict[Row, float]:
    speeds = trials.free_speeds(covey, seed)
    rows = {
        Row("free speed, mean (m/s)", "1.34", 1.24, 1.44): float(speeds.mean()),
        Row("free speed, standard deviation (m/s)", "0.26", 0.16, 0.36): float(speeds.std()),
    }
    for density, speed in WEIDMANN.items():
        row = Row(f"speed at {density} people/m² (m/s)", f"{speed:.2f}", max(speed - 0.2, 0), speed + 0.2)
        rows[row] = trials.speed_at(covey, seed, density)
    for width in DOORS:
        row = Row(f"flow through a {width} m door (people/m/s)", "1.6 to 2.0", 1.4, 2.3)
        rows[row] = trials.door_flow(trials.through_door(covey, seed, width), width)
    share = trials.counterflow_share(trials.both_ways(covey, seed))
    rows[Row("counterflow, the share of 1.4 people/m/s that flows", "up to about 1.5 people/m/s", 0.85, 1.05)] = share
    queue = trials.through_door(covey, seed, 1.2, every=1)
    fidgeting = trials.fidgeting(queue, queue.facing)
    rows[Row("in a queue, the share of seconds spent spinning", "", 0, 0.01)] = fidgeting.spinning
    rows[Row("in a queue, reversals of 20° or more (a second)", "", 0, 1)] = fidgeting.reversals
    rows[Row("the share that walks in company", "up to 0.7", 0.3, 0.7)] = trials.company_share(covey, seed)
    return rows


def report(covey: Covey, pool: Executor) -> bool:
    runs = list(pool.map(partial(measure, covey), SEEDS))
    results = {row: [run[row] for run in runs] for row in runs[0]}
    speeds = [values for row, values in results.items() if row.measure.startswith("speed at")]
    flows = [values for row, values in results.items() if row.measure.startswith("flow through")]
    plots.draw_measures(WEIDMANN, speeds, DOORS, flows, IMAGES / "pedestrian-measures.png")
    plots.draw_crowds(trials.through_door(covey, 1, 1.2), trials.both_ways(covey, 1), IMAGES / "pedestrian-crowds.png")
    return write_table("Pedestrians", {"Covey, least to most": runs})
