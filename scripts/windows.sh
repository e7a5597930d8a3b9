#!/usr/bin/env bash
# Builds Skulk for Windows.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
# shellcheck source=scripts/windows-common.sh
source "$root/scripts/windows-common.sh"

case ${1:-} in
  runtime)
    build_windows_runtime skulk_shared
    needs_only_windows "$root/build/windows-runtime/bin/skulk.dll"
    echo "Wrote $root/build/windows-runtime/bin/skulk.dll"
    exit
    ;;
  editor)
    debian_13_needs "${windows_packages[@]}" nsis qt6-base-dev-tools qt6-declarative-dev-tools qt6-shader-baker qt6-quick3d-dev-tools
    in_debian_13 scripts/windows/qt.sh
    ;;
  '') debian_13_needs "${windows_packages[@]}" ;;
  *)
    echo "Use ./dev windows, ./dev windows editor or ./dev windows runtime." >&2
    exit 2
    ;;
esac
in_debian_13 scripts/windows/package.sh
cp -v "$debian_13"/cache/build/packages/* "$root/build/" | sed 's/.* -> /Wrote /'
