#!/usr/bin/env bash
# Checks that every sample runs alike on this system, Debian 13, Wine and aarch64, and that each takes the others' packs,
# saves and recordings.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
# shellcheck source=scripts/windows-common.sh
source "$root/scripts/windows-common.sh"

systems=(host debian-13 windows aarch64)
steps=${SKULK_PLATFORM_STEPS:-36000}

# Builds the programs that this system does not.
if [ "${1:-}" = --build ]; then
  # shellcheck source=scripts/windows/common.sh
  source "$root/scripts/windows/common.sh"
  build default skulk skulk-c-player
  build_for_windows skulk skulk-c-player
  cross_build aarch64 aarch64 "skulk skulk-c-player"
  # QEMU runs one program, so the importer that it starts needs QEMU again.
  mkdir -p build/aarch64/emulated
  for program in skulk skulk-c-player; do
    cp "build/aarch64/bin/$program" "build/aarch64/emulated/$program.aarch64"
    # shellcheck disable=SC2016
    install /dev/stdin "build/aarch64/emulated/$program" <<<$'#!/bin/sh\nexec qemu-aarch64 "$0.aarch64" "$@"'
  done
  exit
fi

# on SYSTEM PROGRAM ARGUMENT... runs in the current folder, which is under /tmp.
on() {
  case $1 in
    host) "$root/build/bin/$2" "${@:3}" ;;
    debian-13) in_debian_13 env -C "$PWD" "/skulk/build/bin/$2" "${@:3}" ;;
    windows) in_debian_13 env -C "$PWD" WINEPREFIX=/cache/windows/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,winewayland.drv=" wine "/skulk/build/windows/bin/$2.exe" "${@:3}" ;;
    aarch64) in_debian_13 env -C "$PWD" "/skulk/build/aarch64/emulated/$2" "${@:3}" ;;
  esac
}

# all_alike WHAT FILE...
all_alike() {
  [ "$(sha256sum "${@:2}" | cut -c1-64 | sort -u | wc -l)" -eq 1 ] || { echo "$1 differs:" && head "${@:2}" && return 1; } >&2
}

compare() {
  local maker reader agent
  cd "$(mktemp -d /tmp/skulk-platforms.XXXXXX)"
  for maker in "${systems[@]}"; do
    cp -r "$root/samples/$1" "$maker"
    on "$maker" skulk format "$maker" >/dev/null
    diff -r --exclude=.skulk "$root/samples/$1" "$maker"
    on "$maker" skulk pack "$maker" --out "$maker.skulkpack" >/dev/null
    on "$maker" skulk-c-player "$maker.skulkpack" "$steps" save "$maker.save" >"$maker.hash"
    on "$maker" skulk-c-player "$maker.skulkpack" 300 load "$maker.save" record "$maker.recording" name-agent yes >"$maker.later"
  done
  all_alike "$1: the hash" ./*.hash
  agent=$(cut -d' ' -f2- host.later)
  for maker in "${systems[@]}"; do
    for reader in "${systems[@]}"; do
      on "$reader" skulk-c-player "$maker.skulkpack" 300 load "$maker.save" name-agent yes >"$maker-on-$reader.later"
      # This plays the recording again, and fails if a hash in it does not come out.
      on "$reader" skulk why "$reader" --recording "$maker.recording" --agent "$agent" --at $((steps / 60 + 4)) --json >"$maker-on-$reader.why"
    done
  done
  all_alike "$1: the hash after a save" ./*.later
  all_alike "$1: the answer from a recording" ./*.why
  if grep -q '"approximate": *true' ./*.why; then echo "$1: a recording was taken for another build's." >&2 && exit 1; fi
  echo "$1: $(<host.hash) on ${systems[*]}"
  rm -rf "$PWD"
}

# Whichever system makes, edits and exports a project, git would see the same files.
compare_new_projects() {
  local maker
  cd "$(mktemp -d /tmp/skulk-platforms.XXXXXX)"
  for maker in "${systems[@]}"; do
    on "$maker" skulk new "$maker/game" >/dev/null
    mkdir -p "$maker/game/prefabs/posts"
    echo '<prefab version="1"><box id="hut" position="3 1 3" size="2 2 2" rotation="0 30 0"/></prefab>' >"$maker/game/prefabs/posts/hut.prefab"
    on "$maker" skulk place "$maker/game" prefabs/posts/hut.prefab >/dev/null
    on "$maker" skulk export "$maker/game" --out "$maker/game/export" >/dev/null
    diff -r --exclude=.skulk host "$maker"
  done
  echo "A new project has the same bytes on ${systems[*]}"
  rm -rf "$PWD"
}

if [ "${1:-}" = --compare ]; then
  compare "$2"
  exit
fi

# In a shell of its own, since bash ignores set -e in a command whose status is tested.
compare_sample() {
  "$0" --compare "$1"
}

install_packages "${build_packages[@]}"
build default skulk skulk-c-player
debian_13_needs "${windows_packages[@]}" "${wine_packages[@]}" g++-aarch64-linux-gnu qemu-user
in_debian_13 scripts/soak-platforms.sh --build
(compare_new_projects)
read -ra samples <<<"${SKULK_PLATFORM_SAMPLES:-horde starter courtyard village manor temple tomb banquet outpost host/project}"
on_every_core compare_sample "${samples[@]}"
