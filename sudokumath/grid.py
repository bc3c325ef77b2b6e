"""The board's types: `Box` for its shape, `Grid` for one board and `Grids` for many.

A board of side N = hw is tiled by boxes of h rows and w columns. A *unit* is a row, a column or
a box, and the *peers* of a cell are the other cells of its three units. A cell is a pair
(row, column), counted from 0; people count from 1, and call the cell (1, 4) R2C5.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from itertools import product
from math import isqrt
from typing import Any, NamedTuple, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._validation import check_size_limit, is_integer, validate_integer, validate_iterable
from .errors import SudokuError, SudokuIndexError

__all__ = ["Array", "Box", "Cell", "Grid", "Grids", "Puzzle", "cell_name"]

Cell = tuple[int, int]
Array = NDArray[Any]
BoxLike = tuple[int, int] | None

SYMBOLS = "123456789ABCDEFGHIJKLMNOP"
MAX_ALLOCATED_SIDE = 20_000  # of a board that the package allocates itself

_SYMBOL_TABLE = f".{SYMBOLS}".encode().ljust(256)


def cell_name(cell: Cell) -> str:
    """The name that people give a cell, such as R2C5.

    >>> cell_name((1, 4))
    'R2C5'
    """
    return f"R{cell[0] + 1}C{cell[1] + 1}"


class Box(NamedTuple):
    """The shape of a box, which fixes the whole board.

    Parameters
    ----------
    rows, columns : int
        The height and the width of a box.

    Examples
    --------
    >>> Box(2, 3).side
    6
    """

    rows: int
    columns: int

    @property
    def side(self) -> int:
        """The number N of rows, of columns, of boxes and of digits."""
        return self.rows * self.columns

    @overload
    def number(self, cell: Cell) -> int: ...  # type: ignore[overload-overlap]
    @overload
    def number(self, cell: Sequence[Array | int] | Array) -> Array: ...
    def number(self, cell: Any) -> int | Array:
        """Find the box that holds a cell.

        Parameters
        ----------
        cell : tuple
            A (row, column), or a pair of arrays of them.

        Returns
        -------
        int or numpy.ndarray
            The box's index, from 0 in reading order.

        Raises
        ------
        SudokuError
            If `cell` is not on the board.

        Examples
        --------
        >>> Box(3, 3).number((4, 7))
        5
        """
        row, column = cell if _is_array_pair(cell) else as_cell(cell, self.side)
        return row // self.rows * self.rows + column // self.columns

    @overload
    def units_of(self, cell: Cell) -> tuple[int, int, int]: ...
    @overload
    def units_of(self, cell: Sequence[Array] | Array) -> tuple[Array, Array, Array]: ...
    def units_of(self, cell: Any) -> tuple[int | Array, ...]:
        """Find the three units of a cell.

        Parameters
        ----------
        cell : tuple
            A (row, column), or a pair of arrays of them.

        Returns
        -------
        tuple
            The indices in `units()` of its row, its column and its box.

        Raises
        ------
        SudokuError
            If `cell` is not on the board.

        Examples
        --------
        >>> Box(3, 3).units_of((4, 7))
        (4, 16, 23)
        """
        box_index = self.number(cell)
        return cell[0], self.side + cell[1], 2 * self.side + box_index

    def cells(self) -> list[Cell]:
        """List the cells.

        Returns
        -------
        list of Cell
            Every cell, in reading order.

        Examples
        --------
        >>> Box(1, 2).cells()
        [(0, 0), (0, 1), (1, 0), (1, 1)]
        """
        return [(row, column) for row, column in product(range(as_box(self).side), repeat=2)]

    def units(self) -> list[list[Cell]]:
        """List the units.

        Returns
        -------
        list of list of Cell
            The N rows, then the N columns, then the N boxes.

        Examples
        --------
        >>> Box(2, 2).units()[-1]
        [(2, 2), (2, 3), (3, 2), (3, 3)]
        """
        units: list[list[Cell]] = [[] for _ in range(3 * as_box(self).side)]
        for cell in self.cells():
            for unit in self.units_of(cell):
                units[unit].append(cell)
        return units

    def peers(self, cell: Cell) -> frozenset[Cell]:
        """Find the other cells that share a unit with a cell.

        Parameters
        ----------
        cell : Cell

        Returns
        -------
        frozenset of Cell

        Raises
        ------
        SudokuError
            If `cell` is not on the board.

        Examples
        --------
        >>> len(Box(3, 3).peers((0, 0)))
        20
        """
        return _compute_peers(as_box(self), as_cell(cell, self.side))


@lru_cache(maxsize=4096)
def _compute_peers(box: Box, cell: Cell) -> frozenset[Cell]:
    row, column = cell
    top = row - row % box.rows
    left = column - column % box.columns
    in_row = product([row], range(box.side))
    in_column = product(range(box.side), [column])
    in_box = product(range(top, top + box.rows), range(left, left + box.columns))
    return frozenset([*in_row, *in_column, *in_box]) - {cell}


def _is_array_pair(cell: object) -> bool:
    """Whether `cell` stands for many cells. Their coordinates are not validated."""
    if isinstance(cell, tuple) and len(cell) == 2:
        return isinstance(cell[0], np.ndarray) or isinstance(cell[1], np.ndarray)
    return isinstance(cell, np.ndarray)


def format_box(box: tuple[int, int]) -> str:
    """Format a box shape for a message, as in "2 × 3"."""
    return f"{box[0]} × {box[1]}"


def as_cell(cell: object, side: int) -> Cell:
    """Validate a pair (row, column) on a board of this side."""
    if isinstance(cell, tuple) and len(cell) == 2:
        row, column = cell
        if is_integer(row) and is_integer(column) and 0 <= row < side and 0 <= column < side:
            return int(row), int(column)
    raise SudokuError(f"{cell!r} is not a cell (row, column) of a board of side {side}")


@lru_cache(maxsize=256)
def find_default_box(side: int) -> Box | None:
    """The squarest shape with rows ≤ columns, or None if `side` is prime."""
    rows = max(divisor for divisor in range(1, isqrt(side) + 1) if side % divisor == 0)
    return None if rows == 1 < side else Box(rows, side // rows)


def as_box(box: object, side: int | None = None) -> Box:
    """Validate a pair (rows, columns) against `side`. None stands for the default shape."""
    if box is None and side:
        if default_box := find_default_box(side):
            return default_box
        raise SudokuError(f"side {side} is prime, so the board cannot be cut into boxes")
    if not isinstance(box, tuple | list) or len(box) != 2:
        raise SudokuError(f"box must be a pair (rows, columns), got {box!r}")
    shape = Box(validate_integer("box[0]", box[0], 1), validate_integer("box[1]", box[1], 1))
    if side not in (None, shape.side):
        raise SudokuError(f"boxes of {format_box(shape)} need side {shape.side}, not {side}")
    return shape


def as_compact_cells(cells: object, *, ndim: int = 2, allow_flat: bool = False) -> Array:
    """Validate digits from 0 to N, and copy them to a read-only array of the smallest type.

    The shape is (N, N) or, if `ndim` is 3, (m, N, N). With `allow_flat`, the last two axes may
    arrive as one of length N². A masked entry is a blank.
    """
    try:
        array = np.asarray(cells.filled(0) if hasattr(cells, "filled") else cells)
    except ValueError:
        raise SudokuError("the rows are not all the same length") from None
    if allow_flat and array.ndim == ndim - 1:
        side = isqrt(array.shape[-1])
        if side >= 4 and side**2 == array.shape[-1]:
            array = array.reshape(*array.shape[:-1], side, side)
    if array.ndim != ndim or not array.shape[-1] == array.shape[-2] > 0:
        expected = "(N, N)" if ndim == 2 else "(m, N, N) or (m, N²)"
        raise SudokuError(f"expected an array of shape {expected}, got {array.shape}")
    if array.dtype.kind not in "iu":
        raise SudokuError(f"cells must be integers, with 0 for a blank, got {array.dtype}")
    side = array.shape[-1]
    if array.size and (array.min() < 0 or array.max() > side):
        index = tuple(np.argwhere((array < 0) | (array > side))[0])
        name = "".join(f"puzzles[{i}], " for i in index[:-2]) + cell_name(index[-2:])
        raise SudokuError(f"{name} holds {array[index]}, but digits run from 1 to {side}")
    array = array.astype(np.min_scalar_type(side), order="C")
    array.flags.writeable = False
    return array


def _widen_cells(compact_cells: Array) -> Array:
    cells = compact_cells.astype(int)
    cells.flags.writeable = False
    return cells


def list_true_cells(mask: Array) -> list[Cell]:
    """The cells at which a Boolean array of shape (N, N) is true, in reading order."""
    return [(row, column) for row, column in np.argwhere(mask).tolist()]


class Grid:
    """An immutable board of digits, full or not. It draws itself in a notebook.

    Clues may clash; then there is no solution. ``grid[row, column]`` is a digit, with 0 for a
    blank, and any other index acts as on ``np.asarray(grid)``. ``str(grid)`` is one line that
    `parse` reads back, ending in a field such as ``box=3x2`` if the shape is not the default.

    Parameters
    ----------
    cells : array_like of int
        The digits, with 0 for a blank, of shape (N, N) or (N²,).
    box : tuple of int, optional
        The (rows, columns) of a box. The default is the squarest shape with rows ≤ columns.

    Raises
    ------
    SudokuError
        If `cells` is not a square of integers from 0 to N, or `box` does not fit it.

    Examples
    --------
    >>> grid = Grid([[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]])
    >>> grid[1, 0], grid[0].tolist()
    (3, [1, 2, 3, 4])
    """

    __slots__ = ("_box", "_cells", "_compact_cells")
    __iter__ = None  # so that pandas and this package treat a grid as one value, not as its rows

    def __init__(self, cells: ArrayLike | Grid, *, box: tuple[int, int] | None = None) -> None:
        self._compact_cells = as_compact_cells(cells, allow_flat=True)
        if box is None and isinstance(cells, Grid):
            box = cells.box
        self._box = as_box(box, len(self._compact_cells))

    @classmethod
    def empty(cls, box: tuple[int, int]) -> Grid:
        """Make the board with no clues.

        Parameters
        ----------
        box : tuple of int
            The (rows, columns) of a box.

        Returns
        -------
        Grid

        Raises
        ------
        SudokuError
            If `box` is not a pair of positive integers, or the side is above 20,000.

        Examples
        --------
        >>> Grid.empty((2, 2))
        <Grid 2x2: ................>
        """
        side = as_box(box).side
        check_size_limit("the side of an empty board", side, MAX_ALLOCATED_SIDE)
        return cls(np.zeros((side, side), np.uint8), box=box)

    @classmethod
    def from_compact_cells(cls, compact_cells: Array, box: Box) -> Grid:
        """Wrap an array such as `as_compact_cells` returns, with no validation and no copy."""
        grid = cls.__new__(cls)
        grid._compact_cells = compact_cells
        grid._box = box
        compact_cells.setflags(write=False)
        return grid

    @classmethod
    def _trusted(cls, compact_cells: Array, box: Box) -> Grid:
        """Unpickle a grid. This name and signature are version 1 of the stored format."""
        return cls.from_compact_cells(compact_cells, box)

    @property
    def cells(self) -> Array:
        """The digits, in a read-only N × N array of default integers, with 0 for a blank."""
        try:
            return self._cells
        except AttributeError:
            self._cells: Array = _widen_cells(self._compact_cells)
            return self._cells

    @property
    def compact_cells(self) -> Array:
        """`cells` as stored, in the smallest unsigned type. Arithmetic on it can overflow."""
        return self._compact_cells

    @property
    def box(self) -> Box:
        """The shape of the boxes."""
        return self._box

    def clues(self) -> list[Cell]:
        """List the filled cells.

        Returns
        -------
        list of Cell
            In reading order.

        Examples
        --------
        >>> Grid([[0, 2], [0, 0]], box=(1, 2)).clues()
        [(0, 1)]
        """
        return list_true_cells(self._compact_cells > 0)

    def blanks(self) -> list[Cell]:
        """List the empty cells.

        Returns
        -------
        list of Cell
            In reading order.

        Examples
        --------
        >>> Grid([[1, 2], [0, 1]], box=(1, 2)).blanks()
        [(1, 0)]
        """
        return list_true_cells(self._compact_cells == 0)

    def differences(self, other: Puzzle) -> list[Cell]:
        """List the cells in which two boards differ.

        Parameters
        ----------
        other : Puzzle

        Returns
        -------
        list of Cell
            In reading order.

        Raises
        ------
        SudokuError
            If `other` is not a board of the same side.

        Examples
        --------
        >>> Grid.empty((2, 2)).differences("1... .... .... ...4")
        [(0, 0), (3, 3)]
        """
        other = self._convert_operand(other)
        if other.box.side != self.box.side:
            raise SudokuError(f"the boards have sides {self.box.side} and {other.box.side}")
        return list_true_cells(self._compact_cells != other.compact_cells)

    def with_digits(self, digits: Mapping[Cell, int]) -> Grid:
        """Copy the board, with some digits written in.

        Parameters
        ----------
        digits : dict
            The new digit of each cell, or 0 to make it blank.

        Returns
        -------
        Grid

        Raises
        ------
        SudokuError
            If a cell is not on the board, or a digit is not in 0..N.

        Examples
        --------
        >>> print(Grid.empty((2, 2)).with_digits({(0, 1): 3}))
        .3..............
        """
        if not isinstance(digits, Mapping):
            raise SudokuError(f"digits must map cells to digits, got {type(digits).__name__}")
        cells = self._compact_cells.copy()
        side = self.box.side
        for cell, digit in digits.items():
            cell = as_cell(cell, side)
            if validate_integer("each digit", digit) > side:
                name = cell_name(cell)
                raise SudokuError(f"{name} holds {digit}, but digits run from 1 to {side}")
            cells[cell] = digit
        return Grid.from_compact_cells(cells, self.box)

    def without(self, cells: Iterable[Cell]) -> Grid:
        """Copy the board, with some cells made blank.

        Parameters
        ----------
        cells : iterable of Cell

        Returns
        -------
        Grid

        Raises
        ------
        SudokuError
            If a cell is not on the board.

        Examples
        --------
        >>> print(Grid([[1, 2, 3, 4]] * 4).without([(0, 0), (0, 1)]))
        ..34123412341234
        """
        cells = validate_iterable("cells", cells)
        return self.with_digits({as_cell(cell, self.box.side): 0 for cell in cells})

    def keeping(self, cells: Iterable[Cell]) -> Grid:
        """Copy the board, with all but some cells made blank.

        Parameters
        ----------
        cells : iterable of Cell

        Returns
        -------
        Grid

        Raises
        ------
        SudokuError
            If a cell is not on the board.

        Examples
        --------
        >>> print(Grid([[1, 2, 3, 4]] * 4).keeping([(0, 0), (0, 1)]))
        12..............
        """
        return self.without(self.without(cells).clues())

    def tally(self) -> Array:
        """Count each digit in each unit.

        Returns
        -------
        numpy.ndarray
            Of shape (3N, N + 1). Entry [u, d] counts the cells of unit u that hold d.

        Examples
        --------
        >>> Grid([[1, 1, 0, 4]] * 4).tally()[0].tolist()
        [1, 2, 0, 0, 1]
        """
        counts = np.zeros((3 * self.box.side, self.box.side + 1), int)
        for units in self._compute_unit_indices():
            np.add.at(counts, (units, self._compact_cells), 1)
        return counts

    def clashes(self) -> list[Cell]:
        """List the cells whose digit is repeated in one of their units.

        Returns
        -------
        list of Cell
            In reading order.

        Examples
        --------
        >>> Grid.empty((2, 2)).with_digits({(0, 0): 1, (1, 1): 1}).clashes()
        [(0, 0), (1, 1)]
        """
        cells = self._compact_cells
        is_repeated = self.tally() > 1
        has_clash = np.any([is_repeated[u, cells] for u in self._compute_unit_indices()], axis=0)
        return list_true_cells(has_clash & (cells > 0))

    def solves(self, puzzle: Puzzle) -> bool:
        """Test whether this board is a solution of a puzzle.

        Parameters
        ----------
        puzzle : Puzzle

        Returns
        -------
        bool
            Whether this board is full, obeys the rules and keeps the clues of `puzzle`.

        Raises
        ------
        SudokuError
            If `puzzle` is malformed.

        Examples
        --------
        >>> Grid([[1, 2], [2, 1]], box=(1, 2)).solves([[1, 0], [0, 0]])
        True
        """
        puzzle = self._convert_operand(puzzle)
        if self.box != puzzle.box or not self._compact_cells.all() or self.clashes():
            return False
        clues = puzzle.compact_cells
        return bool(np.all((clues == 0) | (clues == self._compact_cells)))

    def format_cells(self) -> str:
        """The cells in reading order, without the box shape that `str` adds if it is unusual."""
        if self.box.side > len(SYMBOLS):
            return " ".join(map(str, self._compact_cells.ravel().tolist()))
        return self._compact_cells.tobytes().translate(_SYMBOL_TABLE).decode()

    def _compute_unit_indices(self) -> tuple[Array, Array, Array]:
        return self.box.units_of(np.indices(self._compact_cells.shape, sparse=True))

    def _convert_operand(self, other: Puzzle) -> Grid:
        from ._conversion import as_grid_pair  # imports the parser, which imports this module

        return as_grid_pair(self, other)[1]

    @overload
    def __getitem__(self, index: Cell) -> int: ...  # type: ignore[overload-overlap]
    @overload
    def __getitem__(self, index: object) -> Array: ...
    def __getitem__(self, index: Any) -> int | Array:
        try:
            value = self._compact_cells[index]
        except (IndexError, TypeError, ValueError) as error:
            raise SudokuIndexError(f"cannot index a grid by {index!r}: {error}") from None
        return _widen_cells(value) if isinstance(value, np.ndarray) else int(value)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        return np.array(self.cells, dtype, copy=copy)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and self._make_key() == other._make_key()

    def __hash__(self) -> int:
        return hash(self._make_key())

    def _make_key(self) -> tuple[Box, bytes]:
        return self._box, self._compact_cells.tobytes()

    def __reduce__(self) -> tuple[Any, ...]:
        return Grid._trusted, (self._compact_cells, self._box)

    def __str__(self) -> str:
        if self._box == find_default_box(self._box.side):
            return self.format_cells()
        return f"{self.format_cells()} box={self.box.rows}x{self.box.columns}"

    def __repr__(self) -> str:
        if self.box.side <= len(SYMBOLS):
            body = self.format_cells()
        else:
            body = f"side {self.box.side}, {np.count_nonzero(self._compact_cells == 0)} blanks"
        return f"<Grid {self.box.rows}x{self.box.columns}: {body}>"

    def _repr_html_(self) -> str | None:
        from .display import Board, Scene

        if self.box.side > len(SYMBOLS):
            return None
        return Scene([Board(self)]).render_html(alt=repr(self))


#: What every function takes as a puzzle: a Grid, its text, or its digits with 0 for a blank.
Puzzle = Grid | str | Sequence[Sequence[int]] | Array


class Grids(Sequence[Grid]):
    """An immutable sequence of boards of one shape, stored in one array.

    An integer index gives a `Grid`. A slice, a list of indices or a mask, as in
    ``puzzles[counts == 1]``, gives `Grids`. A bad index raises a `SudokuError` that is also an
    `IndexError`.

    Parameters
    ----------
    cells : iterable of Puzzle, or array_like of int
        The boards, or their digits in an array of shape (m, N, N) or (m, N²).
    box : tuple of int, optional
        The (rows, columns) of a box. By default, that of the boards, or the squarest that fits.

    Attributes
    ----------
    box : Box
        The shape of the boxes.
    cells : numpy.ndarray
        The digits, read-only and of shape (m, N, N). ``np.asarray(grids)`` is the same.

    Raises
    ------
    SudokuError
        If a board is malformed, or the boards differ in shape.

    Examples
    --------
    >>> puzzles = Grids(["1... ..2. .3.. ...4", Grid.empty((2, 2))])
    >>> puzzles[np.asarray(puzzles).any(axis=(1, 2))]
    <Grids 2x2: 1 boards>
    """

    def __init__(
        self, cells: Iterable[Puzzle] | ArrayLike, *, box: tuple[int, int] | None = None
    ) -> None:
        if isinstance(cells, Grids):  # box may reinterpret them, as it may a Grid
            box = cells.box if box is None else box
            cells = cells.compact_cells
        elif not _is_numeric_array(cells):
            from ._conversion import stack_puzzles  # imports the parser, which imports this module

            cells, box = stack_puzzles(cells, box)  # type: ignore[arg-type]
        #: `cells` as stored, in the smallest unsigned type. Arithmetic on it can overflow.
        self.compact_cells: Array = as_compact_cells(cells, ndim=3, allow_flat=True)
        self.box: Box = as_box(box, self.compact_cells.shape[-1])

    @cached_property
    def cells(self) -> Array:
        return _widen_cells(self.compact_cells)

    @property
    def __array_interface__(self) -> dict[str, Any]:
        # With __array__ instead, pandas would refuse to make a column of these boards.
        return self.cells.__array_interface__

    def __len__(self) -> int:
        return len(self.compact_cells)

    @overload
    def __getitem__(self, index: int) -> Grid: ...
    @overload
    def __getitem__(self, index: slice | Sequence[int] | Array) -> Grids: ...
    def __getitem__(self, index: Any) -> Grid | Grids:
        try:
            if is_integer(index):
                return Grid.from_compact_cells(self.compact_cells[index], self.box)
            if isinstance(index, slice):
                return Grids(self.compact_cells[index], box=self.box)
            if not isinstance(index, tuple) and (indices := np.asarray(index)).ndim == 1:
                if indices.dtype == bool and len(indices) != len(self):
                    raise IndexError(f"the mask has length {len(indices):,}")
                return Grids(self.compact_cells[indices if indices.size else []], box=self.box)
        except (IndexError, TypeError, ValueError) as error:
            raise SudokuIndexError(f"cannot index {len(self):,} boards: {error}") from None
        raise SudokuIndexError(
            f"index must be an integer, a slice, a list or a mask, got {index!r}"
        )

    def __iter__(self) -> Iterator[Grid]:
        return (Grid.from_compact_cells(cells, self.box) for cells in self.compact_cells)

    def __contains__(self, board: object) -> bool:
        if not isinstance(board, Grid) or board.box != self.box:
            return False
        return bool((self.compact_cells == board.compact_cells).all(axis=(1, 2)).any())

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Grids) and other.box == self.box:
            return np.array_equal(self.compact_cells, other.compact_cells)
        is_sequence = isinstance(other, Sequence) and not isinstance(other, str | bytes)
        return is_sequence and list(self) == list(other)  # type: ignore[call-overload]

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Grids, box=self.box), (self.compact_cells,)

    def __repr__(self) -> str:
        return f"<Grids {self.box.rows}x{self.box.columns}: {len(self):,} boards>"


def _is_numeric_array(value: object) -> bool:
    """Whether `value` is an array, a data frame or nested lists, with no Grid, text or mask."""
    if isinstance(value, list | tuple):
        return bool(value) and not any(
            isinstance(item, Grid | str) or hasattr(item, "filled") for item in value
        )
    if isinstance(value, Grid) or not hasattr(value, "__array__"):
        return False
    return np.asarray(value).dtype.kind not in "UOT"
