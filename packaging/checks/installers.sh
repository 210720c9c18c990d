#!/usr/bin/env bash
# installers.sh PACKAGES [archive] [deb] [readme] tries the installers, and the README's commands on a fresh clone, as
# an ordinary user in a minimal Debian 12. It needs root, to make that system. DEBIAN_MIRROR names another mirror.
set -euo pipefail

# The mounts last only as long as this script, even if it is killed.
[[ -n ${COVEY_OWN_MOUNTS:-} ]] || COVEY_OWN_MOUNTS=1 exec unshare --mount "$0" "$@"

packages=$(realpath "$1")
shift
(($#)) || set -- archive deb readme
source=$(cd "$(dirname "$0")/../.." && pwd)
pictures=$packages/proof
work=$(mktemp -d)
root=$work/root
trap 'leave_root; rm -rf --one-file-system "$work"' EXIT

as_root() { chroot "$root" env -i PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive "$@"; }
as_user() { chroot --userspec=user:user "$root" env -i -C /home/user HOME=/home/user PATH=/usr/bin LANG=C.UTF-8 "$@"; }
apt() { as_root apt-get -y -qq --no-install-recommends "$@" >/dev/null; }
fail() { echo "FAILED: $*" >&2 && exit 1; }

leave_root() { if mountpoint -q "$root/proc"; then umount "$root/proc"; fi; }

fresh_root() {
    leave_root
    rm -rf --one-file-system "$root"
    cp -a "$work/minimal" "$root"
    mount -t proc proc "$root/proc"
    cp /etc/hosts /etc/resolv.conf "$root/etc"
    as_root useradd --create-home user
    apt update
}

hash_of() { grep -oP '"hash": *"\K\w+'; }

# renders NAME HASH COMMAND... requires a picture with something in it, of the state that has this hash.
renders() {
    local name=$1 hash=$2 colors
    shift 2
    [[ $(as_user xvfb-run -a -s '-screen 0 1280x800x24' "$@" --tick 140 --size 1280x800 --screenshot "$name.png" |
        hash_of) == "$hash" ]] || fail "$name did not show the state that the command gives"
    cp "$root/home/user/$name.png" "$pictures"
    colors=$(identify -format %k "$pictures/$name.png")
    ((colors > 1000)) || fail "$name drew only $colors colors"
    echo "$name: rendered $pictures/$name.png"
}

# try_programs NAME PREFIX SAMPLES leaves a pack in the user's folder NAME, and its state's hash in $hash.
try_programs() {
    local name=$1 prefix=$2 scene=$3/scenes/slingshot.covey.json
    hash=$(as_user "${prefix}covey" simulate "$scene" --ticks 140 | hash_of)
    [[ -z $(as_user "${prefix}covey" validate "$scene" 2>&1 >/dev/null) ]] || fail "$name lacks an asset or the bank"
    renders "$name-editor" "$hash" "${prefix}covey-editor" "$scene"
    renders "$name-player" "$hash" "${prefix}covey-player" "$scene"
    as_user "${prefix}covey" pack "$scene" -o "$name-site" --web
    [[ -s "$root/home/user/$name-site/covey.wasm" ]] || fail "$name lacks the web player"
    [[ -n $(cd "$root/home/user" && find "$root/usr/share" . -path "*/share/covey/covey_blender.zip") ]] || fail "$name lacks the Blender add-on"
    as_user "${prefix}covey" pack "$scene" -o "$name" --with-player
}

try_pack() {
    [[ -z $(find "$root/usr" -name 'libQt6*') ]] || fail "Qt is installed, so the pack would prove nothing"
    as_user mv "$1" "$1 moved: é"
    renders "$1-pack" "$hash" "./$1 moved: é/slingshot.run"
}

try_archive() {
    local folder='Vögel: 鳥 #1'
    fresh_root
    as_user mkdir "$folder"
    as_user tar -C "$folder" --strip-components=1 -xz <"$(echo "$packages"/covey-*.tar.gz)"
    as_user "./$folder/covey" --version
    apt install xvfb xauth
    try_programs archive "./$folder/" "$folder/samples"
    as_user rm -r "$folder"
    try_pack archive
}

try_deb() {
    fresh_root
    apt install xvfb xauth
    cp "$packages"/*.deb "$root/tmp"
    as_root sh -c 'apt-get -y -qq --no-install-recommends install /tmp/covey_*.deb' >/dev/null
    try_programs deb '' /usr/share/covey
    as_root sh -c 'apt-get -y -qq --no-install-recommends install gcc pkgconf /tmp/libcovey-dev_*.deb' >/dev/null
    # shellcheck disable=SC2016
    as_user sh -c 'cc -x c - $(pkg-config --cflags --libs covey) && ./a.out' \
        <<<$'#include <covey.h>\n#include <stdio.h>\nint main(void) { return puts(covey_version()) < 0; }'
    rm "$root"/tmp/*.deb
    apt purge --autoremove -o APT::AutoRemove::RecommendsImportant=0 -o APT::AutoRemove::SuggestsImportant=0 \
        covey libcovey-dev
    [[ -z $(find "$root"/{etc,usr,var/lib} -iname '*covey*') ]] || fail "removing the packages left files behind"
    try_pack deb
}

try_readme() {
    fresh_root
    apt install sudo
    echo 'user ALL=(ALL) NOPASSWD: ALL' >"$root/etc/sudoers.d/user"
    git clone -q --no-hardlinks "$source" "$root/home/user/covey"
    as_root chown -R user:user /home/user
    as_user covey/packaging/dev run
    cp "$root/home/user/covey/build/editor.png" "$pictures/readme.png"
    as_user covey/packaging/dev test
}

mkdir -p "$pictures"
debootstrap --variant=minbase bookworm "$work/minimal" ${DEBIAN_MIRROR:+"$DEBIAN_MIRROR"} >/dev/null
for part in "$@"; do
    case $part in
        archive) try_archive ;;
        deb) try_deb ;;
        readme) try_readme ;;
        *) fail "expected archive, deb or readme, but found $part" ;;
    esac
    echo "$part: passed"
done
