#!/usr/bin/env bash
# Runs the add-on's tests in the real engine, and plays an exported build of its sample.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
# shellcheck source=scripts/godot-common.sh
source "$root/scripts/godot-common.sh"
tests=$root/tests/runtime/bindings

check_libraries() {
  local bin=$root/build/godot/addons/skulk/bin
  if readelf --dynamic "$bin"/*.so | grep NEEDED | grep -Ev 'libc\.so|libm\.so|ld-linux'; then
    echo "The add-on needs a library that a player may not have." >&2 && return 1
  fi
  if nm --dynamic --undefined-only "$bin"/*release*.so | grep -Ew 'socket|bind|listen|connect'; then
    echo "The release library can open a socket." >&2 && return 1
  fi
}

run_addon_tests() {
  local project rate
  project=$(prepare_godot_project "$tests/godot" tests)
  for rate in 60 144 47; do
    echo "At $rate frames a second:"
    headless_godot --path "$project" --fixed-fps "$rate" --script run_tests.gd -- "${1:-}" 2>"$project-errors.log"
  done
}

play_sample() {
  local project game template=${GODOT_TEMPLATE:-$godot_root/bin/godot-template-release}
  project=$(prepare_godot_project "$root/samples/godot" sample)
  cp "$tests/godot_sample_bot.gd" "$project/"
  printf '\n[autoload]\n\nBot="*res://godot_sample_bot.gd"\n' >>"$project/project.godot"
  [ -x "$template" ] || [ -n "${GODOT_TEMPLATE:-}" ] || set_up_godot
  echo "custom_template/release=\"$template\"" >>"$project/export_presets.cfg"
  game=$(mktemp -d)
  headless_godot --path "$project" --export-release Linux "$game/counting-house" >"$project.log" 2>&1
  if grep -E 'ERROR|WARNING' "$project.log"; then return 1; fi
  # The export has sent the scene again. What is committed must be current.
  diff -r -x .skulk -x '*.glb' "$root/samples/godot/skulk" "$project/skulk"
  echo "The sample, in a debug run:"
  headless_godot --path "$project" --fixed-fps 60
  echo "The sample, exported:"
  (cd "$game" && env -i HOME="$game" timeout 10m ./counting-house --headless --fixed-fps 60)
  sed -i 's/<FollowRoute/<FolowRoute/' "$project/skulk/behaviours/guard.xml"
  if headless_godot --path "$project" --export-release Linux "$game/broken" >"$project.log" 2>&1; then
    echo "A project with an error was exported." >&2 && return 1
  fi
  rm -r "$game"
}

build_addon
check_libraries
check_gdscript
run_addon_tests "$@"
[ $# -gt 0 ] || play_sample
