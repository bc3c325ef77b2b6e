"""The minlex kernel: branch and bound for the lexicographically least image of a board.

The search builds the image a row at a time, labels the digits in order of first appearance, and
keeps the nodes whose row is least. It is breadth-first until MAX_FRONTIER_SIZE nodes tie, and then
finishes those before it goes on. Two reductions keep it small. A column is assigned no slot until
it shows a clue, since blank columns are interchangeable. And equal lines of one band or stack are
taken in one order only.

References
----------
Watanabe (2017), minlex, which computes the same form.
"""

from ...compiler import COMPILED, count_bits, find_lowest_bit, kernel, kernel_function, store_record
from ...grid import Array
from .second_rows import push_grid_nodes
from .state import (
    BEST_NODE,
    CURRENT_NODE,
    EMPTY_NODE,
    MAX_FRONTIER_SIZE,
    MAX_SIDE,
    UNBOUNDED,
    Node,
    State,
    Summary,
    get_entry,
    load_board,
    pack_entry,
    push_node,
)

STEPS_PER_CALL = 200_000 if COMPILED else 2_000


@kernel_function
def find_new_slots(state: State, node: Node, new_clues: int) -> int:
    """The slots for the unused columns `new_clues`, which are as far to the right as possible."""
    width = state.stack_width
    new_slots = 0
    free_stack_count = 0
    for end in range(width, state.side + 1, width):
        if node.assigned_slots >> end - 1 & 1:  # a stack's assigned slots are its last
            stack = state.stack_columns[get_entry(node.column_order, end - 1)]
            free_count = count_bits(stack & ~node.used_columns)
            clue_count = count_bits(stack & new_clues)
            new_slots |= (1 << clue_count) - 1 << end - width + free_count - clue_count
            new_clues &= ~stack
        else:
            free_stack_count += 1
    while new_clues:  # the stacks with no slot yet go in increasing order of their clues
        stack = state.stack_columns[find_lowest_bit(new_clues)]
        for offset in range(count_bits(stack & new_clues)):
            slot = free_stack_count * width - 1 - offset
            while new_slots >> slot & 1:
                slot -= width
            new_slots |= 1 << slot
        new_clues &= ~stack
    return new_slots


@kernel_function
def find_slot_columns(state: State, node: Node, slot: int, new_clues: int) -> int:
    """The columns of `new_clues` that can take `slot`, the first pending slot of `node`."""
    stack_slots = state.stack_columns[slot]
    if node.assigned_slots & stack_slots:
        column = get_entry(node.column_order, find_lowest_bit(node.assigned_slots & stack_slots))
        return int(state.stack_columns[column] & new_clues)
    columns = 0
    for start in range(0, state.side, state.stack_width):
        stack = state.stack_columns[start]
        is_fitting = count_bits(stack & new_clues) == count_bits(stack_slots >> slot)
        if is_fitting and not stack & node.used_columns:
            columns |= stack & new_clues
    return columns


@kernel_function
def assign_row(state: State, node: Node, depth: int, row: int) -> bool:
    """Give `node` its row at `depth`. Return False if an equal row must come first."""
    node.used_rows |= 1 << row
    node.row_order |= pack_entry(row, depth)
    node.untried_lines = 0
    node.image_row = 0
    node.pending_slots = node.assigned_slots
    new_clues = state.clue_columns[node.is_transposed][row] & ~node.used_columns
    if new_clues:
        node.pending_slots |= find_new_slots(state, node, new_clues)
    return not state.earlier_equal_lines[node.is_transposed][row] & ~node.used_rows


@kernel_function
def assign_slot(state: State, nodes: Array, node: Node, row: int, slot: int) -> bool:
    """Give `slot` a column, and push the other choices. False if an equal column must be first."""
    columns = node.untried_lines
    if not columns:
        new_clues = state.clue_columns[node.is_transposed][row] & ~node.used_columns
        columns = find_slot_columns(state, node, slot, new_clues)
    if columns & columns - 1:
        push_node(state, nodes, state.depth, node).untried_lines = columns & columns - 1
    column = find_lowest_bit(columns)
    node.untried_lines = 0
    node.used_columns |= 1 << column
    node.assigned_slots |= 1 << slot
    node.column_order |= pack_entry(column, slot)
    return not state.earlier_equal_lines[1 - node.is_transposed][column] & ~node.used_columns


