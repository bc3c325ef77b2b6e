"""Certifying that a formula is unsatisfiable, and the formula that shows a puzzle to be proper."""

from .._conversion import as_grid_pair
from .._validation import Formula, check_size_limit, validate_formula
from ..errors import SudokuError
from ..grid import BoxLike, Grid, Puzzle
from ..solving.sat import rules, variable
from .proof_logging import refutation
from .rup_checker import check

__all__ = ["certify", "second_solution"]

MAX_CERTIFIED_SIDE = 36  # the rules take about 2N⁴ clauses


def certify(formula: Formula, *, progress: bool = True) -> bool:
    """Refute a formula with the SAT solver, and check the refutation.

    Parameters
    ----------
    formula, progress
        As for `check`.

    Returns
    -------
    bool
        True if the formula is refuted and the checker agrees; False if it is satisfiable.

    Raises
    ------
    SudokuError
        If a clause holds anything but literals.
    RuntimeError
        If the refutation fails its check, which shows nothing either way.

    Examples
    --------
    >>> certify([[1, 2], [1, -2], [-1, 2], [-1, -2]]), certify([[1, 2], [-1]])
    (True, False)
    """
    formula = validate_formula("formula", formula)
    proof = refutation(formula, progress=progress)
    if proof is not None and not check(formula, proof, progress=progress):
        raise RuntimeError("the SAT solver's refutation failed its check, so nothing is certified")
    return proof is not None


def second_solution(puzzle: Puzzle, solution: Puzzle, *, box: BoxLike = None) -> list[list[int]]:
    """Build clauses that say: the puzzle has a solution other than this one.

    Parameters
    ----------
    puzzle : Puzzle
        Of side at most 36.
    solution : Puzzle
        One of its solutions.
    box : tuple of int, optional
        The (rows, columns) of a box, if both are text or lists.

    Returns
    -------
    list of list of int
        A formula that is unsatisfiable exactly when the puzzle is proper.

    Raises
    ------
    SudokuError
        If `solution` does not solve `puzzle`, or they are malformed or too large.

    Examples
    --------
    >>> certify(second_solution("..34 3412 2143 4321", "1234 3412 2143 4321"))
    True
    """
    puzzle, solution = _validate_solution(puzzle, solution, box)
    box = puzzle.box
    as_in_solution = {cell: variable(box, cell, solution[cell]) for cell in box.cells()}
    each_clue_stays = [[as_in_solution[cell]] for cell in puzzle.clues()]
    some_blank_differs = [-as_in_solution[cell] for cell in puzzle.blanks()]
    return [*rules(box), *each_clue_stays, some_blank_differs]


def _validate_solution(puzzle: Puzzle, solution: Puzzle, box: BoxLike) -> tuple[Grid, Grid]:
    puzzle, solution = as_grid_pair(puzzle, solution, box)
    if not solution.solves(puzzle):
        raise SudokuError(f"solution must be a solution of puzzle, got {solution!r}")
    check_size_limit("the side of a puzzle to certify", puzzle.box.side, MAX_CERTIFIED_SIDE)
    return puzzle, solution
