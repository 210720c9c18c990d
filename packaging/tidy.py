"""Runs clang-tidy on source files: tidy.py BUILD_FOLDER FILE...

Nearly all of its time goes into library headers, so the files of one target are checked as one unit. 
"""

import json
import os
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SETTINGS = Path(__file__).resolve().parent.parent / ".clang-tidy"
# GCC 12's stable_sort calls a function that only Clang reports as deprecated. The build itself still checks for those.
CLANG_FLAGS = ["-Wno-deprecated-declarations"]
Flags = tuple[str, ...]


def flags_by_file(build: Path) -> dict[Path, Flags]:
    """The compiler's arguments, without its own name and the file's, and with one that tells targets apart."""
    flags: dict[Path, Flags] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        output = words.index("-o")
        target = words[output + 1].split(".dir/")[0]
        compiled = Path(entry["file"])
        joined = re.findall('#include "(.*)"', compiled.read_text()) if compiled.parent.name == "Unity" else [compiled]
        for file in joined:
            flags[Path(file).resolve()] = (*words[1:output], f'-DCOVEY_TARGET="{Path(target).name}"')
    return flags


def units_of(files: list[Path], flags: dict[Path, Flags]) -> list[list[Path]]:
    shared: dict[Flags, list[Path]] = defaultdict(list)
    alone: list[list[Path]] = []
    for file in sorted(files):
        if file not in flags:
            sys.exit(f"{file} is in no target")
        # A Highway kernel includes itself once for each instruction set.
        if "foreach_target.h" in file.read_text():
            alone.append([file])
        else:
            shared[flags[file]].append(file)
    return sorted(shared.values(), key=len, reverse=True) + alone


def check(unit: list[Path], flags: Flags, joined: Path) -> bool:
    joined.write_text("".join(f'#include "{file}"  // NOLINT(bugprone-suspicious-include)\n' for file in unit))
    result = subprocess.run(
        ["clang-tidy-19", "--quiet", f"--config-file={SETTINGS}", str(joined), "--", *flags, *CLANG_FLAGS],
        capture_output=True,
        text=True,
    )
    if result.returncode != 0:
        print(result.stdout, result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    flags = flags_by_file(build)
    units = units_of([Path(name).resolve() for name in sys.argv[2:]], flags)
    folder = build / "tidy"
    folder.mkdir(exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = [pool.submit(check, unit, flags[unit[0]], folder / f"{n}.cpp") for n, unit in enumerate(units)]
    return 0 if all(job.result() for job in jobs) else 1


if __name__ == "__main__":
    sys.exit(main())
