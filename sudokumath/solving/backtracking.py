"""A reference solver, proved in the book: backtracking over bitmasks, for any box shape.

It branches on the cell with the fewest candidates: the minimum remaining values heuristic.

References
----------
Haralick and Elliott (1980), Increasing tree search efficiency for constraint satisfaction problems.
"""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from .._conversion import as_grid
from .._validation import validate_integer
from ..errors import SudokuError
from ..grid import BoxLike, Cell, Grid, Puzzle

__all__ = ["Position", "count", "iter_completions", "most_constrained", "solutions"]


class Position(NamedTuple):
    """A node of the search: a partly filled board in which no unit holds a digit twice.

    >>> root = Position.from_puzzle("...1 ...3 4312 ..34")
    >>> root.candidates((0, 0)), root.with_digit((0, 0), 3).candidates((0, 2))
    ([2, 3], [2, 4])
    """

    puzzle: Grid
    written: dict[Cell, int]  # the digits added so far
    blanks: dict[Cell, tuple[int, int, int]]  # each empty cell, with its three units
    used: list[int]  # bit d of used[u] is set when unit u holds the digit d

    @classmethod
    def from_puzzle(cls, puzzle: Puzzle) -> Position:
        """The position before any digit is added. The clues must not clash."""
        puzzle = as_grid(puzzle)
        blanks = {cell: puzzle.box.units_of(cell) for cell in puzzle.blanks()}
        used = [0] * (3 * puzzle.box.side)
        for cell in puzzle.clues():
            for unit in puzzle.box.units_of(cell):
                used[unit] |= 1 << puzzle[cell]
        return cls(puzzle, {}, blanks, used)

    def compute_forbidden_mask(self, cell: Cell) -> int:
        """The mask of the digits already in an empty cell's row, column or box."""
        row, column, box = self.blanks[cell]
        return self.used[row] | self.used[column] | self.used[box]

    def candidates(self, cell: Cell) -> list[int]:
        """The digits that an empty cell can take without a clash."""
        forbidden = self.compute_forbidden_mask(cell)
        return [d for d in range(1, self.puzzle.box.side + 1) if not forbidden & (1 << d)]

    def with_digit(self, cell: Cell, digit: int) -> Position:
        """The position after a candidate is written in an empty cell."""
        blanks = self.blanks.copy()
        used = self.used.copy()
        for unit in blanks.pop(cell):
            used[unit] |= 1 << digit
        return Position(self.puzzle, self.written | {cell: digit}, blanks, used)

    def as_grid(self) -> Grid:
        """The clues and the added digits together."""
        return self.puzzle.with_digits(self.written)


Choice = Callable[[Position], Cell]


def most_constrained(position: Position) -> Cell:
    """The first empty cell with the fewest candidates: the most digits forbidden.

    >>> most_constrained(Position.from_puzzle("123. .... .... ...."))
    (0, 3)
    """
    return max(position.blanks, key=lambda c: position.compute_forbidden_mask(c).bit_count())


def iter_children(position: Position, cell: Cell) -> Iterator[Position]:
    """Yield the position with each candidate in the cell. These partition its completions."""
    for digit in position.candidates(cell):
        yield position.with_digit(cell, digit)


def iter_completions(position: Position, choose: Choice) -> Iterator[Grid]:
    """Yield every completion of the position, each exactly once.

    >>> list(iter_completions(Position.from_puzzle("..34 3412 2143 4321"), most_constrained))
    [<Grid 2x2: 1234341221434321>]
    """
    stack = [iter([position])]  # for each level of the search tree, the nodes not yet visited
    while stack:
        node = next(stack[-1], None)
        if node is None:  # this level is finished, so backtrack
            stack.pop()
        elif node.blanks:
            stack.append(iter_children(node, choose(node)))
        else:
            yield node.as_grid()


def solutions(
    puzzle: Puzzle, choose: Choice = most_constrained, *, box: BoxLike = None
) -> Iterator[Grid]:
    """Yield every solution of the puzzle, each exactly once.

    Parameters
    ----------
    puzzle : Puzzle
    choose : callable, optional
        Takes a position, and returns the cell to branch on: one of ``position.blanks``. It can
        ask for ``position.candidates(cell)``. The default picks a cell with the fewest.
    box : tuple of int, optional
        The (rows, columns) of a box, if `puzzle` is text or a list.

    Yields
    ------
    Grid

    Raises
    ------
    SudokuError
        At the first iteration, if `puzzle` is malformed, or `choose` is not callable.

    Examples
    --------
    >>> len(list(solutions("...1 ...3 4312 ..34")))
    3
    """
    if not callable(choose):
        raise SudokuError(f"choose must be a function of a position, got {choose!r}")
    puzzle = as_grid(puzzle, box)
    if not puzzle.clashes():
        yield from iter_completions(Position.from_puzzle(puzzle), choose)


def count(
    puzzle: Puzzle,
    limit: int | None = None,
    choose: Choice = most_constrained,
    *,
    box: BoxLike = None,
) -> int:
    """Count the solutions of a puzzle.

    Parameters
    ----------
    puzzle : Puzzle
    limit : int, optional
        Stop at this many solutions.
    choose, box
        As for `solutions`.

    Returns
    -------
    int
        The number of solutions, or `limit` if there are at least that many.

    Raises
    ------
    SudokuError
        If `puzzle` is malformed, or `limit` is not a positive integer.

    Examples
    --------
    >>> count("." * 16), count("." * 16, limit=2)
    (288, 2)
    """
    limit = None if limit is None else validate_integer("limit", limit, minimum=1)
    return sum(1 for _ in islice(solutions(puzzle, choose, box=box), limit))
