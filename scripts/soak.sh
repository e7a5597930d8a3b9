#!/usr/bin/env bash
# The checks that are too slow for CI.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
# shellcheck source=scripts/windows-common.sh
source "$root/scripts/windows-common.sh"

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

build_fuzzer() {
  install_packages clang-19 libclang-rt-19-dev llvm-19
  build fuzz "$1"
}

# fuzz PROGRAM NAME [ARGS...] runs one fuzzer, which keeps its corpus, its log and its findings under that name.
fuzz() {
  local log=$root/build-fuzz/$2.log status=0
  mkdir -p "$root/build-fuzz/corpus/$2"
  # The readers' temporary files are synced, which is slow on a real disk.
  TMPDIR=/dev/shm SKULK_FUZZ_TARGET=$2 "$root/build-fuzz/bin/$1" -max_total_time="${SKULK_FUZZ_SECONDS:-600}" -timeout=10 \
    -artifact_prefix="$root/build-fuzz/$2-" "$root/build-fuzz/corpus/$2" "${@:3}" 2>"$log" || status=$?
  echo "$log: $(tail -n 1 "$log")"
  return $status
}

fuzz_reader() {
  if [ "$1" = fbx ]; then
    fuzz skulk-fuzz fbx -max_len=65536 "$root/tests/fuzz/seeds/fbx"
  else
    fuzz skulk-fuzz "$1" -max_len=4096 "$root/samples" "$root/tests/fuzz/seeds"
  fi
}

soak_fuzz() {
  local targets
  read -ra targets <<<"${SKULK_FUZZ_TARGETS:-expressions levels trees charts tables other-documents gltf obj fbx merges}"
  build_fuzzer skulk-fuzz
  on_every_core fuzz_reader "${targets[@]}"
}

soak_fuzz-packs() {
  build default skulk
  export SKULK_PACKS=$root/build/packs
  for sample in banquet host/project manor temple tomb village; do
    "$root/build/bin/skulk" pack "$root/samples/$sample" --out "$SKULK_PACKS/${sample%/*}"
  done
  build_fuzzer skulk-pack-fuzz
  # A forged pack or save may be slow, but must never be unsafe.
  fuzz skulk-pack-fuzz packs -fork="${SKULK_FUZZ_JOBS:-$(nproc)}" -ignore_timeouts=1 -max_len=64 -len_control=0
}

soak_fuzz-recordings() {
  build default gem-run skulk
  "$root/build/bin/skulk" pack "$root/samples/host/project" --out "$root/build/bin/gem-run.skulkpack"
  (cd "$root/build" && SDL_VIDEODRIVER=dummy bin/gem-run 180)
  build_fuzzer skulk-recording-fuzz
  SKULK_RECORDING=$root/build/gem-run.recording fuzz skulk-recording-fuzz recordings -max_len=128 -len_control=0
}

soak_fuzz-link() {
  build default skulk
  export SKULK_PROJECT=$root/samples/host/project SKULK_PACK=$root/build/gem-run.skulkpack
  "$root/build/bin/skulk" pack "$SKULK_PROJECT" --out "$SKULK_PACK"
  build_fuzzer skulk-link-fuzz
  # An edit from somebody who has the secret may be slow, but must never be unsafe.
  fuzz skulk-link-fuzz link -fork="${SKULK_FUZZ_JOBS:-$(nproc)}" -ignore_timeouts=1 -max_len=128 -len_control=0
}

# The library for a release, which must hold no socket.
soak_no-link() {
  cmake -S "$root" --preset default -B "$root/build-no-link" -DSKULK_RUNTIME_ONLY=ON -DSKULK_LINK=OFF
  cmake --build "$root/build-no-link" --parallel "$(nproc)" --target skulk_shared
  ! nm --dynamic --undefined-only "$root/build-no-link/lib/libskulk.so" | grep -Ew 'socket|bind|listen|connect'
}

soak_godot() {
  "$root/scripts/soak-godot.sh" ${SKULK_GODOT_TESTS:+"$SKULK_GODOT_TESTS"}
}

