"""Removal of the full grids that are solutions of the other boards in the same text."""

import numpy as np

from ..grid import Array, Box
from . import metadata
from .document import Document
from .lines import MAX_SOLUTION_BLANK_FRACTION, MISSING_PUZZLE, LineError, format_count

MAX_COMPARED_BOARDS = 300  # of each kind, in the search for a solution that is out of order


def remove_solutions(boards: Array, first_lines: list[int], box: Box, document: Document) -> Array:
    """Return `boards` without the full grids, if each solves the puzzle of the same rank.

    Otherwise a full grid is a puzzle, unless there is evidence that it was meant as a solution.
    `first_lines` holds the line number at which each board starts.
    """
    is_full = boards.reshape(len(boards), -1).all(axis=1)
    is_announced = any(map(metadata.is_solution_label, document.labels))
    if is_announced and not document.has_pairs:
        _check_no_damaged_solution(boards, first_lines)
    if not is_full.any():
        return boards
    puzzles, grids = boards[~is_full], boards[is_full]
    grid_lines = np.compress(is_full, first_lines).tolist()
    if not len(puzzles):
        has_both_labels = is_announced and any(map(metadata.is_puzzle_label, document.labels))
        if has_both_labels or document.has_commented_board:
            raise LineError(grid_lines[0], MISSING_PUZZLE)
        return boards
    if document.has_pairs:
        raise LineError(grid_lines[0], MISSING_PUZZLE)
    count = min(len(puzzles), len(grids))
    is_solved = _compare_by_rank(puzzles[:count], grids[:count], box)
    if len(puzzles) == len(grids) and is_solved.all():
        return puzzles
    if not (is_announced or document.has_commented_board or _has_near_solution(puzzles, grids)):
        return boards
    rank = min(count, len(grids) - 1) if is_solved.all() else int(np.argmin(is_solved))
    if len(puzzles) == len(grids):
        cause = f"full grid {rank + 1} does not solve puzzle {rank + 1}"
    else:
        cause = (
            f"{format_count(len(grids), 'full grid')} for {format_count(len(puzzles), 'puzzle')}"
        )
    raise LineError(
        grid_lines[rank],
        f"{cause}, so the full grids could be solutions or puzzles; "
        "give each puzzle its solution, or put the full grids in a file of their own",
    )


def _check_no_damaged_solution(boards: Array, first_lines: list[int]) -> None:
    """Reject a board with very few blanks among boards with many: it is a mistyped solution."""
    blank_fractions = (boards == 0).mean(axis=(1, 2))
    is_nearly_full = (blank_fractions > 0) & (blank_fractions <= MAX_SOLUTION_BLANK_FRACTION)
    if is_nearly_full.any() and blank_fractions.max() > 3 * MAX_SOLUTION_BLANK_FRACTION:
        raise LineError(first_lines[is_nearly_full.argmax()], "this solution has a blank")


def _compare_by_rank(puzzles: Array, grids: Array, box: Box) -> Array:
    """For each index, whether `grids[index]` obeys the rules and keeps `puzzles[index]`."""
    is_solved = ((puzzles == grids) | (puzzles == 0)).all(axis=(1, 2))
    boxes = grids.reshape(-1, box.columns, box.rows, box.rows, box.columns).swapaxes(2, 3)
    for units in grids, grids.swapaxes(1, 2), boxes.reshape(grids.shape):
        is_solved &= (np.sort(units) == np.arange(1, box.side + 1)).all(axis=(1, 2))
    return np.asarray(is_solved)


def _has_near_solution(puzzles: Array, grids: Array) -> bool:
    """Whether one of the first grids keeps nearly all the clues of one of the first puzzles."""
    for puzzle in puzzles[:MAX_COMPARED_BOARDS]:
        if clue_count := np.count_nonzero(puzzle):
            kept_counts = (grids[:MAX_COMPARED_BOARDS] == puzzle).sum(axis=(1, 2))
            if kept_counts.max() >= 0.75 * clue_count:
                return True
    return False
