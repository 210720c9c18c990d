#!/usr/bin/env bash
# library.sh PLATFORM builds libcovey for wasm, windows or arm, in build-platforms/PLATFORM. For wasm that is the web
# player's covey.wasm, and it takes Emscripten from the PATH or else installs conda-forge's with micromamba.
set -euo pipefail

cd "$(dirname "$0")/../.."
all=$PWD/build-platforms

# A cross-compiler must not see the rest of /usr/include.
mkdir -p "$all/headers"
ln -sf /usr/include/{fmt,glm,hwy,nlohmann,tiny_gltf.h,xxhash.h} "$all/headers"
options=(-G Ninja --log-level=WARNING --no-warn-unused-cli -DCMAKE_BUILD_TYPE=Release -DCMAKE_UNITY_BUILD=ON
    -DCMAKE_UNITY_BUILD_BATCH_SIZE=16 -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCOVEY_BUILD_PROGRAMS=OFF -DCOVEY_BUILD_TESTS=OFF
    -DCOVEY_COMPRESSED_MODELS=OFF -DCOVEY_PRECOMPILE_HEADERS=ON)
for library in FMT GLM HWY NLOHMANN TINY_GLTF XXHASH; do options+=("-DCOVEY_${library}_HEADERS=$all/headers"); done

use_emscripten() {
    command -v emcmake >/dev/null && return
    # The binaryen that this Emscripten comes with fails on optimized code.
    for package in emscripten=4.0.9 binaryen=121; do
        [[ -d $all/${package%=*}/conda-meta ]] ||
            micromamba create -q -y -p "$all/${package%=*}" --override-channels -c conda-forge "$package"
    done
    export PATH=$PATH:$all/emscripten/bin EM_LLVM_ROOT=$all/emscripten/bin EM_BINARYEN_ROOT=$all/binaryen
    export EM_NODE_JS=$all/emscripten/bin/node
}

# cross SYSTEM PROCESSOR TRIPLET [SUFFIX]
cross() {
    cmake -B "$all/$platform" "${options[@]}" -DCMAKE_CXX_FLAGS_RELEASE='-O2 -Wno-psabi' -DCMAKE_SYSTEM_NAME="$1" \
        -DCMAKE_SYSTEM_PROCESSOR="$2" -DCMAKE_C_COMPILER="$3-gcc${4:-}" -DCMAKE_CXX_COMPILER="$3-g++${4:-}"
}

platform=${1:-}
case $platform in
    wasm)
        use_emscripten
        emcmake cmake -B "$all/wasm" "${options[@]}" -DCMAKE_CXX_FLAGS_RELEASE='-Oz -flto -DNDEBUG'
        ;;
    windows) cross Windows AMD64 x86_64-w64-mingw32 -posix ;;
    arm) cross Linux aarch64 aarch64-linux-gnu ;;
    *) echo "usage: packaging/platforms/library.sh wasm|windows|arm" >&2 && exit 2 ;;
esac
cmake --build "$all/$platform" --parallel "$(nproc)" -- -k 0
