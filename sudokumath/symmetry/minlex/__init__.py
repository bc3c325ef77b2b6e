"""The minlex search: `batch` schedules, `kernel` searches, and `second_rows` starts full grids."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
