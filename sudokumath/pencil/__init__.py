"""Solving as people do: `marks` holds candidates, `rules` removes them, `pictures` draws both."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
