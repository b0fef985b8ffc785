# shellcheck shell=bash
# Installs and sets up what the other scripts in this folder need. They source it in the project's root.
# What is there already is left alone, so only the first run is slow.

tools=${XDG_CACHE_HOME:-$HOME/.cache}/nearcount-ci
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

windows=x86_64-pc-windows-gnu
wine_packages=(wine wine64 gcc-mingw-w64-x86-64-win32)
arm_packages=(qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross)

step() {
    printf '\n== %s (at %d s)\n' "$1" "$SECONDS"
}

install_from_debian() {
    local installed
    installed=$(dpkg-query --show --showformat '${db:Status-Status}\n' "$@" 2> /dev/null | grep -cx installed) || true
    if [ "$installed" -lt $# ]; then
        apt-get update -qq
        apt-get install -qq -y --no-install-recommends "$@"
    fi
}

# The first argument is a virtual environment. Most modules are never imported, so none is compiled.
pip_install() {
    "$1/bin/pip" install --quiet --disable-pip-version-check --no-compile "${@:2}"
}

install_from_pypi() {
    [ -x "$tools/python/bin/pip" ] || python3 -m venv "$tools/python"
    pip_install "$tools/python" -c .ci/constraints.txt "$@"
}

# The oldest Rust that the crate supports, with standard libraries for other targets.
install_cross_rust() {
    local library=$tools/rust/lib/rustlib
    if [ -f "$library/$windows/lib/rsend.o" ]; then
        return
    fi
    rm -rf "$tools/rust"
    micromamba create --quiet -y -p "$tools/rust" -c conda-forge --no-deps rust=1.94.0 rust-src=1.94.0 \
        rust-std-{x86_64-unknown-linux-gnu,aarch64-unknown-linux-gnu,x86_64-pc-windows-msvc,aarch64-apple-darwin}=1.94.0
    # -Zbuild-std makes the rest of the standard library for MinGW, but not these two objects.
    mkdir -p "$library/$windows/lib"
    for object in rsbegin rsend; do
        with_std_from_source rustc --target $windows --emit=obj \
            -o "$library/$windows/lib/$object.o" "$library/src/rust/library/rtstartup/$object.rs"
    done
}

with_cross_rust() {
    PATH="$tools/rust/bin:$tools/python/bin:$PATH" CARGO_TARGET_DIR=$PWD/target/cross "$@"
}

# conda-forge has no standard library for MinGW or musl. This lets a stable Rust take -Zbuild-std.
# Some crates are built anew whenever that setting changes, so it has a folder of its own.
with_std_from_source() {
    with_cross_rust env RUSTC_BOOTSTRAP=1 CARGO_TARGET_DIR="$PWD/target/build-std" "$@"
}

# After this, `wine` runs a Windows program. Its server is ended when the script ends.
start_wine() {
    export WINEPREFIX=$tools/wine WINEDEBUG=-all
    trap 'wineserver --kill || true; rm -rf "$scratch"' EXIT
    mkdir -p "$WINEPREFIX"
    # Without a server that stays, Wine starts its services anew for each program.
    wineserver --persistent
    # The first program makes the prefix and starts those services, which would hold its output open.
    wine cmd.exe /c exit > /dev/null 2>&1
    x86_64-w64-mingw32-gcc -shared .ci/bcryptprimitives.c -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
}
