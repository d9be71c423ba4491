# shellcheck shell=bash disable=SC2154
# Windows on Debian, for building and checking: a Python from conda-forge in a Wine of its own.
need wine wine64 nsis binutils-mingw-w64-x86-64 xvfb xauth

winpy="$PWD/$work/python"
export WINEPREFIX="$PWD/$work/wine" WINEDEBUG=-all WINEPATH="Z:$winpy/Library/bin"
# No pop-ups, and Microsoft's own C and C++ libraries, since Wine's lack what Qt and numpy call.
export WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;mscms=n"
WINEDLLOVERRIDES+=";ucrtbase,msvcp140,msvcp140_1,msvcp140_2,vcruntime140,vcruntime140_1=n,b"

# Python won't start under Wine with its output in a file.
windows() {
    wine "$@" </dev/null 2>&1 | cat
}

stand_in() {
    local name=$1 scratch="$work/stand-in"
    shift
    printf '%s\n' EXPORTS "$@" >"$scratch.def"
    printf '.globl nothing\nnothing: xor %%eax, %%eax\nret\n' | x86_64-w64-mingw32-as -o "$scratch.o"
    x86_64-w64-mingw32-ld -shared -e 0 -o "$system32/$name.dll" "$scratch.o" "$scratch.def"
}

# Four parts of Windows that Wine 8 lacks. They go into this Wine, and never into the bundle.
complete_wine() {
    local system32="$WINEPREFIX/drive_c/windows/system32" icu="$work/icu" forwards
    micromamba create -qy -p "$PWD/$icu" --platform win-64 -c conda-forge --no-deps icu=78
    cp "$icu"/Library/bin/icu{uc,dt}78.dll "$system32"
    mapfile -t forwards < <(x86_64-w64-mingw32-objdump -p "$system32/icuuc78.dll" |
        sed -nE 's/.*\] (ucnv_\w+)_78$/\1 = icuuc78.\1_78/Ip')
    stand_in icuuc "${forwards[@]}"
    stand_in mscms {OpenColorProfileW,CloseColorProfile,GetColorProfileFromHandle,WcsCreateIccProfile}=nothing
    stand_in bcryptprimitives "ProcessPrng = advapi32.SystemFunction036"
    cp "$winpy/ucrtbase.dll" "$system32"
    rm -r "$icu"
}

# The arguments say what to install, as they would to pip.
install_under_wine() {
    rm -rf "$winpy/Lib/site-packages"
    "$work/uv/bin/uv" pip install --quiet --refresh-package rolegend-desktop --python-version 3.11 \
        --python-platform x86_64-pc-windows-msvc --target "$winpy/Lib/site-packages" "$@"
}

if [[ ! -e $work/ready ]]; then
    command -v micromamba >/dev/null || fail "Building for Windows on Linux needs micromamba."
    rm -rf "$WINEPREFIX" "$winpy"
    python3 -m venv "$work/uv"
    "$work/uv/bin/pip" install uv
    micromamba create -qy -p "$winpy" --platform win-64 -c conda-forge python=3.11
    rm -rf "${winpy:?}"/{lib,bin} # To Wine, lib would be the same folder as Lib.
    windows wineboot --init
    windows winecfg -v win10
    complete_wine
    wineserver --wait
    touch "$work/ready"
fi
