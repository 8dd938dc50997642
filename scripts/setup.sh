# shellcheck shell=bash
# Set-up shared by notebooks/run, tests/run and benches/run. Each function does nothing if its
# work is done, and only need_program and need_llvm install outside the cache and target/.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${IRVIEW_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/irview}
evcxr_version=0.22.0
evcxr=$cache/evcxr-$evcxr_version

say() { printf '==> %s\n' "$*" >&2; }
die() { printf 'error: %s\n' "$*" >&2; exit 1; }
has() { command -v "$1" >/dev/null; }
has_evcxr() { [ -x "$evcxr/bin/evcxr_jupyter" ]; }

apt_get() {
    local as_root=()
    has apt-get || die "please install $missing"
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq --yes "$@"
}

# need_program PACKAGE PROGRAM...: installs the Debian package unless a program is on PATH.
need_program() {
    local missing=$2 program
    for program in "${@:2}"; do
        if type -P "$program" >/dev/null; then return; fi
    done
    say "Installing $1"
    apt_get update
    apt_get install "$1"
}

# find_llvm: puts the LLVM tools that we use on PATH under their plain names, where Debian has them as
# opt-19 and the like. Fails if one is missing.
find_llvm() {
    local links=$cache/llvm tool found status=0
    mkdir -p "$links"
    for tool in clang opt llc llvm-dis llvm-objdump llvm-symbolizer mlir-opt; do
        found=$(compgen -c "$tool-" | grep -E "^$tool-[0-9]+$" | sort -V | tail -n 1 || true)
        if [ -n "$found" ]; then
            ln -sf "$(type -P "$found")" "$links/$tool"
        elif ! has "$tool"; then
            status=1
        fi
    done
    export PATH=$links:$PATH
    return $status
}

need_llvm() {
    local missing="clang, LLVM and mlir-opt" version
    if find_llvm; then return; fi
    say "Installing $missing"
    apt_get update
    version=$(apt-cache pkgnames mlir- | sed -n 's/^mlir-\([0-9]*\)-tools$/\1/p' | sort -n | tail -n 1)
    apt_get install "clang-$version" "llvm-$version" "mlir-$version-tools"
    find_llvm
}

# need_python REQUIREMENTS: puts a Python with the packages in scripts/REQUIREMENTS on PATH.
need_python() {
    local venv=$cache/python stamp
    stamp=$venv/$1.$(cat "$root"/scripts/requirements*.txt | cksum | tr ' ' -)
    if [ ! -e "$stamp" ] || [ ! -x "$venv/bin/python" ]; then
        has python3 || die "please install Python 3.11 or later"
        say "Installing $1 into $venv"
        python3 -m venv "$venv"
        "$venv/bin/python" -m pip install --disable-pip-version-check -r "$root/scripts/$1" |
            sed "/^Requirement already/d" >&2
        touch "$stamp"
    fi
    export PATH=$venv/bin:$PATH
}

# need_node_packages: installs the linter and the type checker of the pages' script.
need_node_packages() {
    has npm || die "please install Node.js 26 or later"
    [ "$root/node_modules/.package-lock.json" -nt "$root/package-lock.json" ] ||
        npm ci --prefix "$root" --ignore-scripts --no-audit --no-fund >&2
}

# need_evcxr PACKAGE...: puts evcxr_jupyter or evcxr_repl on PATH, and the kernel where Jupyter looks.
need_evcxr() {
    local prefix=$evcxr package
    has cargo || die "please install Rust: https://rustup.rs"
    for package in "$@"; do
        [ ! -x "$prefix/bin/${package%_repl}" ] || continue
        say "Building $package $evcxr_version into $prefix. This takes some minutes, once."
        # evcxr's completion is better with the standard library's source, but works without.
        timeout 60 rustup component add rust-src >/dev/null 2>&1 || true
        cargo install --locked "$package@$evcxr_version" --root "$prefix" --target-dir "$prefix/build"
    done
    # The second package needs nearly all that the first has compiled.
    if [ -x "$prefix/bin/evcxr" ] && has_evcxr; then rm -rf "$prefix/build"; fi
    export PATH=$prefix/bin:$PATH
    if [ ! -e "$prefix/jupyter/kernels/rust/kernel.json" ]; then
        JUPYTER_PATH=$prefix/jupyter evcxr_jupyter --install >/dev/null
    fi
    export JUPYTER_PATH=$prefix/jupyter${JUPYTER_PATH:+:$JUPYTER_PATH}
}

# need_kernel: builds irview from this checkout as $irview, and puts its kernel where Jupyter looks.
need_kernel() {
    local prefix=$root/target/jupyter
    say "Building irview"
    cargo build --locked --release --manifest-path "$root/Cargo.toml" --target-dir "$root/target" \
        --package irview-cli
    irview=$root/target/release/irview
    "$irview" kernel install --prefix "$prefix"
    export JUPYTER_PATH=$prefix/share/jupyter${JUPYTER_PATH:+:$JUPYTER_PATH}
}

# need_wheel: builds the Python package from this checkout, and installs it beside Jupyter.
need_wheel() {
    local wheels=$root/target/wheels
    say "Building irview's Python package"
    rm -rf "$wheels"
    (cd "$root" && maturin build --release --target-dir target --out "$wheels" >&2)
    python -m pip install --quiet --disable-pip-version-check --force-reinstall "$wheels"/*.whl
}
