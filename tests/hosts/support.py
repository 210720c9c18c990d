"""What the tests of both packages use. CMake gives the paths of the library and the command."""

import json
import os
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LIBRARY = Path(os.environ["COVEY_LIBRARY"])
GAME = ROOT / "core/api/example/game.covey.json"
SAMPLES = sorted((ROOT / "resources/scenes").glob("*.covey.json"))


def output_of(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def sample(name):
    return ROOT / f"resources/scenes/{name}.covey.json"


def hash_of_command(scene, ticks, *options):
    printed = output_of(os.environ["COVEY_COMMAND"], "simulate", scene, "--ticks", str(ticks), *options)
    return json.loads(printed)["hash"]


def example_in_manual(language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / "docs/engines.md").read_text("utf-8"), re.DOTALL)[0]
