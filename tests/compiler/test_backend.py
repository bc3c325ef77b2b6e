import os
import signal
import subprocess
import sys

import numpy as np
import pytest

from sudokumath.compiler import count_bits, find_lowest_bit

njit = pytest.importorskip("numba").njit

WORKLOAD = """
import sudokumath as sm
from sudokumath.examples import INKALA
grid = sm.solve(INKALA)
print(grid, sm.count_each([INKALA, INKALA.without([(0, 0)]), "11" + "." * 79], limit=5))
print(*sm.generate(2, box=(2, 3), seed=1), *sm.generate(1, seed=1), sm.is_minimal(INKALA))
print(sm.count_grids((3, 3)), sm.count_essential_grids((2, 3)), sm.count_latin_squares(6))
print([sorted(cells) for cells in sm.unavoidable_sets(grid, 8)])
print(*sm.find_puzzles("1234341223414123", 4))
print(sm.reductions.sat_to_latin([[1, 2], [-1]]).tolist(), grid._repr_html_())
"""


@njit
def call_intrinsics(word):
    return count_bits(word), find_lowest_bit(word)


@pytest.mark.parametrize("dtype", [np.uint16, np.int64, np.uint64])
def test_intrinsics_match_python(dtype):
    width = np.iinfo(dtype).bits
    for bits in [1, 12, 0x8000, 1 << width - 1, (1 << width) - 1]:
        word = np.uint64(bits).astype(dtype)
        assert call_intrinsics(word) == (bits.bit_count(), (bits & -bits).bit_length() - 1)
    assert call_intrinsics(dtype(0)) == (0, width)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_first_compilation_shows_progress_and_handles_sigint(tmp_path):
    command = [sys.executable, "-c", "import sudokumath; sudokumath.count_solutions('.' * 256)"]
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    with subprocess.Popen(command, stderr=subprocess.PIPE, env=environment) as process:
        try:
            assert b"compiling" in process.stderr.read(20)
            process.send_signal(signal.SIGINT)
            assert b"KeyboardInterrupt" in process.communicate(timeout=60)[1]
        finally:
            process.kill()


def test_results_are_the_same_without_the_optional_libraries(capsys):
    absent = dict.fromkeys(["numba", "llvmlite", "scipy", "matplotlib", "IPython"])
    exec(WORKLOAD, {})
    code = f"import sys; sys.modules.update({absent})\n{WORKLOAD}"
    output = subprocess.check_output([sys.executable, "-W", "error", "-c", code], text=True)
    assert output == capsys.readouterr().out


def test_numpy_too_new_for_numba_runs_uncompiled_with_a_warning():
    code = "import numpy, sudokumath as sm; numpy.__version__ = '99.0.0'\n"
    code += "print(sm.count_solutions('.' * 16), sm.compiler.COMPILED)"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert result.stdout == "288 False\n"
    assert "runs uncompiled and slower: Numba needs NumPy" in result.stderr
