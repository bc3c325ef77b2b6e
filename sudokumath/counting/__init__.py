"""Counts of grids and of Latin squares, computed from nothing, and uniform sampling."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
