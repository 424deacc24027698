#!/bin/sh
# Installs whichever of Qt's system libraries, and of the packages named as arguments, are missing.
# Only on Debian and Ubuntu; elsewhere the app itself names a library that it lacks.
set -eu
command -v apt-get >/dev/null && command -v dpkg-query >/dev/null || exit 0

wanted="libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libxkbcommon0 fonts-dejavu-core
libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxkbcommon-x11-0 libx11-xcb1
libxcb-randr0 libxcb-shape0 libxcb-sync1 libxcb-xfixes0 $*"
"${PYTHON:-python3}" -c 'import ensurepip' 2>/dev/null || wanted="$wanted python3-venv"

is_installed() { dpkg-query -W -f '${Status}\n' "$1" 2>/dev/null | grep -q 'ok installed'; }

missing=""
for package in $wanted; do
    # Newer releases renamed some libraries with a t64 suffix.
    is_installed "$package" || is_installed "${package}t64" || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Installing system packages:$missing"
sudo=""
if [ "$(id -u)" != 0 ]; then
    command -v sudo >/dev/null || { echo "As root, run: apt-get install$missing" >&2; exit 1; }
    sudo=sudo
fi
$sudo apt-get update -qq || echo "The package lists could not be refreshed; trying with the old ones." >&2
# shellcheck disable=SC2086
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing >/dev/null
