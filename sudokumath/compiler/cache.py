"""The disk cache of machine code: its key, and its tolerance of damaged or unwritable files."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from pickle import UnpicklingError
from types import FunctionType

import numba
from numba.core.base import BaseContext
from numba.core.caching import FunctionCache
from numba.core.compiler import CompileResult
from numba.core.typing import Signature

from .simd import CPU_FEATURES

PACKAGE_DIRECTORY = Path(__file__).parents[1]


def list_kernel_sources() -> list[Path]:
    """Every source file but the drawing code, which no module with a kernel may import."""
    return sorted(
        path
        for path in PACKAGE_DIRECTORY.rglob("*.py")
        if path.parent != PACKAGE_DIRECTORY / "display" and path.name != "pictures.py"
    )


def compute_source_digest() -> bytes:
    """A hash of the kernels' sources, as they are on disk now."""
    return sha256(b"".join(path.read_bytes() for path in list_kernel_sources())).digest()


_DIGEST_AT_IMPORT = compute_source_digest()


def compute_cache_key(function: FunctionType) -> str:
    """A hash of everything on which the machine code of `function` depends.

    Numba's own key covers only the function's file, and one name serves all its closures. Modules
    load lazily, so the sources may have been edited between the first import and this one.
    """
    sources = _DIGEST_AT_IMPORT, compute_source_digest()
    constants = [cell.cell_contents for cell in function.__closure__ or ()]
    target = numba.__version__, numba.config.CPU_NAME, CPU_FEATURES, numba.config.BOUNDSCHECK
    return sha256(repr((sources, constants, target)).encode()).hexdigest()[:16]


class FaultTolerantCache(FunctionCache):  # type: ignore[misc]
    """Numba's disk cache, except that a damaged file is a miss and a failed write is ignored."""

    def load_overload(self, signature: Signature, context: BaseContext) -> CompileResult | None:
        try:
            return super().load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise any exception
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Signature, result: CompileResult) -> None:
        with suppress(OSError, EOFError, UnpicklingError):  # the index may still be damaged
            super().save_overload(signature, result)
