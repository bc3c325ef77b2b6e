"""The first three reductions composed: from a formula to a partial Latin square, and back."""

from numpy.typing import ArrayLike

from .._validation import Formula
from ..grid import Array
from .exact_cover import assignment_from_cover, sat_to_cover
from .latin_square import check_square_order, graph_to_latin, triangles_from_completion
from .triangle_partition import cover_from_triangles, cover_to_graph

__all__ = ["assignment_from_completion", "sat_to_latin"]


def sat_to_latin(clauses: Formula, *, progress: bool = True) -> Array:
    """Reduce a formula to a partial Latin square, with a completion for each satisfying assignment.

    Parameters
    ----------
    clauses : iterable of iterable of int
        Each has at most three literals. An assignment gives values to the variables that occur.
    progress : bool, default True
        Whether to show a progress bar after a second.

    Returns
    -------
    numpy.ndarray
        The square, with 0 for a blank. The time grows faster than its number of cells.

    Raises
    ------
    SudokuError
        If `clauses` is malformed, or the order would be above 2,000, which is some 18 clauses.

    Examples
    --------
    >>> from sudokumath.reductions import completions
    >>> square = sat_to_latin([[1, 2]])
    >>> len(square), len(list(completions(square)))
    (72, 3)
    """
    items, options = sat_to_cover(clauses)
    check_square_order(4 * (len(items) + sum(map(len, options.values()))))  # before any work
    return graph_to_latin(cover_to_graph(items, options), progress=progress)


def assignment_from_completion(clauses: Formula, completion: ArrayLike) -> dict[int, bool]:
    """Read the assignment that a completion of ``sat_to_latin(clauses)`` encodes.

    Parameters
    ----------
    clauses : iterable of iterable of int
    completion : array_like of int

    Returns
    -------
    dict
        The truth value of each variable.

    Raises
    ------
    SudokuError
        If `clauses` is malformed, or `completion` does not complete its square.

    Examples
    --------
    >>> from sudokumath.reductions import completions
    >>> formula = [[1, 2], [-1]]
    >>> [assignment_from_completion(formula, full) for full in completions(sat_to_latin(formula))]
    [{1: False, 2: True}]
    """
    triangles = triangles_from_completion(cover_to_graph(*sat_to_cover(clauses)), completion)
    return assignment_from_cover(cover_from_triangles(triangles))
