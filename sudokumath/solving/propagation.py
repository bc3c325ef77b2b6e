"""The fast solver's constraint propagation and choice of branch, on many nodes at once.

A search *node* holds the candidates of every cell. A set of digits is a 16-bit mask, in which bit d
− 1 stands for the digit d, so `|` is union, `&` is intersection and `a & ~b` is difference. A cell
is an array that holds its mask on each node, so `np.where` takes the place of `if`. This is plain
NumPy, which the fast-solver appendix runs as it stands and `fast` compiles to SIMD instructions.

References
----------
Dillon (2019), Tdoku, which calls mini-rows triads.
"""

from collections.abc import Callable, Iterable
from functools import reduce
from itertools import batched
from operator import add, and_, or_
from typing import Any

import numpy as np

from ..grid import Box

__all__ = ["DEAD", "SOLVED", "choose_branch", "narrow_band"]

Masks = Any  # a uint16 array with an entry for each node, a NumPy scalar, or a SIMD tracer
MiniRow = tuple[int, int]  # a line and a box, numbered within their band or stack
MiniRowCells = dict[MiniRow, list[Masks]]
MiniRowMasks = dict[MiniRow, Masks]  # a set of digits for each mini-row

# What `choose_branch` returns in place of a cell's index.
SOLVED = 0xFFFF
DEAD = 0xFFFE
EMPTY_MASK = np.uint16(0)


def count_digits(masks: Masks) -> Masks:
    """The number of digits in each mask."""
    return np.bitwise_count(masks).astype(np.uint16)


def unite_masks(masks: Iterable[Masks]) -> Masks:
    """The digits that are in any of the masks."""
    first, *others = list(masks) or [EMPTY_MASK]
    return reduce(or_, others, first)


def keep_lowest_digit(masks: Masks) -> Masks:
    """The lowest digit alone. Negation flips every bit above the lowest 1, and no other."""
    return masks & -masks


def keep_single_digit(masks: Masks) -> Masks:
    """Each mask that has one digit, and 0 for the others.

    `masks ^ below` has the lowest 1 and all the bits under it, so it exceeds `below` only if there
    is no higher 1. The rest compiles to one saturating subtraction.
    """
    below = masks - 1
    return np.maximum(masks ^ below, below) - below


def drop_lowest_digits(masks: Masks, count: int) -> Masks:
    """What remains without the `count` lowest digits: 0 unless there are more than `count`.

    For a small `count` this is faster than `count_digits`.
    """
    for _ in range(count):
        masks = masks & (masks - 1)
    return masks


def make_full_mask(side: int) -> Masks:
    """The mask of the digits from 1 to `side`."""
    return np.uint16(2**side - 1)


def unite_all_except(masks: list[Masks], index: int) -> Masks:
    """The union of all but `masks[index]`, from a prefix and a suffix that other calls share."""
    return unite_masks(unite_masks(part) for part in (masks[:index], masks[:index:-1]) if part)


def unite_other_mini_rows(masks: MiniRowMasks, mini_row: MiniRow) -> tuple[Masks, Masks]:
    """The union of `masks` over the other mini-rows of its line, and over those of its box."""
    line, box = mini_row
    in_line = [masks[i, j] for i, j in sorted(masks) if i == line]
    in_box = [masks[i, j] for i, j in sorted(masks) if j == box]
    return unite_all_except(in_line, box), unite_all_except(in_box, line)


def compute_lower_bound(
    cells: list[Masks], upper: MiniRowMasks, mini_row: MiniRow, side: int
) -> Masks:
    """The digits that a mini-row must hold, given those that each mini-row may hold.

    They are (a) the digits of its solved cells; (b) all that it may hold, if they just fill it;
    and (c) those that no other mini-row of its line, or of its box, may hold.
    """
    solved = unite_masks(map(keep_single_digit, cells))
    has_surplus = drop_lowest_digits(upper[mini_row], len(cells)) > 0
    in_line, in_box = unite_other_mini_rows(upper, mini_row)
    nowhere_else = make_full_mask(side) & ~(in_line & in_box)
    return np.where(has_surplus, solved, upper[mini_row]) | nowhere_else


def compute_allowed(mini_row: MiniRow, upper: MiniRowMasks, lower: MiniRowMasks, m: int) -> Masks:
    """Step 1: the digits that fit in the mini-row's m cells, and that no other mini-row needs."""
    is_full = drop_lowest_digits(lower[mini_row], m - 1) > 0
    fitting = np.where(is_full, upper[mini_row] & lower[mini_row], upper[mini_row])
    return fitting & ~unite_masks(unite_other_mini_rows(lower, mini_row))


