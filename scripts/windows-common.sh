# shellcheck shell=bash disable=SC2034,SC2154
# Building for Windows. The caller sets $root to the checkout.
# shellcheck source=scripts/debian-13-common.sh
source "$root/scripts/debian-13-common.sh"

windows_packages=("${build_packages[@]}" g++-mingw-w64-x86-64-posix dpkg-dev llvm-19 librsvg2-bin icoutils zip wine wine64)
wine_packages=(xvfb xauth openbox xdotool ffmpeg clang-19 lld-19)

# Fails if a library or program needs a DLL that a new Windows lacks.
needs_only_windows() {
  local file
  for file in "$@"; do
    if x86_64-w64-mingw32-objdump -p "$file" | awk '/DLL Name/ { print $3 }' | grep -viE '^(kernel32|msvcrt|advapi32|ws2_32|mswsock|user32)\.dll$'; then
      echo "$file needs the DLLs above, which are not part of Windows." >&2
      return 1
    fi
  done
}

# build_windows_runtime TARGET... builds with this system's own MinGW, in build/windows-runtime. The runtime needs little.
build_windows_runtime() {
  install_packages "${build_packages[@]}" g++-mingw-w64-x86-64-posix
  fetch_source_packages "${runtime_sources[@]}"
  cross_build windows windows-runtime "$*" -DSKULK_RUNTIME_ONLY=ON ${godot_headers:+"-DSKULK_GODOT_HEADERS=$godot_headers"}
}
