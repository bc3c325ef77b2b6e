"""Greedy removal of clues: visit each orbit of cells once, and blank it unless it is needed.

An orbit is *needed* if, without it, the clues that are still there admit another solution.
"""

from collections.abc import Generator as PythonGenerator

import numpy as np
from numpy.random import Generator

from .._parallel import Job
from ..grid import Array, Box
from ..solving.fast.batch import Batch, select_kernel
from ..symmetry.permutations import sample_permutations

# A few small boards leave most SIMD lanes idle, so they are faster by speculation.
MAX_SPECULATIVE_BOARD_COUNT = 5
MAX_SPECULATIVE_SIDE = 9
OPTIMISTIC_TEST_COUNT = 8  # in each batch
PESSIMISTIC_TEST_COUNT = 24
SAFE_CLUE_FRACTION = 0.4  # above it, optimistic tests are quick, so there is no limit on them


def remove_redundant_clues(boards: Array, box: Box, orbits: Array, rng: Generator) -> Job:
    """Reduce an (m, N²) array of grids in place, visiting `orbits` in a random order for each."""
    visits = orbits[sample_permutations(len(boards), np.arange(len(orbits)), rng)]
    is_few = len(boards) <= MAX_SPECULATIVE_BOARD_COUNT and box.side <= MAX_SPECULATIVE_SIDE
    if is_few and select_kernel(box, progress=False):
        for board, ordered_orbits in zip(boards, visits, strict=True):
            yield from _remove_speculatively(board, box, ordered_orbits)
        return
    board_indices = np.arange(len(boards))[:, None]
    for cells in visits.transpose(1, 0, 2):
        digits = boards[board_indices, cells]
        boards[board_indices, cells] = _withhold_digits(digits, orbits)
        is_needed = yield from _test_necessity(boards, box, orbits)
        boards[board_indices, cells] = digits * is_needed[:, None]
        yield len(boards)


def _remove_speculatively(board: Array, box: Box, orbits: Array) -> Job:
    """Reach the result of visiting `orbits` in order, but test many of them at once.

    An optimistic test supposes that the undecided orbits before its own are removed. Fewer clues
    admit more solutions, so an orbit that is not needed then is not needed at all. A pessimistic
    test supposes that they are kept, and an orbit that is needed even then is needed. The two tests
    of the first undecided orbit are the same, so each batch decides at least that one.
    """
    steps = np.arange(len(orbits))[:, None]
    step_by_cell = np.empty(len(board), np.intp)
    step_by_cell[orbits] = steps
    earlier_clues = board * (step_by_cell < steps)
    withheld = _withhold_digits(board, orbits)
    other_clues = np.where(step_by_cell == steps, withheld, board - earlier_clues)
    safe_count = int(SAFE_CLUE_FRACTION * len(orbits))
    is_kept = np.zeros(len(orbits), bool)
    is_removed = np.zeros(len(orbits), bool)
    while len(undecided := (is_kept == is_removed).nonzero()[0]):
        if len(undecided) > safe_count + OPTIMISTIC_TEST_COUNT:  # few of these are needed
            optimistic = undecided[: len(undecided) - safe_count]
            pessimistic = undecided[:1]
        else:
            optimistic = undecided[:OPTIMISTIC_TEST_COUNT]
            pessimistic = undecided[:PESSIMISTIC_TEST_COUNT]
        tests = np.concatenate([optimistic, pessimistic])
        is_present = np.array([is_kept, ~is_removed]).take(step_by_cell, axis=1)
        is_present = is_present.repeat([len(optimistic), len(pessimistic)], axis=0)
        puzzles = other_clues.take(tests, axis=0) + earlier_clues.take(tests, axis=0) * is_present
        is_needed = yield from _test_necessity(puzzles, box, orbits)
        is_removed[optimistic] = ~is_needed[: len(optimistic)]
        is_kept[pessimistic] = is_needed[len(optimistic) :]
    board *= is_kept[step_by_cell]
    yield len(orbits)


def _withhold_digits(digits: Array, orbits: Array) -> Array:
    """Blanks for `digits`; or for a lone cell, where another solution must differ, −digit."""
    return -digits if orbits.shape[1] == 1 else 0 * digits


def _test_necessity(puzzles: Array, box: Box, orbits: Array) -> PythonGenerator[int, None, Array]:
    """A job that returns, for each puzzle, whether its withheld orbit is needed."""
    limit = 1 if orbits.shape[1] == 1 else 2
    batch = Batch(puzzles, box, limit=limit, kernel=select_kernel(box, progress=False))
    yield from batch.create_job()
    return np.asarray(batch.solution_counts == limit)
