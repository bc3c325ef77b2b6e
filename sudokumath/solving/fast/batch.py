"""A search over a batch of puzzles: by the SIMD kernel where it can, and by SAT where it cannot."""

from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto

import numpy as np

from ..._parallel import Job
from ..._validation import check_size_limit, validate_integer
from ...compiler import COMPILED, precompile_kernel
from ...grid import Array, Box
from .kernel import SearchKernel, build_kernel
from .sat_fallback import fill_singles, iter_sat_solutions
from .state import Counters, Workspace, allocate_workspace, view_counters, view_lanes

MAX_SOLVER_SIDE = 36
MAX_KERNEL_SIDE = 16  # a mask has 16 bits
ROUNDS_PER_CALL = 2000 if COMPILED else 10
SOLUTIONS_PER_CALL = 100  # when they are listed
# Fall back to SAT when guess_count > MAX_GUESSES_PER_SOLUTION * (solution_count + 1).
# The fallback can find another first solution, so a change here can change seeded puzzles.
MAX_GUESSES_PER_SOLUTION = 5000
UNLIMITED = 2**55  # more solutions, or guesses, than any search can reach

_kernel_by_box: dict[Box, SearchKernel] = {}
# Allocating a workspace takes longer than solving a puzzle.
_workspace_pool = defaultdict[Box, list[Workspace]](list)


class ProgressUnit(Enum):
    """What the increments of a batch's job count."""

    NONE = auto()
    PUZZLES = auto()
    SOLUTIONS = auto()  # of the first puzzle


def load_kernel(box: Box, *, progress: bool) -> SearchKernel:
    """The kernel for `box`, compiled if there is a compiler."""
    if box not in _kernel_by_box:
        kernel = build_kernel(*box)
        batch = Batch(np.zeros((0, box.side**2)), box, limit=1, kernel=None)
        arrays = batch.puzzles, batch.counter_table, batch.solutions, *allocate_workspace(box)
        options = True, ROUNDS_PER_CALL, MAX_GUESSES_PER_SOLUTION
        precompile_kernel(kernel, *arrays, *options, progress=progress)
        _kernel_by_box[box] = kernel
    return _kernel_by_box[box]


def select_kernel(box: Box, *, progress: bool) -> SearchKernel | None:
    """The kernel for `box` if it is faster than the SAT solver, and otherwise None."""
    if COMPILED and box.side <= MAX_KERNEL_SIDE:
        return load_kernel(box, progress=progress)
    check_size_limit("the side of a puzzle to solve", box.side, MAX_SOLVER_SIDE)
    return None


def _acquire_workspace(box: Box) -> Workspace:
    try:
        return _workspace_pool[box].pop()
    except IndexError:
        return allocate_workspace(box)


