; The Windows installer. make.py gives it VERSION, AUTHORS, COPYRIGHT, FOLDER, ICON, FILES (what to delete again) and OUT.
; It installs for one user, so it needs no administrator.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
Name "Jumpline"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\Jumpline"

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 CompanyName "${AUTHORS}"
VIAddVersionKey /LANG=0 FileDescription "Jumpline setup"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "${COPYRIGHT}"
VIAddVersionKey /LANG=0 ProductName "Jumpline"
VIAddVersionKey /LANG=0 ProductVersion "${VERSION}"

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Jumpline"
!define KIND "Jumpline.Scenario"
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Jumpline.exe"
!include MUI2.nsh
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Spanish
LangString Scenario ${LANG_ENGLISH} "Jumpline scenario"
LangString Scenario ${LANG_SPANISH} "Escenario de Jumpline"
LangString Running ${LANG_ENGLISH} "Close Jumpline first."
LangString Running ${LANG_SPANISH} "Cierra antes Jumpline."

; A program that is running cannot be deleted.
!macro DeleteTheProgram
  again:
  Delete "$INSTDIR\Jumpline.exe"
  IfFileExists "$INSTDIR\Jumpline.exe" 0 gone
  MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDRETRY again
  Abort
  gone:
!macroend

Section
  IfFileExists "$INSTDIR\Uninstall.exe" 0 fresh
  !insertmacro DeleteTheProgram
  ExecWait '"$INSTDIR\Uninstall.exe" /S _?=$INSTDIR' ; an older version's libraries must not be left among ours
  fresh:
  SetOutPath "$INSTDIR"
  File /r "${FOLDER}\*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  SetOutPath "$DOCUMENTS"
  CreateShortcut "$SMPROGRAMS\Jumpline.lnk" "$INSTDIR\Jumpline.exe"

  ; Only "Open with": other programs use .yaml too.
  WriteRegStr HKCU "Software\Classes\${KIND}" "" "$(Scenario)"
  WriteRegStr HKCU "Software\Classes\${KIND}\DefaultIcon" "" "$INSTDIR\Jumpline.exe,0"
  WriteRegStr HKCU "Software\Classes\${KIND}\shell\open\command" "" '"$INSTDIR\Jumpline.exe" "%1"'
  WriteRegStr HKCU "Software\Classes\.yaml\OpenWithProgids" "${KIND}" ""
  WriteRegStr HKCU "Software\Classes\.yml\OpenWithProgids" "${KIND}" ""

  WriteRegStr HKCU "${ENTRY}" "DisplayName" "Jumpline"
  WriteRegStr HKCU "${ENTRY}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" "DisplayIcon" "$INSTDIR\Jumpline.exe"
  WriteRegStr HKCU "${ENTRY}" "Publisher" "${AUTHORS}"
  WriteRegStr HKCU "${ENTRY}" "UninstallString" '"$INSTDIR\Uninstall.exe"'
  WriteRegDWORD HKCU "${ENTRY}" "NoModify" 1
  WriteRegDWORD HKCU "${ENTRY}" "NoRepair" 1
  System::Call "shell32::SHChangeNotify(i 0x8000000, i 0, p 0, p 0)"
SectionEnd

Section Uninstall
  !insertmacro DeleteTheProgram
  !include "${FILES}" ; by name, in case the user has saved work in this folder
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Jumpline.lnk"
  DeleteRegValue HKCU "Software\Classes\.yaml\OpenWithProgids" "${KIND}"
  DeleteRegValue HKCU "Software\Classes\.yml\OpenWithProgids" "${KIND}"
  DeleteRegKey HKCU "Software\Classes\${KIND}"
  DeleteRegKey HKCU "${ENTRY}"
  System::Call "shell32::SHChangeNotify(i 0x8000000, i 0, p 0, p 0)"
SectionEnd
