from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sudokumath.certificates.certification as certification
from sudokumath import Grid, SudokuError, examples
from sudokumath.certificates import certify, check, refutation, second_solution
from sudokumath.certificates.proof_logging import CONFLICTS_PER_CALL
from sudokumath.solving import backtracking, exact_cover

literals = st.sampled_from([-4, -3, -2, -1, 1, 2, 3, 4])
formulas = st.lists(st.lists(literals, min_size=2, max_size=3), min_size=4, max_size=30)
proofs = st.lists(st.lists(literals, max_size=3), max_size=6)


def is_satisfiable(formula):
    assignments = product(*((v, -v) for v in range(1, 5)))
    return any(all(set(clause) & set(true) for clause in formula) for true in assignments)


def make_pigeonhole_formula(holes):
    """One pigeon more than there are holes."""
    variables = np.arange(1, holes * (holes + 1) + 1).reshape(holes + 1, holes)
    return variables.tolist() + [[-a, -b] for hole in variables.T for a, b in combinations(hole, 2)]


@settings(max_examples=300)
@given(formulas)
def test_exactly_the_unsatisfiable_formulas_are_certified(formula):
    assert certify(formula) == (not is_satisfiable(formula)) == (refutation(formula) is not None)


@settings(max_examples=300)
@given(formulas, proofs)
def test_the_checker_agrees_with_the_definition(formula, proof):
    def has_conflict(clauses, true):
        while not any(-x in true for x in true):
            residual_clauses = [{x for x in clause if -x not in true} for clause in clauses]
            forced = {min(rest) for rest in residual_clauses if len(rest) == 1}
            if not all(residual_clauses) or forced <= true:
                return not all(residual_clauses)
            true = true | forced
        return True

    steps = [*proof, []]
    expected = all(has_conflict(formula + proof[:i], {-x for x in c}) for i, c in enumerate(steps))
    assert check(formula, proof) == expected
    assert not (expected and is_satisfiable(formula))


def test_a_truncated_proof_is_rejected():
    formula = make_pigeonhole_formula(5)
    proof = refutation(formula)
    assert check(formula, proof)
    assert not check(formula, proof[: len(proof) // 2])
    assert not check(formula, proof[-2:])
    assert not check(formula, [[]])


def test_a_corrupted_proof_is_rejected():
    formula = make_pigeonhole_formula(5)
    first, *rest = refutation(formula)
    assert not check(formula, [first[:1], *rest])
    assert not check(formula, [[-x for x in clause] for clause in [first, *rest]])


def test_proof_of_a_satisfiable_formula_is_rejected():
    formula = make_pigeonhole_formula(5)
    assert refutation(formula[1:]) is None
    assert not check(formula[1:], refutation(formula))


def test_invalid_refutation_raises_runtime_error(monkeypatch):
    monkeypatch.setattr(certification, "refutation", lambda formula, progress: [[]])
    with pytest.raises(RuntimeError, match="failed its check"):
        certify(make_pigeonhole_formula(3))


def test_no_stream_is_left_open_or_unflushed(tmp_path):
    """Windows has about 500 C streams, and writes an unflushed one to the next file opened."""
    for _ in range(600):
        assert refutation(make_pigeonhole_formula(3)[1:]) is None
    with open(tmp_path / "unrelated_file", "w") as unrelated_file:
        assert unrelated_file.fileno() < 100
        assert certify(make_pigeonhole_formula(3))
    assert (tmp_path / "unrelated_file").read_text() == ""


def test_proof_spans_several_solver_calls():
    assert len(refutation(make_pigeonhole_formula(8))) > CONFLICTS_PER_CALL


@pytest.mark.parametrize(
    ("formula", "refuted"),
    [
        ([], False),
        ([[]], True),
        ([[1], [-1]], True),
        ([[1, -1]], False),
        ([[1, 1], [-1, -1]], True),
    ],
)
def test_degenerate_formulas(formula, refuted):
    assert certify(formula) is refuted


def test_formula_may_be_an_array_or_iterator_and_is_not_mutated():
    formula = [[1, 2], [1, -2], [-1, 2], [-1, -2]]
    assert certify(np.array(formula, np.int8))
    assert certify(iter(formula))
    assert check(formula, [[1]])
    assert formula == [[1, 2], [1, -2], [-1, 2], [-1, -2]]


@pytest.mark.parametrize(
    "clauses", [None, [1], "12", [[0]], [[1.0]], [[True]], [[10**12]], [[-(10**12)]]]
)
def test_malformed_clauses_are_refused(clauses):
    for call in (certify, refutation, lambda clauses: check([[1]], clauses)):
        with pytest.raises(SudokuError):
            call(clauses)


def test_inkalas_puzzle_is_certified_proper_and_needs_its_first_clue():
    solution = next(exact_cover.solutions(examples.INKALA))
    assert certify(second_solution(examples.INKALA, solution))
    assert not certify(second_solution(examples.INKALA.without([(0, 0)]), solution))


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (3, 2)])
def test_certificates_agree_with_backtracking(box):
    grid, rng = next(backtracking.solutions(Grid.empty(box))), np.random.default_rng(1)
    puzzles = [
        Grid(grid.cells * (rng.random(grid.cells.shape) < density), box=box)
        for density in np.linspace(0, 1, 15)
    ]
    proper = [backtracking.count(puzzle, 2) == 1 for puzzle in puzzles]
    assert set(proper) == {False, True}
    assert [certify(second_solution(puzzle, grid)) for puzzle in puzzles] == proper


@pytest.mark.parametrize("wrong", [examples.STRANGELY_FAMILIAR, examples.INKALA, "." * 16])
def test_the_solution_must_solve_the_puzzle(wrong):
    with pytest.raises(SudokuError, match="a solution of puzzle"):
        second_solution(examples.INKALA, wrong)


def test_a_board_too_large_to_encode_is_refused():
    r, c = np.indices((49, 49))
    grid = Grid(1 + (7 * r + r // 7 + c) % 49)
    with pytest.raises(SudokuError, match="at most 36, got 49"):
        second_solution(grid, grid)
