"""From a formula to a Sudoku in four reductions, with each solution carried there and back.

::

    3-SAT → exact cover → partition into triangles → Latin square completion → Sudoku

Each reduction `a_to_b` keeps the solutions in one-to-one correspondence, and the functions called
`x_from_y` carry one solution across it. A formula is a list of clauses, and a clause is a list of
at most three literals: v for variable number v, and −v for its negation.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
