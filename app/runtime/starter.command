#!/bin/sh
exec "${0%/*}/Covey.app/Contents/MacOS/covey-player" "${0%.command}.covey.json" "$@"