@kernel_function
def read_row(state: State, nodes: Array, node: Node, row: int) -> bool:
    """Label the pending slots of `row`. Return False as soon as it exceeds the best row."""
    digits = state.digits[node.is_transposed][row]
    best_row = state.best_rows[state.depth]
    while node.pending_slots:
        slot = find_lowest_bit(node.pending_slots)
        position = state.side - 1 - slot
        if not node.assigned_slots >> slot & 1:
            if node.image_row + pack_entry(1, position) > best_row:  # whichever column it takes
                return False
            if not assign_slot(state, nodes, node, row, slot):
                return False
        digit = get_entry(digits, get_entry(node.column_order, slot))
        is_new_digit = (digit > 0) & (get_entry(node.labels, digit) == 0)
        node.label_count += is_new_digit
        node.labels |= pack_entry(is_new_digit * node.label_count, digit)
        node.image_row |= pack_entry(get_entry(node.labels, digit), position)
        if node.image_row > best_row:
            return False
        node.pending_slots &= node.pending_slots - 1
    return True


@kernel_function
def expand_node(state: State, nodes: Array) -> None:
    """Take one choice of the top node. If its row is the best so far, pass it to the next depth."""
    depth = state.depth
    top = nodes[state.stack_starts[depth] + state.node_counts[depth] - 1]
    store_record(nodes, CURRENT_NODE, top)
    node = nodes[CURRENT_NODE]
    if node.pending_slots:
        row = get_entry(node.row_order, depth)
        state.node_counts[depth] -= 1
    else:
        row = find_lowest_bit(top.untried_lines)
        top.untried_lines &= top.untried_lines - 1
        state.node_counts[depth] -= top.untried_lines == 0
        if not assign_row(state, node, depth, row):
            return
    if not read_row(state, nodes, node, row):
        return
    if node.image_row < state.best_rows[depth]:
        state.best_rows[depth] = node.image_row
        state.best_rows[depth + 1] = UNBOUNDED
        state.node_counts[depth + 1] = 0
        state.tie_count = 0
    if depth + 1 == state.side:
        state.tie_count += 1
        store_record(nodes, BEST_NODE, node)
    else:
        unused_rows = (1 << state.side) - 1 & ~node.used_rows
        in_band = state.band_rows[row] & unused_rows
        push_node(state, nodes, depth + 1, node).untried_lines = in_band or unused_rows


@kernel_function
def start_search(state: State, nodes: Array, table: Array, board: Array) -> None:
    """Load `board`, and push the nodes from which its search begins."""
    load_board(state, board)
    if push_grid_nodes(state, nodes, table):
        state.depth = 1
        state.best_rows[0] = 0x123456789 >> 4 * (MAX_SIDE - state.side)  # the labels 1 to N
    else:
        state.depth = 0
        state.node_counts[1] = 0
        for is_transposed in range(state.orientation_count):
            node = push_node(state, nodes, 0, nodes[EMPTY_NODE])
            node.is_transposed = is_transposed
            node.untried_lines = (1 << state.side) - 1
    state.best_rows[state.depth] = UNBOUNDED


@kernel_function
def count_minimising_moves(state: State, best: Node) -> int:
    """The ties found, times the orders of equal lines and of blank stacks that were skipped."""
    count: int = state.tie_count
    for line in range(state.side):
        count *= count_bits(state.earlier_equal_lines[0][line]) + 1
        count *= count_bits(state.earlier_equal_lines[1][line]) + 1
    for stack_count in range(1, state.side // state.stack_width + 1):  # blank stacks come first
        if not best.assigned_slots >> stack_count * state.stack_width - 1 & 1:
            count *= stack_count
    return count


@kernel_function
def store_results(state: State, best: Node, image: Array, summary_fields: Array) -> None:
    """Write the minlex form to the (N, N) array `image`, and a Summary to `summary_fields`."""
    for row in range(state.side):
        for slot in range(state.side):
            image[row, slot] = get_entry(state.best_rows[row], state.side - 1 - slot)
    summary = Summary(
        move_count=count_minimising_moves(state, best),
        is_transposed=best.is_transposed,
        row_order=best.row_order,
        column_order=best.column_order,
        assigned_slots=best.assigned_slots,
        labels=best.labels,
    )
    for index, value in enumerate(summary):
        summary_fields[index] = value


@kernel
def advance_minlex(
    states: Array, nodes: Array, table: Array, boards: Array, images: Array, summaries: Array
) -> int:
    """Search for up to STEPS_PER_CALL more steps. Return the number of boards finished.

    `boards` and the output `images` are (m, N, N), and `summaries` has a row for each board.
    """
    state = states[0]
    index: int = state.board_index
    for _ in range(STEPS_PER_CALL):
        depth = state.depth
        if index == len(boards):
            break
        if depth < 0:
            start_search(state, nodes, table, boards[index])
        elif state.node_counts[depth] > 0 and state.node_counts[depth + 1] < MAX_FRONTIER_SIZE:
            expand_node(state, nodes)
        elif state.node_counts[depth + 1] > 0:
            state.depth += 1
        else:
            state.depth -= 1
            if depth == 0:
                store_results(state, nodes[BEST_NODE], images[index], summaries[index])
                index += 1
    state.board_index = index if index < len(boards) else 0  # ready for another batch
    return index
