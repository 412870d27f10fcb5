#!/usr/bin/env bash
# Installed outside the checkout, from the Debian package and by CMake, Skittish finds its shipped
# files and its other programs, and gives the same result. Then the tutorial is followed.
set -euo pipefail
cd "$(dirname "$0")/.."

scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT

cpack --config build/CPackConfig.cmake -B "$scratch" >/dev/null
dpkg-deb --extract "$scratch"/skittish_*.deb "$scratch/deb"
dpkg-deb --field "$scratch"/skittish_*.deb Depends | grep -q libopenscenegraph
cmake --install build --prefix "$scratch/prefix" >/dev/null

hash_from() { "$1" run meadow --duration 3 --json "${@:2}" 2>/dev/null | grep -o '"hash":"[0-9a-f]*"'; }
expected="$(hash_from build/bin/skittish)"
root=$PWD
cd "$scratch"
for skittish in deb/usr/bin/skittish prefix/bin/skittish; do
    [[ "$(hash_from "$skittish" --out a.herd --force)" == "$expected" ]]
    rm -f a.png
    env -u DISPLAY "$skittish" view a.herd --screenshot a.png --size 320x180
    [[ -s a.png ]]
done
MANWIDTH=100 man --warnings -l deb/usr/share/man/man1/skittish.1* >manual 2>complaints
[[ ! -s complaints ]]
grep -q -e '--record-rate HZ' manual
[[ -s deb/usr/share/bash-completion/completions/skittish && -s deb/usr/share/skittish/skittish.xsd ]]
echo "The package and the installation work."

mkdir lesson
cd lesson
PATH="$scratch/deb/usr/bin:/usr/bin:$PATH" PYTHONPATH="$scratch/deb/usr/lib/python3/dist-packages" \
    "$root/tests/tutorial.sh"
