#!/usr/bin/env bash
# Runs the fuzzers and the tests under the sanitizers.
set -euo pipefail

usage() {
    cat <<'TEXT'
usage: packaging/dev sanitize COMMAND

  fuzz [SECONDS [NAME...]]  runs each fuzzer for 600 seconds under ASan and UBSan: scene, recording, cache,
                            saved_game, model, sks, pex, plist
  asan [ARG...]             runs the core's tests under ASan and UBSan; arguments go to ctest
  tsan                      runs the tests of the simulation's thread under TSan

CMAKE_BUILD_PARALLEL_LEVEL and CTEST_PARALLEL_LEVEL say how many cores to use.
TEXT
}

# build PRESET TARGET...
build() {
    local preset=$1
    shift
    cmake --preset "$preset" --log-level=WARNING >/dev/null
    cmake --build "build-$preset" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "$@"
}

# What a fuzzer has learned stays in its corpus for the next run. An input that fails is left beside that.
fuzz() {
    local seconds=${1:-600} names=("${@:2}") name folder seeds longest
    ((${#names[@]})) || names=(scene recording cache saved_game model sks pex plist)
    build asan "${names[@]/#/fuzz_}"
    for name in "${names[@]}"; do
        folder=build-asan/fuzz/$name
        mkdir -p "$folder/corpus"
        seeds=("tests/fuzz/seeds/$name")
        longest=8000
        if [[ $name == scene ]]; then
            seeds+=(resources/presets resources/scenes)
            longest=20000
        elif [[ $name == saved_game ]]; then
            cp tests/fixtures/saved-game-*/*.save "$folder/corpus"
            seeds=()
            longest=40000
        elif [[ $name == model ]]; then
            cp tests/fixtures/blender/*.gl{b,tf} resources/models/{chest,person,pigeon}.glb "$folder/corpus"
            seeds=()
            longest=80000
        fi
        echo "Fuzzing $name for $seconds seconds, with its log in $folder/log"
        if ! "build-asan/tests/fuzz/fuzz_$name" -max_total_time="$seconds" -timeout=60 -max_len=$longest -len_control=0 \
            -entropic_scale_per_exec_time=1 -print_funcs=0 -dict=tests/fuzz/tokens.dict -artifact_prefix="$folder/" \
            "$folder/corpus" "${seeds[@]}" >"$folder/log" 2>&1; then
            tail -n 80 "$folder/log" | cut -c 1-300
            exit 1
        fi
        tail -n 1 "$folder/log"
    done
}

export UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1
export TSAN_OPTIONS=halt_on_error=1
command=${1:-}
(($# == 0)) || shift
cd "$(dirname "$0")/../.."
case $command in
    fuzz) fuzz "$@" ;;
    asan)
        build asan core_tests sim_tests walker_tests mind_tests animal_tests directing_tests format_tests api_tests
        # Under a memory cap, ASan's allocator ends the program where a real one throws. The library needs ASan's own.
        ctest --test-dir build-asan --output-on-failure --no-tests=error \
            --exclude-regex 'NOT_BUILT|NeedsOnlyTheCLibrary|AWorldThatRanOutOfMemory' "$@"
        ;;
    tsan)
        build tsan thread_tests
        build-tsan/tests/threads/thread_tests --gtest_repeat=20 --gtest_brief=1
        ;;
    -h | --help) usage ;;
    *)
        usage >&2
        exit 2
        ;;
esac
