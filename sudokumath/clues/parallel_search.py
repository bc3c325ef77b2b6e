"""Dividing the hitting-set search among threads, and measuring its progress.

Every worker traverses the top of the tree, down to SPLIT_DEPTH. The subtrees there are assigned
round-robin, each to exactly one worker.
"""

from collections.abc import Callable
from copy import deepcopy

import numpy as np

from .._parallel import Job, run_jobs
from ..compiler import precompile_kernel
from ..grid import Array
from .bitset import bitsets_to_masks
from .hitting import SPLIT_DEPTH, BandSearch, advance_hitting_search

MAX_WORKER_COUNT = 256
PUZZLES_PER_CALL = 32
# With a larger clue budget one subtree can take hours, so progress is measured in nodes.
MAX_BUDGET_FOR_SUBTREE_PROGRESS = 18


class Worker:
    """One traversal of a band's search, which enters only the subtrees assigned to it."""

    def __init__(self, root: BandSearch, subtree_pattern: Array) -> None:
        self.root = root
        self.subtree_pattern = subtree_pattern
        self.node_counts = np.zeros_like(root.node_counts)  # by depth
        self.clue_masks: list[Array] = []  # arrays of shape (puzzle_count, N, N)

    def create_job(self, measure_progress: Callable[[Worker], int]) -> Job:
        """A job that runs the traversal, and yields the increments of `measure_progress`."""
        search = deepcopy(self.root)._replace(node_counts=self.node_counts)
        output_buffer = np.empty((PUZZLES_PER_CALL, 2), np.int64)
        depth = 0
        while depth >= 0:
            previous_progress = measure_progress(self)
            depth, count = advance_hitting_search(
                search, depth, self.subtree_pattern, output_buffer
            )
            if count:
                self.clue_masks.append(bitsets_to_masks(output_buffer[:count], search.bit_indices))
            yield measure_progress(self) - previous_progress

    def count_nodes(self) -> int:
        """The nodes visited so far."""
        return int(self.node_counts.sum())

    def count_subtrees(self) -> int:
        """The subtrees entered so far."""
        return int(self.node_counts[SPLIT_DEPTH]) // len(self.subtree_pattern)


def run_workers(
    roots: list[BandSearch], thread_count: int, *, progress: bool
) -> tuple[list[Array], list[int]]:
    """Run the searches. Return arrays of clue masks, and the number of nodes at each depth."""
    patterns = np.eye(min(thread_count, MAX_WORKER_COUNT), dtype=bool)
    for root in roots:
        arguments = root, 0, patterns[0], np.empty((0, 2), np.int64)
        precompile_kernel(advance_hitting_search, *arguments, progress=progress)
    workers_by_band = [[Worker(root, pattern) for pattern in patterns] for root in roots]
    workers = [worker for band_workers in workers_by_band for worker in band_workers]

    budgets = (root.stack[0]["clue_budget"] for root in roots)
    if progress and max(budgets, default=0) <= MAX_BUDGET_FOR_SUBTREE_PROGRESS:
        jobs = [worker.create_job(Worker.count_subtrees) for worker in workers]
        total = count_all_subtrees(roots)
    else:
        jobs = [worker.create_job(Worker.count_nodes) for worker in workers]
        total = None
    unit = "nodes" if total is None else "branches"
    run_jobs(jobs, thread_count=len(patterns), progress=progress, total=total, unit=unit)

    clue_masks = [masks for worker in workers for masks in worker.clue_masks]
    return clue_masks, merge_node_counts(workers_by_band)


def merge_node_counts(workers_by_band: list[list[Worker]]) -> list[int]:
    """Count each node once, although every worker visits those down to SPLIT_DEPTH."""
    counts = []
    for first, *others in workers_by_band:
        is_below_split = np.arange(len(first.node_counts)) > SPLIT_DEPTH
        counts += [first.node_counts, *(other.node_counts * is_below_split for other in others)]
    return [int(total) for total in map(sum, zip(*counts, strict=True)) if total]


def count_all_subtrees(roots: list[BandSearch]) -> int:
    """The progress bar's total, from a traversal that reaches every subtree and enters none."""
    workers = [Worker(root, subtree_pattern=np.array([False])) for root in roots]
    jobs = [worker.create_job(Worker.count_nodes) for worker in workers]
    run_jobs(jobs, progress=True, unit="nodes")
    return sum(worker.count_subtrees() for worker in workers)
