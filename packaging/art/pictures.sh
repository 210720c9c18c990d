#!/usr/bin/env bash
# Renders the thumbnails and the pictures of the README. It needs a display: pictures.sh BUILD_FOLDER
set -euo pipefail

build=$(realpath -- "$1")
cd "$(dirname "$0")/../.."
out=$build/pictures
rm -rf "$out"
mkdir -p "$out"

# still SCENE TICK SIZE NAME
still() { "$build/bin/covey-player" "$1" --tick "$2" --size "$3" --screenshot "$out/$4.png" >/dev/null; }

# A preset is shown at its duration, and a sample after ten seconds, unless it has flown to an edge by then.
sheet=()
for scene in resources/presets/*.json resources/scenes/*.json; do
    name=$(basename "$scene" .covey.json)
    tick=600
    if [[ $name == fire-birds || $name == heading-flock ]]; then tick=45; fi
    if [[ $name == slingshot ]]; then tick=140; fi
    if [[ $name == station ]]; then tick=1140; fi
    if [[ $scene == resources/presets/* ]]; then
        tick=$("$build/bin/covey" simulate "$scene" | grep -oP '"ticks": *\K[0-9]+')
        if grep -q '"emitter"' "$scene" && [[ $name != wind ]]; then sheet+=(-label "$name" "$out/$name.png"); fi
    fi
    still "$scene" "$tick" 450x300 "$name"
    convert "$out/$name.png" -resize 300x200 -strip -quality 88 "resources/pictures/$name.jpg"
done
montage -background '#15171c' -fill '#e6e9ef' -font "$(fc-match -f '%{file}' Inter)" -pointsize 15 "${sheet[@]}" \
    -geometry 360x240+6+6 -tile 4x -strip -quality 88 docs/images/presets.jpg

best=()
for name in murmuration plaza ferry fireworks; do
    still "resources/scenes/$name.covey.json" 600 880x495 "large-$name"
    best+=("$out/large-$name.png")
done
montage "${best[@]}" -geometry +0+0 -tile 2x -strip -quality 88 docs/images/samples.jpg

"$build/bin/covey-player" resources/scenes/reef.covey.json --record "$out/reef.mp4" --size 640x360 --fps 20 \
    --set settings.exportStart=8 --set settings.exportEnd=11 --set settings.exportSamples=3
ffmpeg -v error -y -i "$out/reef.mp4" -c:v libwebp -quality 60 -loop 0 docs/images/reef.webp

# The editor holds the thumbnails.
cmake --build "$build" --target covey-editor
"$build/bin/covey-editor" resources/scenes/first-flock.covey.json --quality high --size 1440x860 --tick 600 \
    --screenshot "$out/editor.png" >/dev/null
convert "$out/editor.png" -strip -quality 90 docs/images/editor.jpg
