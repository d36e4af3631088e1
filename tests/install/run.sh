#!/usr/bin/env bash
# Uses Riposte as a user would, from outside the checkout. Takes the folder of a finished build.
set -euo pipefail
source=$(realpath "$(dirname "$0")/../..")
build=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir project games
cp "$source"/tests/install/{CMakeLists.txt,consumer.cpp} "$source"/examples/first_shot.c project
cp -r "$source"/games/reference games

consume() {
    cmake -S project -B "$1" "${@:2}" >/dev/null
    cmake --build "$1" --parallel 2 >/dev/null
    for program in "$1"/game*; do
        "$program" >/dev/null
    done
}

echo "find_package, after moving the installation"
cmake --install "$build" --prefix "$work/first place" >/dev/null
mv "first place" prefix
consume found -DCMAKE_PREFIX_PATH="$work/prefix"

echo "the shared library exports the API and nothing else"
library=$(find prefix -name libriposte.so)
diff <(nm -D --defined-only "$library" | awk '{print $3}' | sort) \
    <(cat prefix/include/riposte/*.h | grep -oP '^RP_API[^(]*?\K\brp_\w+(?=\()' | sort)

echo "pkg-config"
PKG_CONFIG_PATH=$(dirname "$library")/pkgconfig
export PKG_CONFIG_PATH
read -ra flags <<<"$(pkg-config --cflags --libs riposte)"
cc project/first_shot.c "${flags[@]}" -o dynamic
LD_LIBRARY_PATH=$(dirname "$library") ./dynamic >/dev/null
read -ra flags <<<"$(pkg-config --static --cflags --libs riposte)"
cc -static project/first_shot.c "${flags[@]}" -o static
./static >/dev/null

echo "FetchContent"
mkdir repository
cp -r "$source"/{CMakeLists.txt,cmake,include,src} repository
git -C repository init --quiet --initial-branch=main
git -C repository add .
git -C repository -c user.name=test -c user.email=test@example.com commit --quiet --message=sources
consume fetched -DREPOSITORY="file://$work/repository"

echo "packages, and the command line in any folder"
cpack --config "$build/CPackConfig.cmake" -B packages >/dev/null
mkdir deb tarball elsewhere
dpkg-deb --extract packages/*.deb deb
tar --extract --file packages/*.tar.gz --directory tarball --strip-components=1
dpkg-deb --field packages/*.deb Depends | grep -q libyaml
cd elsewhere
for program in ../prefix/bin/riposte ../deb/usr/bin/riposte ../tarball/bin/riposte; do
    "$program" run --seconds 5 2>/dev/null | tail -n 1
done | uniq -c | grep -E '^ +3 .*[0-9a-f]{16}'
