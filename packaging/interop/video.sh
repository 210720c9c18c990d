#!/usr/bin/env bash
# Checks a video's size, pixel format, frame count and sound with ffprobe: video.sh BUILD_FOLDER
set -euo pipefail

build=$(realpath -- "$1")
cd "$(dirname "$0")/../.."
out=$build/interop/video
rm -rf "$out"
mkdir -p "$out"

# The size that is asked for, and the even one that players need.
for sizes in 640x360:640,360 333x201:334,202; do
    size=${sizes%:*}
    xvfb-run --auto-servernum "$build/bin/covey-player" resources/scenes/slingshot.covey.json \
        --set settings.exportEnd=2 --record "$out/$size.mp4" --size "$size" --fps 24
    found=$(ffprobe -v error -count_frames -show_entries stream=codec_type,width,height,pix_fmt,nb_read_frames,sample_rate \
        -of csv=p=0 "$out/$size.mp4" | xargs)
    echo "$size: $found"
    [[ $found == "video,${sizes#*:},yuv420p,48 audio,48000,"* ]]
done
