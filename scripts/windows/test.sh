#!/usr/bin/env bash
# Runs the tests that need no window under Wine, and then uses the zip. Arguments go to ctest.
set -euo pipefail
root=$(dirname "$(dirname "$(dirname "$(readlink -f "$0")")")")
# shellcheck source=scripts/windows/common.sh
source "$root/scripts/windows/common.sh"

build_for_windows skulk-tests
start_wine
folder="$root/build/Skulk für Gäste 试验"
rm -rf "$folder"
mkdir -p "$folder/temporäre Dateien"
wine reg add 'HKCU\Environment' /f /v TMP /d "$(winepath --windows "$folder/temporäre Dateien")" >/dev/null
ctest --test-dir "$windows_build" --parallel "$(nproc)" --output-on-failure --no-tests=error --label-exclude window "$@"

"$root/scripts/windows/package.sh"
cd "$folder"
cmake -E tar xf "$root/build/packages/skulk-windows.zip"
wine Skulk/bin/skulk.exe new 'Dorf Ωμέγα' --sample village
wine Skulk/bin/skulk.exe pack 'Dorf Ωμέγα' --out 'Dorf Ωμέγα.skulkpack'
# A game with Microsoft's calling rules and library format, and a code page that is not UTF-8.
clang-19 --target=x86_64-pc-windows-msvc -ffreestanding -Wall -Werror -ISkulk/include -c "$root/tests/programs/msvc_game.c"
lld-link-19 /nodefaultlib /entry:play /subsystem:console /out:Skulk/bin/game.exe msvc_game.o Skulk/lib/skulk.lib
wine Skulk/bin/game.exe
echo "The zip works."
