"""The disk cache, tested in new processes on a copy of the package."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import sudokumath as sm

pytest.importorskip("numba")

COUNT_GRIDS = """
import sudokumath as sm
from sudokumath.solving.fast.batch import load_kernel
for box in map(sm.Box._make, {boxes}):
    count = sm.count_solutions(sm.Grid.empty(box))
    print(count, "cached" if load_kernel(box, progress=False).stats.cache_hits else "compiled")
"""


@pytest.fixture
def package(tmp_path):
    source = Path(sm.__file__).parent
    ignore = shutil.ignore_patterns("__pycache__")
    return shutil.copytree(source, tmp_path / source.name, ignore=ignore)


def count_grids(package, *boxes, setup="", **variables):
    """For each box shape, the number of grids and whether its kernel came from the cache."""
    environment = os.environ | {"NUMBA_CACHE_DIR": str(package.parent / "cache")} | variables
    command = [sys.executable, "-W", "error", "-c", setup + COUNT_GRIDS.format(boxes=boxes)]
    output = subprocess.check_output(command, cwd=package.parent, env=environment, text=True)
    return output.splitlines()


def append_text(path, text):
    path.write_text(path.read_text() + text)


def test_cache_key_covers_the_box_and_the_kernel_sources_but_not_display(package):
    assert count_grids(package, (1, 2), (1, 3)) == ["2 compiled", "12 compiled"]
    append_text(package / "display" / "boards.py", "# edited\n")
    append_text(package / "pencil" / "pictures.py", "# edited\n")
    assert count_grids(package, (1, 2), (1, 3)) == ["2 cached", "12 cached"]
    always_dead = "def choose_branch(cells, box):\n    return np.maximum(cells[0], DEAD)\n"
    append_text(package / "solving" / "propagation.py", always_dead)
    assert count_grids(package, (1, 2)) == ["0 compiled"]


def test_truncated_cache_files_are_replaced(package):
    count_grids(package, (1, 2))
    for suffix in "nbi", "nbc":
        [path] = package.parent.glob(f"cache/**/*.{suffix}")
        path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
        assert count_grids(package, (1, 2)) == ["2 compiled"]
    assert count_grids(package, (1, 2)) == ["2 cached"]


def test_kernel_compiles_with_no_writable_cache_directory(package):
    """A file in place of each directory stops even the superuser from writing."""
    blocker = package.parent / "blocker"
    for path in blocker, package / "solving" / "fast" / "__pycache__":
        path.touch()
    variables = dict.fromkeys(["NUMBA_CACHE_DIR", "XDG_CACHE_HOME", "HOME"], str(blocker / "cache"))
    assert count_grids(package, (1, 2), **variables) == ["2 compiled"]


def test_kernel_compiles_when_writing_the_cache_fails(package):
    setup = "import os\ndef fail(*_): raise OSError('No space left')\nos.replace = fail\n"
    assert count_grids(package, (1, 2), setup=setup) == ["2 compiled"]
    assert not list(package.parent.glob("cache/**/*.nbi"))
