"""What the statements' formulas must evaluate to, and which of their numbers have a neighbour.

A *case* is a pair: the values of a formula's letters, and the value that the package gives.
"""

import re
from collections import Counter
from functools import cache
from itertools import permutations

import chapters
import check_numbers
import sympy
from lark import LarkError, Tree
from sympy.combinatorics import Permutation, PermutationGroup
from sympy.parsing.latex import parse_latex

import sudokumath as sm
from sudokumath import reductions, symmetry
from sudokumath._matching import find_perfect_matching
from sudokumath.clues.search import compute_outside_limits
from sudokumath.graph import sudoku_graph
from sudokumath.solving import exact_cover

MIN_CASE_COUNT = 3
BOXES = [sm.Box(2, 2), sm.Box(2, 3), sm.Box(3, 3)]
SQUARE_BOXES = [sm.Box(2, 2), sm.Box(3, 3), sm.Box(4, 4)]
TINY_BOXES = [sm.Box(1, 2), sm.Box(1, 3), sm.Box(2, 2)]


def make_box_cases(boxes, compute):
    """The cases that `compute(box)` gives, with the letters N, h, w and, for a square box, n."""

    def list_cases():
        letters = [{"N": h * w, "h": h, "w": w} | ({"n": h} if h == w else {}) for h, w in boxes]
        return list(zip(letters, map(compute, boxes), strict=True))

    return cache(list_cases)


def make_value_cases(letter, values, compute):
    """The cases that `compute(value)` gives, for a formula in one letter."""
    return cache(lambda: [({letter: value}, compute(value)) for value in values])


def find_grid(box):
    return next(exact_cover.solutions(sm.Grid.empty(box)))


def list_grids(box):
    return list(exact_cover.solutions(sm.Grid.empty(box)))


def fill_first_row(box):
    return sm.Grid.empty(box).with_digits({(0, c): c + 1 for c in range(box.side)})


def compute_degree(box):
    [degree] = {degree for _, degree in sudoku_graph(box).degree}
    return degree


def measure_matrix(box):
    columns, rows = exact_cover.remaining(sm.Grid.empty(box))
    return len(rows), len(columns)


def has_regular_matching(degree):
    rows = [sum(1 << (row + i) % 4 for i in range(degree)) for row in range(4)]
    return find_perfect_matching(rows) is not None


def count_relabellings(box):
    digits = range(1, box.side + 1)
    labellings = (dict(zip(digits, order, strict=True)) for order in permutations(digits))
    return len({symmetry.relabel(find_grid(box), labels) for labels in labellings})


def count_grids_per_completion(box):
    return sympy.Rational(len(list_grids(box)), len([*exact_cover.solutions(fill_first_row(box))]))


def compute_partition(grid):
    cells = grid.clues()
    return frozenset(frozenset(c for c in cells if grid[c] == grid[cell]) for cell in cells)


def count_grids_per_partition(grids):
    [count] = set(Counter(map(compute_partition, grids)).values())
    return count


def keep_digits(grid, count):
    return grid.keeping(cell for cell in grid.clues() if grid[cell] <= count)


def count_needed_digits(box):
    grid = find_grid(box)
    return min(c for c in range(box.side + 1) if exact_cover.is_proper(keep_digits(grid, c)))


@cache
def list_missing_digit_cases():
    puzzles = {(b.side, c): keep_digits(find_grid(b), c) for b in BOXES[:2] for c in (2, 3, 4)}
    return [
        ({"N": side, "c": c}, count_grids_per_partition(exact_cover.solutions(puzzle)))
        for (side, c), puzzle in puzzles.items()
    ]


@cache
def list_class_size_cases():
    cases = []
    for box in TINY_BOXES:
        group = PermutationGroup([Permutation(list(move)) for move in symmetry.generators(box)])
        for grid, size in Counter(map(sm.canonical, list_grids(box))).items():
            letters = {"N": box.side, "M": group.order(), "a": sm.count_automorphisms(grid)}
            cases.append((letters, size))
    return cases


@cache
def list_budget_cases():
    sizes = [(2, 7), (3, 16), (4, 30)]
    return [({"b": b, "k": k}, sum(compute_outside_limits(k, b)) - 1) for b, k in sizes]


