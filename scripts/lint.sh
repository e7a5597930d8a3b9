#!/usr/bin/env bash
# Checks the formatting of all code, and runs each language's linter.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
# shellcheck source=scripts/godot-common.sh
source "$root/scripts/godot-common.sh"
cd "$root"

# tidy BUILD_FOLDER OBJECT SOURCE lints one compiled batch, unless it passed with the same contents before.
tidy() {
  local folder=$1 object=$2 source=$3 key
  key=$({
    cat .clang-tidy
    ninja -C "$folder" -t deps "$object" | awk -v root="$PWD/" 'index($1, root) == 1 && $1 !~ /\.gch$/ { print $1 }' | xargs cat
  } | sha256sum | cut -c1-32)
  [ ! -e "build/lint/$key" ] || return 0
  echo "clang-tidy $object"
  clang-tidy-22 -p "$folder" --quiet --config-file .clang-tidy --extra-arg=-Qunused-arguments --removed-arg=-fno-keep-inline-dllexport "$source" 2>&1 |
    sed '/ warnings\? generated/d' && touch "build/lint/$key"
}
export -f tidy

install_packages "${build_packages[@]}" clang-format-19 clang-tidy-22 shellcheck qt6-declarative-dev-tools jq
sources '*.cpp' '*.c' '*.h' '*.hpp' | xargs -0 clang-format-19 --dry-run --Werror
sources '*.sh' | xargs -0 shellcheck -x dev .ci/run
sources '*.qml' | xargs -0 /usr/lib/qt6/bin/qmllint
SKULK_MAY_SKIP_CSHARP=1 scripts/csharp.sh lint

if find_godot; then
  build_addon
  check_gdscript
else
  cat >&2 <<TEXT

################################################################################
SKIPPED, since this machine has no Godot 4: compiling and linting the add-on's
engine.cpp, and checking its GDScript. After ./dev godot has set Godot up, this
does both. The add-on's own tests run only in ./dev soak godot.
################################################################################

TEXT
fi

build default
mkdir -p build/lint

# tidy_all BUILD_FOLDER REGEX lints the files whose paths match.
tidy_all() {
  # shellcheck disable=SC2016
  jq -r --arg wanted "$2" '.[] | select(.file | test($wanted) and (test("cmake_pch|qrc_") | not)) | (.command | capture(" -o (?<o>[^ ]+)").o), .file' \
    "$1/compile_commands.json" | xargs -d '\n' -n 2 -P "$(nproc)" bash -o pipefail -c 'tidy "$@"' bash "$1"
}
tidy_all build .
build_windows_runtime skulk_base
tidy_all build/windows-runtime core/platform/windows
