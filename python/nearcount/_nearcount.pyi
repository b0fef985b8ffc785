from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

__all__ = ["count"]

def count(
    cells: ArrayLike,
    neighbours: Literal[4, 8, 9] = 8,
    edge: Literal["empty", "marked", "wrap"] = "empty",
    out: NDArray[np.uint8] | None = None,
) -> NDArray[np.uint8]: ...
