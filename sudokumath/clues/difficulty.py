"""Puzzles of one grade, by rejection sampling from the generator."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from .._progress import ProgressBar
from ..errors import SudokuError
from ..grid import Array, Box
from ..pencil.bitboard import Layout, get_layout
from ..pencil.grading import SEARCH, reduce_state

MAX_SIDE_FOR_SINGLES = 4  # up to this side, singles solve every proper puzzle
MAX_MINIMAL_SIDE = 9  # above it, hardly any minimal puzzle is easy, so clues are put back
MAX_ROUND_SIZE = 500  # puzzles generated at once, up to that side
MAX_LARGE_ROUND_SIZE = 4  # above it, so that the progress bar keeps moving
MAX_REJECTED_CELLS = 2_000_000  # in consecutive rejected puzzles

type PuzzleSource = Callable[[int], tuple[Array, Array]]


def check_feasibility(box: Box, difficulty: str) -> None:
    """Reject a `difficulty` that no puzzle with this `box` has."""
    if box.side <= MAX_SIDE_FOR_SINGLES and difficulty != "singles":
        reason = "singles solve every proper puzzle of that side"
    elif min(box) == 1 and difficulty == "locked candidates":
        reason = "each box is a whole row or column"
    else:
        return
    raise SudokuError(f"no puzzle with box {tuple(box)} has difficulty {difficulty!r}: {reason}")


def sample_by_difficulty(
    count: int,
    box: Box,
    difficulty: str,
    *,
    generate_round: PuzzleSource,
    orbits: Array,
    rng: Generator,
    progress: bool,
) -> Array:
    """A (count, N²) array, where `generate_round(k)` gives k puzzles and their solutions."""
    puzzles = np.zeros((count, box.side**2), np.int8)
    layout = get_layout(box)
    is_large = box.side > MAX_MINIMAL_SIDE
    max_size = MAX_LARGE_ROUND_SIZE if is_large else MAX_ROUND_SIZE
    accepted_count = 0
    rejected_count = 0  # since the last one accepted
    with ProgressBar("puzzles", enabled=progress, total=count) as bar:
        while accepted_count < count:
            size = min(max_size, max(2 * (count - accepted_count), rejected_count))
            for puzzle, solution in zip(*generate_round(size), strict=True):
                if is_large and difficulty != SEARCH:
                    _restore_clues(layout, puzzle, solution, rng.permutation(orbits), difficulty)
                state = layout.create_state(puzzle.tobytes())
                _, is_accepted = reduce_state(layout, state, difficulty)
                bar.update(int(is_accepted))
                rejected_count = 0 if is_accepted else rejected_count + 1
                if is_accepted:
                    puzzles[accepted_count] = puzzle
                    accepted_count += 1
                    if accepted_count == count:
                        break
            if rejected_count * box.side**2 > MAX_REJECTED_CELLS:
                raise SudokuError(
                    f"difficulty {difficulty!r} is too rare with box {tuple(box)}, if it occurs at"
                    f" all: {rejected_count:,} puzzles in a row had another"
                )
    return puzzles


def _restore_clues(
    layout: Layout, puzzle: Array, solution: Array, orbits: Array, difficulty: str
) -> None:
    """Add `orbits` of clues to `puzzle`, in order, until families up to `difficulty` solve it."""
    state, _ = reduce_state(layout, layout.create_state(puzzle.tobytes()), difficulty)
    for cells in orbits.tolist():
        if any(state >> cell * layout.width + layout.side & 1 for cell in cells):
            puzzle[cells] = solution[cells]
            state, _ = reduce_state(
                layout, state & layout.create_state(puzzle.tobytes()), difficulty
            )
