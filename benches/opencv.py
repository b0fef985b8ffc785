#!/usr/bin/env python3
"""Race the library's Grid against OpenCV's boxFilter on one thread. Needs opencv-python-headless."""
import statistics
import subprocess
import time
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

ROUNDS = 9
GRID = ["cargo", "bench", "--quiet", "--no-default-features", "--bench", "grid"]


def time_opencv(cells: NDArray[np.uint8]) -> tuple[float, bytes]:
    counts, times, started = np.empty_like(cells), [], time.perf_counter()
    while time.perf_counter() - started < 0.2:
        start = time.perf_counter()
        cv2.boxFilter(cells, -1, (3, 3), dst=counts, normalize=False, borderType=cv2.BORDER_CONSTANT)
        times.append(time.perf_counter() - start)
    return statistics.median(times), counts.tobytes()


def time_nearcount(cells: NDArray[np.uint8]) -> tuple[float, bytes]:
    run = subprocess.run(GRID, input=cells.tobytes(), stdout=subprocess.PIPE, check=True, cwd=Path(__file__).parent)
    seconds, counts = run.stdout.split(b"\n", 1)
    return float(seconds), counts


def main() -> None:
    cv2.setNumThreads(1)
    print(f"| Grid | OpenCV {cv2.__version__} | nearcount | Ratio |\n|---|--:|--:|--:|")
    for side in (100, 4000):
        cells = (np.random.default_rng(1).random((side, side)) < 0.2).astype(np.uint8)
        rounds = [(time_opencv(cells), time_nearcount(cells)) for _ in range(ROUNDS)]
        if any(theirs[1] != ours[1] for theirs, ours in rounds):
            raise SystemExit(f"the counts differ at {side}×{side}")
        theirs, ours = (side**2 / statistics.median(pair[who][0] for pair in rounds) / 1e9 for who in (0, 1))
        print(f"| {side}×{side} | {theirs:.1f} | {ours:.1f} | {ours / theirs:.1f} |")


if __name__ == "__main__":
    main()
