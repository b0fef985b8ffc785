"""Prints the licences of the code that others wrote and that the builds in dist/ hold. .ci/dist runs this."""

import json
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import ziglang

TARGETS = ["x86_64-unknown-linux-musl", "x86_64-pc-windows-gnu", "aarch64-unknown-linux-gnu", "aarch64-apple-darwin"]
LICENCE_FILES = ("LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE")


def output(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def crates(manifest: str) -> Iterator[tuple[str, str]]:
    """Yields each licence text of each crate that is linked in, after the crate's name."""
    options = ["--locked", "--manifest-path", manifest]
    targets = [f"--target={target}" for target in TARGETS]
    tree = output("cargo", "tree", *options, *targets, "--edges=normal,no-proc-macro", "--prefix=none")
    linked = {" ".join(line.split()[:2]) for line in tree.splitlines()}

    for package in json.loads(output("cargo", "metadata", *options, "--format-version=1"))["packages"]:
        name = f"{package['name']} v{package['version']}"
        is_ours = package["source"] is None
        if is_ours or name not in linked:
            continue
        folder = Path(package["manifest_path"]).parent
        files = [file for file in sorted(folder.iterdir()) if file.name.upper().startswith(LICENCE_FILES)]
        for file in files:
            yield name, file.read_text()
        if not files:
            yield name, f"This crate comes with no licence file. Its manifest says: {package['license']}."


def runtimes() -> Iterator[tuple[str, str]]:
    """Yields the same for what the toolchains link in."""
    rust = Path(output("rustc", "--print=sysroot").strip())
    zig = Path(ziglang.__file__).parent
    yield "Rust's standard library", (rust / "share/doc/rust/licenses/Apache-2.0.txt").read_text()
    yield "Zig's runtime", (zig / "LICENSE").read_text()
    yield "musl", (zig / "lib/libc/musl/COPYRIGHT").read_text()
    yield "MinGW-w64's runtime", Path("/usr/share/doc/mingw-w64-common/copyright").read_text()


def main() -> None:
    # Many crates have the very same text, which is printed once.
    names_by_text: defaultdict[str, set[str]] = defaultdict(set)
    for name, text in [*crates("Cargo.toml"), *crates("python/Cargo.toml"), *runtimes()]:
        names_by_text[text.strip("\n")].add(name)

    print("Each build of nearcount holds some of the following works, under these terms.")
    for text, names in names_by_text.items():
        print(f"\n{'=' * 80}\n{', '.join(sorted(names))}\n\n{text}")


if __name__ == "__main__":
    main()
