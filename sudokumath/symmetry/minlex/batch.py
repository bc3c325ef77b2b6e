"""The Python side of the minlex search: running the kernel, and interpreting what it returns."""

from collections import defaultdict
from functools import cache

import numpy as np

from ..._parallel import Job
from ...compiler import convert_table, precompile_kernel
from ...grid import Array, Box
from ..permutations import Symmetry
from .kernel import advance_minlex
from .second_rows import build_table, count_max_grid_nodes
from .state import Summary, allocate_state, compute_group_sizes, get_entry

type Workspace = tuple[Array, Array, Array]  # the kernel's `states`, `nodes` and `table`

# Allocating a workspace takes longer than searching a board.
_workspace_pool = defaultdict[Box, list[Workspace]](list)
_load_table = cache(build_table)


class MinlexBatch:
    """Finds for each board its minlex form, one symmetry that gives it, and how many moves tie.

    `boards` is a read-only uint8 array of shape (m, N, N). The kernel is compiled on creation.
    """

    def __init__(self, boards: Array, box: Box, *, progress: bool) -> None:
        self.boards = boards
        self.box = box
        self.images = np.empty(boards.shape, np.uint8)
        self.summaries = np.empty((len(boards), len(Summary._fields)), np.int64)
        self.finished_count = 0
        self._arrays = convert_table(boards), self.images, self.summaries
        try:
            self._workspace = _workspace_pool[box].pop()
        except IndexError:
            table = _load_table(box)
            self._workspace = *allocate_state(box, count_max_grid_nodes(box, table)), table
            precompile_kernel(advance_minlex, *self._workspace, *self._arrays, progress=progress)

    def advance_search(self) -> bool:
        """Search for a few milliseconds, and return whether every board is finished."""
        self.finished_count = advance_minlex(*self._workspace, *self._arrays)
        if self.finished_count < len(self.boards):
            return False
        _workspace_pool[self.box].append(self._workspace)
        return True

    def create_job(self) -> Job:
        """A job that finishes the search, and whose increments count boards."""
        is_finished = False
        while not is_finished:
            previous_count = self.finished_count
            is_finished = self.advance_search()
            yield self.finished_count - previous_count

    def get_summary(self, index: int) -> Summary:
        """The summary of `boards[index]`."""
        return Summary._make(self.summaries[index].tolist())

    def build_minimising_symmetry(self, index: int) -> Symmetry:
        """A symmetry that sends `boards[index]` to its minlex form."""
        side = self.box.side
        _, stack_width = compute_group_sizes(self.box)
        summary = self.get_summary(index)
        rows = [get_entry(summary.row_order, depth) for depth in range(side)]
        column_by_slot = {
            slot: get_entry(summary.column_order, slot)
            for slot in range(side)
            if summary.assigned_slots >> slot & 1
        }
        for slot in reversed(range(side)):  # the blank columns take the unassigned slots
            if slot not in column_by_slot:
                unused = set(range(side)) - set(column_by_slot.values())
                if (slot + 1) % stack_width:  # the slot to its right determines its stack
                    stack = column_by_slot[slot + 1] // stack_width
                    unused = {column for column in unused if column // stack_width == stack}
                column_by_slot[slot] = max(unused)
        columns = [column_by_slot[slot] for slot in range(side)]
        # The digits that do not appear take the remaining labels, in order.
        digits = sorted(range(1, side + 1), key=lambda d: get_entry(summary.labels, d) or side + 1)
        labels = {digit: label for label, digit in enumerate(digits, start=1)}
        return Symmetry(bool(summary.is_transposed), tuple(rows), tuple(columns), labels)
