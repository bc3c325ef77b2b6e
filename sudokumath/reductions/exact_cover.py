"""Reduction 1: from 3-SAT to exact cover. Items and options are tuples that start with a tag.

References
----------
Karp (1972), Reducibility among combinatorial problems, for the NP-completeness of exact cover.
"""

from collections.abc import Collection, Iterable, Mapping
from itertools import combinations
from typing import Any

from .._validation import Formula, check_size_limit, validate_formula
from ..errors import SudokuError

__all__ = ["assignment_from_cover", "cover_from_assignment", "sat_to_cover"]

type Tagged = tuple[Any, ...]  # such as ("variable", 1) or ("set", -1)
type Options = Mapping[Any, Collection[Any]]  # the items of each option


def sat_to_cover(clauses: Formula) -> tuple[list[Tagged], Options]:
    """Items and options whose exact covers are the satisfying assignments.

    >>> sat_to_cover([[1]])[1]["set", -1]
    [('variable', 1), ('occurrence', 1, 1)]
    """
    items: dict[Tagged, None] = {}  # an ordered set
    options: dict[Tagged, list[Tagged]] = {}
    for number, clause in enumerate(_validate_3cnf(clauses), 1):
        occurrences = [("occurrence", number, position) for position, _ in enumerate(clause, 1)]
        items |= dict.fromkeys([("clause", number), *occurrences])
        for literal, occurrence in zip(clause, occurrences, strict=True):
            variable = ("variable", abs(literal))
            items[variable] = None
            options.setdefault(("set", literal), [variable])
            options.setdefault(("set", -literal), [variable])
            options["set", -literal].append(occurrence)  # the value that makes it false
        for size in range(1, len(clause) + 1):
            for true_occurrences in combinations(occurrences, size):
                options["satisfy", true_occurrences] = [("clause", number), *true_occurrences]
    return list(items), options


def cover_from_assignment(clauses: Formula, assignment: Mapping[int, bool]) -> set[Tagged]:
    """Set each variable, and satisfy each clause by all its true occurrences.

    >>> sorted(cover_from_assignment([[-1]], {1: False}))
    [('satisfy', (('occurrence', 1, 1),)), ('set', -1)]
    """
    formula = _validate_3cnf(clauses)
    variables = {abs(literal) for clause in formula for literal in clause}
    if not isinstance(assignment, Mapping) or set(assignment) != variables:
        raise SudokuError(f"expected a truth value for each of the variables {sorted(variables)}")
    cover: set[Tagged] = {("set", v if value else -v) for v, value in assignment.items()}
    for number, clause in enumerate(formula, 1):
        positions = [i for i, literal in enumerate(clause, 1) if ("set", literal) in cover]
        if not positions:
            raise SudokuError(f"the assignment does not satisfy clause {number}")
        cover.add(("satisfy", tuple(("occurrence", number, position) for position in positions)))
    return cover


def assignment_from_cover(cover: Iterable[Tagged]) -> dict[int, bool]:
    """The truth value that a cover gives to each variable.

    >>> assignment_from_cover([("set", -2), ("set", 1)])
    {1: True, 2: False}
    """
    return dict(sorted((abs(literal), literal > 0) for kind, literal in cover if kind == "set"))


def _validate_3cnf(clauses: Formula) -> list[list[int]]:
    formula = validate_formula("clauses", clauses)
    for number, clause in enumerate(formula, 1):
        check_size_limit(f"the number of literals in clause {number}", len(clause), 3)
    return formula