def make_largest_formula(clause_count):
    """Full clauses with no variable in common, which attain the reductions' bounds."""
    return [[3 * i + 1, 3 * i + 2, 3 * i + 3] for i in range(clause_count)]


def measure_cover(formula):
    items, options = reductions.sat_to_cover(formula)
    return len(items), sum(map(len, options.values()))


@cache
def list_graph_cases():
    """The letters I, K and m of some glued graphs, with the order of each one's Latin square."""
    cases = []
    for formula in [[1]], [[1, 2]], [[1], [-1, 2]]:
        graph = reductions.cover_to_graph(*reductions.sat_to_cover(formula))
        [m] = set(map(len, reductions.list_colour_classes(graph)))
        letters = dict(zip("IK", measure_cover(formula), strict=True), m=m)
        cases.append((letters, len(reductions.graph_to_latin(graph))))
    return cases


def make_clause_count_cases(compute):
    return make_value_cases("C", [1, 2, 3], lambda count: compute(make_largest_formula(count)))


relabelling_cases = make_box_cases(TINY_BOXES, count_relabellings)
needed_digit_cases = make_box_cases(BOXES, count_needed_digits)

#: For each statement or summary page, the cases of each of its formulas, in order.
FORMULAS = {
    "intro": [
        make_box_cases(BOXES, lambda box: len(box.units()[-1]) == box.side),
        lambda: [({"N": side}, side == sm.examples.INKALA.box.side) for side in (8, 9, 10)],
        lambda: [({"n": n}, (n, n) == sm.examples.INKALA.box) for n in (2, 3, 4)],
    ],
    "thm-degree": [
        make_box_cases(BOXES, compute_degree),
        make_box_cases(SQUARE_BOXES, compute_degree),
    ],
    "thm-exact-cover": [
        make_box_cases(BOXES, lambda box: len(find_grid(box).clues())),
        make_box_cases(BOXES, lambda box: measure_matrix(box)[0]),
        make_box_cases(BOXES, lambda box: measure_matrix(box)[1]),
    ],
    "thm-konig-matching": [make_value_cases("d", [0, 1, 2], has_regular_matching)],
    "thm-relabelling": [relabelling_cases, relabelling_cases],
    "cor-standard-grids": [make_box_cases(TINY_BOXES, count_grids_per_completion)],
    "lem-tilings": [
        make_box_cases(TINY_BOXES, lambda box: count_grids_per_partition(list_grids(box)))
    ],
    "cor-orbit-size": [list_class_size_cases],
    "thm-eight-digits": [needed_digit_cases],
    "cor-missing-roots": [list_missing_digit_cases, needed_digit_cases],
    "lem-fullest-band": [list_budget_cases],
    # The proof counts the digits that R2C1 can take, when the first row is full.
    "lem-orthogonal-bound": [
        make_box_cases(
            SQUARE_BOXES, lambda box: len(sm.Marks.of(fill_first_row(box)).candidates[1, 0])
        )
    ],
    "thm-formula-to-latin": [make_clause_count_cases(lambda f: len(reductions.sat_to_latin(f)))],
    "lem-formula-to-cover": [
        make_clause_count_cases(lambda formula: measure_cover(formula)[0]),
        make_clause_count_cases(lambda formula: measure_cover(formula)[1]),
    ],
    "lem-torus-balanced": [lambda: [(letters, True) for letters, _ in list_graph_cases()]],
    "lem-triangles-to-latin": [list_graph_cases],
    "thm-sudoku-np-complete": [
        make_value_cases(
            "n", [2, 3, 4], lambda n: reductions.latin_to_sudoku([[0] * n] * n).box.side
        )
    ],
    "lem-sudoku-in-np": [
        make_box_cases(BOXES, lambda box: len(box.cells()) + sum(map(len, box.units())))
    ],
}

