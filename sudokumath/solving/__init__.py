"""Solvers.

`backtracking` and `exact_cover` are the reference solvers: plain Python, proved in the book, and
the oracles of the tests. `fast` is the SIMD solver behind `sudokumath.solve`, which compiles the
rules in `propagation` and falls back on `sat`.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