soak_kills() {
  build default skulk-tests
  SKULK_KILLS=200 "$root/build/bin/skulk-tests" --gtest_filter='Kills.*'
}

soak_patches() {
  build default skulk-tests
  SKULK_PATCH_ROUNDS=100 "$root/build/bin/skulk-tests" --gtest_filter='*ASaveOfARandomMoment*'
}

soak_cuts() {
  build default skulk-tests
  SKULK_CUT_ROUNDS=3000 "$root/build/bin/skulk-tests" --gtest_filter='Cuts.Random*'
}

buildings() {
  SKULK_BUILDINGS=${SKULK_BUILDINGS:-1000} "$root/build-address/bin/skulk-tests" --gtest_filter="*GeneratedBuildings.*/$1"
}

soak_buildings() {
  build address skulk-tests
  on_every_core buildings 0 1 2 3
}

soak_mistakes() {
  build default skulk-tests
  SKULK_MISTAKES=${SKULK_MISTAKES:-60} SKULK_COVER_BUILDINGS=40 "$root/build/bin/skulk-tests" --gtest_filter='SeededMistakes.*:GeneratedCover.*'
}

soak_csharp() {
  "$root/scripts/csharp.sh" test 36000
}

# The README's two commands.
soak_debian-13() {
  debian_13_needs "${build_packages[@]}" xvfb xauth openbox ffmpeg
  in_debian_13 env SKULK_WERROR=ON ./dev run --play 5 --screenshot build/shot.png
  cp "$debian_13/cache/build/shot.png" "$root/build/debian-13.png"
  in_debian_13 env SKULK_WERROR=ON ./dev test
}

soak_windows() {
  debian_13_needs "${windows_packages[@]}" "${wine_packages[@]}"
  in_debian_13 env SKULK_WERROR=ON bash -c 'root=/skulk && source scripts/common.sh && on_virtual_display scripts/windows/test.sh "$@"' \
    bash ${SKULK_WINDOWS_TESTS:+-R "$SKULK_WINDOWS_TESTS"}
}

soak_platforms() {
  "$root/scripts/soak-platforms.sh"
}

# Every frame is built, but Mesa fills no pixels, which would take four fifths of the time.
# To see where a report's memory was allocated and freed, repeat its seed with ASAN_OPTIONS=malloc_context_size=30.
# A run that hangs is aborted, which prints its stack.
monkey() {
  echo "Monkey $1"
  SKULK_MONKEY_SEED=$1 SKULK_MONKEY_ACTIONS=2000 LP_NO_RAST=1 LP_NUM_THREADS=0 \
    ASAN_OPTIONS=detect_leaks=0:handle_abort=1:malloc_context_size=0:quarantine_size_mb=64:${ASAN_OPTIONS:-} \
    on_virtual_display timeout --signal=ABRT 30m "$root/build-address/bin/skulk-ui-tests" --gtest_filter='Monkey.*' --gtest_brief=1
}

# Runs of 2,000 actions, each with its own seed and sample, under the address and undefined-behaviour sanitizers.
soak_monkey() {
  local seeds
  mapfile -t seeds < <(seq "${SKULK_MONKEY_RUNS:-50}")
  build address skulk-ui-tests
  install_packages xvfb xauth openbox
  on_every_core monkey "${seeds[@]}"
}

# Khronos's validator on every sample's exported glTF.
soak_gltf() {
  command -v npm >/dev/null || install_packages nodejs npm
  build default skulk
  local folder=$root/build/gltf project
  npm install --silent --prefix "$folder" gltf-validator@2.0.0-dev.3.10
  cd "$folder"
  for project in "$root"/samples/*/project.skulk; do
    "$root/build/bin/skulk" export "$project" --format glb --for unreal --out "out/$(basename "$(dirname "$project")")"
  done
  for file in out/*/*.glb; do
    node -e 'require("gltf-validator").validateBytes(new Uint8Array(fs.readFileSync(process.argv[1]))).then(({issues}) => {
      console.log(process.argv[1], issues.numErrors, "errors,", issues.numWarnings, "warnings");
      if (issues.numErrors > 0) { console.log(issues.messages); process.exit(1); } })' "$file"
  done
}

