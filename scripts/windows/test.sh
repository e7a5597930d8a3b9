#!/usr/bin/env bash
# Runs the tests under Wine, and then uses the zip and the installer. Arguments go to ctest.
set -euo pipefail
root=$(dirname "$(dirname "$(dirname "$(readlink -f "$0")")")")
# shellcheck source=scripts/windows/common.sh
source "$root/scripts/windows/common.sh"

targets=(skulk-tests)
! has_qt || targets+=(skulk-ui-tests)
build_for_windows "${targets[@]}"
start_wine
folder="$root/build/Skulk für Gäste 试验"
rm -rf "$folder"
mkdir -p "$folder/temporäre Dateien"
wine reg add 'HKCU\Environment' /f /v TMP /d "$(winepath --windows "$folder/temporäre Dateien")" >/dev/null
QT_QPA_PLATFORM=windows WINEPATH=$(winepath --windows "$SKULK_WINDOWS_PREFIX/bin") \
  ctest --test-dir "$windows_build" --parallel "$(nproc)" --output-on-failure --no-tests=error "$@"

"$root/scripts/windows/package.sh"
cd "$folder"
cmake -E tar xf "$root/build/packages/skulk-windows.zip"
wine Skulk/bin/skulk.exe new 'Dorf Ωμέγα' --sample village
wine Skulk/bin/skulk.exe pack 'Dorf Ωμέγα' --out 'Dorf Ωμέγα.skulkpack'
# Wine looks for a network share in this folder.
mkdir -p "$WINEPREFIX/dosdevices/unc/server"
ln -sfn "$folder" "$WINEPREFIX/dosdevices/unc/server/share"
wine Skulk/bin/skulk.exe new '\\server\share\shared' --sample village
wine Skulk/bin/skulk.exe check '\\server\share\shared\levels\main.level'
wine Skulk/bin/skulk.exe pack '\\server\share\shared' --out '\\server\share\packs\shared.skulkpack'
cmp 'Dorf Ωμέγα.skulkpack' packs/shared.skulkpack
# A game with Microsoft's calling rules and library format, and a code page that is not UTF-8.
clang-19 --target=x86_64-pc-windows-msvc -ffreestanding -Wall -Werror -ISkulk/include -c "$root/tests/programs/msvc_game.c"
lld-link-19 /nodefaultlib /entry:play /subsystem:console /out:Skulk/bin/game.exe msvc_game.o Skulk/lib/skulk.lib
wine Skulk/bin/game.exe
echo "The zip works."
if has_qt; then
  "$root/scripts/windows/test-editor.sh"
else
  echo "SKIPPED, until ./dev windows editor has built Qt: the editor and the installer." >&2
fi
