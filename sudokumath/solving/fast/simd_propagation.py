"""One round of `propagation`, compiled for a node in each SIMD lane.

The nodes arrive one after another. Once transposed, each cell is a vector with a lane for each
node, and all the nodes are narrowed at once.
"""

from functools import reduce
from itertools import product
from operator import add
from typing import NamedTuple

import numpy as np

from ...compiler import LANES, inline_function, simd_function
from ...grid import Array, Box
from ..propagation import (
    DEAD,
    Masks,
    choose_branch,
    count_digits,
    narrow_band,
    reduce_units,
    unite_masks,
)
from .simd_memory import transpose_block

BLOCK_SIZE = LANES**2  # the entries that are transposed at a time


class Scratch(NamedTuple):
    """The buffers of one round, all uint16. A node is padded to `node_width` entries."""

    nodes: Array  # (LANES * node_width,): one node after another, for input and output
    cell_vectors: Array  # (node_width * LANES,): one cell after another
    transposed_cell_vectors: Array  # the same, for the transposed board
    conflicts: Array  # (LANES,): non-zero if the node is dead
    changes: Array  # (LANES,): the digits that the second pass removed from some cell
    statuses: Array  # (LANES,): the result of `choose_branch`
    surpluses: Array  # (LANES,): the number of candidates beyond one for each cell


@simd_function
def clear_vector(vector: Array) -> None:
    """Set every lane to 0, in one store."""
    vector[0] &= 0


@simd_function
def narrow_and_transpose_band(
    band: Array, transposed_band: Array, conflicts: Array, height: int, width: int
) -> None:
    """Narrow `band`, write it to `transposed_band`, and add to `conflicts`."""
    side = height * width
    cells = {
        (row, box): [(row, box * width + i) for i in range(width)]
        for row, box in product(range(height), repeat=2)
    }
    before = {mini_row: [band[r * side + c] for r, c in cells[mini_row]] for mini_row in cells}
    after, new_conflicts = narrow_band(before, side)
    for mini_row in cells:
        for (r, c), masks in zip(cells[mini_row], after[mini_row], strict=True):
            transposed_band[c * side + r] = masks
    conflicts[0] |= new_conflicts


@simd_function
def record_changes(before: Array, after: Array, changes: Array, cell_count: int) -> None:
    """Add to `changes` the digits in which the first `cell_count` cells differ."""
    changes[0] |= unite_masks(before[i] ^ after[i] for i in range(cell_count))


@simd_function
def compute_statuses(
    cell_vectors: Array,
    conflicts: Array,
    statuses: Array,
    surpluses: Array,
    height: int,
    width: int,
) -> None:
    """Fill in `statuses` and `surpluses`."""
    box = Box(height, width)
    cells: list[Masks] = [cell_vectors[i] for i in range(box.side**2)]
    statuses[0] = np.where(conflicts[0] > 0, DEAD, choose_branch(cells, box))
    row_counts = reduce_units(add, list(map(count_digits, cells)), box)[: box.side]
    surpluses[0] = reduce(add, row_counts) - len(cells)


@inline_function
def propagate_nodes(scratch: Scratch, height: int, width: int, side: int, vectors: int) -> None:
    """Make two passes over `scratch.nodes`, and set its statuses. A node is `vectors` long."""
    source = scratch.cell_vectors
    target = scratch.transposed_cell_vectors
    spare = scratch.nodes
    for i in range(vectors):
        transpose_block(scratch.nodes[i * LANES :], vectors, source[i * BLOCK_SIZE :], 1)
    clear_vector(scratch.conflicts)
    clear_vector(scratch.changes)
    for half_sweep in range(4):  # each transposes the board, so that its stacks become its bands
        if height == width or half_sweep % 2 == 0:
            for top in range(0, side * LANES, height * LANES):
                band = source[top * side :]
                narrow_and_transpose_band(band, target[top:], scratch.conflicts, height, width)
        else:
            for top in range(0, side * LANES, width * LANES):
                band = source[top * side :]
                narrow_and_transpose_band(band, target[top:], scratch.conflicts, width, height)
        source, target, spare = target, spare, source
    for row in range(side):  # `target` still holds the result of the first pass
        start = row * side * LANES
        record_changes(target[start:], source[start:], scratch.changes, side)
    compute_statuses(source, scratch.conflicts, scratch.statuses, scratch.surpluses, height, width)
    for i in range(vectors):
        transpose_block(source[i * BLOCK_SIZE :], 1, scratch.nodes[i * LANES :], vectors)
