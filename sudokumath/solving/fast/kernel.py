"""The fast solver's compiled search: depth-first in each SIMD lane, with work stealing.

A search *node* holds a mask of candidates for each cell, and each lane has a stack of nodes. In a
round, `propagate_nodes` narrows the top node of every lane at once. Each lane then keeps its node
for another round, branches on it, or counts its solutions and pops it.

References
----------
Blumofe and Leiserson (1999), Scheduling multithreaded computations by work stealing.
"""

from collections.abc import Callable

import numpy as np

from ...compiler import LANES, count_bits, find_lowest_bit, kernel, kernel_function
from ...grid import Array, Box
from ..propagation import DEAD, SOLVED
from .simd_memory import copy_vectors
from .simd_propagation import propagate_nodes
from .state import Lanes, compute_node_width, view_counters, view_lanes, view_scratch

RECTANGLE_CORNER_COUNT = 4
MAX_SURPLUS_TO_GUESS = 30  # with at most this surplus, a guess is faster than another round

type SearchKernel = Callable[[Array, Array, Array, Array, Array, Array, bool, int, int], bool]


@kernel_function
def assign_lane(lanes: Lanes, lane: int, puzzle_index: int, node_count: int) -> None:
    """Reset a lane to 1 node, its top node, or to 0 nodes."""
    lanes.puzzle_indices[lane] = puzzle_index
    lanes.bottoms[lane] = 0
    lanes.tops[lane] = node_count


@kernel_function
def refill_lanes(lanes: Lanes, puzzles: Array, remaining_solution_counts: Array, side: int) -> int:
    """Load the next puzzles into the lanes that have finished. Return the number of busy lanes."""
    busy_count = LANES
    for lane in range(LANES):
        has_nodes = lanes.tops[lane] > lanes.bottoms[lane]
        if has_nodes and remaining_solution_counts[lanes.puzzle_indices[lane]] > 0:
            continue
        puzzle_index = lanes.next_puzzle[0]
        if puzzle_index == len(puzzles):
            assign_lane(lanes, lane, 0, 0)
            busy_count -= 1
            continue
        puzzle = puzzles[puzzle_index]
        node = lanes.top_nodes[lane]
        for cell in range(side * side):
            mask = 1 << abs(np.int64(puzzle[cell])) >> 1
            node[cell] = mask if puzzle[cell] > 0 else mask ^ (1 << side) - 1
        assign_lane(lanes, lane, puzzle_index, 1)
        lanes.next_puzzle[0] += 1
    return busy_count


@kernel_function
def steal_work(lanes: Lanes, vectors: int) -> None:
    """Let each idle lane take the bottom node of a lane that has two or more."""
    victim = 0
    for lane in range(LANES):
        if lanes.tops[lane] == lanes.bottoms[lane]:
            while lanes.tops[victim] - lanes.bottoms[victim] < 2:
                victim += 1
                if victim == LANES:
                    return
            bottom_node = lanes.stacks[lanes.bottoms[victim], victim]
            copy_vectors(bottom_node, lanes.top_nodes[lane], vectors)
            assign_lane(lanes, lane, lanes.puzzle_indices[victim], 1)
            lanes.bottoms[victim] += 1


@kernel_function
def push_branches(lanes: Lanes, lane: int, cell: int, vectors: int) -> None:
    """Replace the top node by two: `cell` loses its lowest candidate, or on top, keeps only it."""
    node = lanes.top_nodes[lane]
    alternative = lanes.stacks[lanes.tops[lane] - 1, lane]
    lowest_candidate = 1 << find_lowest_bit(node[cell])
    copy_vectors(node, alternative, vectors)
    alternative[cell] ^= lowest_candidate
    node[cell] = lowest_candidate
    lanes.tops[lane] += 1


@kernel_function
def pop_node(lanes: Lanes, lane: int, vectors: int) -> None:
    """Discard the top node."""
    lanes.tops[lane] -= 1
    if lanes.tops[lane] > lanes.bottoms[lane]:
        copy_vectors(lanes.stacks[lanes.tops[lane] - 1, lane], lanes.top_nodes[lane], vectors)


