"""The kernel that enumerates hitting sets of the unavoidable sets, with few cells outside a band.

Each node picks an unavoidable set that its clues miss, and tries each live cell of it as the next
clue. A cell that has been tried is dead in the later branches, so no set of clues occurs twice.
A node is pruned when it has more disjoint sets to hit than clues left. With one or two clues left,
it looks ahead, and tries only the cells with which every set can be hit.

References
----------
McGuire, Tugemann and Civario (2014), There is no 16-clue Sudoku.
"""

from typing import NamedTuple

import numpy as np

from ..compiler import find_lowest_bit, kernel, kernel_function
from ..grid import Array, Grid
from .bitset import (
    EMPTY_SET,
    UNIVERSAL_SET,
    WORD_BITS,
    Bitset,
    assign_bit_indices,
    bitsets_to_masks,
    count_cells,
    find_first_cell,
    has_intersection,
    intersect_bitsets,
    is_outside_band,
    make_singleton,
    masks_to_bitsets,
    pack_words,
    store_bitset,
    subtract_bitsets,
    unite_bitsets,
)
from .trades import TradeState, advance_trade_search

SET_COUNT_THRESHOLD = 32  # `find_smallest_set` examines at most this many sets
MAX_LOOKAHEAD_BUDGET = 2  # `can_hit_all_sets` decides exactly for at most this many clues
SPLIT_DEPTH = 5  # the depth whose subtrees are divided among the workers
NODES_PER_CALL = 500_000
UNIQUENESS_CHECK_COST = 20_000  # what one check counts as, towards NODES_PER_CALL
#: A node of the search. `untried_cells` is UNIVERSAL_SET until the node has been expanded.
NODE_DTYPE = np.dtype(
    [
        ("clues", "i8", 2),
        ("live_cells", "i8", 2),
        ("untried_cells", "i8", 2),
        ("clue_budget", "i8"),
        ("outside_budget", "i8"),
    ]
)


class BandSearch(NamedTuple):
    """Some unavoidable sets of a grid, and one worker's position in the search for one band."""

    trades: TradeState
    sets: Array  # int64 (group_count, 64, 2): bitsets, first those that lie outside the band
    outside_group_count: int
    hit_masks: (
        Array  # uint64 (128, group_count): bit i of [cell, g] says that cell is in sets[g, i]
    )
    unhit_masks: Array  # uint64 (N² + 1, group_count): the sets that the node at each depth misses
    stack: Array  # (N² + 1,) of NODE_DTYPE
    node_counts: Array  # int64 (N² + 1 + SPLIT_DEPTH,): the nodes visited at each depth
    missed_set: Array  # int64 (1, 2): the output of `has_second_solution`
    bit_indices: Array  # int64 (N, N)

    @classmethod
    def from_masks(
        cls,
        grid: Grid,
        band_mask: Array,
        outside_sets: Array,
        other_sets: Array,
        required: Array,
        clue_budget: int,
        outside_budget: int,
    ) -> BandSearch:
        """The root, with `clue_budget` clues to add, `outside_budget` of them outside the band.

        Every set of cells is a mask. `outside_sets` miss the band, and `other_sets` intersect it.
        """
        bit_indices = assign_bit_indices(band_mask)
        outside_groups = pad_to_groups(masks_to_bitsets(outside_sets, bit_indices))
        other_groups = pad_to_groups(masks_to_bitsets(other_sets, bit_indices))
        sets = np.concatenate([outside_groups, other_groups])

        incidence = bitsets_to_masks(sets.reshape(-1, 2), np.arange(2 * WORD_BITS))  # [set, cell]
        hit_masks = pack_words(incidence.T).view(np.uint64)
        depth_count = required.size + 1
        unhit_masks = np.zeros((depth_count, len(sets)), np.uint64)
        unhit_masks[0] = np.bitwise_or.reduce(hit_masks)  # every set, and none of the padding

        stack = np.zeros(depth_count, NODE_DTYPE)
        stack["clues"][0] = masks_to_bitsets(required, bit_indices)
        stack["live_cells"][0] = masks_to_bitsets(~required, bit_indices)
        stack["untried_cells"][0] = UNIVERSAL_SET
        stack["clue_budget"][0] = clue_budget
        stack["outside_budget"][0] = outside_budget
        return cls(
            trades=TradeState.from_grid(grid, bit_indices),
            sets=sets,
            outside_group_count=len(outside_groups),
            hit_masks=hit_masks,
            unhit_masks=unhit_masks,
            stack=stack.view(np.recarray),
            node_counts=np.zeros(depth_count + SPLIT_DEPTH, np.int64),
            missed_set=np.zeros((1, 2), np.int64),
            bit_indices=bit_indices,
        )


