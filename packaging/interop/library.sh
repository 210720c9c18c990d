#!/usr/bin/env bash
# An outside project links libcovey, installed and fetched, and must get the hash that the command gives.
# The fetch takes the last commit, so commit first.
set -euo pipefail

if (($# != 1)); then
    echo "usage: packaging/interop/library.sh BUILD_FOLDER" >&2
    exit 2
fi
root=$(cd "$(dirname "$0")/../.." && pwd)
build=$(realpath -- "$1")
work=$build/interop/library
scene=$root/resources/scenes/first-flock.covey.json

rm -rf "$work"
mkdir -p "$work/game"
awk '/^```$/ { inside = 0 } inside; /^```c$/ { inside = 1 }' "$root/docs/embedding.md" >"$work/game/game.c"
cat >"$work/game/CMakeLists.txt" <<'TEXT'
cmake_minimum_required(VERSION 3.25)
project(Game C)
if(COVEY_URL)
    include(FetchContent)
    FetchContent_Declare(Covey GIT_REPOSITORY ${COVEY_URL} GIT_TAG ${COVEY_COMMIT})
    FetchContent_MakeAvailable(Covey)
else()
    find_package(Covey 0.1 REQUIRED)
endif()
add_executable(game game.c)
target_link_libraries(game PRIVATE Covey::covey)
TEXT
expected=$("$build/bin/covey" simulate "$scene" | grep -oP '"hash": *"\K[0-9a-f]+')

# agrees NAME tries the program in the folder of that name.
agrees() {
    local found
    found=$("$work/$1/game" "$scene" | tail -n 1)
    if [[ $found != "$expected" ]]; then
        echo "libcovey, $1: the hash is $found, but the command's is $expected" >&2
        exit 1
    fi
    if ldd "$work/$1/game" | grep -E 'libQt|libfluidsynth|libassimp' >&2; then
        echo "libcovey, $1: it must not need these" >&2
        exit 1
    fi
    echo "libcovey, $1: the hash is the command's, $found"
}

# with_cmake NAME OPTION...
with_cmake() {
    cmake -S "$work/game" -B "$work/$1" -G Ninja --log-level=WARNING --no-warn-unused-cli "${@:2}"
    cmake --build "$work/$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
    agrees "$1"
}

# An installed tree has to work wherever it is put.
cmake --install "$build" --component dev --prefix "$work/first-prefix" >/dev/null
mv "$work/first-prefix" "$work/prefix"
with_cmake installed -DCMAKE_PREFIX_PATH="$work/prefix"

PKG_CONFIG_PATH=$(dirname "$(find "$work/prefix" -name covey.pc)")
export PKG_CONFIG_PATH
mkdir "$work/pkg-config"
pkg-config --cflags --libs covey |
    xargs cc -o "$work/pkg-config/game" "$work/game/game.c" -Wl,-rpath,"$(pkg-config --variable=libdir covey)"
agrees pkg-config

# Here CMake can find neither Qt nor pkg-config, and the flags are a careless game's.
with_cmake fetched \
    -DCOVEY_URL="file://$root" -DCOVEY_COMMIT="$(git -C "$root" rev-parse HEAD)" \
    -DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=10 -DCMAKE_C_FLAGS=-ffast-math -DCMAKE_CXX_FLAGS='-O1 -ffast-math'
