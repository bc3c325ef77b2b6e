"""The interface to Numba. No module outside this package imports Numba or llvmlite."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
