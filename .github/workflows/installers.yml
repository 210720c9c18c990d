name: Installers

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates curl
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: packaging/dev package
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: build/packages
      - name: Set aside the font, the sound bank and the web player for the other systems
        run: |
          mkdir -p data/licenses
          cp /usr/share/sounds/sf2/TimGM6mb.sf2 /usr/share/fonts/opentype/inter/Inter-Regular.otf \
            /usr/share/fonts/opentype/inter/Inter-SemiBold.otf data
          for package in fonts-inter timgm6mb-soundfont; do
            cp "/usr/share/doc/$package/copyright" "data/licenses/$package"
          done
          cp /usr/share/common-licenses/GPL-2 /usr/share/common-licenses/LGPL-3 data/licenses
          cp -r build/share/covey/web data
      - uses: actions/upload-artifact@v4
        with:
          name: data
          path: data

  windows-and-macos:
    needs: linux
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: windows-2022, triplet: x64-windows-release, installer: exe, flags: '' }
          - { runner: macos-26, triplet: arm64-osx-dynamic, installer: dmg, flags: '-DCMAKE_INSTALL_RPATH_USE_LINK_PATH=ON' }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: data
          path: data
      - uses: jurplel/install-qt-action@v4
        with:
          version: 6.10.*
          modules: qtimageformats qtquick3d qtquicktimeline qtshadertools
      - uses: ilammy/msvc-dev-cmd@v1
      - name: Fetch the baseline of packaging/vcpkg.json
        run: git -C "$VCPKG_INSTALLATION_ROOT" fetch origin "$(jq -r '."builtin-baseline"' packaging/vcpkg.json)"
      - name: Configure
        run: |
          cmake --preset default --toolchain "$VCPKG_INSTALLATION_ROOT/scripts/buildsystems/vcpkg.cmake" \
            -DVCPKG_MANIFEST_DIR="$PWD/packaging" -DVCPKG_TARGET_TRIPLET=${{ matrix.triplet }} \
            -DCOVEY_BUILD_TESTS=OFF -DCOVEY_WARNINGS_AS_ERRORS=OFF -DCOVEY_DEFAULT_BANK="$PWD/data/TimGM6mb.sf2" \
            -DCOVEY_FONTS="$PWD/data" -DCOVEY_LICENSES="$PWD/data/licenses" ${{ matrix.flags }}
          for notice in build/vcpkg_installed/${{ matrix.triplet }}/share/*/copyright; do
            cp "$notice" "data/licenses/$(basename "$(dirname "$notice")")"
          done
      - run: mkdir -p build/share/covey && cp -r data/web build/share/covey
      - run: cmake --build --preset default
      - run: build/bin/covey simulate resources/scenes/first-flock.covey.json --ticks 600
      - run: cmake --build --preset default --target package
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: build/packages/*.${{ matrix.installer }}