#: Formulas that are notation, hypotheses, or sums over sets. A change to one must be made here too.
LEFT_TO_READING = {
    "intro": ["n = h = w"],
    "thm-burnside": [r"\operatorname{fix}(g)"],
    "lem-band-formula": [
        r"C = \sum_{\text{assignments}} B_2 \, B_3",
        r"\sum_{\text{classes}} S \, B \, C",
    ],
    "thm-fair-grids": ["SBC", "B_2 B_3"],
    "lem-move-group": ["(a, b)", r"(a, b)\,t"],
    "lem-weighted-covers": [
        r"N \operatorname{fix}(g) = \sum_{C} \operatorname{weight}(C) \operatorname{rest}(C)",
        "xC",
    ],
    "lem-move-classes": ["(a, b)", "(b, a)", "|A||B|", "A = B", r"(a, b)\,t", "ab", "|W||A|"],
    "thm-chromatic-polynomial": ["P(k)", r"k \ge c"],
    "lem-minimal-estimate": [r"s_1 s_2 \cdots s_m / m!"],
    "lem-peeling": [r"L(N) = N! \, f(K)", r"f(\Gamma) = \sum_{M} f(\Gamma - M)"],
    "lem-normal-form": [r"f(\Gamma) = \sum_{M} f(\rho(\Gamma - M))"],
    "lem-orthogonal-bound": [r"n \geq 2"],
}

#: The numbers of a statement that are within 1 of a number that its checks compute, sorted.
NEIGHBOURS = {
    "thm-spectrum": [1, 2, 4, 5, 11],
    "thm-shidoku-classes": [2],
    "cor-forty-nine": [2, 3],
    "thm-eight-digits": [8, 9, 9],
    "cor-shidoku-polynomial": [4, 4, 5],
    "thm-four-cells": [1, 2, 3, 4, 5],
    "thm-census": [4, 4, 4, 5, 6],
    "thm-eight-clues": [2, 3, 6, 8, 8, 8],
    "thm-four-clues": [3, 4, 4, 4, 4],
    "thm-seventeen-enough": [16, 17, 17],
    "lem-nine-numbers": [9],
}


@cache
def parse_formula(tex):
    """Every reading of `tex`. Adjacent operands multiply, so a letter is never a function."""
    tex = re.sub(r"(?<=\d)\{,\}|\\[,;]|\\(left|right|bigl|bigr)\b", "", tex)
    tex = re.sub(
        r"(\\[A-Za-z]+)|([\w!)}])(?=\s*[(A-Za-z])", lambda m: m[1] or m[2] + r" \cdot ", tex
    )
    result = parse_latex(tex, backend="lark")
    return result.children if isinstance(result, Tree) else [result]


def iter_formula_faults(tex, cases):
    try:
        readings = parse_formula(tex)
    except LarkError:
        yield f"SymPy cannot parse ${tex}$: rewrite it, or add it to LEFT_TO_READING"
        return
    if len({repr(letters) for letters, _ in cases}) < MIN_CASE_COUNT:
        yield f"${tex}$ needs at least {MIN_CASE_COUNT} cases"
    for letters, expected in cases:
        values = {sympy.Symbol(letter): sympy.sympify(value) for letter, value in letters.items()}
        if (results := {reading.subs(values) for reading in readings}) != {sympy.sympify(expected)}:
            yield f"at {letters}, ${tex}$ is {results}, but the package gives {expected}"


@cache
def list_formula_faults(tex, list_cases):
    """Cached, since each mutant of a page leaves all but one of its formulas unchanged."""
    return tuple(iter_formula_faults(tex, list_cases()))


def iter_text_faults(key, text):
    formulas = chapters.list_formulas(text)
    unchecked = LEFT_TO_READING.get(key, [])
    checked = [tex for tex in formulas if tex not in unchecked]
    if absent := [tex for tex in unchecked if tex not in formulas]:
        yield f"LEFT_TO_READING[{key!r}] has {absent}, which the text does not"
    elif len(checked) != len(FORMULAS.get(key, [])):
        yield f"FORMULAS[{key!r}] needs one entry for each of {checked}"
    else:
        for tex, list_cases in zip(checked, FORMULAS.get(key, []), strict=True):
            yield from (f"{key}: {fault}" for fault in list_formula_faults(tex, list_cases))


def list_faults(name, notebook):
    """The faults in the formulas and the neighbouring numbers of one page."""
    text = chapters.prose(notebook)
    faults = list(iter_text_faults(name, text)) if name in chapters.SUMMARY_PAGES else []
    for statement in (s for s in chapters.statements_in(text) if not s.is_cited):
        faults += iter_text_faults(statement.label, f"{statement.title}\n{statement.body}")
        _, numbers = check_numbers.compare_numbers(statement, notebook)
        if numbers != NEIGHBOURS.get(statement.label, []):
            faults.append(f"NEIGHBOURS[{statement.label!r}] differs from the text's {numbers}")
    return faults
