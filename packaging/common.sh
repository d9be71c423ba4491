# shellcheck shell=bash
# What every build and check shares. Source it with $system set; it moves to the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

work="build/${system:?}"
version="$(sed -n 's/^__version__ = "\(.*\)".*/\1/p' rolegend_desktop/__init__.py)"
export version PIP_QUIET=1 PIP_DISABLE_PIP_VERSION_CHECK=1
mkdir -p "$work" dist

fail() {
    echo "$*" >&2
    exit 1
}

# For hdiutil, which now and then finds its image busy while macOS scans it.
retry() {
    local attempt
    for attempt in 1 2 3 4; do
        "$@" && return
        sleep $((attempt * 5))
    done
    "$@"
}

# Debian packages that the machine may lack.
need() {
    local as_root=()
    [[ $EUID == 0 ]] || as_root=(sudo)
    if [[ "$(dpkg-query --show --showformat '${db:Status-Status}\n' "$@" 2>&1 | sort -u)" != installed ]]; then
        "${as_root[@]}" apt-get -qq update || true # One source that is down needn't stop the rest.
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "$@"
    fi
}

# A new environment each time, so that nothing but the wheel and what it asks for can be frozen.
install_wheel() {
    "${PYTHON:-python3}" -m venv --clear "$work/venv"
    python="$work/venv/$1/python"
    "$python" -m pip install --no-compile . --requirement packaging/requirements.txt
    compile_rules
}

# Compiled code checks types as it runs and makes generators eager, so its tests are run again.
compile_rules() {
    local installed="$PWD/$python"
    "$installed" -m pip install --requirement packaging/compiling.txt
    "$installed" -P packaging/native.py >"$work/native.log" 2>&1 || fail "$(cat "$work/native.log")"
    rm -rf "$work/tested"
    mkdir "$work/tested"
    cp -r tests docs "$work/tested"
    (
        cd "$work/tested"
        "$installed" -m pytest --quiet --import-mode=importlib --rootdir=. --config-file=/dev/null \
            tests/{campaign,commandbar,forecast,heroes,keystone,players,scenario}
    )
}

# The arguments are the command that runs that Python. The app lands in $work/frozen.
freeze() {
    rm -rf "$work/frozen" "$work/rolegend"
    "$@" -P -m PyInstaller --log-level WARN --workpath "$work" --distpath "$work/frozen" \
        packaging/rolegend.spec
}

# Unpacks the sample campaign of format 1 to a path, for an installed app to read.
unpack_format_1() { xz --decompress --stdout tests/campaigns/format-1/campaign.rolegend.xz >"$1"; }

# Names a finished download, and fails if it has grown too big.
deliver() {
    local megabytes=$((($(wc -c <"$1") + 999999) / 1000000))
    echo "$1: $megabytes MB"
    ((megabytes <= 60)) || fail "That is over the limit of 60 MB."
}
