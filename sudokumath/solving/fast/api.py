"""The public solver functions, which convert their arguments and schedule batches."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

import numpy as np

from ..._conversion import as_grid, as_grids
from ..._parallel import resolve_thread_count, run_jobs, split_evenly
from ...grid import Array, Box, BoxLike, Grid, Grids, Puzzle
from .batch import Batch, ProgressUnit, select_kernel

__all__ = ["count_each", "count_solutions", "solutions", "solve", "solve_each"]

MIN_CELLS_FOR_THREADS = 10_000  # a smaller uniqueness check is usually faster on one thread
MAX_PREDICTABLE_SIDE = 9  # above it the time varies widely, and even a few puzzles can be slow
TRIAL_ROUNDS = 100  # on one thread; threads do not repay their start on a shorter search
PUZZLES_PER_EXTRA_BATCH = 20_000


def solve(puzzle: Puzzle, *, box: BoxLike = None, progress: bool = True) -> Grid | None:
    """Find a solution of a puzzle.

    Parameters
    ----------
    puzzle : Puzzle
        Of side at most 36.
    box : tuple of int, optional
        The (rows, columns) of a box, if `puzzle` is text or a list.
    progress : bool, default True
        Whether to show a progress bar after a second.

    Returns
    -------
    Grid or None
        A solution, the same one every time, or None if there is none.

    Raises
    ------
    SudokuError
        If `puzzle` is malformed or too large.

    Examples
    --------
    >>> print(solve("1... ..2. .3.. ...4"))
    1243342143122134
    """
    grid = as_grid(puzzle, box)
    kernel = select_kernel(grid.box, progress=progress)
    limit = 2 if kernel else 1  # a limit of 2 allows work stealing, so uses every lane
    batch = Batch(grid.compact_cells, grid.box, limit=limit, kernel=kernel, store_solution=True)
    count = _run_single_puzzle(batch, progress=progress)
    if count == 2:  # the first solution depended on the number of lanes, so search in order
        batch = Batch(grid.compact_cells, grid.box, limit=1, kernel=kernel, store_solution=True)
        _run_single_puzzle(batch, progress=progress)
    return _wrap_solution(batch.solutions[0], grid.box) if count else None


def solutions(puzzle: Puzzle, *, box: BoxLike = None, progress: bool = True) -> Iterator[Grid]:
    """Iterate lazily over the solutions of a puzzle.

    Parameters
    ----------
    puzzle, box, progress
        As for `solve`.

    Returns
    -------
    iterator of Grid
        Every solution once, in a fixed order.

    Raises
    ------
    SudokuError
        If `puzzle` is malformed or too large.

    Examples
    --------
    >>> len(list(solutions("1234" + "." * 12)))
    12
    """
    grid = as_grid(puzzle, box)
    kernel = select_kernel(grid.box, progress=progress)
    batch = Batch(grid.compact_cells, grid.box, limit=None, kernel=kernel)
    return (_wrap_solution(cells, grid.box) for cells in batch.iter_ordered_solutions())


def count_solutions(
    puzzle: Puzzle, *, limit: int | None = None, box: BoxLike = None, progress: bool = True
) -> int:
    """Count the solutions of a puzzle.

    A puzzle is proper exactly when ``count_solutions(puzzle, limit=2) == 1``.

    Parameters
    ----------
    puzzle, box, progress
        As for `solve`.
    limit : int, optional
        Stop at this many solutions.

    Returns
    -------
    int
        The number of solutions, or `limit` if there are at least that many.

    Raises
    ------
    SudokuError
        If `puzzle` is malformed or too large, or `limit` is not a positive integer.

    Examples
    --------
    >>> count_solutions("." * 16)
    288
    """
    grid = as_grid(puzzle, box)
    kernel = select_kernel(grid.box, progress=progress)
    batch = Batch(grid.compact_cells, grid.box, limit=limit, kernel=kernel)
    return _run_single_puzzle(batch, progress=progress)


def count_each(
    puzzles: Iterable[Puzzle] | Array,
    *,
    limit: int | None,
    box: BoxLike = None,
    threads: int | None = None,
    progress: bool = True,
) -> Array:
    """Count the solutions of many puzzles, many times faster than a loop would.

    Parameters
    ----------
    puzzles : iterable of Puzzle, or array_like of int
        Puzzles of one shape, of side at most 36, or an array of shape (m, N, N) or (m, N²).
    limit : int or None
        Stop at this many solutions of each puzzle. 2 is enough to tell which are proper.
    box : tuple of int, optional
        The (rows, columns) of a box, if the puzzles are text, lists or an array.
    threads : int, optional
        The number of threads. By default, one for each core.
    progress : bool, default True
        Whether to show a progress bar after a second.

    Returns
    -------
    numpy.ndarray
        The count for each puzzle.

    Raises
    ------
    SudokuError
        If a puzzle is malformed or too large, the shapes differ, or an option is invalid.

    Examples
    --------
    >>> count_each(["1... ..2. .3.. ...4", "11.. .... .... ....", "." * 16], limit=2)
    array([1, 0, 2])
    """
    grids = as_grids(puzzles, box)
    batches = _run_batches(grids, limit, threads, store_solution=False, progress=progress)
    return np.concatenate([batch.solution_counts for batch in batches])


def solve_each(
    puzzles: Iterable[Puzzle] | Array,
    *,
    box: BoxLike = None,
    threads: int | None = None,
    progress: bool = True,
) -> list[Grid | None]:
    """Solve many puzzles, many times faster than a loop would.

    Parameters
    ----------
    puzzles, box, threads, progress
        As for `count_each`.

    Returns
    -------
    list of Grid or None
        What `solve` gives for each puzzle.

    Raises
    ------
    SudokuError
        If a puzzle is malformed or too large, the shapes differ, or an option is invalid.

    Examples
    --------
    >>> solve_each(["1... ..2. .3.. ...4", "11.. .... .... ...."])
    [<Grid 2x2: 1243342143122134>, None]
    """
    grids = as_grids(puzzles, box)
    batches = _run_batches(grids, 1, threads, store_solution=True, progress=progress)
    cells = np.concatenate([batch.solutions for batch in batches])
    results = Grids(cells.reshape(grids.compact_cells.shape), box=grids.box)
    counts = np.concatenate([batch.solution_counts for batch in batches]).tolist()
    return [grid if count else None for grid, count in zip(results, counts, strict=True)]


def _wrap_solution(cells: Array, box: Box) -> Grid:
    return Grid.from_compact_cells(cells.reshape(box.side, box.side), box)


def _run_single_puzzle(batch: Batch, *, progress: bool) -> int:
    """Search the batch's one puzzle, and return its number of solutions."""
    job = batch.create_job(ProgressUnit.SOLUTIONS)
    # Most searches end within one call of the kernel, and `run_jobs` would add a tenth to that.
    if (increment := next(job, None)) is not None:
        run_jobs([chain([increment], job)], progress=progress, unit="solutions")
    return int(batch.solution_counts[0])


