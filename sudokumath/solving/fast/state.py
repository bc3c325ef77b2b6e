"""The state of the search kernel, as named views of a few arrays.

Numba spends about a microsecond on each named tuple that Python passes to a kernel, which is too
long for one puzzle. So Python passes plain arrays, and both sides name their rows here.
"""

from math import ceil
from typing import NamedTuple

import numpy as np

from ...compiler import LANES, kernel_function
from ...grid import Array, Box
from .simd_memory import allocate_aligned
from .simd_propagation import Scratch


class Counters(NamedTuple):
    """The progress of each puzzle. Every field is int64, of shape (puzzle_count,)."""

    solution_counts: Array
    remaining_solution_counts: Array  # until the limit; 0 stops the search of the puzzle
    guess_counts: Array
    is_stalled: Array  # 1 if the puzzle took too many guesses, and is left to the SAT solver


class Lanes(NamedTuple):
    """The work of each SIMD lane: lane i has the nodes `stacks[bottoms[i]:tops[i], i]` to go.

    The last of them is kept in `top_nodes` instead, where it is propagated without being copied.
    """

    top_nodes: Array  # uint16 (LANES, node_width): a view of `Scratch.nodes`
    stacks: Array  # uint16 (N² + 1, LANES, node_width); each guess solves a cell, so this is enough
    puzzle_indices: Array  # int64 (LANES,)
    bottoms: Array  # int64 (LANES,)
    tops: Array  # int64 (LANES,)
    next_puzzle: Array  # int64; entry 0 is the index of the first puzzle not yet started


class Workspace(NamedTuple):
    """The arrays behind `Lanes` and `Scratch`. They can serve one search after another."""

    stacks: Array
    lane_table: Array  # int64 (4, LANES)
    scratch_table: Array  # uint16 (4, LANES * node_width)


def compute_node_width(box: Box) -> int:
    """The number of cells, rounded up to a whole number of vectors."""
    return LANES * ceil(box.side**2 / LANES)


def allocate_workspace(box: Box) -> Workspace:
    """A workspace in which every lane is idle."""
    node_width = compute_node_width(box)
    return Workspace(
        stacks=allocate_aligned(box.side**2 + 1, LANES, node_width),
        lane_table=np.zeros((4, LANES), np.int64),
        scratch_table=allocate_aligned(4, LANES * node_width),
    )


@kernel_function
def view_counters(table: Array) -> Counters:
    """Name the rows of an int64 array of shape (4, puzzle_count)."""
    return Counters(table[0], table[1], table[2], table[3])


@kernel_function
def view_lanes(stacks: Array, table: Array, scratch_table: Array) -> Lanes:
    """Name the lanes' parts of a `Workspace`."""
    top_nodes = scratch_table[0].reshape(stacks.shape[1:])
    return Lanes(top_nodes, stacks, table[0], table[1], table[2], table[3])


@kernel_function
def view_scratch(table: Array) -> Scratch:
    """Name the rows of `Workspace.scratch_table`. The four single vectors share the last row."""
    last = table[3]
    return Scratch(
        table[0], table[1], table[2], last, last[LANES:], last[2 * LANES :], last[3 * LANES :]
    )
