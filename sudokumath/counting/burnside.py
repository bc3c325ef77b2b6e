"""Counting essentially different grids by Burnside's lemma.

A grid up to relabelling is a partition of the cells into templates. The moves act on
partitions, and the orbits are counted. A fixed partition is a union of blocks, which
`templates` defines.

References
----------
Russell and Jarvis (2006), Mathematics of Sudoku II.
"""

from math import factorial

import numpy as np

from .._progress import ProgressBar
from ..compiler import allocating_kernel, precompile_kernel
from ..grid import Array, Box, as_box
from ..symmetry.conjugacy import list_line_orders, list_move_classes
from ..symmetry.orbits import orbit_labels
from ..symmetry.permutations import line_move, transposition
from .bands import normalise_box_shape
from .grids import count_grids
from .templates import (
    build_incidence_bitsets,
    compute_block_lengths,
    compute_cycle_bits,
    list_templates,
)

__all__ = ["TemplatePartitions", "count_covers", "count_essential_grids"]

COMMUTING_MOVES_PER_SUBGROUP = 3  # more would merge more orbits, but take longer than they save


def count_essential_grids(box: tuple[int, int], *, progress: bool = True) -> int:
    """Count the grids, when those that differ by a move and a relabelling count as one.

    Parameters
    ----------
    box : tuple of int
        The (rows, columns) of a box: 2 × 2, 2 × 3, 2 × 4 or 3 × 3, either way round.
    progress : bool, default True
        Whether to show a progress bar after a second.

    Returns
    -------
    int

    Raises
    ------
    SudokuError
        If `box` is not one of those shapes.

    Examples
    --------
    >>> count_essential_grids((2, 2))
    2
    """
    box = as_box(box)
    normalise_box_shape(box)  # raises if the identity's term cannot be counted
    partitions = TemplatePartitions(box)
    classes = list_move_classes(box)
    precompile_kernel(count_covers, *np.zeros((2, 0), np.int64), 0, 0, progress=progress)
    fixed_total = 0
    with ProgressBar("classes", enabled=progress, total=len(classes)) as bar:
        for move, class_size in classes:
            fixed_total += class_size * partitions.count_fixed(move)
            bar.update(1)
    return divide_exactly(fixed_total, sum(class_size for _, class_size in classes))


def divide_exactly(dividend: int, divisor: int) -> int:
    """The quotient, which the mathematics says is an integer."""
    if dividend % divisor:
        raise ArithmeticError(f"{dividend} is not a multiple of {divisor}")
    return dividend // divisor


@allocating_kernel
def count_covers(masks: Array, multiplicities: Array, start: int, cycle_count: int) -> int:
    """Count the exact covers of the cycles that extend `start`, by dynamic programming.

    There are `multiplicities[i]` blocks that cover the set of cycles `masks[i]`.

    >>> count_covers(np.int64([0b001, 0b110]), np.int64([2, 5]), 0b001, 3)
    5
    """
    is_disjoint = masks & start == 0
    masks = masks[is_disjoint]
    multiplicities = multiplicities[is_disjoint]
    lowest_cycles = masks & -masks
    count_by_covered = {}
    count_by_covered[int(start)] = 1
    for cycle in range(int(cycle_count)):  # all earlier cycles are covered
        begins_here = lowest_cycles == 1 << cycle
        options = masks[begins_here]
        weights = multiplicities[begins_here]
        for covered in [covered for covered in count_by_covered if not covered >> cycle & 1]:
            count = count_by_covered.pop(covered)
            for i in (options & covered == 0).nonzero()[0]:
                union = covered | int(options[i])
                count_by_covered[union] = count_by_covered.get(union, 0) + count * int(weights[i])
    return count_by_covered.get((1 << int(cycle_count)) - 1, 0)


class TemplatePartitions:
    """The partitions of one board. They are too many to list, so only the templates are stored.

    >>> TemplatePartitions(Box(2, 2)).count_fixed(transposition(4))
    2
    """

    def __init__(self, box: Box) -> None:
        self.box = box
        self.templates = list_templates(box)
        self._incidence = build_incidence_bitsets(self.templates)
        identity = np.arange(box.side)
        rows = list_line_orders(box.columns, box.rows)
        columns = list_line_orders(box.rows, box.columns)
        # The sets of moves in which `label_orbits` looks for ones that commute with a given move.
        self._subgroups = [line_move(rows, identity), line_move(identity, columns)]
        if box.rows == box.columns:
            self._subgroups += [line_move(rows, rows), transposition(box.side)[None]]

    def count_fixed(self, move: Array) -> int:
        """The number of partitions that `move` leaves unchanged."""
        side = self.box.side
        if np.array_equal(move, np.arange(side**2)):
            return divide_exactly(count_grids(self.box), factorial(side))
        lengths = compute_block_lengths(self.templates, move, self._incidence)
        templates = self.templates[lengths > 0]
        if not np.bincount(templates.ravel(), minlength=side**2).all():
            return 0  # some cell is in no block
        pair_count = self._count_partition_template_pairs(move, templates, lengths[lengths > 0])
        return divide_exactly(pair_count, side)

    def _count_partition_template_pairs(self, move: Array, templates: Array, lengths: Array) -> int:
        """The pairs of a fixed partition and one of its templates, given those in blocks."""
        cycle_bits = compute_cycle_bits(move)
        cycle_count = int(cycle_bits.max()).bit_length()
        block_masks = np.bitwise_or.reduce(cycle_bits[templates], axis=1)
        masks, first_indices, counts = np.unique(block_masks, return_index=True, return_counts=True)
        multiplicities = counts // lengths[first_indices]  # a block occurs once for each template
        representatives = self.label_orbits(templates, move)
        starts, weights = np.unique(block_masks[representatives], return_counts=True)
        return sum(
            weight * count_covers(masks, multiplicities, start, cycle_count)
            for start, weight in zip(starts.tolist(), weights.tolist(), strict=True)
        )

    def label_orbits(self, templates: Array, move: Array) -> Array:
        """Label the templates of the blocks by orbit, under some of the centraliser of `move`."""
        rng = np.random.default_rng(0)
        generators = [move]
        for subgroup in self._subgroups:
            commuting = subgroup[(subgroup[:, move] == move[subgroup]).all(axis=1)]
            generators += list(rng.permutation(commuting)[:COMMUTING_MOVES_PER_SUBGROUP])
        rows, columns = np.divmod(np.arange(len(move)), self.box.side)
        cell_keys = columns * np.int64(self.box.side) ** rows[::-1]  # the sum sorts the templates
        # A generator permutes the templates, so sorting their images gives its inverse.
        actions = [np.argsort(cell_keys[g][templates].sum(axis=1)) for g in generators]
        return orbit_labels(len(templates), actions)
