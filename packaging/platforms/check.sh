#!/usr/bin/env bash
# check.sh BUILD_FOLDER [TICKS] builds and installs the library for each other platform and language, and compares
# their hashes and the browser's pictures with that build's. Pip and CMake fetch the last commit, so commit first.
set -euo pipefail

COVEY_BUILD=$(realpath -- "$1")
export COVEY_BUILD
cd "$(dirname "$0")/../.."
all=$PWD/build-platforms
work=$all/check
version=$("$COVEY_BUILD/bin/covey" --version | cut -d ' ' -f 2)
rm -rf "$work"
mkdir -p "$work"/{windows,arm,python,csharp} "$all/packages"

packaging/platforms/library.sh windows
cp "$all/windows/core/api/covey.dll" "$work/windows"
x86_64-w64-mingw32-gcc-posix -I core/api/include tests/platforms/probe.c "$work/windows/covey.dll" -o "$work/windows/probe.exe"

packaging/platforms/library.sh arm
aarch64-linux-gnu-gcc -I core/api/include tests/platforms/probe.c -L "$all/arm/core/api" -lcovey \
    -Wl,-rpath,"$all/arm/core/api" -o "$work/arm/probe"

/usr/bin/python3 -m venv --system-site-packages "$work/python"
"$work/python/bin/pip" install --quiet --no-index --no-build-isolation "git+file://$PWD"

# runtime NAME LIBRARY adds a platform's library to the NuGet package.
runtime() { install -D "$2" -t "$work/runtimes/$1/native"; }
runtime linux-x64 "$COVEY_BUILD/core/api/libcovey.so"
runtime linux-arm64 "$all/arm/core/api/libcovey.so"
runtime win-x64 "$work/windows/covey.dll"
[[ -d $all/dotnet/conda-meta ]] || micromamba create -q -y -p "$all/dotnet" --override-channels -c conda-forge dotnet-sdk=8
export DOTNET_ROOT=$all/dotnet/lib/dotnet DOTNET_CLI_HOME=$work NUGET_PACKAGES=$work/nuget DOTNET_NOLOGO=1
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
offline=(--source "$all/packages" --disable-build-servers -p:NuGetAudit=false -p:UseAppHost=false --verbosity quiet)
"$DOTNET_ROOT/dotnet" pack core/api/csharp "${offline[@]}" --artifacts-path "$work/artifacts" -p:Version="$version" \
    -p:Runtimes="$work/runtimes" -o "$all/packages"
"$DOTNET_ROOT/dotnet" build tests/platforms/Probe.csproj "${offline[@]}" --artifacts-path "$work/artifacts" \
    -p:CoveyVersion="$version" -o "$work/csharp"

python3 packaging/platforms/hashes.py "$COVEY_BUILD" "$work" "${2:-300}"
packaging/interop/library.sh "$COVEY_BUILD"
echo "The mean difference, of 255, between the browser's picture and the player's, and its limit, which is what a shift"
echo "of one pixel makes. The pictures are in $work/pictures."
node app/web/tests/pictures.js "$work/pictures"
