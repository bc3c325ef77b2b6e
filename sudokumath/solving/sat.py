"""Sudoku as a CNF formula: a variable for each placement, and clauses for the constraints."""

from itertools import combinations

import numpy as np

from .._validation import validate_integer
from ..errors import SudokuError
from ..grid import Array, Box, Cell, Grid, as_box, as_cell
from .candidates import compute_candidates

__all__ = ["encode_open_constraints", "rules", "variable"]

Clause = list[int]


def variable(box: tuple[int, int], cell: Cell, digit: int) -> int:
    """Number the variable that says "this cell holds this digit".

    Parameters
    ----------
    box : tuple of int
        The (rows, columns) of a box.
    cell : Cell
    digit : int

    Returns
    -------
    int
        From 1 to N³, by cell in reading order and then by digit.

    Raises
    ------
    SudokuError
        If `cell` is not on the board, or `digit` is not in 1..N.

    Examples
    --------
    >>> variable((3, 3), (0, 1), 7)
    16
    """
    side = as_box(box).side
    if validate_integer("digit", digit, minimum=1) > side:
        raise SudokuError(f"digit must be in 1..{side}, got {digit}")
    return encode_placements(side, *as_cell(cell, side), int(digit))


def encode_placements[T: (int, Array)](side: int, rows: T, columns: T, digits: T) -> T:
    """`variable`, without validation, for one placement or for arrays of them."""
    variables: T = (rows * side + columns) * side + digits
    return variables


def compute_constraint_indices(
    box: Box, rows: Array, columns: Array, digit_indices: Array
) -> Array:
    """The four constraints of each placement, of shape (4, placement_count).

    The constraints on cells are numbered first, and then those on each unit and digit.
    """
    side = box.side
    in_units = [side**2 + unit * side + digit_indices for unit in box.units_of((rows, columns))]
    return np.array([rows * side + columns, *in_units])


def encode_open_constraints(puzzle: Grid) -> list[Clause]:
    """For each constraint that the clues leave open, the placements that could still meet it.

    >>> encode_open_constraints(Grid([[1, 2], [2, 0]], box=(1, 2)))
    [[7], [7], [7], [7]]
    """
    side = puzzle.box.side
    rows, columns, digit_indices, is_missing = compute_candidates(puzzle)
    constraints = compute_constraint_indices(puzzle.box, rows, columns, digit_indices).ravel()
    variables = np.tile(encode_placements(side, rows, columns, digit_indices + 1), 4)
    by_constraint = variables[np.argsort(constraints, kind="stable")].tolist()
    offsets = [0, *np.bincount(constraints, minlength=4 * side**2).cumsum().tolist()]
    is_open = np.append(puzzle.compact_cells == 0, is_missing)
    return [by_constraint[offsets[i] : offsets[i + 1]] for i in np.flatnonzero(is_open).tolist()]


def rules(box: Box) -> list[Clause]:
    """Clauses that say every constraint is met at least once, and never twice.

    >>> len(rules(Box(3, 3)))
    11988
    """
    at_least_once = encode_open_constraints(Grid.empty(box))
    never_twice = [[-a, -b] for clause in at_least_once for a, b in combinations(clause, 2)]
    return at_least_once + never_twice
