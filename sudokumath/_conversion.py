"""Conversion of puzzle arguments, which may be grids, text, nested lists or arrays."""

import os
from collections.abc import Iterable
from contextlib import suppress

import numpy as np

from .errors import SudokuError
from .grid import Array, Box, BoxLike, Grid, Grids, Puzzle, as_box, format_box
from .parsing.reader import parse

DEFAULT_BOX = Box(3, 3)  # of an empty sequence of puzzles


def as_grid(puzzle: Puzzle, box: BoxLike = None) -> Grid:
    """Convert one puzzle to a Grid. `box` must agree with the shape that the puzzle has."""
    if isinstance(puzzle, str | os.PathLike):
        return parse(puzzle, box=box)
    if not isinstance(puzzle, Grid):
        return Grid(puzzle, box=box)
    if box is not None and as_box(box) != puzzle.box:
        raise SudokuError(f"the puzzle has boxes of {format_box(puzzle.box)}, but box is {box}")
    return puzzle


def as_grid_pair(first: Puzzle, second: Puzzle, box: BoxLike = None) -> tuple[Grid, Grid]:
    """Convert two puzzles. If one is a Grid already, the other takes its shape where that fits."""
    for puzzle in first, second:
        if box is None and isinstance(puzzle, Grid):
            with suppress(SudokuError):
                return as_grid(first, puzzle.box), as_grid(second, puzzle.box)
    return as_grid(first, box), as_grid(second, box)


def as_grids(puzzles: Iterable[Puzzle] | Array, box: BoxLike = None) -> Grids:
    """Convert puzzles of one shape to Grids, without copying if they are Grids already."""
    if isinstance(puzzles, Grids) and (box is None or as_box(box) == puzzles.box):
        return puzzles
    # Converted one at a time, the items of a sequence get errors that name their index.
    return Grids(iter(puzzles) if isinstance(puzzles, Grids | list | tuple) else puzzles, box=box)


def stack_puzzles(puzzles: Iterable[Puzzle], box: BoxLike) -> tuple[Array, Box]:
    """Convert each puzzle in turn. Return an array of shape (m, N, N), and the box shape."""
    if isinstance(puzzles, str) or not np.iterable(puzzles):
        raise SudokuError(f"puzzles must be a sequence, got one {type(puzzles).__name__}")
    cells = bytearray()
    shape = None if box is None else as_box(box)
    for index, puzzle in enumerate(puzzles):
        try:
            grid = as_grid(puzzle, box)
            shape = shape or grid.box
            if grid.box != shape:
                shapes = f"{format_box(grid.box)}, but the first has {format_box(shape)}"
                raise SudokuError(f"its boxes are {shapes}")
        except SudokuError as error:
            raise SudokuError(f"puzzles[{index}]: {error}") from None
        cells += grid.compact_cells.data
    shape = shape or DEFAULT_BOX
    side = Grid.empty(shape).box.side
    return np.frombuffer(cells, np.min_scalar_type(side)).reshape(-1, side, side), shape
