#!/usr/bin/env bash
# archive.sh BUILD makes the archive that runs from any folder, in BUILD/packages.
set -euo pipefail

build=$(realpath "$1")
source=$(cd "$(dirname "$0")/../.." && pwd)
name=$("$build/bin/covey" --version | tr ' ' -)-linux-$(uname -m)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cmake --install "$build" --component programs --strip --prefix "$work/installed" >/dev/null
"$build/covey_gather" "$work/$name" "$work"/installed/bin/*
mkdir -p "$work/$name/samples" "$build/packages"
cp -r "$source"/resources/{models,scenes} "$work/$name/samples"
cp -r "$source"/{LICENSE,README.md,docs} "$work/$name"
tar -C "$work" --owner=0 --group=0 --mode=u+w,go=rX -czf "$build/packages/$name.tar.gz" "$name"
