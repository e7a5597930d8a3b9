#!/usr/bin/env bash
# Builds the Godot add-on, and opens its sample.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
# shellcheck source=scripts/godot-common.sh
source "$root/scripts/godot-common.sh"

case ${1:-} in
  '')
    build_addon
    echo "Wrote $root/build/skulk-godot.zip"
    ;;
  sample)
    build_addon
    build default skulk-editor
    # A copy, so that trying things out leaves the checkout clean.
    project=$root/build/playground/godot
    [ -d "$project" ] || { mkdir -p "$root/build/playground" && cp -r "$root/samples/godot" "$project"; }
    install_addon "$project"
    PATH=$root/build/bin:$PATH exec "$GODOT" --editor --path "$project"
    ;;
  bench)
    build_addon
    project=$(prepare_godot_project "$root/tests/runtime/bindings/godot" tests)
    headless_godot --path "$project" --fixed-fps 60 --script benchmark.gd
    ;;
  *)
    echo "Use ./dev godot, or ./dev godot sample." >&2
    exit 2
    ;;
esac
