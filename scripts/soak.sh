#!/usr/bin/env bash
# The checks that are too slow for CI.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
# shellcheck source=scripts/common.sh
source "$root/scripts/common.sh"

soak_address() {
  build address
  # Mesa and fontconfig keep memory until exit, so only the tests without a window look for leaks.
  run_tests "$root/build-address" --label-exclude window
  ASAN_OPTIONS=detect_leaks=0 run_tests "$root/build-address" --label-regex window
}

soak_thread() {
  build thread
  run_tests "$root/build-thread"
}

soak_fuzz() {
  install_packages clang-19 libclang-rt-19-dev
  build fuzz skulk-fuzz
  mkdir -p "$root/build-fuzz/corpus"
  cd "$root/build-fuzz"
  # The reader's temporary file is synced, which is slow on a real disk.
  TMPDIR=/dev/shm bin/skulk-fuzz -max_total_time="${SKULK_FUZZ_SECONDS:-300}" -max_len=4096 -timeout=10 corpus "$root/samples" "$root/tests/fuzz/seeds"
}

# Runs the README's commands in a new, minimal Debian 12: the first through sudo, the second as root.
soak_clean-root() {
  install_packages mmdebstrap
  local archive
  archive=$(mktemp --suffix=.tar)
  git -C "$root" ls-files -z --cached --others --exclude-standard | tar -C "$root" --null -T - -cf "$archive"
  # shellcheck disable=SC2016
  as_root env -u DISPLAY -u WAYLAND_DISPLAY -u SKULK_TEST_DATA mmdebstrap --variant=minbase --include=sudo,ca-certificates --format=null \
    --setup-hook='mkdir -p "$1/etc/apt" && cp -r /etc/apt/apt.conf.d "$1/etc/apt/"' \
    --customize-hook='mkdir "$1/skulk"' \
    --customize-hook="tar-in $archive /skulk" \
    --chrooted-customize-hook='useradd --create-home designer && chown -R designer /skulk' \
    --chrooted-customize-hook='echo "designer ALL=(ALL) NOPASSWD: ALL" >/etc/sudoers.d/designer' \
    --chrooted-customize-hook='su - designer -c "cd /skulk && ./dev run --play 5 --screenshot build/shot.png && test -s build/shot.png"' \
    --chrooted-customize-hook='cd /skulk && ./dev test' \
    bookworm /dev/null /etc/apt/sources.list.d/debian.sources
  rm "$archive"
}

[ $# -gt 0 ] || set -- address thread fuzz clean-root
install_packages "${build_packages[@]}"
for part in "$@"; do
  declare -F "soak_$part" >/dev/null || { echo "There is no part '$part'; use address, thread, fuzz or clean-root." >&2 && exit 2; }
  "soak_$part"
done
