#!/usr/bin/env bash
# Checks the Blender add-on at full size, and its picture against the player's: add_on.sh BUILD_FOLDER
set -euo pipefail

build=$(realpath -- "$1")
cd "$(dirname "$0")/../.."
out=$build/interop/add-on
rm -rf "$out"
mkdir -p "$out"
# Blender takes its Python from the PATH, and needs Debian's.
PATH=/usr/bin:$PATH COVEY_COMMAND=$build/bin/covey COVEY_PICTURES=$out BLENDER_USER_SCRIPTS=$out/scripts \
    blender --background --factory-startup --python-exit-code 1 --python tests/blender/run.py -- at_scale >"$out/log" 2>&1 ||
    { grep -v '^Fra:' "$out/log" | tail -40 >&2 && exit 1; }
grep -o 'add-on: .*' "$out/log"
echo "The add-on passed. Look at the pairs of pictures in $out"
