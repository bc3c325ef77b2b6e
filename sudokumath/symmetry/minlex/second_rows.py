"""The start of the minlex search for a full grid, whose first row prunes nothing.

Every image has the first row 1 to N. Two rows of a band define a permutation p of the columns: the
digit in column c of the second is in column p(c) of the first. If slot s takes column o(s), the
image's second row is the conjugate o⁻¹po. So a table gives, for each p, its least conjugate and the
orders o that yield it, and the search starts only from the pairs of rows that do best.
"""

from math import factorial
from typing import Any

import numpy as np

from ...compiler import find_lowest_bit, kernel_function
from ...grid import Array, Box
from ..conjugacy import list_line_orders
from .state import (
    EMPTY_NODE,
    UNBOUNDED,
    Node,
    State,
    compute_group_sizes,
    get_entry,
    pack_entry,
    push_node,
)

type Pair = tuple[int, int, int]  # is_transposed, and the first and second rows

MAX_COLUMN_ORDER_COUNT = 1296  # Latin squares above order 6 have more, and get an empty table

# The rows of the table, which is a hash table with an entry for each key and best column order.
KEY = 0  # the permutation p, packed
SECOND_ROW = 1  # its least conjugate, packed in reverse
COLUMN_ORDER = 2  # packed
BUCKET_START = 3  # bucket i has the entries from this value at i up to this value at i + 1


def list_second_rows(box: Box) -> Array:
    """In lexicographic order, the permutations p that two rows of a band can have."""
    columns = np.arange(box.side)
    stacks = columns if 1 in box else columns // box.columns
    prefixes = np.zeros((1, 0), np.intp)
    is_unused = np.ones((1, box.side), bool)
    for stack in stacks:
        prefix_indices, next_columns = (is_unused & (stacks != stack)).nonzero()
        prefixes = np.column_stack([prefixes[prefix_indices], next_columns])
        is_unused = is_unused[prefix_indices] & (columns != next_columns[:, None])
    return prefixes


@kernel_function
def find_bucket(key: Any, entry_count: int) -> Any:
    """The bucket of one key, or of an array of keys."""
    return key % (entry_count - 1)


def build_table(box: Box) -> Array:
    """An int64 array of four rows. Two entries are padding, with a key that matches nothing."""
    _, stack_width = compute_group_sizes(box)
    stack_count = box.side // stack_width
    blocks = [np.array([[-1, -2]] * 3, np.int64)]
    if factorial(stack_count) * factorial(stack_width) ** stack_count <= MAX_COLUMN_ORDER_COUNT:
        weights = 16 ** np.arange(box.side, dtype=np.int64)
        orders = list_line_orders(stack_count, stack_width)
        permutations = list_second_rows(box)
        permutation_keys = permutations @ weights
        key_order = permutation_keys.argsort()
        is_listed = np.zeros(len(permutations), bool)
        while not is_listed.all():
            least = permutations[is_listed.argmin()]  # of a new conjugacy class
            keys = (orders[:, least] * weights[orders]).sum(axis=1)
            second_rows = np.full_like(keys, least @ weights[::-1])
            blocks.append(np.array([keys, second_rows, orders @ weights]))
            is_listed[key_order[permutation_keys.searchsorted(keys, sorter=key_order)]] = True
    table = np.hstack(blocks)
    buckets = find_bucket(table[KEY], table.shape[1])
    order = buckets.argsort(kind="stable")
    bucket_starts = buckets[order].searchsorted(np.arange(len(order)))
    return np.array([*table[:, order], bucket_starts], np.int64)


def count_max_grid_nodes(box: Box, table: Array) -> int:
    """An upper bound on the number of nodes that `push_grid_nodes` pushes."""
    band_height, _ = compute_group_sizes(box)
    _, order_counts = np.unique(table[KEY], return_counts=True)
    return 2 * box.side * (band_height - 1) * int(order_counts.max())


@kernel_function
def invert_row(digits: int, side: int) -> int:
    """The packed column of each digit in the packed row `digits`, or −1 if a digit is missing."""
    column_by_digit = 0
    seen_digits = 0
    for column in range(side):
        column_by_digit |= pack_entry(column, get_entry(digits, column))
        seen_digits |= 1 << get_entry(digits, column)
    return column_by_digit if seen_digits == (2 << side) - 2 else -1


@kernel_function
def push_pair_nodes(state: State, nodes: Array, table: Array, key: int, pair: Pair) -> bool:
    """Push a node for each entry of `key`, unless a pair did better. Return whether it has one."""
    is_transposed, first, second = pair
    bucket = find_bucket(key, len(table[KEY]))
    is_found = False
    for index in range(table[BUCKET_START, bucket], table[BUCKET_START, bucket + 1]):
        if table[KEY, index] != key:
            continue
        is_found = True
        if table[SECOND_ROW, index] < state.best_rows[1]:
            state.best_rows[1] = table[SECOND_ROW, index]
            state.node_counts[1] = 0
        if table[SECOND_ROW, index] == state.best_rows[1]:
            node = push_node(state, nodes, 1, nodes[EMPTY_NODE])
            node.is_transposed = is_transposed
            node.untried_lines = 1 << second
            assign_first_row(state, node, first, int(table[COLUMN_ORDER, index]))
    return is_found


@kernel_function
def push_grid_nodes(state: State, nodes: Array, table: Array) -> bool:
    """Push the nodes of depth 1 that give the least second row, if `table` has every pair of rows.

    Return whether it has. If not, the stack of depth 1 is left in an arbitrary state.
    """
    state.best_rows[1] = UNBOUNDED
    for is_transposed in range(state.orientation_count):
        digits = state.digits[is_transposed]
        for first in range(state.side):
            column_by_digit = invert_row(digits[first], state.side)
            if column_by_digit < 0:
                return False
            seconds = state.band_rows[first] & ~(1 << first)
            while seconds:
                second = find_lowest_bit(seconds)
                seconds &= seconds - 1
                key = 0
                for column in range(state.side):
                    digit = get_entry(digits[second], column)
                    key |= pack_entry(get_entry(column_by_digit, digit), column)
                if not push_pair_nodes(state, nodes, table, key, (is_transposed, first, second)):
                    return False
    return bool(state.side > 1)  # or else there is no second row


@kernel_function
def assign_first_row(state: State, node: Node, row: int, column_order: int) -> None:
    """Make an empty `node` read the full `row` in the packed `column_order`."""
    node.used_rows = 1 << row
    node.used_columns = node.assigned_slots = (1 << state.side) - 1
    node.row_order = row
    node.column_order = column_order
    node.label_count = state.side
    digits = state.digits[node.is_transposed][row]
    for slot in range(state.side):
        node.labels |= pack_entry(slot + 1, get_entry(digits, get_entry(column_order, slot)))
