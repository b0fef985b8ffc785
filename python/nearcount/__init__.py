"""Counts the marked neighbours of every cell of a board, with bit-sliced SIMD adders."""

from ._nearcount import count

__all__ = ["count"]