def _run_batches(
    grids: Grids, limit: int | None, threads: int | None, *, store_solution: bool, progress: bool
) -> list[Batch]:
    """Split `grids` into batches, in order, and search them on a thread pool."""
    thread_count = resolve_thread_count(threads)
    kernel = select_kernel(grids.box, progress=progress)
    cells = grids.compact_cells
    create_batch = partial(
        Batch, box=grids.box, limit=limit, kernel=kernel, store_solution=store_solution
    )
    is_small = isinstance(limit, int) and limit <= 2 and cells.size < MIN_CELLS_FOR_THREADS
    is_uneven = kernel is not None and grids.box.side > MAX_PREDICTABLE_SIDE
    batches_per_thread = (4 if is_uneven else 2) + len(grids) // PUZZLES_PER_EXTRA_BATCH
    batch_count = thread_count * batches_per_thread
    if thread_count == 1 or (is_small and not is_uneven):
        batch_count = 1
    elif is_small and kernel and (batch := create_batch(cells)).try_kernel(kernel, TRIAL_ROUNDS):
        return [batch]
    batches = [create_batch(chunk) for chunk in split_evenly(cells, batch_count)]
    jobs = [batch.create_job(ProgressUnit.PUZZLES) for batch in batches]
    run_jobs(jobs, thread_count=thread_count, progress=progress, total=len(grids), unit="puzzles")
    return batches
