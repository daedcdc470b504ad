# shellcheck shell=sh
# The steps that `start` and `scripts/install.sh` share.

say() { echo "arcadia-table: $*" >&2; }

die() {
    say "$@"
    exit 1
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

installed() {
    dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

# Installs the packages that are missing. "a|b" is one package under two names, the newer first.
apt_install() {
    missing=
    for names in "$@"; do
        installed "${names%|*}" || installed "${names#*|}" || missing="$missing $names"
    done
    [ -n "$missing" ] || return 0
    say "Installing system packages:$missing"
    as_root apt-get -qq update || say "Could not refresh every package list."
    set --
    for names in $missing; do
        if LC_ALL=C apt-cache policy "${names%|*}" | grep -q 'Candidate: [0-9]'; then
            set -- "$@" "${names%|*}"
        else
            set -- "$@" "${names#*|}"
        fi
    done
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get -qq -o DPkg::Lock::Timeout=120 install --no-install-recommends "$@" </dev/null
}

# Whether this or a process that led to it reads from the terminal $1. `tty` cannot tell: sudo has its own.
started_from() {
    process=$$
    while [ "${process:-0}" -gt 1 ]; do
        [ "$(readlink "/proc/$process/fd/0" 2>/dev/null)" != "$1" ] || return 0
        process=$(sed -n 's/^PPid:[[:space:]]*//p' "/proc/$process/status" 2>/dev/null)
    done
    return 1
}

on_pi_os() {
    [ -e /etc/rpi-issue ]
}

install_system_packages() {
    if ! command -v apt-get >/dev/null; then
        return 0 # not Debian: a desktop has these libraries already
    fi
    set -- ca-certificates libgl1 libegl1 libgles2 libgl1-mesa-dri libgbm1 'libmtdev1t64|libmtdev1' "$@"
    set -- alsa-utils espeak-ng "$@"
    python3 -c 'import ensurepip' 2>/dev/null || set -- python3-venv "$@"
    if on_pi_os; then
        set -- python3-lgpio "$@"
        command -v rpicam-vid >/dev/null || set -- rpicam-apps-lite "$@"
    fi
    apt_install "$@"
}

make_venv() {
    python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' || die "Python 3.11 or newer is needed."
    python3 -c 'import sys; sys.exit(sys.maxsize < 2**32)' || die "A 64-bit system is needed."
    if "$1/bin/python" -m pip --version >/dev/null 2>&1; then
        return 0
    elif on_pi_os; then
        python3 -m venv --clear --system-site-packages "$1" # lgpio has no wheel for every Python
    else
        python3 -m venv --clear "$1"
    fi
}

# pip_install VENV CONSTRAINTS ARGUMENTS...
pip_install() {
    python=$1/bin/python constraints=$2
    shift 2
    "$python" -m pip install --quiet --disable-pip-version-check --prefer-binary --constraint "$constraints" "$@" ||
        die "The Python packages could not be installed. Check the network, and run this again."
}
