"""Minimal puzzles: testing minimality, and generating them top-down by removing random clues.

References
----------
Berthier (2009), Unbiased statistics of a CSP, on the bias of such generators.
"""

from functools import cache, partial
from itertools import compress

import numpy as np
from numpy.random import Generator

from .._conversion import as_grid
from .._parallel import Job, resolve_thread_count, run_jobs
from .._progress import ProgressBar
from .._validation import Seed, check_size_limit, create_rng, validate_choice, validate_integer
from ..grid import Array, Box, BoxLike, Cell, Grid, Grids, Puzzle, as_box
from ..pencil.grading import GRADES
from ..solving.fast.api import count_each, count_solutions
from ..solving.fast.batch import (
    MAX_KERNEL_SIDE,
    MAX_SOLVER_SIDE,
    Batch,
    ProgressUnit,
    load_kernel,
    select_kernel,
)
from ..symmetry.permutations import apply_random_symmetries
from .clue_symmetry import list_cell_orbits
from .difficulty import check_feasibility, sample_by_difficulty
from .removal import remove_redundant_clues

__all__ = ["generate", "is_minimal", "spare_clues"]

BATCH_SIZE = 500  # puzzles that share one random stream, whichever thread generates them
MAX_CELL_COUNT = 10**9
RANDOMISATION_ROUNDS = 3
KEPT_CELL_FRACTION = 0.2  # in each round


def spare_clues(puzzle: Puzzle, *, box: BoxLike = None, progress: bool = True) -> list[Cell]:
    """List the clues whose removal, one at a time, leaves a proper puzzle.

    Parameters
    ----------
    puzzle, box, progress
        As for `solve`.

    Returns
    -------
    list of Cell
        In reading order.

    Raises
    ------
    SudokuError
        If `puzzle` is malformed or too large.

    Examples
    --------
    >>> spare_clues("12.. ..2. .3.. ...4")
    [(0, 1)]
    """
    grid = as_grid(puzzle, box)
    check_size_limit("the side of a puzzle to solve", grid.box.side, MAX_SOLVER_SIDE)
    counts = count_each(_list_subpuzzles(grid), limit=2, box=grid.box, threads=1, progress=progress)
    return list(compress(grid.clues(), counts == 1))


def _list_subpuzzles(grid: Grid) -> Array:
    """For each clue in reading order, the cells of `grid` without it."""
    rows, columns = grid.compact_cells.nonzero()
    subpuzzles = grid.compact_cells[None].repeat(len(rows), axis=0)
    subpuzzles[np.arange(len(rows)), rows, columns] = 0
    return subpuzzles


def is_minimal(puzzle: Puzzle, *, box: BoxLike = None, progress: bool = True) -> bool:
    """Test whether a puzzle is proper, and stops being so if any one clue is removed.

    Parameters
    ----------
    puzzle, box, progress
        As for `solve`.

    Returns
    -------
    bool

    Raises
    ------
    SudokuError
        If `puzzle` is malformed or too large.

    Examples
    --------
    >>> is_minimal("1... ..2. .3.. ...4"), is_minimal("12.. ..2. .3.. ...4")
    (True, False)
    """
    grid = as_grid(puzzle, box)
    if count_solutions(grid, limit=2, progress=progress) != 1:
        return False
    subpuzzles = _list_subpuzzles(grid)
    kernel = select_kernel(grid.box, progress=progress)
    with ProgressBar("clues", enabled=progress, total=len(subpuzzles)) as bar:
        # The kernel tests every clue at once. The SAT solver can stop at the first spare one.
        for chunk in [subpuzzles] if kernel else subpuzzles:
            batch = Batch(chunk, grid.box, limit=2, kernel=kernel)
            for increment in batch.create_job(ProgressUnit.PUZZLES):
                bar.update(increment)
            if 1 in batch.solution_counts.tolist():
                return False
    return True


