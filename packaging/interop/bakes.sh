#!/usr/bin/env bash
# Checks bakes with Khronos's validator, Blender and OpenUSD: bakes.sh BUILD_FOLDER
set -euo pipefail

build=$(realpath -- "$1")
cd "$(dirname "$0")/../.."
tools=$build/interop/tools
out=$build/interop/bakes
rm -rf "$out"
mkdir -p "$out" "$tools"
export PYTHONDONTWRITEBYTECODE=1

if [[ ! -d $tools/node_modules/gltf-validator ]]; then
    npm install --silent --no-save --prefix "$tools" gltf-validator@2.0.0-dev.3.10
fi
if [[ ! -x $tools/usd/bin/usdchecker ]]; then
    if ! conda=$(command -v micromamba || command -v mamba || command -v conda); then
        echo "Debian has no OpenUSD. Install micromamba, which gets it from conda-forge." >&2
        exit 1
    fi
    "$conda" create --yes --quiet --prefix "$tools/usd" --override-channels --channel conda-forge openusd=25.11
fi

# For usdcat. It comes last, so that its Python is not Blender's.
export PATH=/usr/bin:$PATH:$tools/usd/bin

# bake SAMPLE NAME FORMATS ARG... exports to $out/NAME in each format.
bake() {
    local format
    for format in $3; do
        "$build/bin/covey" export "$1" -o "$out/$2.$format" "${@:4}" 2>"$out/log" || { cat "$out/log" >&2 && return 1; }
    done
}

for scene in resources/scenes/*.covey.json tests/scenes/every-look.covey.json; do
    name=$(basename "$scene" .covey.json)
    # Twenty thousand starlings are past a GLB's limit within seconds.
    if [[ $name == murmuration ]]; then range=(--from 300 --ticks 600 --every 100); else range=(--ticks 300 --fps 24); fi
    bake "$scene" "$name" "glb usda usdc csv covey-cache" "${range[@]}"
    # A scene of nothing but particles has no such bake.
    bake "$scene" "$name" exr "${range[@]}" 2>/dev/null || grep -q "nothing for a texture to hold" "$out/log"
done
bake resources/scenes/murmuration.covey.json two-thousand glb --ticks 600 --set starlings.spawner.count=2000
for model in bird set; do
    "$build/bin/covey" import "tests/fixtures/blender/$model.fbx" -o "$out/$model.covey.json" --force
done

NODE_PATH=$tools/node_modules node packaging/interop/validate_glb.js "$out"/*.glb

for name in first-flock plaza flag every-look; do
    blender --background --factory-startup --python-exit-code 1 \
        --python packaging/interop/check_blender.py -- "$out/$name" >"$out/log" 2>&1 || { cat "$out/log" >&2 && exit 1; }
    grep "^$name: " "$out/log"
done

for file in "$out"/*.usda; do
    stem=${file%.usda}
    for one in "$file" "$stem.usdc"; do
        usdchecker "$one" >"$out/log" 2>&1 || { cat "$out/log" >&2 && exit 1; }
    done
    read -r camera frame < <("$tools/usd/bin/python" packaging/interop/check_usd.py --view "$stem")
    packaging/on-display "$tools/usd/bin/python" "$tools/usd/bin/usdrecord" --camera "$camera" --frames "$frame" \
        --imageWidth 480 --disableCameraLight "$stem.usdc" "$stem-usd-###.png" >"$out/log" 2>&1 || { cat "$out/log" >&2 && exit 1; }
    "$tools/usd/bin/python" packaging/interop/check_usd.py "$stem"
    # The picture has more than a few colors.
    (($(ffmpeg -v error -i "$stem"-usd-*.png -f rawvideo -pix_fmt rgb24 - | od -An -v -w3 -tx1 | sort -u | wc -l) > 20))
done
echo "The bakes passed. Look at Blender's and OpenUSD's pictures in $out"
