"""A checker of refutations by reverse unit propagation (RUP), with two watched literals.

References
----------
Goldberg and Novikov (2003), Verification of proofs of unsatisfiability for CNF formulas.
Moskewicz and others (2001), Chaff: engineering an efficient SAT solver.
"""

from collections import defaultdict

from .._progress import ProgressBar
from .._validation import Formula, check_size_limit, validate_formula

__all__ = ["check"]

# For each literal, the clauses that watch it. A clause watches its first two literals, and cannot
# become a unit clause while neither of them is false.
WatchLists = defaultdict[int, list[list[int]]]

MAX_VARIABLE = 10**6  # the solver allocates memory for every variable up to the largest


def normalise_clauses(name: str, formula: Formula) -> list[list[int]]:
    """Validate the parameter `name`, and copy it with no literal twice in a clause."""
    clauses = [list(dict.fromkeys(clause)) for clause in validate_formula(name, formula)]
    largest_variable = max(map(abs, set[int]().union(*clauses)), default=0)
    check_size_limit(f"each variable in {name}", largest_variable, MAX_VARIABLE)
    return clauses


def propagate_units(true: set[int], assumptions: list[int], watch_lists: WatchLists) -> bool:
    """Add to `true` the assumptions and all that they imply. Return whether there is a conflict."""
    queue = list(assumptions)
    true.update(assumptions)
    for literal in queue:  # the loop appends to the queue
        if -literal in true:
            return True
        clauses = watch_lists[-literal]
        watch_lists[-literal] = []
        for clause in clauses:
            if clause[0] == -literal:  # put the false literal second
                clause[0], clause[1] = clause[1], clause[0]
            if clause[0] not in true:
                for i in range(1, len(clause)):
                    if -clause[i] not in true:  # watch this literal instead
                        clause[1], clause[i] = clause[i], clause[1]
                        break
                else:  # every other literal is false, so the first must be true
                    true.add(clause[0])
                    queue.append(clause[0])
            watch_lists[clause[1]].append(clause)
    return False


def add_clause(clause: list[int], true: set[int], watch_lists: WatchLists) -> bool:
    """Watch `clause`, or propagate it if it is a unit. Return whether there is a conflict."""
    not_false = [literal for literal in clause if -literal not in true]
    if len(not_false) > 1:
        watch_lists[not_false[0]].append(not_false)
        watch_lists[not_false[1]].append(not_false)
        return False
    return not not_false or propagate_units(true, not_false, watch_lists)


def check(formula: Formula, proof: Formula, *, progress: bool = True) -> bool:
    """Check a refutation by reverse unit propagation.

    Parameters
    ----------
    formula, proof : iterable of iterable of int
        Clauses, over variables from 1 to 1,000,000.
    progress : bool, default True
        Whether to show a progress bar after a second.

    Returns
    -------
    bool
        Whether `proof` refutes `formula`.

    Raises
    ------
    SudokuError
        If a clause holds anything but literals.

    Examples
    --------
    >>> formula = [[1, 2], [1, -2], [-1, 2], [-1, -2]]
    >>> check(formula, [[1]]), check(formula, []), check(formula[:3], [[1]])
    (True, False, False)
    """
    axioms = normalise_clauses("formula", formula)
    lemmas = normalise_clauses("proof", proof)
    true: set[int] = set()  # the literals that hold in every model of the formula
    watch_lists: WatchLists = defaultdict(list)
    if any(add_clause(clause, true, watch_lists) for clause in axioms):
        return True
    with ProgressBar("clauses", enabled=progress, total=len(lemmas)) as bar:
        for clause in lemmas:
            negation = [-literal for literal in clause]
            if not propagate_units(true.copy(), negation, watch_lists):
                return False  # no conflict, so the clause may not follow
            if add_clause(clause, true, watch_lists):
                return True
            bar.update(1)
    return False