# in_clean_root HOOK... makes a new, minimal Debian 12, with a user who has sudo, and runs mmdebstrap's hooks in it.
in_clean_root() {
  install_packages mmdebstrap
  # shellcheck disable=SC2016
  as_root env -u DISPLAY -u WAYLAND_DISPLAY -u SKULK_TEST_DATA mmdebstrap --variant=minbase --include=sudo,ca-certificates --format=null \
    --setup-hook='mkdir -p "$1/etc/apt" && cp -r /etc/apt/apt.conf.d "$1/etc/apt/"' \
    --chrooted-customize-hook='useradd --create-home designer' \
    --chrooted-customize-hook='echo "designer ALL=(ALL) NOPASSWD: ALL" >/etc/sudoers.d/designer' \
    --customize-hook="copy-in $root/scripts/use-installed.sh /usr/local/bin" \
    "$@" bookworm /dev/null /etc/apt/sources.list.d/debian.sources
}

# The same, with an empty folder at the checkout's path, and the compiler's cache, which knows files by their path
# and by the locale. It saves most of a build if this system's headers are up to date. A header that the root lacks
# is still missed.
in_clean_root_with_cache() {
  in_clean_root --chrooted-customize-hook="mkdir -p $root /home/designer/.cache/ccache" \
    --customize-hook="sync-in $(mkdir -p "$(ccache -k cache_dir)" && ccache -k cache_dir) /home/designer/.cache/ccache" \
    --chrooted-customize-hook="echo '${LANG:+LANG=$LANG}' >/etc/default/locale" \
    --chrooted-customize-hook="chown -R designer $root /home/designer" "$@"
}

soak_deb() {
  rm -f "$root"/build/skulk_*.deb
  "$root/dev" package
  in_clean_root --customize-hook="upload $(echo "$root"/build/skulk_*.deb) /skulk.deb" \
    --chrooted-customize-hook='apt-get install -y -qq --no-install-recommends /skulk.deb >/dev/null' \
    --chrooted-customize-hook='su - designer -c "use-installed.sh /usr"'
}

# It installs what is committed.
soak_cloned() {
  in_clean_root_with_cache --include=git --customize-hook="copy-in $(git -C "$root" rev-parse --absolute-git-dir) /home/designer" \
    --chrooted-customize-hook='chown -R designer /home/designer' \
    --chrooted-customize-hook="su - designer -c 'git clone -q file:///home/designer/.git $root && $root/dev install ~/.local >/dev/null'" \
    --chrooted-customize-hook="rm -rf $root /home/designer/.git" \
    --chrooted-customize-hook='su - designer -c "use-installed.sh ~/.local"'
}

# Runs the README's commands: the first through sudo, the second as root.
soak_clean-root() {
  local archive
  archive=$(mktemp --suffix=.tar)
  git -C "$root" ls-files -z --cached --others --exclude-standard | tar -C "$root" --null -T - -cf "$archive"
  in_clean_root_with_cache --customize-hook="tar-in $archive $root" --chrooted-customize-hook="chown -R designer $root" \
    --chrooted-customize-hook="su - designer -c 'cd $root && ./dev run --play 5 --screenshot build/shot.png && test -s build/shot.png'" \
    --chrooted-customize-hook="su - -c 'cd $root && CCACHE_DIR=/home/designer/.cache/ccache ./dev test'"
  rm "$archive"
}

[ $# -gt 0 ] || set -- address thread fuzz fuzz-packs fuzz-recordings fuzz-link no-link kills monkey patches cuts buildings mistakes debian-13 windows platforms godot csharp gltf deb cloned clean-root
install_packages "${build_packages[@]}"
for part in "$@"; do
  declare -F "soak_$part" >/dev/null || { echo "There is no part '$part'; ./dev help lists them." >&2 && exit 2; }
  "soak_$part"
done
