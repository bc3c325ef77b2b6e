"""Reduction 4: from the completion of a partial Latin square to Sudoku.

References
----------
Yato and Seta (2003), Complexity and completeness of finding another solution.
"""

import numpy as np
from numpy.typing import ArrayLike

from .._conversion import as_grid
from .._validation import check_size_limit
from ..errors import SudokuError
from ..grid import MAX_ALLOCATED_SIDE, Array, Grid, Puzzle
from .latin_square import validate_square

__all__ = ["completion_from_solution", "latin_to_sudoku"]


def latin_to_sudoku(square: ArrayLike) -> Grid:
    """Reduce a partial Latin square to a puzzle, with one solution for each completion.

    Parameters
    ----------
    square : array_like of int
        Of order n, with 0 for a blank. A completion gives its solution.

    Returns
    -------
    Grid
        Of side n².

    Raises
    ------
    SudokuError
        If `square` is not a partial Latin square, or the side would be above 20,000.

    Examples
    --------
    >>> print(latin_to_sudoku([[2, 0], [0, 0]]))
    32.4.4.223414123
    """
    symbols = validate_square(square)
    n = len(symbols)
    side = n**2
    check_size_limit("the side of the Sudoku", side, MAX_ALLOCATED_SIDE)
    digits = np.arange(1, side + 1, dtype=np.min_scalar_type(side))
    shifts = [n * (i % n) + i // n for i in range(side)]
    cells = np.array([np.roll(digits, -shift) for shift in shifts])
    special_digits = n * (symbols - 1) + 1
    cells[:n, ::n] = np.where(symbols == 0, 0, special_digits)  # the special cells
    return Grid(cells, box=(n, n))


def completion_from_solution(solution: Puzzle) -> Array:
    """Read the Latin square in the first column of each box of a solution's top band.

    Parameters
    ----------
    solution : Puzzle
        A solution of a puzzle from `latin_to_sudoku`. Its boxes are square.

    Returns
    -------
    numpy.ndarray

    Raises
    ------
    SudokuError
        If `solution` solves no such puzzle.

    Examples
    --------
    >>> completion_from_solution("3214143223414123").tolist()
    [[2, 1], [1, 2]]
    """
    solution = as_grid(solution)
    n = solution.box.rows
    if n != solution.box.columns:
        raise SudokuError(f"solution must have square boxes, got {solution!r}")
    square = np.asarray((solution.compact_cells[:n, ::n].astype(int) - 1) // n + 1)
    if not square.all() or latin_to_sudoku(square) != solution:
        raise SudokuError(f"solution must solve a puzzle from latin_to_sudoku, got {solution!r}")
    return square
