"""Measures the presets on several seeds: python3 -m crowds BUILD_FOLDER [pedestrians] [starlings] [fish]. It rewrites
their tables and plots in docs/measurements.md, and exits with 1 if any seed misses a range."""

import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from . import animal_report, pedestrian_report
from .runs import Covey


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    library = build / "core/api/libcovey.so"
    with ProcessPoolExecutor() as pool:
        reports: dict[str, Callable[[], bool]] = {
            "pedestrians": lambda: pedestrian_report.report(Covey(build / "bin/covey"), pool),
            "starlings": lambda: animal_report.report_starlings(library, pool),
            "fish": lambda: animal_report.report_fish(library, pool),
        }
        results = [reports[name]() for name in sys.argv[2:] or reports]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
