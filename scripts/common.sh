# shellcheck shell=bash disable=SC2034,SC2154
# What the jobs of ./dev share. The caller sets $root to the checkout.

# Debian 13 renamed the first, and took the second, which draws the style sheet's arrows, out of Qt's SVG library.
debian_13_qt_packages=(qml6-module-qtquick3d qt6-svg-plugins)
qt_packages=("${debian_13_qt_packages[@]}")
if grep -qx 'VERSION_CODENAME=bookworm' /etc/os-release; then qt_packages=(qml6-module-quick3d); fi

build_packages=(
  g++ cmake ninja-build ccache mold pkg-config
  qt6-base-dev qt6-declarative-dev qt6-quick3d-dev qt6-shadertools-dev qt6-svg-dev qt6-multimedia-dev qt6-qpa-plugins
  qml6-module-qtqml qml6-module-qtqml-workerscript qml6-module-qtquick "${qt_packages[@]}"
  libgl-dev libgl1-mesa-dri libglx-mesa0 fonts-inter fonts-dejavu-core
  librecast-dev libbullet-dev libpugixml-dev libassimp-dev zlib1g-dev libglm-dev libfmt-dev nlohmann-json3-dev
  libcli11-dev libcsv-dev libtbb-dev libxxhash-dev libexpected-dev libzstd-dev libasio-dev libutfcpp-dev
  libtinygltf-dev libdraco-dev libmeshoptimizer-dev qt6-image-formats-plugins
  libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev parallel
  libsdl2-dev python3-jsonschema desktop-file-utils git locales
)

# Lets ccache reuse objects that were built with a precompiled header.
export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
# Saves it from preprocessing each file once more.
export CCACHE_DEPEND=1

# Files from other tools, which are not part of Skulk. Tests that need them are skipped without.
if [ -z "${SKULK_TEST_DATA:-}" ] && [ -d "$root/../shared/data" ]; then
  SKULK_TEST_DATA=$(readlink -f "$root/../shared/data")
  export SKULK_TEST_DATA
fi

as_root() {
  if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

install_packages() {
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Installing ${missing[*]}" >&2
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

source_packages=$root/build/source-packages

# Unpacks the sources of these Debian packages, each in a folder of its name. The system's apt state is not touched.
fetch_source_packages() {
  local package state=$source_packages/apt
  local options=(-qq -o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state" -o "APT::Sandbox::User=$(id -un)")
  for package in "$@"; do
    [ ! -d "$source_packages/$package" ] || continue
    install_packages dpkg-dev
    mkdir -p "$state/lists/partial"
    # shellcheck disable=SC2016
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' 'Label: Debian' | sort -u >"$state/sources.list"
    apt-get "${options[@]}" update
    (cd "$state" && apt-get "${options[@]}" source --download-only "$package" && rm -rf unpacked &&
      dpkg-source --no-copy -q -x "$package"_*.dsc unpacked 2>/dev/null && mv unpacked "$source_packages/$package")
  done
}

# build PRESET [TARGET...]
build() {
  local preset=$1 folder=$root/build
  shift
  [ "$preset" = default ] || folder+=-$preset
  [ -f "$folder/build.ninja" ] || cmake -S "$root" --preset "$preset" ${SKULK_WERROR:+"-DSKULK_WERROR=$SKULK_WERROR"}
  if [ -n "${SKULK_WERROR:-}" ] && ! grep -qx "SKULK_WERROR:BOOL=$SKULK_WERROR" "$folder/CMakeCache.txt"; then
    cmake -B "$folder" -S "$root" "-DSKULK_WERROR=$SKULK_WERROR"
  fi
  cmake --build "$folder" --parallel "$(nproc)" --target "${@:-all}"
}

# The Debian source packages of the libraries that another system needs built.
runtime_sources=(recastnavigation bullet fmtlib xxhash libzstd)
tool_sources=(libcsv meshoptimizer pugixml zlib onetbb draco)

# cross_build PRESET FOLDER "TARGET..." [CMAKE_OPTION...] builds for another system, in build/FOLDER.
cross_build() {
  local folder=$root/build/$2 targets
  read -ra targets <<<"$3"
  cmake -S "$root" --preset "$1" -B "$folder" --log-level=WARNING -Wno-deprecated -DSKULK_SOURCE_PACKAGES="$source_packages" \
    ${SKULK_WERROR:+"-DSKULK_WERROR=$SKULK_WERROR"} "${@:4}" >/dev/null
  cmake --build "$folder" --parallel "$(nproc)" --target "${targets[@]}"
}

# on_every_core COMMAND ITEM... runs the command for each item, and names those that fail.
on_every_core() {
  local item failed
  failed=$(mktemp)
  for item in "${@:2}"; do
    while [ "$(jobs -rp | wc -l)" -ge "$(nproc)" ]; do wait -n || true; done
    { "$1" "$item" || echo "Failed: $1 $item" >>"$failed"; } &
  done
  wait
  cat "$failed" >&2
  [ ! -s "$failed" ] && rm "$failed"
}

build_what_ships() {
  install_packages "${build_packages[@]}"
  build default skulk-editor skulk skulk_shared skulk_static
}

# Qt Quick 3D needs an X server, and key events need a window manager.
on_virtual_display() {
  install_packages xvfb xauth openbox
  # shellcheck disable=SC2016
  QT_QPA_PLATFORM=xcb xvfb-run --auto-servernum --server-args '-screen 0 1600x1000x24' bash -c '
    ready=$(mktemp -u)
    openbox --startup "touch $ready" 2>/dev/null &
    trap "kill $!; rm -f $ready" EXIT
    for _ in {1..200}; do [ -e "$ready" ] || sleep 0.05; done
    "$@"' bash "$@"
}

# run_tests BUILD_FOLDER [CTEST_ARGS...]
run_tests() {
  install_packages ffmpeg
  on_virtual_display ctest --test-dir "$1" --parallel "$(nproc)" --output-on-failure --no-tests=error "${@:2}"
}

# The project's files whose names match any of the patterns, each followed by a NUL.
sources() {
  local pattern
  for pattern in "$@"; do
    find "$root"/{app,core,editors,runtime,samples,scripts,tests} -name "$pattern" -print0
  done
}