@kernel_function
def is_rectangle_corner(node: Array, cell: int, height: int, width: int) -> bool:
    """Whether `cell` is a corner of a rectangle in two boxes, whose corners have equal masks."""
    side = height * width
    row = other_row = cell // side
    column = other_column = cell % side
    for i in range(side):
        if (i != row) & (node[i * side + column] == node[cell]):
            other_row = i
        if (i != column) & (node[row * side + i] == node[cell]):
            other_column = i
    has_neighbours = (other_row != row) & (other_column != column)
    in_two_boxes = (other_row // height == row // height) != (
        other_column // width == column // width
    )
    has_opposite = node[other_row * side + other_column] == node[cell]
    return bool(has_neighbours & in_two_boxes & has_opposite)


@kernel_function
def masks_to_digits(node: Array, digits: Array) -> None:
    """Convert the masks of a solved node to digits."""
    for cell in range(len(digits)):
        digits[cell] = find_lowest_bit(node[cell]) + 1


def build_kernel(height: int, width: int) -> SearchKernel:
    """The search kernel for boxes of `height` × `width`, which it holds as constants."""
    side = height * width
    vectors = compute_node_width(Box(height, width)) // LANES

    @kernel
    def advance_search(
        puzzles: Array,
        counter_table: Array,
        solutions: Array,
        stacks: Array,
        lane_table: Array,
        scratch_table: Array,
        allow_stealing: bool,
        round_count: int,
        max_guesses_per_solution: int,
    ) -> bool:
        """Search for up to `round_count` rounds, and return whether every puzzle is finished.

        `puzzles` is int8 (puzzle_count, N²), where d > 0 is a clue, 0 is a blank, and −d is a blank
        that may not hold d. `solutions` is uint8 (puzzle_count, capacity, N²), and receives the
        first `capacity` solutions of each puzzle.
        """
        counters = view_counters(counter_table)
        scratch = view_scratch(scratch_table)
        lanes = view_lanes(stacks, lane_table, scratch_table)
        solution_counts = counters.solution_counts
        remaining_counts = counters.remaining_solution_counts
        capacity = solutions.shape[1]
        is_counting_only = capacity == 0
        # It pays to guess when few digits are changing, but that affects which solution is first.
        max_changes_to_guess = side // 2 if allow_stealing else 0
        for _ in range(round_count):
            busy_count = refill_lanes(lanes, puzzles, remaining_counts, side)
            if busy_count == 0:
                lanes.next_puzzle[0] = 0  # the workspace is ready for another search
                return True
            if allow_stealing and busy_count < LANES:
                steal_work(lanes, vectors)
            propagate_nodes(scratch, height, width, side, vectors)
            for lane in range(LANES):
                node = lanes.top_nodes[lane]
                puzzle = lanes.puzzle_indices[lane]
                status = scratch.statuses[lane]
                surplus = scratch.surpluses[lane]
                is_idle = (lanes.tops[lane] == lanes.bottoms[lane]) | (
                    remaining_counts[puzzle] == 0
                )
                is_changing = count_bits(scratch.changes[lane]) > max_changes_to_guess
                if is_idle | (is_changing & (status < DEAD) & (surplus > MAX_SURPLUS_TO_GUESS)):
                    continue
                new_count = 1 if status == SOLVED else 0
                if status >= DEAD:  # or SOLVED
                    if new_count and solution_counts[puzzle] < capacity:
                        masks_to_digits(node, solutions[puzzle, solution_counts[puzzle]])
                elif (
                    is_counting_only
                    and surplus == RECTANGLE_CORNER_COUNT
                    and is_rectangle_corner(node, status, height, width)
                ):
                    # Only the corners are unsolved, so they can be filled in exactly two ways.
                    new_count = min(2, remaining_counts[puzzle])
                else:
                    push_branches(lanes, lane, status, vectors)
                    counters.guess_counts[puzzle] += 1
                    max_guesses = max_guesses_per_solution * (solution_counts[puzzle] + 1)
                    if counters.guess_counts[puzzle] > max_guesses:
                        counters.is_stalled[puzzle] = 1
                        remaining_counts[puzzle] = 0
                    continue
                pop_node(lanes, lane, vectors)
                solution_counts[puzzle] += new_count
                remaining_counts[puzzle] -= new_count
        return False

    search_kernel: SearchKernel = advance_search
    return search_kernel
