#!/usr/bin/env python3
"""Measure the figures of docs/performance.md, print its tables, and redraw its chart.

Runs are interleaved and each figure is a ratio of medians. Linux, cc and the standard library only.
"""
import argparse
import os
import re
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

import chart
import race
import workloads
from race import Command, Run

ROOT, NULL = Path(__file__).parent.parent, Path(os.devnull)
STANDARD = list(workloads.WORKLOADS)
OTHER_SHAPES: dict[str, tuple[str, int | None, int | None]] = {
    "mines-9": ("minesweeper", 9, 9),
    "mines-near-64": ("minesweeper", 56, 72),
    "mines-near-700": ("minesweeper", 650, 750),
    "cheese-tiny": ("cheese-bread", 1, 8),
    "cheese-giant": ("cheese-bread", None, None),
}
Respell = Callable[[bytes], bytes]
REGULAR: dict[str, Respell] = {
    "CRLF": lambda text: text.replace(b"\n", b"\r\n"),
    "trailing space": lambda text: text.replace(b"\n", b" \n"),
}
IRREGULAR: dict[str, Respell] = {
    "lone CR": lambda text: text.replace(b"\n", b"\r"),
    "empty lines": lambda text: text.replace(b"\n", b"\n\n"),
    "one line": lambda text: text.replace(b"\n", b" "),
    "no-break spaces": lambda text: re.sub(rb"(?<=[.*#])| ", "\u00a0".encode(), text),
    "UTF-16": lambda text: text.decode().encode("utf-16"),
}


def table(title: str, rows: dict[str, dict[str, float]], digits: int = 2) -> None:
    columns = list(next(iter(rows.values())))
    print(f"\n| {' | '.join([title, *columns])} |\n|---|{'--:|' * len(columns)}")
    for name, figures in rows.items():
        cells = (f"{figures[key]:.{digits if figures[key] < 20 else 0}f}" if key in figures else "" for key in columns)
        print(f"| {' | '.join([name, *cells])} |", flush=True)


def against_first(runs: dict[str, Run], rounds: int) -> dict[str, float]:
    (_, first), *others = race.medians(runs, rounds).items()
    return {name: taken / first for name, taken in others}


def cpu(binary: Path) -> str:
    info = dict(re.findall(r"(?m)^(model name|cpu family|model)\s*: (.*)", Path("/proc/cpuinfo").read_text()))
    kernel = subprocess.check_output([binary, "--version"], text=True).split()[-1].rstrip(")")
    name = f"{info.get('model name')} (family {info.get('cpu family')}, model {info.get('model')})"
    return f"{name}, {os.cpu_count()} cores, {kernel}"


def standard(binary: Path, rounds: int, _: Path) -> None:
    results = {name: race.race(binary, name, 256, rounds, []) for name in STANDARD}
    (ROOT / "docs/speed.svg").write_text(chart.svg(results, cpu(binary)))
    means = {key: statistics.geometric_mean(row[key] for row in results.values()) for key in results[STANDARD[0]]}
    table("Workload", results | {"geometric mean": means})


def shapes(binary: Path, rounds: int, _: Path) -> None:
    workloads.WORKLOADS.update(OTHER_SHAPES)
    # A giant field's side follows from the size, and a cheese-bread cell takes two bytes.
    table("Shape", {name: race.race(binary, name, 128, rounds, []) for name in OTHER_SHAPES})


def spellings(binary: Path, rounds: int, folder: Path) -> None:
    def measure(name: str, mebibytes: int, ways: dict[str, Respell], on_clean: Command) -> dict[str, float]:
        workloads.write(folder / "clean", name, mebibytes << 20, 1)
        for way, respell in ways.items():
            (folder / way).write_bytes(respell((folder / "clean").read_bytes()))
        runs: dict[str, Run] = {way: ([binary, "solve"], folder / way, NULL) for way in ways}
        return against_first({"clean": (on_clean, folder / "clean", NULL)} | runs, rounds)

    def per_byte(name: str) -> dict[str, float]:
        ratios = measure(name, 8, IRREGULAR, [plain, workloads.WORKLOADS[name][0]])
        return {way: (folder / way).stat().st_size / (folder / "clean").stat().st_size / ratios[way] for way in ratios}

    plain = race.compile_baseline("plain", folder)
    table("Time against the clean file's", {name: measure(name, 128, REGULAR, [binary, "solve"]) for name in STANDARD})
    table("Speed per byte against plain.c", {name: per_byte(name) for name in STANDARD}, 1)


def tools(binary: Path, rounds: int, folder: Path) -> None:
    def measure(name: str) -> dict[str, float]:
        workloads.write(source, name, 160 << 20, 1)
        race.seconds([binary, "solve"], source, answer)
        commands: dict[str, Command] = {tool: [binary, tool] for tool in ("solve", "validate", "stats", "tidy")}
        commands["check"] = [binary, "check", "-", answer]
        fmt, least, most = workloads.WORKLOADS[name]
        sides = ["--rows", f"{least}..{most}", "--columns", f"{least}..{most}"]
        commands["gen"] = [binary, "gen", "-f", fmt, "--seed", "1", "--size", "160MiB", *sides]
        return against_first({tool: (command, source, NULL) for tool, command in commands.items()}, rounds)

    source, answer = folder / "in", folder / "ans"
    table("Time against solve's", {name: measure(name) for name in ("mines-mixed", "mines-tiny", "cheese-mixed")})
    plain: Command = [race.compile_baseline("plain", folder), "minesweeper"]
    sample = ROOT / "data/minesweeper.in"
    taken = against_first({"plain": (plain, sample, NULL), "ours": ([binary, "solve"], sample, NULL)}, 50 * rounds)
    print(f"\nA whole run on a sample takes {taken['ours']:.2f} times as long as plain.c's.")


def options(binary: Path, rounds: int, folder: Path) -> None:
    def measure(name: str) -> dict[str, float]:
        workloads.write(source, name, 128 << 20, 1)
        text, solve = source.read_bytes(), [str(binary), "solve"]
        runs: dict[str, Run] = {"plain": ([*solve], source, NULL)}
        for option, respelled in {
            "--header columns-rows": re.sub(rb"(\d+) (\d+)", rb"\2 \1", text),
            "--header none": text[text.index(b"\n") + 1 : -len(b"0 0\n")] if name == "mines-giant" else None,
            "--zero .": text,
            "--spaced": text,
        }.items():
            if respelled:
                (folder / option).write_bytes(respelled)
                runs[option] = ([*solve, *option.split()], folder / option, NULL)
        return against_first(runs, rounds)

    source = folder / "in"
    table("Time against the plain format's", {name: measure(name) for name in ("mines-giant", "mines-mixed", "mines-tiny")})


def main() -> None:
    parts = {part.__name__: part for part in (standard, shapes, spellings, options, tools)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--rounds", type=int, default=9)
    args = parser.parse_args()
    print(cpu(args.binary))
    for name in args.only or parts:
        with tempfile.TemporaryDirectory() as folder:
            parts[name](args.binary.resolve(), args.rounds, Path(folder))


if __name__ == "__main__":
    main()
