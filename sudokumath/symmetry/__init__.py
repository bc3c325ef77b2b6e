"""The symmetries of Sudoku: moves of the cells, and relabellings of the digits.

A *move* is a permutation of the cells, as an array in reading order: after the move, cell i holds
what cell `move[i]` held. Moves send units to units, so they send grids to grids.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
