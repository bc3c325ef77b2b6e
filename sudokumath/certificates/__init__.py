"""Certificates: a SAT solver's refutation of a formula, verified by a short checker of our own.

A *literal* is a variable's number, negated for "not". A *clause* says that at least one of its
literals is true, and a *formula* says that all its clauses hold. A *refutation* is a list of
further clauses, each following from those before it by unit propagation, that leads to a
contradiction. The solver only suggests that list. Nothing rests on the solver being right.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