class Batch:
    """Puzzles to search with `kernel`, or by SAT if that is None.

    Its job fills in `solution_counts`, up to `limit`, and with `store_solution` puts a solution of
    each puzzle in `solutions`. Work stealing affects which one, so it is off if `limit` is 1.
    """

    def __init__(
        self,
        puzzles: Array,
        box: Box,
        *,
        limit: int | None,
        kernel: SearchKernel | None,
        store_solution: bool = False,
    ) -> None:
        cell_count = box.side**2
        self.puzzles = puzzles.reshape(-1, cell_count).astype(np.int8)
        self.box = box
        self.kernel = kernel
        self.limit = UNLIMITED if limit is None else validate_integer("limit", limit, minimum=1)
        self.allow_stealing = not (store_solution and limit == 1)
        self.solutions = np.zeros((len(self.puzzles), int(store_solution), cell_count), np.uint8)
        self.counter_table = np.zeros((len(Counters._fields), len(self.puzzles)), np.int64)
        self.counters = view_counters(self.counter_table)
        self.counters.remaining_solution_counts.fill(min(self.limit, UNLIMITED))
        self.solution_counts = self.counters.solution_counts

    def create_job(self, unit: ProgressUnit = ProgressUnit.NONE) -> Job:
        """A job that runs the search."""
        reported = 0
        for finished_count in self._run_search():
            if unit is ProgressUnit.SOLUTIONS:
                total = int(self.solution_counts[0])
            else:
                total = finished_count if unit is ProgressUnit.PUZZLES else 0
            yield total - reported
            reported = total
        if unit is ProgressUnit.PUZZLES:
            yield len(self.puzzles) - reported

    def _run_search(self) -> Iterator[int]:
        """Search every puzzle, periodically yielding the number that are finished."""
        if self.kernel is None:
            sat_indices = list(range(len(self.puzzles)))
        else:
            yield from self._run_kernel(self.kernel)
            sat_indices = self.counters.is_stalled.nonzero()[0].tolist()
        for finished_count, index in enumerate(sat_indices, len(self.puzzles) - len(sat_indices)):
            self.solution_counts[index] = 0
            for solution in self._iter_sat_solutions(index):
                if solution is not None:
                    self.solutions[index] = solution
                    self.solution_counts[index] += 1
                if self.solution_counts[index] == self.limit:
                    break
                yield finished_count
            yield finished_count + 1

    def _iter_sat_solutions(self, index: int) -> Iterator[Array | None]:
        """Fill the singles first, unless the kernel stalled on this puzzle.

        In that case they would change which solution is first, on which seeded puzzles depend.
        """
        cells = self.puzzles[index]
        return iter_sat_solutions(cells if self.kernel else fill_singles(cells, self.box), self.box)

    def _run_kernel(self, kernel: SearchKernel) -> Iterator[int]:
        workspace = _acquire_workspace(self.box)
        arrays = self.puzzles, self.counter_table, self.solutions, *workspace
        while not kernel(*arrays, self.allow_stealing, ROUNDS_PER_CALL, MAX_GUESSES_PER_SOLUTION):
            lanes = view_lanes(*workspace)
            is_active = self.counters.remaining_solution_counts[lanes.puzzle_indices] > 0
            active = set(lanes.puzzle_indices[is_active & (lanes.tops > lanes.bottoms)].tolist())
            yield int(lanes.next_puzzle[0] - len(active) - self.counters.is_stalled.sum())
        _workspace_pool[self.box].append(workspace)

    def try_kernel(self, kernel: SearchKernel, round_count: int) -> bool:
        """Return whether `round_count` rounds finish the search. If not, discard this batch."""
        workspace = _acquire_workspace(self.box)
        arrays = self.puzzles, self.counter_table, self.solutions, *workspace
        is_finished = kernel(*arrays, self.allow_stealing, round_count, UNLIMITED)
        workspace.lane_table.fill(0)  # every lane is idle
        _workspace_pool[self.box].append(workspace)
        return is_finished

    def iter_ordered_solutions(self) -> Iterator[Array]:
        """Yield every solution of the batch's one puzzle, in a fixed order."""
        if self.kernel is not None:
            workspace = allocate_workspace(self.box)
            max_guesses = MAX_GUESSES_PER_SOLUTION
            is_finished = False
            while not is_finished:
                # One lane finds at most one solution in a round.
                output_buffer = np.empty((1, SOLUTIONS_PER_CALL, self.box.side**2), np.uint8)
                arrays = self.puzzles, self.counter_table, output_buffer, *workspace
                is_finished = self.kernel(*arrays, False, SOLUTIONS_PER_CALL, max_guesses)
                count = int(self.solution_counts[0])
                if count and not self.counters.is_stalled[0]:
                    self.solution_counts[0] = 0
                    max_guesses = UNLIMITED  # a restart by SAT would now repeat solutions
                    yield from output_buffer[0, :count]
        if self.kernel is None or self.counters.is_stalled[0]:
            yield from (cells for cells in self._iter_sat_solutions(0) if cells is not None)