def narrow_cells(cells: list[Masks], lower: Masks, allowed: Masks) -> list[Masks]:
    """Step 2: a cell takes a digit of `lower` that only it can hold, or keeps what is allowed."""
    in_two_cells = unite_masks(cell & unite_masks(cells[:i]) for i, cell in enumerate(cells))
    forced = [cell & (lower & ~in_two_cells) for cell in cells]
    return [
        np.where(digits > 0, keep_lowest_digit(digits), cell & allowed)
        for cell, digits in zip(cells, forced, strict=True)
    ]


def find_conflicts(
    upper: MiniRowMasks, lower: MiniRowMasks, allowed: MiniRowMasks, m: int
) -> Masks:
    """Step 3: a number for each node, which is 0 unless the node is dead."""
    too_few = reduce(np.minimum, (drop_lowest_digits(x, m - 1) for x in upper.values())) < 1
    too_many = unite_masks(drop_lowest_digits(x, m) for x in lower.values())
    not_allowed = unite_masks(lower[s] & ~allowed[s] for s in lower)
    return np.where(too_few, 1, too_many | not_allowed)


def narrow_band(mini_rows: MiniRowCells, side: int) -> tuple[MiniRowCells, Masks]:
    """Apply the mini-row rule to a band or stack. Return its new cells, and its conflicts.

    >>> one, blank = np.uint16([0b0001]), np.uint16([0b1111])
    >>> band = {(line, box): [blank, blank] for line in (0, 1) for box in (0, 1)}
    >>> after, conflicts = narrow_band(band | {(0, 0): [one, blank]}, 4)
    >>> bin(after[0, 1][0].item()), conflicts.item()
    ('0b1110', 0)
    """
    m = len(mini_rows[0, 0])
    upper = {s: unite_masks(mini_rows[s]) for s in mini_rows}
    lower = {s: compute_lower_bound(mini_rows[s], upper, s, side) for s in mini_rows}
    allowed = {s: compute_allowed(s, upper, lower, m) for s in mini_rows}
    narrowed = {s: narrow_cells(mini_rows[s], lower[s], allowed[s]) for s in mini_rows}
    return narrowed, find_conflicts(upper, lower, allowed, m)


def reduce_units(operation: Callable[..., Masks], cells: list[Masks], box: Box) -> list[Masks]:
    """Reduce the cells of each of `box.units()`. Rows and boxes share the work on mini-rows."""
    height, width = box
    side = box.side
    mini_rows = [reduce(operation, mini_row) for mini_row in batched(cells, width, strict=True)]
    rows = batched(mini_rows, height, strict=True)
    columns = [cells[column::side] for column in range(side)]
    bands = batched(mini_rows, height**2, strict=True)
    boxes = [band[stack::height] for band in bands for stack in range(height)]
    return [reduce(operation, unit) for unit in [*rows, *columns, *boxes]]


def select_branch_cell(cells: list[Masks], box: Box) -> Masks:
    """The unsolved cell with fewest candidates, and then most in its units; or else SOLVED.

    A cell's rank is 256 × (its candidates − 1) − the candidates in its three units, which wraps
    round if it is solved. Ties go to the first column and then row, as seeded puzzles require.
    """
    side = box.side
    counts = list(map(count_digits, cells))
    unit_counts = reduce_units(add, counts, box)
    if side > 9:  # so that three of them stay below 256
        unit_counts = [count >> 2 for count in unit_counts]
    best_index: Masks = np.uint16(SOLVED)
    best_rank: Masks = np.uint16(256 * (side - 1))  # above the rank of any unsolved cell
    for column in range(side):
        keys = []  # 16 × rank + row, without the term that the whole column shares
        for row in range(side):
            row_and_box = unit_counts[row] + unit_counts[2 * side + box.number((row, column))]
            keys.append(4096 * counts[row * side + column] - (16 * row_and_box + (4096 - row)))
        key = reduce(np.minimum, keys)
        rank = (key >> 4) - unit_counts[side + column]
        best_index = np.where(rank < best_rank, (key & 15) * side + column, best_index)
        best_rank = np.minimum(rank, best_rank)
    return best_index


def choose_branch(cells: list[Masks], box: Box) -> Masks:
    """For each node: DEAD, SOLVED, or the index of the cell to guess, in reading order.

    >>> blank, pair = np.uint16([0b1111]), np.uint16([0b0101])
    >>> choose_branch([blank] * 5 + [pair] + [blank] * 10, Box(2, 2)).item()
    5
    """
    has_empty_cell = reduce(np.minimum, cells) < 1
    missing = make_full_mask(box.side) & ~reduce(and_, reduce_units(or_, cells, box))
    return np.where(has_empty_cell | (missing > 0), DEAD, select_branch_cell(cells, box))
