# shellcheck shell=bash
# Set-up shared by notebooks/run, tests/run and benches/run. Each function does nothing if its
# work is done, and all but need_program write only to the cache.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${IRVIEW_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/irview}
evcxr_version=0.22.0

say() { printf '==> %s\n' "$*" >&2; }
die() { printf 'error: %s\n' "$*" >&2; exit 1; }
has() { command -v "$1" >/dev/null; }

# need_program PACKAGE PROGRAM...: installs the Debian package unless a program is on PATH.
need_program() {
    local package=$1 program as_root=()
    for program in "${@:2}"; do
        if type -P "$program" >/dev/null; then return; fi
    done
    has apt-get || die "please install $2"
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    say "Installing $package"
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes "$package"
}

# need_python REQUIREMENTS: puts a Python with the packages in scripts/REQUIREMENTS on PATH.
need_python() {
    local venv=$cache/python stamp
    stamp=$venv/$1.$(cat "$root"/scripts/requirements*.txt | cksum | tr ' ' -)
    if [ ! -e "$stamp" ] || [ ! -x "$venv/bin/python" ]; then
        has python3 || die "please install Python 3.10 or later"
        say "Installing Jupyter into $venv"
        python3 -m venv "$venv"
        "$venv/bin/python" -m pip install --disable-pip-version-check -r "$root/scripts/$1" |
            sed "/^Requirement already/d" >&2
        touch "$stamp"
    fi
    export PATH=$venv/bin:$PATH
}

# need_evcxr PACKAGE...: puts evcxr_jupyter or evcxr_repl on PATH, and the kernel where Jupyter looks.
need_evcxr() {
    local prefix=$cache/evcxr-$evcxr_version package
    has cargo || die "please install Rust: https://rustup.rs"
    for package in "$@"; do
        [ ! -x "$prefix/bin/${package%_repl}" ] || continue
        say "Building $package $evcxr_version into $prefix. This takes some minutes, once."
        # evcxr's completion is better with the standard library's source, but works without.
        timeout 60 rustup component add rust-src >/dev/null 2>&1 || true
        cargo install --locked "$package@$evcxr_version" --root "$prefix" --target-dir "$prefix/build"
    done
    rm -rf "$prefix/build"
    export PATH=$prefix/bin:$PATH
    if [ ! -e "$prefix/jupyter/kernels/rust/kernel.json" ]; then
        JUPYTER_PATH=$prefix/jupyter evcxr_jupyter --install >/dev/null
    fi
    export JUPYTER_PATH=$prefix/jupyter${JUPYTER_PATH:+:$JUPYTER_PATH}
}
