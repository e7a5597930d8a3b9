; Installs for the current user, and so needs no administrator. package.sh defines STAGE, REMOVALS, VERSION, ICON and OUTPUT.
Unicode true
Target amd64-unicode
Name "Skulk"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Skulk"
RequestExecutionLevel user
ManifestDPIAware true

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Skulk"
!define EDITOR "$INSTDIR\bin\skulk-editor.exe"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

!include LogicLib.nsh
!include MUI2.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${EDITOR}"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows cannot replace or delete a program that is running, so nothing starts until none is.
!macro WaitUntilClosed FILE
  ${While} ${FileExists} "$INSTDIR\bin\${FILE}"
    ClearErrors
    FileOpen $0 "$INSTDIR\bin\${FILE}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "${FILE} is in use. Save your work, close Skulk and any game that uses it, and press Retry." /SD IDCANCEL IDRETRY +2
    Abort "Nothing was changed, since ${FILE} is in use."
  ${EndWhile}
!macroend
!macro WaitUntilAllClosed
  !insertmacro WaitUntilClosed skulk-editor.exe
  !insertmacro WaitUntilClosed skulk.exe
  !insertmacro WaitUntilClosed skulk.dll
!macroend

Section
  !insertmacro WaitUntilAllClosed
  ; An older version's files would stay behind.
  IfFileExists "$INSTDIR\uninstall-skulk.exe" 0 +2
    ExecWait '"$INSTDIR\uninstall-skulk.exe" /S _?=$INSTDIR'
  SetOutPath "$INSTDIR"
  File /r "${STAGE}\*"
  WriteUninstaller "$INSTDIR\uninstall-skulk.exe"
  CreateShortcut "$SMPROGRAMS\Skulk.lnk" "${EDITOR}"

  WriteRegStr HKCU "Software\Classes\.skulk" "" "Skulk.Project"
  WriteRegStr HKCU "Software\Classes\Skulk.Project" "" "Skulk project"
  WriteRegStr HKCU "Software\Classes\Skulk.Project\DefaultIcon" "" "${EDITOR},0"
  WriteRegStr HKCU "Software\Classes\Skulk.Project\shell\open\command" "" '"${EDITOR}" "%1"'
  System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)' ; file types have changed

  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Skulk"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${EDITOR}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall-skulk.exe"'
SectionEnd

Section Uninstall
  !insertmacro WaitUntilAllClosed
  Delete "$INSTDIR\uninstall-skulk.exe"
  !include "${REMOVALS}"
  Delete "$SMPROGRAMS\Skulk.lnk"
  DeleteRegKey HKCU "Software\Classes\.skulk"
  DeleteRegKey HKCU "Software\Classes\Skulk.Project"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
