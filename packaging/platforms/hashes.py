"""Runs every sample on every platform that check.sh has built: hashes.py BUILD_FOLDER WORK_FOLDER TICKS

A probe takes TICKS SCENE SAVE_FILE. It prints the hash after those ticks. Then it loads the file, which this computer
saved at that tick, and prints the hash 30 ticks later.
"""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROBES = ROOT / "tests/platforms"
SAVE = "import covey, sys; w = covey.World(sys.argv[2]); w.step(int(sys.argv[1])); open(sys.argv[3], 'wb').write(w.save_game())"

Command = list[str | Path]


def output_of(command: Command) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True).stdout


def probes_in(work: Path) -> dict[str, Command]:
    return {
        "Node": ["node", ROOT / "app/web/tests/probe.js", "node"],
        "Chromium": ["node", ROOT / "app/web/tests/probe.js", "chromium"],
        "Windows": ["env", f"WINEPREFIX={work / 'wine'}", "WINEDEBUG=-all", "wine", work / "windows/probe.exe"],
        "Arm": ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", work / "arm/probe"],
        "C#": [Path(os.environ["DOTNET_ROOT"], "dotnet"), work / "csharp/Probe.dll"],
        "Python": [work / "python/bin/python", PROBES / "probe.py"],
    }


def check(scene: Path, build: Path, work: Path, ticks: int) -> bool:
    """Prints its row of the table."""
    name = scene.name.removesuffix(".covey.json")
    arguments: Command = [str(ticks), scene, work / f"{name}.save"]
    output_of([work / "python/bin/python", "-c", SAVE, *arguments])
    summaries = [output_of([build / "bin/covey", "simulate", scene, "--ticks", str(last)]) for last in (ticks, ticks + 30)]
    expected = [json.loads(summary)["hash"] for summary in summaries]
    found = [output_of([*probe, *arguments]).split() for probe in probes_in(work).values()]
    cells = ["same" if hashes == expected else f"DIFFERS: {hashes}" for hashes in found]
    print(f"| {name} | {expected[0]} | {' | '.join(cells)} |", flush=True)
    return all(hashes == expected for hashes in found)


def main() -> int:
    build, work, ticks = Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3])
    probes = probes_in(work)
    # Wine sets its folder up at its first start, which two cannot do at once.
    output_of(probes["Windows"])
    print(f"| sample | x86, at tick {ticks} | {' | '.join(probes)} |\n{'| --- ' * (len(probes) + 2)}|")
    scenes = sorted((ROOT / "resources/scenes").glob("*.covey.json"))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda scene: check(scene, build, work, ticks), scenes))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