def pad_to_groups(bitsets: Array) -> Array:
    """Reshape bitsets into groups of 64, padding the last with empty sets."""
    return np.pad(bitsets, [(0, -len(bitsets) % WORD_BITS), (0, 0)]).reshape(-1, WORD_BITS, 2)


@kernel_function
def pop_unhit_set(search: BandSearch, group: int, unhit: np.uint64) -> tuple[Array, np.uint64]:
    """The first set of `group` that has its bit in `unhit`, and `unhit` without that bit."""
    return search.sets[group, find_lowest_bit(unhit)], unhit & (unhit - np.uint64(1))


@kernel_function
def find_smallest_set(search: BandSearch, depth: int, groups: range, budget: int) -> Bitset:
    """The live cells of the set that has fewest, among the first unhit sets of `groups`.

    That is EMPTY_SET if more than `budget` of those are disjoint, and UNIVERSAL_SET if all are hit.
    """
    live = search.stack[depth].live_cells
    max_set_count = SET_COUNT_THRESHOLD if budget > MAX_LOOKAHEAD_BUDGET else 1
    smallest = UNIVERSAL_SET
    set_count = 0
    disjoint_count = 0  # disjoint sets need a clue each
    covered = EMPTY_SET  # their union
    for group in groups:
        unhit = search.unhit_masks[depth, group]
        while unhit:
            unavoidable, unhit = pop_unhit_set(search, group, unhit)
            cells = intersect_bitsets(unavoidable, live)
            if count_cells(cells) < count_cells(smallest):
                smallest = cells
            if not has_intersection(cells, covered):
                disjoint_count += 1
                covered = unite_bitsets(covered, cells)
            if disjoint_count > budget or smallest == EMPTY_SET:
                return EMPTY_SET
            set_count += 1
            if set_count == max_set_count:
                return smallest
    return smallest


@kernel_function
def can_hit_all_sets(
    search: BandSearch, depth: int, groups: range, cell: int, last_cells: Bitset
) -> bool:
    """Whether `cell` and at most one of `last_cells` hit all the unhit sets of `groups`."""
    for group in groups:
        unhit = search.unhit_masks[depth, group] & ~search.hit_masks[cell, group]
        while unhit:
            unavoidable, unhit = pop_unhit_set(search, group, unhit)
            last_cells = intersect_bitsets(last_cells, unavoidable)
            if last_cells == EMPTY_SET:
                return False
    return True


@kernel_function
def select_branch_cells(search: BandSearch, depth: int, groups: range, budget: int) -> Bitset:
    """Live cells of which one must be a clue, if `budget` more clues are to hit these sets.

    That is EMPTY_SET if the sets cannot all be hit, and UNIVERSAL_SET if they have been.
    """
    cells = find_smallest_set(search, depth, groups, budget)
    if budget > MAX_LOOKAHEAD_BUDGET or cells == UNIVERSAL_SET:
        return cells
    live = search.stack[depth].live_cells
    last_cells = intersect_bitsets(live, UNIVERSAL_SET if budget > 1 else EMPTY_SET)
    unchecked = cells
    while count_cells(unchecked):
        cell = find_first_cell(unchecked)
        unchecked = subtract_bitsets(unchecked, make_singleton(cell))
        if not can_hit_all_sets(search, depth, groups, cell, last_cells):
            cells = subtract_bitsets(cells, make_singleton(cell))
    return cells


@kernel_function
def expand_node(search: BandSearch, depth: int) -> Bitset:
    """`select_branch_cells` for the sets outside the band or, once those are hit, for the rest."""
    node = search.stack[depth]
    live_outside = node.live_cells[0] * (node.outside_budget > 0)
    live_inside = node.live_cells[1] * (node.clue_budget > 0)
    store_bitset(node.live_cells, (live_outside, live_inside))
    outside_groups = range(search.outside_group_count)
    cells = select_branch_cells(search, depth, outside_groups, node.outside_budget)
    if cells == UNIVERSAL_SET:
        other_groups = range(search.outside_group_count, len(search.sets))
        cells = select_branch_cells(search, depth, other_groups, node.clue_budget)
    return cells


