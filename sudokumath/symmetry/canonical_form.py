"""Canonical forms, automorphisms and equivalence: the public functions over the minlex search.

Boards are *equivalent* when a symmetry sends one to the other. The *canonical form* of a board is
its minlex form: the lexicographically least equivalent board, with 0 for a blank. The boards need
not be proper, or even obey the rules. Only where the boxes are single lines of 8 or 9 cells must
they be free of clashes, since lines that repeat a digit can tie in billions of ways.
"""

from collections.abc import Iterable

import numpy as np

from .._conversion import as_grid, as_grid_pair, as_grids
from .._parallel import resolve_thread_count, run_jobs, split_evenly
from .._validation import check_size_limit
from ..errors import SudokuError
from ..grid import Array, Box, BoxLike, Grid, Grids, Puzzle, cell_name, format_box
from .minlex.batch import MinlexBatch
from .minlex.state import MAX_SIDE
from .permutations import Symmetry

__all__ = ["canonical", "canonical_each", "count_automorphisms", "symmetry_between"]

MAX_CLASHING_LATIN_SIDE = 7
BATCHES_PER_THREAD = 4
MIN_BATCH_SIZE = 50  # fewer boards take less time than starting a thread


def canonical(puzzle: Puzzle, *, box: BoxLike = None, progress: bool = True) -> Grid:
    """Find the lexicographically least board that is equivalent to a board: its minlex form.

    Parameters
    ----------
    puzzle : Puzzle
        Any board of side at most 9. With boxes of 1 × 8 or 1 × 9, its clues must not clash.
    box : tuple of int, optional
        The (rows, columns) of a box, if `puzzle` is text or a list.
    progress : bool, default True
        Whether to show a progress bar after a second.

    Returns
    -------
    Grid
        Equivalent boards, and only they, give the same.

    Raises
    ------
    SudokuError
        If `puzzle` is malformed or past those limits.

    Examples
    --------
    >>> canonical("4... ..3. .2.. ...1")
    <Grid 2x2: ...1.2....3.4...>
    """
    board = as_grid(puzzle, box)
    return Grid.from_compact_cells(_search_board(board, progress=progress).images[0], board.box)


def canonical_each(
    puzzles: Iterable[Puzzle] | Array,
    *,
    box: BoxLike = None,
    threads: int | None = None,
    progress: bool = True,
) -> Grids:
    """Find the `canonical` form of many boards, many times faster than a loop would.

    Parameters
    ----------
    puzzles, box, threads, progress
        As for `count_each`, but within the limits of `canonical`.

    Returns
    -------
    Grids

    Raises
    ------
    SudokuError
        If a board is malformed or past those limits, the shapes differ, or an option is invalid.

    Examples
    --------
    >>> forms = canonical_each(["12.. .... .... ....", "3... 4... .... ....", "." * 16])
    >>> len(set(forms))
    2
    """
    boards = as_grids(puzzles, box)
    thread_count = resolve_thread_count(threads)
    _check_limits(boards.compact_cells, boards.box)
    min_batch_size = 1 if 1 in boards.box else MIN_BATCH_SIZE  # one Latin square can take long
    batch_count = min(BATCHES_PER_THREAD * thread_count, len(boards) // min_batch_size)
    chunks = split_evenly(boards.compact_cells, batch_count if thread_count > 1 else 1)
    batches = [MinlexBatch(chunk, boards.box, progress=progress) for chunk in chunks]
    jobs = [batch.create_job() for batch in batches]
    run_jobs(jobs, thread_count=thread_count, progress=progress, total=len(boards), unit="boards")
    return Grids(np.concatenate([batch.images for batch in batches]), box=boards.box)


def count_automorphisms(puzzle: Puzzle, *, box: BoxLike = None, progress: bool = True) -> int:
    """Count the moves that send a board to a relabelling of itself.

    Parameters
    ----------
    puzzle, box, progress
        As for `canonical`.

    Returns
    -------
    int
        At least 1, for the identity.

    Raises
    ------
    SudokuError
        If `puzzle` is malformed or past the limits of `canonical`.

    Examples
    --------
    >>> count_automorphisms("1234 3412 2143 4321"), count_automorphisms("." * 81)
    (32, 3359232)
    """
    return _search_board(as_grid(puzzle, box), progress=progress).get_summary(0).move_count


def symmetry_between(
    first: Puzzle, second: Puzzle, *, box: BoxLike = None, progress: bool = True
) -> Symmetry | None:
    """Find a symmetry that sends one board to another.

    Parameters
    ----------
    first, second : Puzzle
        Boards of one shape, within the limits of `canonical`.
    box, progress
        As for `canonical`.

    Returns
    -------
    Symmetry or None
        One with ``symmetry(first) == second``, or None if the boards are not equivalent.

    Raises
    ------
    SudokuError
        If a board is malformed or past those limits, or the shapes differ.

    Examples
    --------
    >>> symmetry = symmetry_between("12.. .... .... ....", "3... 4... .... ....")
    >>> print(symmetry("12.. .... .... ...."))
    3...4...........
    >>> symmetry.transposed
    True
    """
    first, second = as_grid_pair(first, second, box)
    if first.box != second.box:
        shapes = f"{format_box(first.box)}, but second has {format_box(second.box)}"
        raise SudokuError(f"first has boxes of {shapes}")
    # Checked together, so that an error gives the index of the board at fault.
    _check_limits(np.array([first.compact_cells, second.compact_cells]), first.box)
    source = _search_board(first, progress=progress)
    target = _search_board(second, progress=progress)
    if not np.array_equal(source.images, target.images):
        return None
    return ~target.build_minimising_symmetry(0) @ source.build_minimising_symmetry(0)


def _search_board(board: Grid, *, progress: bool) -> MinlexBatch:
    """Search one board. Most need one call of the kernel, which takes less time than a job."""
    cells = board.compact_cells[None]
    _check_limits(cells, board.box)
    batch = MinlexBatch(cells, board.box, progress=progress)
    if not batch.advance_search():
        run_jobs([batch.create_job()], progress=progress, total=1, unit="boards")
    return batch


def _check_limits(cells: Array, box: Box) -> None:
    """Reject an (m, N, N) array of boards that the search could not finish."""
    check_size_limit("the side of a board for a canonical form", cells.shape[1], MAX_SIDE)
    if 1 in box and box.side > MAX_CLASHING_LATIN_SIDE:
        for index, board in enumerate(Grids(cells, box=box)):
            if clashes := board.clashes():
                raise SudokuError(
                    f"{cell_name(clashes[0])} of board {index} clashes, which is not allowed with "
                    "boxes that are single lines of 8 or 9 cells"
                )
