# shellcheck shell=bash disable=SC2154,SC2034
# What the scripts in this folder share. They run in the Debian 13 of debian-13-common.sh.
# shellcheck source=scripts/windows-common.sh
source "$root/scripts/windows-common.sh"

export SKULK_WINDOWS_PREFIX=/cache/windows/qt
export WINEPREFIX=/cache/windows/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winewayland.drv,winedbg.exe='
windows_build=$root/build/windows

has_qt() {
  [ -f "$SKULK_WINDOWS_PREFIX/complete" ]
}

# build_for_windows TARGET... It has the editor once qt.sh has finished.
build_for_windows() {
  local editor=OFF
  ! has_qt || editor=ON
  fetch_source_packages "${runtime_sources[@]}" "${tool_sources[@]}" googletest rapidcheck libsdl2
  cross_build windows windows "$*" -DSKULK_EDITOR=$editor -DCMAKE_PREFIX_PATH="$SKULK_WINDOWS_PREFIX"
}

# Keeps Wine's server running until the script ends, which saves each program a second.
start_wine() {
  mkdir -p "$WINEPREFIX"
  wineserver --persistent
  trap 'wineserver --kill' EXIT
  wineboot --init >/dev/null 2>&1
}
