"""Running jobs on a thread pool, with a progress bar and prompt handling of Ctrl-C.

Compiled code does not handle signals. So a *job* is a generator that does a few milliseconds of
work at a time, yields the amount of work that it has just finished, and stores its own results.
"""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._progress import ProgressBar
from ._validation import validate_integer

type Job = Iterator[int]

HAS_THREADS = sys.platform != "emscripten"


def resolve_thread_count(threads: int | None) -> int:
    """Validate `threads`. None stands for every core that this process may use."""
    if threads is None:
        return os.process_cpu_count() or 1
    return validate_integer("threads", threads, minimum=1)


def split_evenly(items: NDArray[Any], max_chunk_count: int) -> list[NDArray[Any]]:
    """Split `items` in order into up to `max_chunk_count` chunks. Only a sole one can be empty."""
    chunk_count = min(max_chunk_count, len(items))
    return np.array_split(items, chunk_count) if chunk_count > 1 else [items]


def run_jobs(
    jobs: Sequence[Job],
    *,
    thread_count: int = 1,
    progress: bool,
    total: int | None = None,
    unit: str,
) -> None:
    """Exhaust every job, on the calling thread and up to `thread_count` − 1 worker threads."""
    with ProgressBar(unit, enabled=progress, total=total) as bar:
        if thread_count > 1 and len(jobs) > 1 and HAS_THREADS:
            _run_on_threads(jobs, min(thread_count, len(jobs)) - 1, bar)
        else:
            for job in jobs:
                for increment in job:
                    bar.update(increment)


def _run_on_threads(jobs: Sequence[Job], worker_count: int, bar: ProgressBar) -> None:
    """Share `jobs` between the calling thread and the workers.

    Only the calling thread updates the bar. KeyboardInterrupt can leave it holding tqdm's lock,
    and a worker that waited for that lock would deadlock.
    """
    job_queue = iter(jobs)
    cancelled = threading.Event()
    pending_increments = deque[int]()

    def consume_jobs(report_progress: Callable[[int], None]) -> None:
        try:
            for job in job_queue:
                for increment in job:
                    if cancelled.is_set():
                        return
                    report_progress(increment)
        except BaseException:
            cancelled.set()
            raise

    def update_bar(increment: int) -> None:
        pending_count = len(pending_increments)
        bar.update(increment + sum(pending_increments.popleft() for _ in range(pending_count)))

    with ThreadPoolExecutor(worker_count) as pool:
        try:
            futures = [
                pool.submit(consume_jobs, pending_increments.append) for _ in range(worker_count)
            ]
            consume_jobs(update_bar)
            while wait(futures, timeout=0.1).not_done:
                update_bar(0)
            for future in futures:
                future.result()
        finally:
            cancelled.set()
