"""A progress bar must not change the state of the process. Each such test needs a new process."""

import subprocess
import sys

import pytest

from sudokumath import _progress

OPEN_BAR = """
import io, multiprocessing, sys, threading
from sudokumath import _progress
_progress.DELAY_SECONDS = 0
{setup}
with _progress.ProgressBar("jobs", enabled=True) as bar:
    bar.update(1)
    {check}
"""


def run_with_bar(setup="", check="pass"):
    code = OPEN_BAR.format(setup=setup, check=check)
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


@pytest.mark.parametrize(
    "check",
    ["assert threading.active_count() == 1", "multiprocessing.set_start_method('spawn')"],
    ids=["no thread is started", "the start method is not fixed"],
)
def test_bar_has_no_side_effect(check):
    result = run_with_bar(check=check)
    assert (result.returncode, "jobs/s" in result.stderr) == (0, True), result.stderr


@pytest.mark.parametrize("setup", ["sys.stderr = None", "sys.stderr.close()"])
def test_bar_tolerates_a_missing_stderr(setup):
    assert run_with_bar(setup, check="print('finished')").stdout == "finished\n"


@pytest.mark.parametrize(("enabled", "setting"), [(False, ""), (True, "1")])
def test_disabled_bar_does_not_use_tqdm(enabled, setting, monkeypatch):
    monkeypatch.setenv("TQDM_DISABLE", setting)
    monkeypatch.setattr(_progress, "_create_bar_class", pytest.fail)
    with _progress.ProgressBar("jobs", enabled=enabled) as bar:
        assert bar.update(1) is None
