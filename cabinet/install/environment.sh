#!/bin/sh
# Puts Cabinet in a virtual environment, for `make install`: environment.sh FOLDER [WHEEL]
# A running cabinet is not touched until the wheel has been built.
set -eu
umask 022
folder=$1 wheel=${2:-}
pip() { "$folder/bin/python" -m pip --quiet --disable-pip-version-check "$@"; }

# An upgrade of the system to a newer Python leaves the old environment without its packages.
if ! "$folder/bin/python" -c 'import pip' 2>/dev/null; then
    /usr/bin/python3 -m venv --clear "$folder"
fi

if [ -z "$wheel" ]; then
    echo "Building Cabinet; this takes some minutes."
    # From a copy, so that root leaves nothing in the clone.
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    mkdir "$work/source"
    cp -RP pyproject.toml README.md cabinet drivers games config systemd "$work/source"
    pip wheel --no-deps --wheel-dir "$work" "$work/source"
    wheel=$(echo "$work"/*.whl)
fi

echo "Installing it in $folder."
packages=$(echo "$folder"/lib/python3*/site-packages)
before=$(find "$folder/bin" -name cabinet)
pip install "${wheel}[pi]"
# pip passes over a wheel whose version number it already has.
[ -z "$before" ] || pip install --force-reinstall --no-deps "$wheel"

# The gpiozero and rpi-gpio back ends want lgpio, which has no wheel for every Python. Raspberry
# Pi OS has it, and these modules alone are borrowed from there.
rm -rf "$packages/borrowed"
mkdir "$packages/borrowed"
echo borrowed >"$packages/borrowed.pth"
system=/usr/lib/python3/dist-packages
for module in "$system"/lgpio.py "$system"/_lgpio.*.so "$system"/RPi; do
    [ ! -e "$module" ] || ln -s "$module" "$packages/borrowed"
done
