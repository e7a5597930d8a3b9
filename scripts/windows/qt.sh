#!/usr/bin/env bash
# Builds Qt for Windows from Debian 13's sources, with its own Qt as the tools. It goes on from where it was stopped,
# and a module that is installed is not built again.
set -euo pipefail
root=$(dirname "$(dirname "$(dirname "$(readlink -f "$0")")")")
# shellcheck source=scripts/windows/common.sh
source "$root/scripts/windows/common.sh"

source_packages=/cache/windows/source

# module NAME "FOLDER..." [OPTION...] The folders, under src, hold parts that the editor does not use and no option leaves out.
module() {
  local name=$1 source=$source_packages/$1 folder=/cache/windows/build/$1 unused
  [ ! -f "$SKULK_WINDOWS_PREFIX/$name.installed" ] || return 0
  fetch_source_packages "$name"
  if [ ! -f "$folder/build.ninja" ]; then
    for unused in $2; do : >"$source/src/$unused/CMakeLists.txt"; done
    cmake -S "$source" -B "$folder" -G Ninja --toolchain "$root/cmake/MinGW.cmake" --install-prefix "$SKULK_WINDOWS_PREFIX" \
      -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH="$SKULK_WINDOWS_PREFIX" -DQT_HOST_PATH=/usr \
      -DQT_HOST_PATH_CMAKE_DIR="/usr/lib/$(gcc -print-multiarch)/cmake" -DQT_GENERATE_SBOM=OFF -DQT_UNITY_BUILD=ON \
      -DQT_BUILD_EXAMPLES=OFF -DQT_BUILD_TESTS=OFF -DWARNINGS_ARE_ERRORS=OFF --log-level=NOTICE "${@:3}"
  fi
  cmake --build "$folder" --parallel "$(nproc)" -- -k 0
  cmake --install "$folder" --strip >/dev/null
  touch "$SKULK_WINDOWS_PREFIX/$name.installed"
}

# without FEATURE...
without() {
  printf -- '-DFEATURE_%s=OFF\n' "$@"
}

# shellcheck disable=SC2046
{
  module qt6-base "" -DINPUT_opengl=dynamic $(without pkg_config tabletevent dbus sql printsupport xml ssl schannel openssl vulkan \
    style_windowsvista style_windows11 tuiotouch textodfwriter mdiarea wizard lcdnumber networklistmanager)
  module qt6-shadertools ""
  module qt6-declarative "quicktemplates quickcontrolsimpl quickcontrols quickdialogs quicknativestyle quicklayouts quickshapes \
    quickvectorimage quicktestutils qmltest effects labs qmlcompiler plugins/qmllint qmldom imports/tooling assets core qmlnetwork" \
    $(without qml_debug qml_network qml_xmllistmodel quick_canvas quick_designer quick_particles quick_sprite quick_tableview \
      quick_pathview quick_gridview)
  module qt6-quick3d "3rdparty quick3dparticles quick3dparticleeffects assetutils plugins effects helpers iblbaker xr"
  module qt6-svg ""
  module qt6-imageformats ""
  module qt6-multimedia "multimediaquick multimediawidgets resonance-audio spatialaudio" $(without ffmpeg spatialaudio)
}
for library in libstdc++-6 libgcc_s_seh-1 libwinpthread-1; do
  x86_64-w64-mingw32-strip "$(x86_64-w64-mingw32-g++-posix -print-file-name=$library.dll)" -o "$SKULK_WINDOWS_PREFIX/bin/$library.dll"
done
touch "$SKULK_WINDOWS_PREFIX/complete"
