"""Runs clang-tidy on source files: tidy.py BUILD_FOLDER FILE...

Much of its time goes into parsing library headers, so the files of one target are checked as one unit. A unit that
passed is not checked again until its flags, the settings, the program or a file that it read has changed.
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

# From 22 on it runs no checks inside system headers, which took four fifths of its time.
PROGRAM = "clang-tidy-22"
SETTINGS = Path(__file__).resolve().parent.parent / ".clang-tidy"
# GCC 12's stable_sort calls a function that only Clang reports as deprecated. The build itself still checks for those.
CLANG_FLAGS = ["-Wno-deprecated-declarations"]
Flags = tuple[str, ...]


def flags_by_file(build: Path) -> dict[Path, Flags]:
    """The compiler's arguments, without its own name, the file's and GCC's precompiled header."""
    flags: dict[Path, Flags] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(re.sub(r'-Winvalid-pch -include ("[^"]*"|\S*)', "", entry["command"]))
        output = words.index("-o")
        # This tells targets apart, whose private names may clash. Each fuzzer's entry point has the same name, too.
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
    return sorted([*shared.values(), *alone], key=len, reverse=True)


@functools.cache
def digest_of(file: str) -> str:
    return hashlib.sha256(Path(file).read_bytes()).hexdigest() if os.path.isfile(file) else "missing"


def check(unit: list[Path], flags: Flags, version: str, folder: Path) -> bool:
    joined = folder / f"{hashlib.sha256(str(unit[0]).encode()).hexdigest()[:16]}.cpp"
    joined.write_text("".join(f'#include "{file}"  // NOLINT(bugprone-suspicious-include)\n' for file in unit))
    # -H lists each header that is read, after a dot for each level of nesting.
    command = [PROGRAM, "--quiet", f"--config-file={SETTINGS}", str(joined), "--", "-H", *flags, *CLANG_FLAGS]

    def record_of(files: list[str]) -> dict[str, object]:
        return {"command": [version, *command], "files": {file: digest_of(file) for file in files}}

    passed = joined.with_suffix(".passed")
    if passed.exists() and (earlier := json.loads(passed.read_text())) == record_of(earlier["files"]):
        return True
    result = subprocess.run(command, capture_output=True, text=True)
    header = re.compile(r"^\.+ (.*)\n", re.MULTILINE)
    if result.returncode != 0:
        print(result.stdout, header.sub("", result.stderr), flush=True)
        return False
    draft = joined.with_suffix(".draft")
    draft.write_text(json.dumps(record_of([str(SETTINGS), str(joined), *header.findall(result.stderr)])))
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
        jobs = [pool.submit(check, unit, flags[unit[0]], version, folder) for unit in units]
    return 0 if all(job.result() for job in jobs) else 1


if __name__ == "__main__":
    sys.exit(main())
