"""Runs the benchmarks in a shuffled order, and prints their medians as a table: bench.py PROGRAM [ARG...]"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BASELINE = "plainGrid"
USUAL_COLUMNS = {"family_index", "per_family_instance_index", "repetitions", "threads", "iterations", "real_time", "cpu_time"}
# Blender's own boid rules, on as many particles in the same cube.
BLENDER_BOIDS = """
import bpy, time
bpy.data.batch_remove(bpy.data.objects)
bpy.ops.mesh.primitive_cube_add(size=213.28)
bpy.ops.object.particle_system_add()
boids = bpy.data.particles[0]
for key, value in dict(physics_type="BOIDS", count=100000, frame_end=1, emit_from="VOLUME", distribution="RAND", timestep=1 / 60).items():
    setattr(boids, key, value)
for frame in range(1, 8):
    began = time.perf_counter()
    bpy.context.scene.frame_set(frame)
    print("ms", (time.perf_counter() - began) * 1000)
"""


def own_rows(command: list[str]) -> dict[str, tuple[float, str]]:
    """Milliseconds and notes, by name."""
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder) / "report.json"
        flags = ["--benchmark_enable_random_interleaving", "--benchmark_repetitions=5", "--benchmark_time_unit=ms"]
        subprocess.run([command[0], *flags, f"--benchmark_out={report}", *command[1:]], check=True, stdout=subprocess.DEVNULL)
        runs = [run for run in json.loads(report.read_text())["benchmarks"] if run.get("aggregate_name") == "median"]
    rows: dict[str, tuple[float, str]] = {}
    for run in sorted(runs, key=lambda run: (run["family_index"], run["per_family_instance_index"])):
        counters = [f"{key} {value:.3g}" for key, value in run.items() if isinstance(value, float) and key not in USUAL_COLUMNS]
        # One that asks for no clock is timed by what its own thread does.
        time = run["real_time" if run["run_name"].endswith("_time") else "cpu_time"]
        rows[re.sub(r"/[a-z].*", "", run["run_name"])] = (time, run.get("label") or ", ".join(counters))
    return rows


def blender_milliseconds() -> float:
    command = ["blender", "--background", "--factory-startup", "--threads", "1", "--python-expr", BLENDER_BOIDS]
    said = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    times = sorted(float(time) for time in re.findall(r"^ms (.*)", said, re.MULTILINE)[2:])
    return times[len(times) // 2]


def web_rows() -> dict[str, tuple[float, str]]:
    command = ["node", ROOT / "app/web/tests/bench.js", ROOT / "tests/scenes/flock-100k.covey.json"]
    times = json.loads(subprocess.check_output(list(map(str, command))))
    note = f"{times['webAssembly'] / times['sse4']:.3g} × sse4"
    return {"sse4": (times["sse4"], ""), "webAssembly": (times["webAssembly"], note)}


def main() -> None:
    rows = own_rows(sys.argv[1:])
    if (ROOT / "app/web/dist").is_dir() and BASELINE in rows:
        rows |= web_rows()
    if shutil.which("blender") and BASELINE in rows:
        rows["blenderBoids"] = (blender_milliseconds(), "its own rules")
    print(f"| run | ms | × {BASELINE} | notes |\n| --- | --- | --- | --- |")
    for name, (time, notes) in rows.items():
        ratio = f"{time / rows[BASELINE][0]:.3g}" if BASELINE in rows else ""
        print(f"| {name} | {time:.4g} | {ratio} | {notes} |")


if __name__ == "__main__":
    main()