@kernel_function
def has_second_solution(search: BandSearch, clues: Bitset) -> bool:
    """Whether `clues` miss any unavoidable set at all. If so, put a small one in `missed_set`."""
    state = search.trades
    cell_count = count_cells(state.all_cells)
    for max_size in (18, 22, cell_count):  # iterative deepening
        fixed = clues
        depth = np.int64(-1)  # for a literal, Numba would compile the callee a second time
        while fixed != state.all_cells:
            fixed, depth, count = advance_trade_search(
                state, fixed, depth, max_size, search.missed_set
            )
            if count:
                return True
        if max_size + count_cells(clues) >= cell_count:
            break
    return False


@kernel_function
def misses_listed_set(search: BandSearch, clues: Bitset) -> bool:
    """Whether `clues` miss one of `search.sets`: a fast, sufficient test for a second solution."""
    for group in range(len(search.sets)):
        unchecked = search.unhit_masks[0, group]
        while unchecked:
            unavoidable, unchecked = pop_unhit_set(search, group, unchecked)
            if not has_intersection(unavoidable, clues):
                return True
    return False


@kernel_function
def is_every_clue_necessary(search: BandSearch, clues: Bitset) -> bool:
    """Whether removing any one of `clues` admits a second solution."""
    unchecked = clues
    while count_cells(unchecked):
        clue = make_singleton(find_first_cell(unchecked))
        others = subtract_bitsets(clues, clue)
        if not (misses_listed_set(search, others) or has_second_solution(search, others)):
            return False
        unchecked = subtract_bitsets(unchecked, clue)
    return True


@kernel_function
def push_child(search: BandSearch, depth: int) -> None:
    """Make the node's next untried cell a clue of its child, and dead in the later branches."""
    node = search.stack[depth]
    child = search.stack[depth + 1]
    cell = find_first_cell(node.untried_cells)
    clue = make_singleton(cell)
    store_bitset(node.untried_cells, subtract_bitsets(node.untried_cells, clue))
    store_bitset(node.live_cells, subtract_bitsets(node.live_cells, clue))
    store_bitset(child.clues, unite_bitsets(node.clues, clue))
    store_bitset(child.live_cells, node.live_cells)
    store_bitset(child.untried_cells, UNIVERSAL_SET)
    child.clue_budget = node.clue_budget - 1
    child.outside_budget = min(child.clue_budget, node.outside_budget - is_outside_band(cell))
    unhit_masks = search.unhit_masks
    for group in range(len(search.sets)):
        unhit_masks[depth + 1, group] = unhit_masks[depth, group] & ~search.hit_masks[cell, group]


@kernel
def advance_hitting_search(
    search: BandSearch, depth: int, subtree_pattern: Array, output_buffer: Array
) -> tuple[int, int]:
    """Search for up to NODES_PER_CALL nodes. Return the depth (−1 at the end) and a puzzle count.

    The clues of those puzzles are in `output_buffer`, of shape (capacity, 2). The subtrees at
    SPLIT_DEPTH take the Booleans of `subtree_pattern` round-robin, and a false one is skipped.
    """
    puzzle_count = 0
    cost = 0
    while depth >= 0 and cost < NODES_PER_CALL and puzzle_count < len(output_buffer):
        node = search.stack[depth]
        if count_cells(node.untried_cells) == count_cells(UNIVERSAL_SET):  # not yet expanded
            search.node_counts[depth] += 1
            cost += 1
            is_assigned = (
                depth != SPLIT_DEPTH
                or subtree_pattern[search.node_counts[depth] % len(subtree_pattern)]
            )
            cells = expand_node(search, depth) if is_assigned else EMPTY_SET
            if cells == UNIVERSAL_SET:  # every listed set is hit, but the list is not complete
                clues = intersect_bitsets(node.clues, UNIVERSAL_SET)
                cells = EMPTY_SET
                cost += UNIQUENESS_CHECK_COST
                if has_second_solution(search, clues):
                    cells = intersect_bitsets(search.missed_set[0], node.live_cells)
                elif is_every_clue_necessary(search, clues):
                    store_bitset(output_buffer[puzzle_count], clues)
                    puzzle_count += 1
            store_bitset(node.untried_cells, cells)
        if count_cells(node.untried_cells):
            push_child(search, depth)
            depth += 1
        else:
            depth -= 1
    return depth, puzzle_count
