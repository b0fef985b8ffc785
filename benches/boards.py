#!/usr/bin/env python3
"""Race the Python package against OpenCV and NumPy slices. Needs it installed, and opencv-python-headless."""
import statistics
import timeit
from collections.abc import Callable
from functools import partial

import cv2
import nearcount
import numpy as np
from numpy.typing import NDArray

ROUNDS = 19
SHAPES = [(9, 9), (100, 100), (1000, 1000), (4000, 4000), (20_000, 16, 30)]
# A board of the second stack is large enough to ask for threads of its own, and one of the first is not.
# The third has the first's boards and the second's size, to show how much of a gap is the cache's.
STACKS = [(24, 1000, 1000), (24, 1080, 1920), (50, 1000, 1000)]
Cells = NDArray[np.uint8]


def box_filter(cells: Cells) -> object:
    return cv2.boxFilter(cells, -1, (3, 3), normalize=False, borderType=cv2.BORDER_CONSTANT)


def slices(cells: Cells) -> object:
    down = cells.copy()
    down[..., 1:, :] += cells[..., :-1, :]
    down[..., :-1, :] += cells[..., 1:, :]
    counts = down.copy()
    counts[..., 1:] += down[..., :-1]
    counts[..., :-1] += down[..., 1:]
    return counts


def microseconds(ways: list[Callable[[Cells], object]], cells: Cells) -> list[float]:
    calls = 1 + 2_000_000 // max(cells.size, 2000)
    rounds = [[timeit.timeit(partial(way, cells), number=calls) for way in ways] for _ in range(ROUNDS)]
    return [statistics.median(taken) / calls * 1e6 for taken in zip(*rounds, strict=True)]


def random_cells(shape: tuple[int, ...]) -> Cells:
    return (np.random.default_rng(1).random(shape) < 0.2).astype(np.uint8)


def race_rivals() -> None:
    print(f"| Board | nearcount, µs | Against OpenCV {cv2.__version__} | Against NumPy slices |\n|---|--:|--:|--:|")
    for shape in SHAPES:
        cells = random_cells(shape)
        # Nine neighbours, since the rivals would need one more pass for eight.
        ways: list[Callable[[Cells], object]] = [lambda cells: nearcount.count(cells, 9), slices, box_filter]
        ways = ways if cells.ndim == 2 else ways[:2]
        if any(not np.array_equal(np.asarray(way(cells)), nearcount.count(cells, 9)) for way in ways):
            raise SystemExit(f"the counts differ at {shape}")
        ours, sliced, *boxed = microseconds(ways, cells)
        opencv = "".join(f"{taken / ours:.1f}" for taken in boxed)
        print(f"| {'×'.join(map(str, shape))} | {ours:.1f} | {opencv} | {sliced / ours:.1f} |")


def time_stacks() -> None:
    stacks = [random_cells(shape) for shape in STACKS]
    into_old: list[Callable[[], object]] = []
    for cells in stacks:
        out = np.empty_like(cells)
        if not np.array_equal(nearcount.count(cells, 9, out=out), np.asarray(slices(cells))):
            raise SystemExit(f"the counts differ at {cells.shape}")
        into_old.append(partial(nearcount.count, cells, 9, out=out))
    into_new: list[Callable[[], object]] = [partial(nearcount.count, cells, 9) for cells in stacks]

    # The stacks take turns, since the machine's speed drifts by more than the gap between them.
    rounds = [[timeit.timeit(count, number=1) for count in into_old + into_new] for _ in range(10 * ROUNDS)]
    seconds = [statistics.median(taken) for taken in zip(*rounds, strict=True)]
    print("| Stack | Picoseconds for each cell, with `out` | Without |\n|---|--:|--:|")
    for cells, old, new in zip(stacks, seconds, seconds[len(stacks) :], strict=False):
        print(f"| {'×'.join(map(str, cells.shape))} | {old / cells.size * 1e12:.0f} | {new / cells.size * 1e12:.0f} |")


if __name__ == "__main__":
    race_rivals()
    print()
    time_stacks()
