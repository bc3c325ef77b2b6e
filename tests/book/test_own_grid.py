"""The search on the page of `seventeen-clues`, and the cell into which a reader pastes a grid."""

import re
from functools import cache

import chapters
import pytest

import sudokumath as sm
from sudokumath.examples import SEVENTEEN

SOURCES = [c.source for c in chapters.read("seventeen-clues").cells if c.cell_type == "code"]
(CELL,) = [source for source in SOURCES if "my_grid" in source]
# It has many unavoidable sets of four cells, which keep the search for 16 clues small.
NINE = "742351896658947123139862475971436258563289741824175369217598634385624917496713582"
SIX = "123456456123214365365214531642642531"


@pytest.fixture(scope="module")
def program():
    """The chapter's names, up to the definition of `find_puzzles`."""
    namespace = {}
    for source in SOURCES:
        exec(source, namespace)
        if "find_puzzles" in namespace:
            # The searches of different bands reach the same clues, and this function is pure.
            namespace["find_missed_set"] = cache(namespace["find_missed_set"])
            return namespace
    pytest.fail("the chapter does not define find_puzzles")


def run_cell(program, text, source=CELL):
    exec(re.sub(r'(?s)""".*"""', f'"""{text}"""', source), dict(program))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("\n".join(re.findall(".{9}", NINE)), "at most 16 clues: 0"),
        (SIX, "at most 7 clues: 0"),
        (str(sm.Grid(sm.parse(SIX).cells.T, box=(3, 2))), "at most 7 clues: 0"),
        ("1234\n3412\n2143\n4321", "at most 3 clues: 0"),
        ("\n".join(("12345678" * 2)[i : i + 8] for i in (0, 4, 1, 5, 2, 6, 3, 7)), "not 8"),
    ],
)
def test_cell_reports_the_count_or_an_unsupported_side(program, text, expected, capsys):
    run_cell(program, text)
    assert expected in capsys.readouterr().out


@pytest.mark.parametrize(
    ("text", "expected"),
    [("1234341221434321", "at most 4 clues: 12"), ("1234341223414123", "at most 4 clues: 128")],
)
def test_cell_finds_the_puzzles_when_allowed_one_more_clue(program, text, expected, capsys):
    run_cell(program, text, CELL.replace("{4: 3,", "{4: 4,"))
    assert expected in capsys.readouterr().out


@pytest.mark.parametrize("box", [(2, 3), (3, 2)])
def test_page_and_package_find_the_same_eight_clue_puzzles(program, box):
    grids = sm.random_grids(8, box=box, seed=1)
    expected = [set(sm.find_puzzles(grid, 8)) for grid in grids]
    assert any(expected)
    assert [program["find_puzzles"](grid, 8)[0] for grid in grids] == expected


def test_page_and_package_list_the_same_minimal_unavoidable_sets(program):
    grid = program["solution"]
    expected = {program["cells_to_bitset"](grid, cells) for cells in sm.unavoidable_sets(grid, 10)}
    assert set(program["select_minimal_sets"](program["find_trades"](grid, 10, 0))) == expected


def test_incomplete_grid_is_refused(program):
    with pytest.raises(sm.SudokuError, match="complete grid"):
        run_cell(program, str(SEVENTEEN))


def test_grid_with_tall_boxes_gets_a_hint_about_box_that_works(program, capsys):
    text = str(sm.Grid(sm.parse(SIX).cells.T))
    with pytest.raises(sm.SudokuError, match="box="):
        run_cell(program, text)
    run_cell(program, text, CELL.replace("box=None", "box=(3, 2)"))
    assert "at most 7 clues: 0" in capsys.readouterr().out
