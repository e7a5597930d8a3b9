#!/usr/bin/env bash
# Installs Skulk under Wine, uses the editor as Explorer would start it, and uninstalls it. It needs a display, and leaves
# its screenshots in the current folder.
set -euo pipefail
root=$(dirname "$(dirname "$(dirname "$(readlink -f "$0")")")")
# shellcheck source=scripts/windows/common.sh
source "$root/scripts/windows/common.sh"
unset QT_QPA_PLATFORM WINEPATH

programs="$PWD/Programme für alle/Skulk"
shortcut=$WINEPREFIX/drive_c/users/$(id -un)/AppData/Roaming/Microsoft/Windows/Start\ Menu/Programs/Skulk.lnk

# NSIS takes the rest of its command line for the folder, and would keep the quotes that Wine puts round a space.
run_installer() {
  printf '@chcp 65001 >NUL\r\n@"%s" /S /D=%s\r\n' "$(winepath --windows "$root/build/packages/skulk-windows-setup.exe")" \
    "$(winepath --windows "$programs")" >install.bat
  wine cmd /c install.bat
}

# opens_window TITLE FILE double-clicks the file, and closes the window that comes.
opens_window() {
  local window
  wine start "$(winepath --windows "$2")"
  window=$(timeout 120 xdotool search --sync --onlyvisible --name "$1")
  xdotool windowquit "$window"
  timeout 60 bash -c "while xdotool getwindowname $window >/dev/null 2>&1; do sleep 0.2; done"
}

run_installer
touch "$programs/bin/notes.txt"
run_installer # as an upgrade does
opens_window '^Skulk$' "$shortcut"
opens_window '^Dorf.*Skulk$' 'Dorf Ωμέγα/project.skulk'
wine "$programs/bin/skulk-editor.exe" 'Dorf Ωμέγα' --play 5 --screenshot village.png

wine "$programs/bin/gem-run.exe" 600

wine "$programs/uninstall-skulk.exe" /S
timeout 60 bash -c 'while wine reg query "HKCU\Software\Classes\Skulk.Project" >/dev/null 2>&1; do sleep 1; done'
[ ! -e "$shortcut" ]
[ "$(find "$programs" -type f)" = "$programs/bin/notes.txt" ]
echo "The installer works."
