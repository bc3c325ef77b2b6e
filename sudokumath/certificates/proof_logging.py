"""Running the SAT solver Glucose, and reading the DRUP proof that it logs."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import IO

import pysolvers
from pysat.solvers import Glucose4

from .._progress import ProgressBar
from .._validation import Formula
from .rup_checker import normalise_clauses

__all__ = ["refutation"]

CONFLICTS_PER_CALL = 5_000


@contextmanager
def log_proof(solver: Glucose4, file: IO[bytes]) -> Iterator[None]:
    """Within this block, write the proof of `solver` to `file`. Do not run the solver after it.

    python-sat's own `with_proof` opens a C stream that it never closes. On Windows the 508th then
    fails, and one left unflushed crashes Python at exit or is written to an unrelated file.
    """
    signature = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
    get_pointer = signature(("PyCapsule_GetPointer", ctypes.pythonapi))
    c_library = ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None)
    stream = pysolvers.glucose41_tracepr(solver.glucose, os.dup(file.fileno()))
    try:
        yield
    finally:
        c_library.fclose(ctypes.c_void_p(get_pointer(stream, None)))


def refutation(formula: Formula, *, progress: bool = True) -> list[list[int]] | None:
    """Ask Glucose to refute a formula.

    Parameters
    ----------
    formula, progress
        As for `check`.

    Returns
    -------
    list of list of int, or None
        The clauses that it learns, unchecked; or None if the formula is satisfiable.

    Raises
    ------
    SudokuError
        If a clause holds anything but literals.

    Examples
    --------
    >>> refutation([[1, 2], [-1]]) is None
    True
    """
    clauses = normalise_clauses("formula", formula)
    with Glucose4(bootstrap_with=clauses) as solver, TemporaryFile() as log:
        with log_proof(solver, log), ProgressBar("conflicts", enabled=progress) as bar:
            is_satisfiable = None
            while is_satisfiable is None:  # Python handles signals between the calls
                solver.conf_budget(CONFLICTS_PER_CALL)
                is_satisfiable = solver.solve_limited(expect_interrupt=True)
                bar.update(CONFLICTS_PER_CALL)
        if is_satisfiable:
            return None
        log.seek(0)
        # Lines that begin with "d" delete clauses. Ignoring a deletion is always sound.
        return [[int(x) for x in line.split()[:-1]] for line in log if not line.startswith(b"d")]
