"""Counts the marked neighbours of every cell of a board or a text, with bit-sliced SIMD adders."""

from ._nearcount import __version__, count, solve

__all__ = ["__version__", "count", "solve"]
