"""Moves, relabellings, and `Symmetry`, which combines the two.

References
----------
Russell and Jarvis (2006), Mathematics of Sudoku II.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .._conversion import as_grid
from .._validation import Seed, create_rng, is_integer, validate_integer, validate_iterable
from ..errors import SudokuError
from ..grid import Array, Box, BoxLike, Grid, Puzzle, as_box

__all__ = [
    "Symmetry",
    "generators",
    "line_move",
    "line_swaps",
    "moved",
    "random_moves",
    "relabel",
    "shuffled",
    "transposition",
]


@dataclass(frozen=True)
class Symmetry:
    """Transpose or not, put the rows and the columns in new orders, and relabel the digits.

    Call it on a puzzle to apply it. ``~symmetry`` is its inverse, and ``second @ first`` applies
    `first` and then `second`. Symmetries that act alike compare equal.

    Parameters
    ----------
    transposed : bool
    rows, columns : sequence of int
        The old index of each new row or column. They are counted from 0, but printed from 1.
    labels : dict
        The new digit for each old one. A digit that is left out stays as it is.

    Raises
    ------
    SudokuError
        If `rows`, `columns` or `labels` is not a permutation, or their sizes differ.

    Examples
    --------
    >>> swap = Symmetry(False, rows=(1, 0, 2, 3), columns=(0, 1, 2, 3), labels={1: 2, 2: 1})
    >>> print(swap("12.. 34.. .... ...."))
    34..21..........
    >>> print(swap)
    Take the rows in the order 2 1 3 4.
    Take the columns in the order 1 2 3 4.
    Relabel 1→2, 2→1.
    >>> ~swap == swap == swap @ swap @ swap
    True
    """

    transposed: bool
    rows: tuple[int, ...]
    columns: tuple[int, ...]
    labels: Mapping[int, int]

    def __post_init__(self) -> None:
        # The normal form: a bool, two tuples of int, and a label for every digit.
        rows = _as_permutation_tuple("rows", self.rows)
        columns = _as_permutation_tuple("columns", self.columns)
        _check_equal_sides(len(rows), len(columns))
        if self.transposed not in (False, True):
            raise SudokuError(f"transposed must be True or False, got {self.transposed!r}")
        object.__setattr__(self, "transposed", bool(self.transposed) and len(rows) > 1)
        object.__setattr__(self, "rows", rows)
        object.__setattr__(self, "columns", columns)
        object.__setattr__(self, "labels", _complete_labels(self.labels, len(rows)))

    @property
    def move(self) -> Array:
        """What it does to the cells, in the form that `moved` takes."""
        move = _combine_orders(np.array(self.rows), np.array(self.columns))
        return transposition(len(self.rows))[move] if self.transposed else move

    def __call__(self, grid: Puzzle, *, box: BoxLike = None) -> Grid:
        return relabel(moved(grid, self.move, box=box), self.labels)

    def __invert__(self) -> Symmetry:
        rows, columns = (self.columns, self.rows) if self.transposed else (self.rows, self.columns)
        return Symmetry(
            self.transposed,
            rows=tuple(map(rows.index, range(len(rows)))),
            columns=tuple(map(columns.index, range(len(columns)))),
            labels={new: old for old, new in self.labels.items()},
        )

    def __matmul__(self, first: Symmetry) -> Symmetry:
        if not isinstance(first, Symmetry):
            return NotImplemented
        if len(first.rows) != len(self.rows):
            raise SudokuError(f"the symmetries have sides {len(self.rows)} and {len(first.rows)}")
        rows, columns = (
            (first.columns, first.rows) if self.transposed else (first.rows, first.columns)
        )
        return Symmetry(
            self.transposed != first.transposed,
            rows=tuple(rows[i] for i in self.rows),
            columns=tuple(columns[i] for i in self.columns),
            labels={old: self.labels[new] for old, new in first.labels.items()},
        )

    def __hash__(self) -> int:
        return hash((self.transposed, self.rows, self.columns, tuple(self.labels.values())))

    def __str__(self) -> str:
        steps = ["Transpose."] if self.transposed else []
        for name, order in ("rows", self.rows), ("columns", self.columns):
            steps.append(f"Take the {name} in the order {' '.join(str(i + 1) for i in order)}.")
        changes = [f"{old}→{new}" for old, new in self.labels.items() if old != new]
        steps.append(f"Relabel {', '.join(changes)}." if changes else "Keep the digits.")
        return "\n".join(steps)


def relabel(grid: Puzzle, labels: Mapping[int, int], *, box: BoxLike = None) -> Grid:
    """Replace each digit d by ``labels[d]``.

    Parameters
    ----------
    grid : Puzzle
    labels : dict
        A permutation of some digits. Blanks, and digits that it leaves out, stay as they are.
    box : tuple of int, optional
        The (rows, columns) of a box, if `grid` is text or a list.

    Returns
    -------
    Grid

    Raises
    ------
    SudokuError
        If `grid` is malformed, or `labels` is not a permutation.

    Examples
    --------
    >>> print(relabel("12.. 34.. .... ....", {1: 2, 2: 1}))
    21..34..........
    """
    grid = as_grid(grid, box)
    table = np.array([0, *_complete_labels(labels, grid.box.side).values()])
    return Grid(table[grid.compact_cells], box=grid.box)


def moved(grid: Puzzle, move: ArrayLike, *, box: BoxLike = None) -> Grid:
    """Apply a move to a board.

    Parameters
    ----------
    grid : Puzzle
    move : array_like of int
        For each cell in reading order, the index of the cell whose digit it takes.
    box : tuple of int, optional
        The (rows, columns) of a box, if `grid` is text or a list.

    Returns
    -------
    Grid

    Raises
    ------
    SudokuError
        If `grid` is malformed, or `move` is not a permutation of its cells.

    Examples
    --------
    >>> print(moved("12.. 34.. .... ....", transposition(4)))
    13..24..........
    """
    grid = as_grid(grid, box)
    cells = grid.compact_cells
    indices = as_index_array(move)
    if indices.size != cells.size or not _is_permutation(indices.ravel()):
        raise SudokuError(f"move must be a permutation of 0..{cells.size - 1}")
    return Grid(cells.ravel()[indices].reshape(cells.shape), box=grid.box)


def line_move(rows: ArrayLike, columns: ArrayLike) -> Array:
    """Make the move that puts the rows and the columns in new orders.

    Parameters
    ----------
    rows, columns : array_like of int
        Permutations of 0..N − 1, along the last axis. Any other axes are broadcast. They are not
        checked to keep the bands together, without which a grid's image may clash.

    Returns
    -------
    numpy.ndarray
        The move, or moves, with N² entries along the last axis.

    Raises
    ------
    SudokuError
        If `rows` and `columns` are not permutations of one size.

    Examples
    --------
    >>> print(moved("12.. 34.. .... ....", line_move([1, 0, 2, 3], [1, 0, 3, 2])))
    43..21..........
    """
    rows = _as_permutation_array("rows", rows)
    columns = _as_permutation_array("columns", columns)
    _check_equal_sides(rows.shape[-1], columns.shape[-1])
    try:
        return _combine_orders(rows, columns)
    except ValueError:
        raise SudokuError(
            f"rows {rows.shape} and columns {columns.shape} do not broadcast"
        ) from None


def transposition(side: int) -> Array:
    """Make the reflection in the main diagonal, which is a move only if the boxes are square.

    Parameters
    ----------
    side : int

    Returns
    -------
    numpy.ndarray

    Raises
    ------
    SudokuError
        If `side` is not a positive integer.

    Examples
    --------
    >>> transposition(2).tolist()
    [0, 2, 1, 3]
    """
    side = validate_integer("side", side, minimum=1)
    return np.arange(side**2).reshape(side, side).T.ravel()


def line_swaps(groups: int, size: int) -> list[Array]:
    """List generators of the orders of the rows (or columns) that keep the bands together.

    Parameters
    ----------
    groups : int
        The number of bands.
    size : int
        The number of rows in a band.

    Returns
    -------
    list of numpy.ndarray
        The swaps of adjacent rows in the first band, and then those of adjacent bands.

    Raises
    ------
    SudokuError
        If `groups` or `size` is not a positive integer.

    Examples
    --------
    >>> [swap.tolist() for swap in line_swaps(2, 2)]
    [[1, 0, 2, 3], [2, 3, 0, 1]]
    """
    groups = validate_integer("groups", groups, minimum=1)
    size = validate_integer("size", size, minimum=1)
    adjacent_lines = [(i, 1) for i in range(size - 1)]
    adjacent_bands = [(i * size, size) for i in range(groups - 1)]
    swaps = []
    for start, width in adjacent_lines + adjacent_bands:
        order = np.arange(groups * size)
        order[start : start + 2 * width] = np.roll(order[start : start + 2 * width], width)
        swaps.append(order)
    return swaps


def generators(box: tuple[int, int]) -> list[Array]:
    """List moves that generate the group of all moves.

    Parameters
    ----------
    box : tuple of int
        The (rows, columns) of a box.

    Returns
    -------
    list of numpy.ndarray
        The `line_swaps` of the rows and of the columns, and the transposition if it is a move.

    Raises
    ------
    SudokuError
        If `box` is not a pair of positive integers.

    Examples
    --------
    >>> len(generators((3, 3)))  # four swaps of rows, four of columns, and the transposition
    9
    """
    box = as_box(box)
    identity = np.arange(box.side)
    moves = [line_move(rows, identity) for rows in line_swaps(box.columns, box.rows)]
    moves += [line_move(identity, columns) for columns in line_swaps(box.rows, box.columns)]
    return [*moves, transposition(box.side)] if box.rows == box.columns else moves


def random_moves(box: tuple[int, int], count: int, rng: np.random.Generator) -> Array:
    """Draw moves uniformly and independently.

    Parameters
    ----------
    box : tuple of int
        The (rows, columns) of a box.
    count : int
    rng : numpy.random.Generator

    Returns
    -------
    numpy.ndarray
        Of shape (count, N²).

    Raises
    ------
    SudokuError
        If an argument has the wrong type, or is negative.

    Examples
    --------
    >>> random_moves((2, 3), 5, np.random.default_rng(0)).shape
    (5, 36)
    """
    box = as_box(box)
    count = validate_integer("count", count)
    if not isinstance(rng, np.random.Generator):
        raise SudokuError(f"rng must be a numpy.random.Generator, got {rng!r}")
    return _sample_moves(box, count, rng)


def apply_random_symmetries(digit_indices: Array, box: Box, rng: np.random.Generator) -> Array:
    """Apply a uniform symmetry to each grid in an (m, N²) array of digits less 1. Return digits."""
    grid_count = len(digit_indices)
    labels = sample_permutations(grid_count, np.arange(1, box.side + 1), rng)
    grid_indices = np.arange(grid_count)[:, None]
    moved_cells = digit_indices[grid_indices, _sample_moves(box, grid_count, rng)]
    return np.asarray(labels[grid_indices, moved_cells])


def shuffled(grid: Puzzle, seed: Seed, *, box: BoxLike = None) -> Grid:
    """Apply a uniformly random move and relabelling to a board.

    Parameters
    ----------
    grid : Puzzle
    seed : int, numpy.random.Generator or None
        One integer gives one symmetry for each box shape. None gives an unpredictable one.
    box : tuple of int, optional
        The (rows, columns) of a box, if `grid` is text or a list.

    Returns
    -------
    Grid

    Raises
    ------
    SudokuError
        If `grid` is malformed, or `seed` is invalid.

    Examples
    --------
    >>> len(shuffled("12.. 3... .... ....", seed=1).clues())
    3
    """
    grid = as_grid(grid, box)
    rng = create_rng(seed)
    cells = grid.compact_cells
    labels = np.arange(len(cells) + 1, dtype=cells.dtype)
    rng.shuffle(labels[1:])
    image = labels.take(cells.take(_sample_moves(grid.box, 1, rng)))
    return Grid.from_compact_cells(image.reshape(cells.shape), grid.box)


def as_index_array(values: object) -> Array:
    """Convert `values` to an array of integers, which is empty if they are anything else."""
    with suppress(ValueError):
        if (array := np.asarray(values)).ndim and array.dtype.kind in "iu":
            return array
    return np.zeros(0, int)


def sample_permutations(count: int, values: Array, rng: np.random.Generator) -> Array:
    """Draw `count` permutations of `values`, one to a row."""
    rows = values[None].repeat(count, axis=0)
    return rng.permuted(rows, axis=1, out=rows)


def _sample_orders(count: int, band_count: int, band_size: int, rng: np.random.Generator) -> Array:
    """Draw `count` orders of the rows (or columns) that keep the bands together."""
    side = band_count * band_size
    offsets = sample_permutations(count * band_count, np.arange(band_size), rng)
    starts = sample_permutations(count, np.arange(0, side, band_size), rng)
    return np.add(starts.reshape(-1, 1), offsets).reshape(count, side)


def _sample_moves(box: Box, count: int, rng: np.random.Generator) -> Array:
    """`random_moves`, without validation. Seeded results depend on the order of the draws."""
    rows = _sample_orders(count, box.columns, box.rows, rng)
    columns = _sample_orders(count, box.rows, box.columns, rng)
    moves = _combine_orders(rows, columns)
    is_transposed = rng.random((count, 1, 1)) < 0.5
    if box.rows == box.columns:
        squares = moves.reshape(count, box.side, box.side)
        return np.where(is_transposed, squares.mT, squares).reshape(moves.shape)
    return moves


def _combine_orders(rows: Array, columns: Array) -> Array:
    """`line_move`, without validation."""
    side = rows.shape[-1]
    cells = rows[..., :, None] * side + columns[..., None, :]
    return np.asarray(cells).reshape(*cells.shape[:-2], side**2)


def _is_permutation(array: Array) -> bool:
    """Whether the last axis of `array` is non-empty, and holds permutations of its indices."""
    return bool(array.shape[-1] and (np.sort(array) == np.arange(array.shape[-1])).all())


def _as_permutation_array(name: str, values: object) -> Array:
    """Return the parameter `name` as an array, if its last axis holds permutations."""
    array = as_index_array(values)
    if not _is_permutation(array):
        raise SudokuError(f"{name} must be a permutation of 0..N − 1, got {values!r}")
    return array.astype(np.intp)


def _as_permutation_tuple(name: str, values: Iterable[int]) -> tuple[int, ...]:
    """Return the parameter `name` as a tuple, if it is one permutation."""
    array = _as_permutation_array(name, validate_iterable(name, values))
    if array.ndim != 1:
        raise SudokuError(f"{name} must be one permutation, got shape {array.shape}")
    return tuple(array.tolist())


def _check_equal_sides(row_count: int, column_count: int) -> None:
    if row_count != column_count:
        raise SudokuError(f"rows has {row_count} entries, but columns has {column_count}")


def _complete_labels(labels: Mapping[int, int], side: int) -> dict[int, int]:
    """Validate `labels`, and map each digit that it omits to itself."""
    if not isinstance(labels, Mapping) or not all(map(is_integer, labels.values())):
        raise SudokuError(f"labels must be a dict that is a permutation of digits, got {labels!r}")
    complete = {digit: int(labels.get(digit, digit)) for digit in range(1, side + 1)}
    if set(complete.values()) != complete.keys() or not labels.keys() <= complete.keys():
        raise SudokuError(f"labels must be a permutation of 1..{side}, got {dict(labels)}")
    return complete
