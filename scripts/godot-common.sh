# shellcheck shell=bash disable=SC2154
# Finding Godot, and building the add-on. The caller sets $root to the checkout.
# shellcheck source=scripts/windows-common.sh
source "$root/scripts/windows-common.sh"

godot_root=${XDG_CACHE_HOME:-$HOME/.cache}/skulk/godot

# Sets GODOT to a Godot 4 that is on this machine already, or fails.
find_godot() {
  local program
  for program in "${GODOT:-}" godot4 godot "$godot_root/bin/godot"; do
    if command -v "$program" >/dev/null && [[ $("$program" --version 2>/dev/null) == 4.* ]]; then
      GODOT=$(command -v "$program")
      return 0
    fi
    [ -z "$program" ] || [ "$program" != "${GODOT:-}" ] || { echo "GODOT is $program, which is not Godot 4." >&2 && exit 1; }
  done
  return 1
}

# Only Debian sid has Godot 4. Its programs are pointed at sid's libraries, so that they run outside the root.
set_up_godot() {
  local program libraries=$godot_root/root/usr/lib/x86_64-linux-gnu
  echo "Setting up Debian's Godot in $godot_root, which takes about 1 GB." >&2
  install_packages mmdebstrap patchelf
  as_root rm -rf "$godot_root/root"
  mkdir -p "$godot_root/bin"
  # shellcheck disable=SC2016
  as_root mmdebstrap --quiet --variant=minbase \
    --include=godot,godot-template-release \
    --setup-hook='mkdir -p "$1/etc/apt" && cp -r /etc/apt/apt.conf.d "$1/etc/apt/"' sid "$godot_root/root"
  # A library's own search path would lead out of the root.
  as_root find "$libraries" -type f -name 'libpulse*' -exec patchelf --remove-rpath {} +
  for program in godot-template-release godot; do
    patchelf --set-interpreter "$libraries/ld-linux-x86-64.so.2" --output "$godot_root/bin/part" "$godot_root/root/usr/bin/$program"
    patchelf --force-rpath --set-rpath "$libraries:$libraries/pulseaudio" "$godot_root/bin/part"
    chmod +x "$godot_root/bin/part"
    mv "$godot_root/bin/part" "$godot_root/bin/$program"
  done
}

need_godot() {
  find_godot && return
  set_up_godot
  GODOT=$godot_root/bin/godot
  "$GODOT" --version >&2
}

# Writes Godot's C header, and lets the build see it and the sources that the add-on bundles.
configure_addon() {
  local headers=$root/build/godot/include
  godot_headers=$headers
  install_packages "${build_packages[@]}"
  fetch_source_packages bullet fmtlib recastnavigation
  if [ ! "$headers/gdextension_interface.h" -nt "$GODOT" ]; then
    mkdir -p "$headers"
    (cd "$headers" && "$GODOT" --headless --quiet --dump-gdextension-interface)
  fi
  grep -qs "SKULK_GODOT_HEADERS:PATH=$headers" "$root/build/CMakeCache.txt" ||
    cmake -S "$root" --preset default -DSKULK_GODOT_HEADERS="$headers" -DSKULK_SOURCE_PACKAGES="$source_packages"
}

build_addon() {
  local addon=$root/build/godot/addons/skulk package
  need_godot
  install_packages zip
  configure_addon
  build default skulk skulk-godot
  build_windows_runtime skulk-godot
  rm -rf "$addon" "$root/build/skulk-godot.zip"
  mkdir -p "$addon"/{bin,licences}
  cp -r "$root"/runtime/bindings/godot/addon/. "$addon"
  for library in "$root"/build/godot/lib/*.so; do strip -o "$addon/bin/${library##*/}" "$library"; done
  for library in "$root"/build/windows-runtime/godot/lib/*.dll; do x86_64-w64-mingw32-strip -o "$addon/bin/${library##*/}" "$library"; done
  needs_only_windows "$addon"/bin/*.dll
  for package in mingw-w64-common libbullet-dev librecast-dev libglm-dev libfmt-dev libxxhash-dev libzstd-dev; do
    cp "/usr/share/doc/$package/copyright" "$addon/licences/${package%-dev}.txt"
  done
  (cd "$root/build/godot" && zip -qrX "$root/build/skulk-godot.zip" addons)
}

# Copies a Godot project to build/godot/NAME with the add-on, imports it, and prints where it is.
# prepare_godot_project FOLDER NAME
prepare_godot_project() {
  local copy=$root/build/godot/$2
  rm -rf "$copy"
  cp -r "$1" "$copy"
  install_addon "$copy"
  headless_godot --path "$copy" --import >"$copy.log" 2>&1 || { cat "$copy.log" >&2 && return 1; }
  echo "$copy"
}

# Godot is GDScript's type checker and linter. The projects' settings make its warnings errors.
check_gdscript() {
  local tests=$root/tests/runtime/bindings/godot project
  for project in "$tests" "$root/samples/godot"; do
    project=$(prepare_godot_project "$project" checked)
    cp "$tests/check_scripts.gd" "$project/"
    headless_godot --no-header --path "$project" --script check_scripts.gd
  done
}

# With settings of its own, so that the user's are neither read nor changed.
headless_godot() {
  local home=$root/build/godot/home
  XDG_CONFIG_HOME=$home XDG_DATA_HOME=$home XDG_CACHE_HOME=$home XDG_STATE_HOME=$home PATH=$root/build/bin:$PATH \
    SKULK_SAMPLES=$root/build/share/skulk timeout 30m "$GODOT" --headless "$@"
}

# install_addon GODOT_PROJECT
install_addon() {
  rm -rf "$1/addons/skulk"
  mkdir -p "$1"/{addons,.godot}
  cp -r "$root/build/godot/addons/skulk" "$1/addons/"
  # Without this list, the first headless import of a project with an extension crashes Godot.
  echo res://addons/skulk/skulk.gdextension >"$1/.godot/extension_list.cfg"
}
