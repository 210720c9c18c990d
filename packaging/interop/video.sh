#!/usr/bin/env bash
# Checks a video's size, frame count and sound with ffprobe: video.sh BUILD_FOLDER
set -euo pipefail

build=$(realpath -- "$1")
cd "$(dirname "$0")/../.."
out=$build/interop/video
rm -rf "$out"
mkdir -p "$out"
sed 's/"settings": {/&"exportEnd": 2, /' resources/scenes/slingshot.covey.json >"$out/short.covey.json"

for size in 640x360 333x201; do
    xvfb-run --auto-servernum "$build/bin/covey-player" "$out/short.covey.json" --record "$out/$size.mp4" --size $size --fps 24
    found=$(ffprobe -v error -count_frames -show_entries stream=codec_type,width,height,nb_read_frames,sample_rate \
        -of csv=p=0 "$out/$size.mp4" | xargs)
    echo "$size: $found"
    [[ $found == "video,${size/x/,},48 audio,48000,"* ]]
done
