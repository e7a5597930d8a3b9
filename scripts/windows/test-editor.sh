#!/usr/bin/env bash
# Installs Skulk under Wine, uses the editor as Explorer would start it, and uninstalls it. It needs a display, and leaves
# its screenshots in the current folder.
set -euo pipefail
root=$(dirname "$(dirname "$(dirname "$(readlink -f "$0")")")")
# shellcheck source=scripts/windows/common.sh
source "$root/scripts/windows/common.sh"
unset QT_QPA_PLATFORM WINEPATH

# Wine's shortcuts hold only the letters of the code page.
programs="$WINEPREFIX/drive_c/Programme für alle/Skulk"
shortcut=$WINEPREFIX/drive_c/users/$(id -un)/AppData/Roaming/Microsoft/Windows/Start\ Menu/Programs/Skulk.lnk

# NSIS takes the rest of its command line for the folder, and would keep the quotes that Wine puts round a space.
run_installer() {
  SETUP=$(winepath --windows "$root/build/packages/skulk-windows-setup.exe") FOLDER=$(winepath --windows "$programs") \
    wine cmd /c '%SETUP% /S /D=%FOLDER%'
}

# double_click FILE TITLE waits for the window that the file opens.
double_click() {
  wine start "$(winepath --windows "$1")"
  timeout 120 xdotool search --sync --onlyvisible --name "$2" >/dev/null
}

# A window that is still opening may miss the keys.
close_window() {
  timeout 60 bash -c 'while wine tasklist | grep -q skulk-editor; do xdotool key alt+F4 && sleep 1; done'
}

installed_files() {
  find "$programs" -type f | sort
}

rm -rf "$programs"
run_installer
touch "$programs/bin/notes.txt"
files=$(installed_files)
double_click "$shortcut" '^Skulk$'
if run_installer; then echo "The installer ran over an open editor." >&2 && exit 1; fi
close_window
[ "$(installed_files)" = "$files" ]
run_installer
[ "$(installed_files)" = "$files" ]

# Windows looks for a file type among the user's and then the machine's, but Wine only among the machine's.
for key in .skulk Skulk.Project; do wine reg copy "HKCU\\Software\\Classes\\$key" "HKLM\\Software\\Classes\\$key" /s /f >/dev/null; done
double_click 'Dorf Ωμέγα/project.skulk' '^Dorf.*Skulk$'
close_window
wine "$programs/bin/skulk-editor.exe" 'Dorf Ωμέγα' --play 5 --screenshot village.png

wine "$programs/bin/gem-run.exe" 600

wine "$programs/uninstall-skulk.exe" /S
timeout 60 bash -c 'while wine reg query "HKCU\Software\Classes\Skulk.Project" >/dev/null 2>&1; do sleep 1; done'
[ ! -e "$shortcut" ]
[ "$(installed_files)" = "$programs/bin/notes.txt" ]
echo "The installer works."
