"""A reference solver, proved in the book: Sudoku as an exact cover problem, and Algorithm X.

There are *items*, and *options* that each cover some items. An *exact cover* is a choice of
options that covers every item exactly once. In Sudoku the items are the constraints, and the
options are the placements of a digit in a cell.

References
----------
Knuth (2000), Dancing links.
"""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from itertools import islice

import numpy as np

from .._conversion import as_grid
from ..errors import SudokuError
from ..grid import Box, BoxLike, Cell, Grid, Puzzle
from .candidates import compute_candidates

__all__ = ["constraints", "exact_covers", "is_proper", "remaining", "solutions"]

Placement = tuple[Cell, int]  # a cell and its digit
Constraint = tuple[str, int, int]  # ("cell", row, column), or ("row", row, digit), and so on
type Options[Option] = Mapping[Option, Collection[Hashable]]  # the items of each option
# For each uncovered item, its remaining options, as the keys of a dict to keep their order.
type Live[Option] = dict[Hashable, dict[Option, None]]

UNIT_KINDS = "row", "column", "box"


def constraints(box: Box, placement: Placement) -> list[Constraint]:
    """The four constraints that a placement meets.

    >>> constraints(Box(3, 3), ((1, 4), 7))
    [('cell', 1, 4), ('row', 1, 7), ('column', 4, 7), ('box', 1, 7)]
    """
    (row, column), digit = placement
    return [
        ("cell", row, column),
        ("row", row, digit),
        ("column", column, digit),
        ("box", box.number((row, column)), digit),
    ]


def remaining(
    puzzle: Puzzle, *, box: BoxLike = None
) -> tuple[list[Constraint], dict[Placement, list[Constraint]]]:
    """State what a puzzle leaves open as an exact cover problem.

    Parameters
    ----------
    puzzle : Puzzle
    box : tuple of int, optional
        The (rows, columns) of a box, if `puzzle` is text or a list.

    Returns
    -------
    items : list of tuple
        The constraints that no clue meets, such as ``("cell", row, column)`` and
        ``("box", index, digit)``.
    options : dict
        For each placement ``(cell, digit)`` that conflicts with no clue, its four constraints.

    Raises
    ------
    SudokuError
        If `puzzle` is malformed.

    Examples
    --------
    >>> items, options = remaining("1234 3412 2143 432.")
    >>> len(items), list(options)
    (4, [((3, 3), 1)])
    """
    puzzle = as_grid(puzzle, box)
    candidates = compute_candidates(puzzle)
    items = [("cell", *cell) for cell in puzzle.blanks()]
    for unit, digit_index in np.argwhere(candidates.is_missing).tolist():
        kind, index = divmod(unit, puzzle.box.side)
        items.append((UNIT_KINDS[kind], index, digit_index + 1))
    return items, {p: constraints(puzzle.box, p) for p in candidates.list_placements()}


def options_by_item[Option](items: Iterable[Hashable], options: Options[Option]) -> Live[Option]:
    """For each item, the options that contain it."""
    if not isinstance(options, Mapping):
        raise SudokuError(f"options must map each option to its items, got {options!r}")
    try:
        live: Live[Option] = {item: {} for item in items}
        for option, option_items in options.items():
            if not len(option_items):
                raise SudokuError(f"option {option!r} has no item")
            for item in option_items:
                if item not in live or option in live[item]:
                    raise SudokuError(
                        f"option {option!r} has an unknown or repeated item, {item!r}"
                    )
                live[item][option] = None
    except TypeError as error:
        raise SudokuError(f"items and each option must list hashable items: {error}") from None
    return live


def cover[Option](
    item: Hashable, live: Live[Option], options: Options[Option]
) -> dict[Option, None]:
    """Delete an item and every option that contains it. Returns those options."""
    deleted = live.pop(item)
    for option in deleted:
        for other in options[option]:
            if other != item:
                del live[other][option]
    return deleted


def uncover[Option](
    item: Hashable, deleted: dict[Option, None], live: Live[Option], options: Options[Option]
) -> None:
    """Undo `cover`."""
    for option in deleted:
        for other in options[option]:
            if other != item:
                live[other][option] = None
    live[item] = deleted


def branches[Option](
    chosen: list[Option], live: Live[Option], options: Options[Option]
) -> Iterator[list[Option]]:
    """Choose in turn each option of an item with the fewest, pausing while it is chosen."""
    fewest = min(live.values(), key=len)
    for option in list(fewest):
        deleted = {item: cover(item, live, options) for item in options[option]}
        yield [*chosen, option]
        for item in reversed(deleted):
            uncover(item, deleted[item], live, options)


def exact_covers[Option](
    items: Iterable[Hashable], options: Options[Option]
) -> Iterator[list[Option]]:
    """Yield every exact cover once, by Algorithm X.

    Parameters
    ----------
    items : iterable of hashable
    options : dict
        For each option, a non-empty collection of distinct items.

    Yields
    ------
    list
        The chosen options.

    Raises
    ------
    SudokuError
        At the first iteration, if an option has no item, or an unknown or repeated one.

    Examples
    --------
    >>> list(exact_covers([1, 2, 3], {"A": [1, 2], "B": [2, 3], "C": [3]}))
    [['A', 'C']]
    """
    live = options_by_item(items, options)
    stack: list[Iterator[list[Option]]] = [iter([[]])]  # at first, nothing is chosen
    while stack:
        chosen = next(stack[-1], None)
        if chosen is None:  # no branch is left here, so backtrack
            stack.pop()
        elif live:
            stack.append(branches(chosen, live, options))
        else:
            yield chosen


def solutions(puzzle: Puzzle, *, box: BoxLike = None) -> Iterator[Grid]:
    """Yield every solution of a puzzle of any side, each exactly once.

    Parameters
    ----------
    puzzle : Puzzle
    box : tuple of int, optional
        The (rows, columns) of a box, if `puzzle` is text or a list.

    Yields
    ------
    Grid

    Raises
    ------
    SudokuError
        At the first iteration, if `puzzle` is malformed.

    Examples
    --------
    >>> len(list(solutions("..34 3412 ..43 4321")))
    2
    """
    puzzle = as_grid(puzzle, box)
    if not puzzle.clashes():
        for placements in exact_covers(*remaining(puzzle)):
            yield puzzle.with_digits(dict(placements))


def is_proper(puzzle: Puzzle, *, box: BoxLike = None) -> bool:
    """Test whether a puzzle has exactly one solution.

    Parameters
    ----------
    puzzle : Puzzle
    box : tuple of int, optional
        The (rows, columns) of a box, if `puzzle` is text or a list.

    Returns
    -------
    bool

    Raises
    ------
    SudokuError
        If `puzzle` is malformed.

    Examples
    --------
    >>> is_proper("1... ..2. .3.. ...4"), is_proper("1... ..2. .3.. ....")
    (True, False)
    """
    return len(list(islice(solutions(puzzle, box=box), 2))) == 1
