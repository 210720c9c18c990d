"""Runs clang-tidy on source files: tidy.py BUILD_FOLDER FILE...

Much of its time goes into parsing library headers. So the files of one target are checked as one unit, with the headers
that the build precompiles precompiled for Clang too. A unit that passed is not checked again until its flags, the
settings, the program or a file that it read has changed.
"""

import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

# From 22 on it runs no checks inside system headers, which halves its time.
PROGRAM = "clang-tidy-22"
COMPILER = "clang++-22"
SETTINGS = Path(__file__).resolve().parent.parent / ".clang-tidy"
# GCC 12's stable_sort calls a function that only Clang reports as deprecated. The build itself still checks for those.
# -H lists each header that is read, after a dot for each level of nesting.
# A precompiled header fits only units at its own level of optimization.
CLANG_FLAGS = ["-Wno-deprecated-declarations", "-H", "-O0"]
LISTED_HEADER = re.compile(r"^\.+ (.*)\n", re.MULTILINE)


class Flags(NamedTuple):
    """The files that have equal flags make one unit."""

    target: str  # Private names may clash between two targets.
    arguments: tuple[str, ...]
    precompiled: str  # The header that the build precompiles for it, or empty.


class Precompiled(NamedTuple):
    arguments: list[str]
    headers: list[str]


def flags_by_file(build: Path) -> dict[Path, Flags]:
    flags: dict[Path, Flags] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        output = words.index("-o")
        arguments, precompiled = words[1:output], ""
        if "-Winvalid-pch" in arguments:
            # CMake ends them with this, perhaps a language, and "-include HEADER".
            arguments, precompiled = arguments[: arguments.index("-Winvalid-pch")], arguments[-1]
        compiled = Path(entry["file"])
        joined = re.findall('#include "(.*)"', compiled.read_text()) if compiled.parent.name == "Unity" else [compiled]
        for file in joined:
            flags[Path(file).resolve()] = Flags(words[output + 1].split(".dir/")[0], tuple(arguments), precompiled)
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
    return sorted([*shared.values(), *alone], key=len, reverse=True)


@functools.cache
def digest_of(file: str) -> str:
    return hashlib.sha256(Path(file).read_bytes()).hexdigest() if os.path.isfile(file) else "missing"


def precompile(header: str, flags: dict[Path, Flags], folder: Path) -> Precompiled:
    if not header:
        return Precompiled([], [])
    # Named on the command line, the header would make Clang look at the precompiled one of GCC's that lies beside it.
    including = folder / f"{Path(header).parent.name}.h"
    including.write_text(f'#include "{header}"\n')
    made = including.with_suffix(".pch")
    arguments = flags[Path(f"{header}.cxx").resolve()].arguments
    command = [COMPILER, *arguments, *CLANG_FLAGS, "-fpch-instantiate-templates", "-xc++-header", str(including)]
    command += ["-o", str(made)]
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode != 0:
        sys.exit(LISTED_HEADER.sub("", result.stderr))
    return Precompiled(["-include-pch", str(made)], LISTED_HEADER.findall(result.stderr))


def check(unit: list[Path], flags: Flags, precompiled: Precompiled, version: str, folder: Path) -> bool:
    joined = folder / f"{hashlib.sha256(str(unit[0]).encode()).hexdigest()[:16]}.cpp"
    joined.write_text("".join(f'#include "{file}"  // NOLINT(bugprone-suspicious-include)\n' for file in unit))
    command = [PROGRAM, "--quiet", f"--config-file={SETTINGS}", str(joined), "--"]
    command += [*flags.arguments, *precompiled.arguments, *CLANG_FLAGS]

    def record_of(files: list[str]) -> dict[str, object]:
        return {"command": [version, *command], "files": {file: digest_of(file) for file in files}}

    passed = joined.with_suffix(".passed")
    if passed.exists() and (earlier := json.loads(passed.read_text())) == record_of(earlier["files"]):
        return True
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode != 0:
        print(result.stdout, LISTED_HEADER.sub("", result.stderr), flush=True)
        return False
    draft = joined.with_suffix(".draft")
    read = [str(SETTINGS), str(joined), *precompiled.headers, *LISTED_HEADER.findall(result.stderr)]
    draft.write_text(json.dumps(record_of(read)))
    draft.replace(passed)
    return True


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    flags = flags_by_file(build)
    files = [Path(name).resolve() for name in sys.argv[2:]]
    # Before any is checked, so that a file that is edited meanwhile does not count as passed.
    for file in [SETTINGS, *files]:
        digest_of(str(file))
    units = units_of([file for file in files if file.suffix == ".cpp"], flags)
    version = subprocess.check_output([PROGRAM, "--version"], text=True)
    folder = build / "tidy"
    folder.mkdir(exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        headers = sorted({flags[unit[0]].precompiled for unit in units})
        made = dict(zip(headers, pool.map(lambda header: precompile(header, flags, folder), headers)))
        jobs = [
            pool.submit(check, unit, flags[unit[0]], made[flags[unit[0]].precompiled], version, folder) for unit in units
        ]
    return 0 if all(job.result() for job in jobs) else 1


if __name__ == "__main__":
    sys.exit(main())
