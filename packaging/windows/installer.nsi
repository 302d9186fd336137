; Installs Lectern for one user, with no administrator. archives.py defines the names in capitals.
; /S installs or uninstalls silently, and /D=FOLDER, as the last argument, chooses the place.
Unicode true
; Debian's NSIS can make a 64-bit installer, which a Wine with no 32-bit half needs. That for Windows can't.
!if /FileExists "${NSISDIR}/Stubs/zlib-amd64-unicode"
    Target amd64-unicode
!endif
ManifestDPIAware true
RequestExecutionLevel user
; This takes many minutes, on one core, but with zlib the installer is over the limit on its size.
SetCompressor /SOLID lzma

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Lectern"
!define CLASSES "Software\Classes"
!define PROJECT_TYPE "Lectern.Project"
!define /math LONGEST_FOLDER 258 - ${LONGEST_PATH}

Name "Lectern"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Lectern"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" "InstallLocation"
BrandingText "Lectern ${VERSION}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\lectern.exe"
!define MUI_FINISHPAGE_RUN_TEXT "Open Lectern"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Lectern will be removed. Your projects and downloaded models stay where they are."
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE "English"

!macro Refuse MESSAGE
    MessageBox MB_OK|MB_ICONSTOP "${MESSAGE}" /SD IDOK
    SetErrorLevel 2
    Abort "${MESSAGE}"
!macroend

; Only what an installer put there, as the folder may hold the user's own files too.
!macro RemoveProgram
    ${If} ${FileExists} "$INSTDIR\lectern.exe"
        ClearErrors
        Delete "$INSTDIR\lectern.exe"
        ${If} ${Errors}
            !insertmacro Refuse "Lectern is still open. Close it, and try again."
        ${EndIf}
        RMDir /r "$INSTDIR\_internal"
        RMDir /r "$INSTDIR\licences"
        Delete "$INSTDIR\LICENSE.txt"
    ${EndIf}
!macroend

!macro AnnounceAssociation
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function .onInit
    ${If} ${RunningX64}
    ${AndIf} ${AtLeastWin10}
        Return
    ${EndIf}
    !insertmacro Refuse "Lectern needs a 64-bit Windows 10 or later."
FunctionEnd

Section
    StrLen $0 $INSTDIR
    ${If} $0 > ${LONGEST_FOLDER}
        !insertmacro Refuse "This folder's path is too long for Windows. Choose one of up to ${LONGEST_FOLDER} characters."
    ${EndIf}
    ; Uninstalling removes these two folders whole, so they must not be another program's.
    ${IfNot} ${FileExists} "$INSTDIR\lectern.exe"
        ${If} ${FileExists} "$INSTDIR\_internal\*.*"
        ${OrIf} ${FileExists} "$INSTDIR\licences\*.*"
            !insertmacro Refuse "$INSTDIR holds another program's files. Choose an empty folder."
        ${EndIf}
    ${EndIf}
    !insertmacro RemoveProgram  ; an earlier version's libraries must not mix with these
    SetOutPath "$INSTDIR"
    File "${SOURCE}/lectern.exe"  ; first, so that an installation that was cut short is known as Lectern's
    SetOverwrite off
    File /r "${SOURCE}/*"
    SetOverwrite on
    WriteUninstaller "$INSTDIR\uninstall.exe"

    SetOutPath "$DOCUMENTS"  ; where the shortcut starts, so that file dialogs don't open in the program's folder
    CreateShortcut "$SMPROGRAMS\Lectern.lnk" "$INSTDIR\lectern.exe"

    WriteRegStr HKCU "${CLASSES}\.lectern" "" "${PROJECT_TYPE}"
    WriteRegStr HKCU "${CLASSES}\${PROJECT_TYPE}" "" "Lectern project"
    WriteRegStr HKCU "${CLASSES}\${PROJECT_TYPE}\DefaultIcon" "" '"$INSTDIR\lectern.exe",0'
    WriteRegStr HKCU "${CLASSES}\${PROJECT_TYPE}\shell\open\command" "" '"$INSTDIR\lectern.exe" "%1"'
    !insertmacro AnnounceAssociation

    WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayName" "Lectern"
    WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayVersion" "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayIcon" "$INSTDIR\lectern.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" "Publisher" "The Lectern authors"
    WriteRegStr HKCU "${UNINSTALL_KEY}" "InstallLocation" "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" "UninstallString" '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${UNINSTALL_KEY}" "QuietUninstallString" '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" "EstimatedSize" ${KILOBYTES}
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" "NoModify" 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" "NoRepair" 1
SectionEnd

Section "Uninstall"
    !insertmacro RemoveProgram
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Lectern.lnk"
    ReadRegStr $0 HKCU "${CLASSES}\.lectern" ""
    ${If} $0 == "${PROJECT_TYPE}"
        DeleteRegKey HKCU "${CLASSES}\.lectern"
    ${EndIf}
    DeleteRegKey HKCU "${CLASSES}\${PROJECT_TYPE}"
    !insertmacro AnnounceAssociation
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
