; Installs for one user, with no administrator rights. Campaigns are in another folder,
; $LOCALAPPDATA\rolegend, which nothing here names.
SetCompressor /SOLID lzma
SetCompressorDictSize 32
RequestExecutionLevel user
ManifestDPIAware true

!include FileFunc.nsh
!include MUI2.nsh
!include WinVer.nsh

!define NAME "Rolegend Desktop"
!define WINDOWED "$INSTDIR\rolegend-desktop.exe"
!define CONSOLE "$INSTDIR\rolegend.exe"
!define CAMPAIGN "Rolegend.Campaign"
!define CLASSES "Software\Classes"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\RolegendDesktop"
!define RUN_BOX "Software\Microsoft\Windows\CurrentVersion\App Paths\rolegend.exe"
!define BUILD "..\..\build\windows"
!define STILL_OPEN 5 ; The exit code of a silent run that found the app running.

Name "${NAME}"
BrandingText "${NAME} ${VERSION}"
OutFile "..\..\dist\rolegend-desktop-${VERSION}-setup.exe"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${LISTING}" InstallLocation

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "${NAME}"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileDescription "${NAME} setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "Copyright (c) the Rolegend Desktop contributors. MIT licence."

!define MUI_ICON "${BUILD}\rolegend\rolegend.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${BUILD}\rolegend\banner.bmp"
!define MUI_WELCOMEPAGE_TITLE "${NAME} ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "An offline DM screen for fifth edition.$\n$\n\
    It is installed for you alone, and needs no administrator rights.$\n$\n\
    If you have another version, this one replaces it. Your campaigns stay as they are."
!define MUI_FINISHPAGE_TITLE "Ready to play"
!define MUI_FINISHPAGE_TEXT "${NAME} is in the Start menu."
!define MUI_FINISHPAGE_RUN "${WINDOWED}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the app. Your campaigns and homebrew are kept."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows won't open a running program for writing.
!macro AwaitClosed program
    ${DoWhile} ${FileExists} "${program}"
        ClearErrors
        FileOpen $0 "${program}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
            "${NAME} is open. Close it, and choose Retry." /SD IDCANCEL IDRETRY`
            SetErrorLevel ${STILL_OPEN}
            Quit
        ${EndIf}
    ${Loop}
!macroend

; Only what an installer put there: the user may have saved files in the same folder.
!macro RemoveApp
    !insertmacro AwaitClosed "${WINDOWED}"
    !insertmacro AwaitClosed "${CONSOLE}"
    ${If} ${FileExists} "$INSTDIR\_internal\rolegend_desktop"
        RMDir /r "$INSTDIR\_internal"
    ${EndIf}
    Delete "${WINDOWED}"
    Delete "${CONSOLE}"
    Delete "$INSTDIR\LICENCES.txt"
!macroend

Function .onInit
    ${IfNot} ${AtLeastWin10}
        MessageBox MB_ICONSTOP "${NAME} needs Windows 10 or later." /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Section
    !insertmacro RemoveApp
    SetOutPath "$INSTDIR"
    File /r "${BUILD}\frozen\rolegend\*"
    File /oname=LICENCES.txt "${BUILD}\rolegend\licences.txt"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${WINDOWED}"
    WriteRegStr HKCU "${RUN_BOX}" "" "${CONSOLE}"

    WriteRegStr HKCU "${CLASSES}\.rolegend" "" "${CAMPAIGN}"
    WriteRegStr HKCU "${CLASSES}\${CAMPAIGN}" "" "Rolegend campaign"
    WriteRegStr HKCU "${CLASSES}\${CAMPAIGN}\DefaultIcon" "" "${WINDOWED},0"
    WriteRegStr HKCU "${CLASSES}\${CAMPAIGN}\shell\open\command" "" '"${WINDOWED}" "%1"'
    ${RefreshShellIcons}

    WriteRegStr HKCU "${LISTING}" DisplayName "${NAME}"
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "${WINDOWED},0"
    WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1
    SectionGetSize 0 $0
    WriteRegDWORD HKCU "${LISTING}" EstimatedSize $0
SectionEnd

Section Uninstall
    !insertmacro RemoveApp
    Delete "$SMPROGRAMS\${NAME}.lnk"
    DeleteRegKey HKCU "${RUN_BOX}"
    ReadRegStr $0 HKCU "${CLASSES}\.rolegend" ""
    ${If} $0 == "${CAMPAIGN}"
        DeleteRegKey HKCU "${CLASSES}\.rolegend"
    ${EndIf}
    DeleteRegKey HKCU "${CLASSES}\${CAMPAIGN}"
    DeleteRegKey HKCU "${LISTING}"
    ${RefreshShellIcons}
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
SectionEnd