def generate(
    count: int,
    *,
    box: tuple[int, int] = (3, 3),
    difficulty: str | None = None,
    clue_symmetry: str | None = None,
    seed: Seed = None,
    threads: int | None = None,
    progress: bool = True,
) -> Grids:
    """Generate random minimal puzzles. They are not uniformly distributed.

    Some grids turn up as solutions more often than others: `random_grids` draws them uniformly.
    And within a grid, removing clues at random favours the puzzles that have few.

    Parameters
    ----------
    count : int
        The number of puzzles, with at most 10⁹ cells in all.
    box : tuple of int, default (3, 3)
        The (rows, columns) of a box, for a side of at most 16.
    difficulty : str, optional
        The grade that `grade_puzzle` gives each puzzle: "singles", "locked candidates", "subsets",
        "fish", "chains" or "search". Above side 9 hardly any minimal puzzle is easy, so there clues
        are put back until that family is enough, and the puzzles need not be minimal.
    clue_symmetry : str, optional
        The symmetry of the pattern of clues: "rotational" (a half turn, as in newspapers),
        "quarter-turn", "mirror" (left to right) or "diagonal" (from the top left). The puzzles are
        then minimal only in that no symmetric set of clues can be removed.
    seed : int or numpy.random.Generator, optional
        The same `seed` and `count` give the same puzzles at any thread count, with or without
        Numba. A different `count` gives different puzzles: ``generate(5, seed=1)`` is not the
        start of ``generate(6, seed=1)``.
    threads : int, optional
        The number of threads. By default, one for each core.
    progress : bool, default True
        Whether to show a progress bar after a second.

    Returns
    -------
    Grids

    Raises
    ------
    SudokuError
        If an argument is invalid or past those limits, or puzzles of this `difficulty` do not exist
        or are too rare to find.

    Examples
    --------
    >>> [is_minimal(puzzle) for puzzle in generate(2, box=(2, 2), seed=1)]
    [True, True]
    >>> from sudokumath import grade_puzzle
    >>> [puzzle] = generate(1, difficulty="subsets", clue_symmetry="rotational", seed=1)
    >>> grade_puzzle(puzzle)
    'subsets'
    """
    count = validate_integer("count", count)
    box = as_box(box)
    check_size_limit("the side of a puzzle to generate", box.side, MAX_KERNEL_SIDE)
    check_size_limit("the number of cells to generate", count * box.side**2, MAX_CELL_COUNT)
    rng = create_rng(seed)
    thread_count = resolve_thread_count(threads)
    orbits = list_cell_orbits(box.side, clue_symmetry)
    if difficulty is not None:
        check_feasibility(box, validate_choice("difficulty", difficulty, GRADES))
    load_kernel(box, progress=progress)  # compile now, and not in a worker thread
    generate_round = partial(
        generate_minimal_puzzles, box=box, orbits=orbits, rng=rng, thread_count=thread_count
    )
    if difficulty is None:
        puzzles, _ = generate_round(count, progress=progress)
    else:
        puzzles = sample_by_difficulty(
            count,
            box,
            difficulty,
            generate_round=partial(generate_round, progress=False),
            orbits=orbits,
            rng=rng,
            progress=progress,
        )
    return Grids(puzzles.reshape(count, box.side, box.side), box=box)


def generate_minimal_puzzles(
    count: int, *, box: Box, orbits: Array, rng: Generator, thread_count: int, progress: bool
) -> tuple[Array, Array]:
    """Puzzles from which none of the `orbits` can be removed, and their solutions: (count, N²)."""
    puzzles = np.zeros((count, box.side**2), np.int8)
    solutions = np.zeros_like(puzzles)

    def generate_batch(start: int, batch_rng: Generator) -> Job:
        batch = slice(start, start + BATCH_SIZE)
        yield from fill_random_grids(solutions[batch], box, batch_rng)
        puzzles[batch] = solutions[batch]
        yield from remove_redundant_clues(puzzles[batch], box, orbits, batch_rng)

    starts = range(0, max(count, 1), BATCH_SIZE)
    jobs = list(map(generate_batch, starts, rng.spawn(len(starts)), strict=True))
    total = count * len(orbits)
    run_jobs(jobs, thread_count=thread_count, progress=progress, total=total, unit="removals")
    return puzzles, solutions


def fill_random_grids(boards: Array, box: Box, rng: Generator) -> Job:
    """Fill an (m, N²) array: in each round keep a few cells, solve, and apply a random symmetry."""
    solutions = _solve_empty_board(box).repeat(len(boards), axis=0)
    for round_index in range(RANDOMISATION_ROUNDS):
        is_kept = rng.random(boards.shape) < KEPT_CELL_FRACTION
        if round_index > 0:  # the first has no cells to keep
            batch = _create_solving_batch(boards * is_kept, box)
            yield from batch.create_job()
            solutions = batch.solutions[:, 0]
        boards[:] = apply_random_symmetries(solutions - 1, box, rng)


@cache
def _solve_empty_board(box: Box) -> Array:
    batch = _create_solving_batch(np.zeros(box.side**2), box)
    run_jobs([batch.create_job()], progress=False, unit="")
    return np.asarray(batch.solutions[0])


def _create_solving_batch(puzzles: Array, box: Box) -> Batch:
    kernel = load_kernel(box, progress=False)  # even uncompiled: SAT would find other solutions
    return Batch(puzzles, box, limit=1, kernel=kernel, store_solution=True)
