"""The state of the minlex search: the board, the best image so far, and the pending nodes.

Rows and columns are those of the board after any transposition, and a *slot* is a column of its
image. A set of them is a bitmask. A *packed* sequence is an integer with four bits for each entry.
"""

from typing import Any, NamedTuple

import numpy as np

from ...compiler import convert_table, find_lowest_bit, kernel_function, store_record
from ...grid import Array, Box

MAX_SIDE = 9
MAX_FRONTIER_SIZE = 64

type State = Any  # a record of STATE_DTYPE
type Node = Any  # a record of NODE_DTYPE

STATE_DTYPE = np.dtype(
    [
        # The box shape.
        ("side", "i8"),
        ("stack_width", "i8"),
        ("orientation_count", "i8"),  # 2 if transposing is a move, and otherwise 1
        ("band_rows", "i8", MAX_SIDE),  # for each row, the rows of its band
        ("stack_columns", "i8", MAX_SIDE),  # for each column or slot, those of its stack
        # The board, indexed by [is_transposed][row]. So [1 - is_transposed] has the columns.
        ("digits", "i8", (2, MAX_SIDE)),  # packed
        ("clue_columns", "i8", (2, MAX_SIDE)),
        ("earlier_equal_lines", "i8", (2, MAX_SIDE)),  # within the band or stack
        # The search, which one call of the kernel resumes from another.
        ("board_index", "i8"),
        ("depth", "i8"),  # the image row that is being built, or −1 between boards
        ("stack_starts", "i8", MAX_SIDE),  # for each depth, an index in the array of nodes
        ("node_counts", "i8", MAX_SIDE + 1),  # for each depth
        ("tie_count", "i8"),  # the complete nodes that give the best image
        ("best_rows", "i8", MAX_SIDE + 1),  # packed in reverse, so that they compare as integers
    ]
)
UNBOUNDED = 16**MAX_SIDE  # above every packed row

#: A partial symmetry, and the choices that remain for its next row or slot.
NODE_DTYPE = np.dtype(
    [
        ("is_transposed", "i8"),
        ("untried_lines", "i8"),  # columns for the first pending slot, or rows if there is none
        ("pending_slots", "i8"),  # those of the current row that may hold a clue, and are unread
        ("image_row", "i8"),  # the labels read so far, packed in reverse
        ("used_rows", "i8"),
        ("used_columns", "i8"),
        ("assigned_slots", "i8"),
        ("row_order", "i8"),  # packed: for each depth, the row
        ("column_order", "i8"),  # packed: for each assigned slot, the column
        ("labels", "i8"),  # packed: for each digit, its label, or 0 if it has none yet
        ("label_count", "i8"),
    ]
)
# The array of nodes begins with these three. The stack of each depth follows.
EMPTY_NODE = 0  # always zero
CURRENT_NODE = 1
BEST_NODE = 2  # a complete node that gives the best image


class Summary(NamedTuple):
    """The number of moves that give a board's minlex form, and these fields of its best node."""

    move_count: int
    is_transposed: int
    row_order: int
    column_order: int
    assigned_slots: int
    labels: int


def compute_group_sizes(box: Box) -> tuple[int, int]:
    """The band height and stack width. Bands of one row allow every order, as one band would."""
    return (box.side, box.side) if 1 in box else box


def allocate_state(box: Box, max_grid_node_count: int) -> tuple[Array, Array]:
    """An array of one STATE_DTYPE record and an array of nodes, for boards of this shape."""
    band_height, stack_width = compute_group_sizes(box)
    lines = np.arange(MAX_SIDE)
    capacities = np.full(MAX_SIDE, MAX_FRONTIER_SIZE + box.side)  # each slot can add a node
    capacities[1] += max_grid_node_count
    stack_ends = BEST_NODE + 1 + capacities.cumsum()
    states = np.zeros(1, STATE_DTYPE)
    states["side"] = box.side
    states["stack_width"] = stack_width
    states["orientation_count"] = 2 if box.rows == box.columns > 1 else 1
    states["band_rows"] = 2**band_height - 1 << lines - lines % band_height
    states["stack_columns"] = 2**stack_width - 1 << lines - lines % stack_width
    states["stack_starts"] = stack_ends - capacities
    states["depth"] = -1
    return convert_table(states), convert_table(np.zeros(stack_ends[-1], NODE_DTYPE))


@kernel_function
def get_entry(packed: int, index: int) -> int:
    """The entry at `index` of a packed sequence."""
    return packed >> 4 * index & 15


@kernel_function
def pack_entry(value: int, index: int) -> int:
    """The packed sequence that has `value` at `index`, and 0 elsewhere."""
    return value << 4 * index


@kernel_function
def push_node(state: State, nodes: Array, depth: int, node: Node) -> Node:
    """Push a copy of `node` onto the stack of `depth`, and return the copy."""
    index = state.stack_starts[depth] + state.node_counts[depth]
    store_record(nodes, index, node)
    state.node_counts[depth] += 1
    return nodes[index]


@kernel_function
def load_board(state: State, board: Array) -> None:
    """Fill in `digits`, `clue_columns` and `earlier_equal_lines` from an (N, N) board."""
    for is_transposed in range(2):
        digits = state.digits[is_transposed]
        groups = state.stack_columns if is_transposed else state.band_rows
        for line in range(state.side):
            packed = 0
            clue_columns = 0
            for i in range(state.side):
                digit = board[i][line] if is_transposed else board[line][i]
                packed |= pack_entry(digit, i)
                clue_columns |= (digit > 0) << i
            equal_lines = 0
            for other in range(find_lowest_bit(groups[line]), line):
                equal_lines |= (digits[other] == packed) << other
            digits[line] = packed
            state.clue_columns[is_transposed][line] = clue_columns
            state.earlier_equal_lines[is_transposed][line] = equal_lines
