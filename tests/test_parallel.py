import threading
from unittest.mock import MagicMock

import pytest

from sudokumath import _parallel


def test_only_the_calling_thread_updates_the_bar(monkeypatch):
    """Otherwise a KeyboardInterrupt while the bar is drawn could deadlock a worker thread."""
    updates = []
    bar = MagicMock()
    bar.__enter__.return_value = bar
    bar.update = lambda increment: updates.append((threading.current_thread(), increment))
    monkeypatch.setattr(_parallel, "ProgressBar", lambda *_, **__: bar)
    barrier = threading.Barrier(3)

    def create_job():
        yield 1
        barrier.wait(timeout=60)  # so each of the three threads has a job
        yield 0

    jobs = [create_job() for _ in range(3)]
    _parallel.run_jobs(jobs, thread_count=3, progress=True, total=3, unit="jobs")
    assert {thread for thread, _ in updates} == {threading.current_thread()}
    assert sum(increment for _, increment in updates) == 3


@pytest.mark.parametrize("failing_index", [0, 1])
def test_exception_in_one_job_cancels_the_others(failing_index):
    jobs = [iter(lambda: 0, 1), iter(lambda: 0, 1)]  # both are infinite
    jobs[failing_index] = (1 // zero for zero in [0])
    with pytest.raises(ZeroDivisionError):
        _parallel.run_jobs(jobs, thread_count=2, progress=False, unit="jobs")
