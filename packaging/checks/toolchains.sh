#!/usr/bin/env bash
# toolchains.sh BUILD builds again, in BUILD-other, with Clang and the newest libraries that conda-forge has. Every sample
# and test scene must give the hash that BUILD's programs give, and the editor and the player must draw with no warning.
# It needs micromamba.
set -euo pipefail

build=$(realpath "$1")
other=$build-other
libraries=$other/libraries
cd "$(dirname "$0")/../.."

# No version is named, so each run takes the newest. conda-forge lacks cubeb, libplist and tinygltf, which stay
# the system's, as does Draco. FluidSynth's pkg-config file names GLib's headers.
packages=(assimp cli11 fluidsynth fmt glib glm libhwy libpng libsndfile libtiff nlohmann_json openexr pugixml qt6-main
    qt6-quick3d soxr xxhash zlib)
micromamba create -q -y -p "$libraries" --override-channels -c conda-forge "${packages[@]}"
micromamba list -p "$libraries" | grep -E "^ *($(IFS='|' && echo "${packages[*]}")) "
# They need their own, newer C++ library.
cmake --preset default -B "$other" --fresh --log-level=ERROR -DCMAKE_C_COMPILER=clang-19 -DCMAKE_CXX_COMPILER=clang++-19 \
    -DCOVEY_BUILD_TESTS=OFF -DCMAKE_PREFIX_PATH="$libraries" -DCMAKE_CXX_FLAGS=-Wno-deprecated-declarations \
    -DCMAKE_EXE_LINKER_FLAGS="-L$libraries/lib -Wl,-rpath,$libraries/lib"
cmake --build "$other" --parallel "${JOBS:-$(nproc)}" --target covey covey-editor

hash_of() { grep -oP '"hash": *"\K\w+'; }
fail() { echo "FAILED: $*" >&2 && exit 1; }

for scene in resources/{scenes,presets}/*.json tests/scenes/*.json tests/fixtures/format-1/*.covey.json; do
    ticks=300
    if [[ $scene == *-100k.* || $scene == *-1m.* ]]; then ticks=20; fi
    hash=$("$build/bin/covey" simulate "$scene" --ticks $ticks | hash_of)
    [[ $("$other/bin/covey" simulate "$scene" --ticks $ticks | hash_of) == "$hash" ]] || fail "$scene differs"
    echo "$hash $scene"
done

mkdir -p "$other/pictures"
runtime=$(mktemp -d)
trap 'rm -rf "$runtime"' EXIT
for scene in resources/scenes/*.json; do
    for program in editor player; do
        picture=$other/pictures/$(basename "$scene" .covey.json)-$program.png
        options=(--size 1000x640 --quality high)
        if [[ $program == player ]]; then options=(--size 640x400 --set settings.exportSamples=2); fi
        XDG_RUNTIME_DIR=$runtime xvfb-run -a -s '-screen 0 1280x800x24' sh -c '"$@" 2>&1 >/dev/null' sh \
            "$other/bin/covey-$program" "$scene" --tick 140 "${options[@]}" --screenshot "$picture" >"$runtime/warnings"
        [[ ! -s $runtime/warnings ]] || fail "the $program warned on $scene: $(<"$runtime/warnings")"
        # The middle is in the editor's viewport.
        (($(convert "$picture" -gravity center -crop 40%x40%+0+0 -format %k info:) > 200)) || fail "$picture is blank"
    done
done
echo "The hashes agree. The pictures are in $other/pictures."
