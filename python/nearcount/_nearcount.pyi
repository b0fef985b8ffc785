from typing import Literal, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

__all__ = ["__version__", "count", "solve"]

__version__: str

_Format: TypeAlias = Literal["minesweeper", "cheese-bread", "adjacent-count"]

def count(
    cells: ArrayLike,
    neighbours: Literal[4, 8, 9] = 8,
    edge: Literal["empty", "marked", "wrap"] = "empty",
    out: NDArray[np.uint8] | None = None,
) -> NDArray[np.uint8]: ...
@overload
def solve(text: str, format: _Format | None = None, concatenated: bool = False, ignore_rest: bool = False) -> str: ...
@overload
def solve(text: bytes, format: _Format | None = None, concatenated: bool = False, ignore_rest: bool = False) -> bytes: ...
