"""Parsers from text and files to grids. The grammar is stated in `read_puzzles`.

The stages, in order: `text_input` or `json_input` builds a `document`, using `tokenizer` and
`metadata`; `shape_inference` chooses the side; `tables` groups the lines into boards; `symbols`
decodes the cells; and `solutions` removes the grids that solve other boards.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
