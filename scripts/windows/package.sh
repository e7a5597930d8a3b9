#!/usr/bin/env bash
# Writes the zip and, with the editor, the installer to build/packages.
set -euo pipefail
root=$(dirname "$(dirname "$(dirname "$(readlink -f "$0")")")")
# shellcheck source=scripts/windows/common.sh
source "$root/scripts/windows/common.sh"

packages=$root/build/packages
stage=$root/build/stage/Skulk
targets=(skulk skulk_shared gem-run)
! has_qt || targets+=(skulk-editor)
build_for_windows "${targets[@]}"
rm -rf "$packages" "$root/build/stage"
mkdir -p "$packages" "$stage"/{lib,licences} "$WINEPREFIX"
cmake --install "$windows_build" --strip --prefix "$stage" >/dev/null
needs_only_windows "$stage"/bin/skulk.{dll,exe}
# GNU's dlltool writes a form that MSVC's linker mangles when it drops unused code. LLVM's writes Microsoft's own.
llvm-dlltool-19 -m i386:x86-64 -d "$windows_build/lib/skulk.def" -l "$stage/lib/skulk.lib"

cp -r "$root/samples/host/project" "$stage/../gem-run"
(cd "$stage/.." && wine Skulk/bin/skulk.exe pack gem-run --out Skulk/bin/gem-run.skulkpack >/dev/null)

# licence NAME PACKAGE
licence() {
  cp "/usr/share/doc/$2/copyright" "$stage/licences/$1.txt"
}
for package in "${runtime_sources[@]}" "${tool_sources[@]}" libsdl2; do
  cp "$source_packages/$package/debian/copyright" "$stage/licences/$package.txt"
done
for name in asio cli11 expected glm tinygltf utfcpp; do licence "$name" "lib$name-dev"; done
licence nlohmann-json nlohmann-json3-dev
licence mingw-w64 mingw-w64-common
licence gcc gcc-mingw-w64-base
cp /usr/share/common-licenses/{Apache-2.0,CC0-1.0,GPL-3,LGPL-2.1,LGPL-3} "$stage/licences/"

if has_qt; then
  # A plugin that lacks a library would be passed over in silence.
  find "$stage/bin" \( -name '*.dll' -o -name '*.exe' \) -exec x86_64-w64-mingw32-objdump -p {} + |
    awk '/DLL Name: (Qt6|lib)/ { print $3 }' | sort -u | (cd "$stage/bin" && xargs ls >/dev/null)
  for module in /cache/windows/source/qt6-*/; do cp "$module/debian/copyright" "$stage/licences/$(basename "$module").txt"; done
  licence inter fonts-inter
  version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$windows_build/CMakeCache.txt")
  # Each installed file and folder by name, so that uninstalling leaves what the user has put beside them.
  # shellcheck disable=SC2016
  find "$stage" -depth \( -type d -printf RMDir -o -printf Delete \) -printf ' "$INSTDIR/%P"\n' | tr / '\134' >"$stage.nsh"
  makensis -V2 -INPUTCHARSET UTF8 "-DSTAGE=$stage" "-DREMOVALS=$stage.nsh" "-DVERSION=$version" "-DICON=$windows_build/skulk.ico" \
    "-DOUTPUT=$packages/skulk-windows-setup.exe" "$root/packaging/windows/installer.nsi"
fi
(cd "$stage/.." && zip -qrX "$packages/skulk-windows.zip" Skulk)
