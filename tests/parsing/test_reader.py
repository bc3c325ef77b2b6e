import gzip
import json
import os
import re
from pathlib import Path
from unittest.mock import ANY

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sudokumath as sm
from sudokumath.examples import INKALA, SEVENTEEN
from sudokumath.grid import SYMBOLS
from sudokumath.symmetry import shuffled

DATA = Path(__file__).parents[1] / "data"
A, B = str(INKALA), str(SEVENTEEN)
SOLVED = "812753649943682175675491283154237896369845721287169534521974368438526917796318452"
ROWS = [A[i : i + 9] for i in range(0, 81, 9)]
SHEET = [",".join(row).replace(".", "") for row in ROWS]
HEX = "0123456789ABCDEF"


@pytest.fixture
def read_text(tmp_path):
    def write_and_read(text, **options):
        (tmp_path / "file").write_bytes(text.encode() if isinstance(text, str) else text)
        return sm.read_puzzles(tmp_path / "file", **options)

    return write_and_read


@pytest.mark.parametrize("path", sorted(DATA.glob("puzzle_files/*")), ids=lambda path: path.name)
@pytest.mark.parametrize("ending", [b"\n", b"\r\n", b"\r"])
def test_common_file_formats_with_any_line_ending(path, ending, read_text):
    puzzles = read_text(ending.join(path.read_bytes().splitlines()))
    assert puzzles == ([INKALA] if path.name.startswith("one") else [INKALA, SEVENTEEN])


@pytest.mark.parametrize(
    "text",
    [
        *(A.replace(".", blank) for blank in "0_*xX·-?"),
        A.replace("...", "…"),
        *(gap.join(A) for gap in [" ", ",", "\t", ", "]),
        *(gap.join(ROWS) for gap in [" ", "/", "|", "\n\n", "  # a note\n"]),
        *(f"{A}{gap}{SOLVED}" for gap in " ,;:\t"),
        f'solution,puzzle\n"{SOLVED}","{A}"\n,\n',
        f"Puzzle #1: {A} (hard) 0.30000000000000004 https://example.org/1",
        f"{'ab12' * 16} {A}",
        f"id,puzzle\n#N/A,{A}",
        f"{A}\nRating: 2.5",
        f"[Puzzle]\n== Hardest of 2012 ==\n{A}",
        "\n".join(row + "," for row in SHEET),
        "\n".join(SHEET).replace(",", "\t"),
        "\n".join("| " + " | ".join(row).replace(".", " ") + " |" for row in ROWS),
        "┌───┐\n" + "\n".join(f"│{row[:3]}│{row[3:6]}│{row[6:]}│" for row in ROWS),
        str(INKALA.cells),
        re.sub(r"\d", r"\g<0>.0", "\n".join(SHEET)),
        f"```\n{A}\n```",
        f"```json\n{json.dumps({'puzzle': INKALA.cells.tolist()})}\n```",
        re.sub(r"\d", r"\g<0>E+00", "\n".join(SHEET)),
        str(INKALA.cells.tolist()),
        str(INKALA.cells.tolist()).replace("], ", "],\n"),
    ],
)
def test_ordinary_variations(text):
    assert sm.parse(text) == INKALA


@given(
    box=st.sampled_from([(2, 2), (2, 3), (3, 2), (4, 2), (3, 3), (4, 3), (4, 4), (2, 8), (5, 5)]),
    seed=st.integers(0, 10**6),
    blank=st.sampled_from(".0_*x"),
    spelling=st.sampled_from([SYMBOLS, SYMBOLS.lower(), [str(n) for n in range(1, 26)]]),
    gap=st.sampled_from(["", " "]),
    rule=st.sampled_from(["", "--+--\n", "\n"]),
)
def test_drawn_boxes_set_the_shape(box, seed, blank, spelling, gap, rule):
    (h, w), side = box, box[0] * box[1]
    cells = np.random.default_rng(seed).integers(-side, side + 1, (side, side)).clip(0)
    cells[-1, -1] = side
    gap = " " if isinstance(spelling, list) else gap
    rows = [
        " | ".join(gap.join([blank, *spelling][d] for d in part) for part in row.reshape(h, w))
        + "\n"
        for row in cells
    ]
    text = rule.join("".join(rows[i : i + h]) for i in range(0, side, h))
    assert sm.parse(text) == sm.Grid(cells, box=box)


@pytest.mark.parametrize("box", [(h, w) for h in range(1, 9) for w in range(1, 9)], ids=str)
def test_str_round_trips_for_every_box_shape(box):
    grid = sm.Grid(np.diag(np.arange(box[0] * box[1])), box=box)
    assert sm.parse(str(grid)) == grid
    assert box == (1, 1) or sm.parse(json.dumps([str(grid)])) == grid
    assert sm.parse(str(sm.Grid.empty(box))) == sm.Grid.empty(box)


def test_alphabets():
    first = [*range(1, 17)]
    assert sm.parse(HEX + "." * 240).cells[0].tolist() == first
    assert sm.parse(SYMBOLS[:16] + "0" * 240).cells[0].tolist() == first
    assert sm.parse(HEX * 16, symbols=HEX).cells[0].tolist() == first
    assert sm.parse("Words\nwxyz\n....\n....\n...Z", symbols="WXYZ") == sm.parse(f"1234{'.' * 11}4")


def test_sixteen_lines_of_sixteen(read_text):
    text = "12..34..........\n" * 16
    assert [len(read_text(text, box=box)) for box in [None, (2, 2), (4, 4)]] == [16, 16, 1]
    assert (len(read_text(text[17:])), len(read_text(text.replace("4", "G")))) == (15, 1)
    with pytest.raises(sm.SudokuError, match=r"16 of side 4 or 1 of side 16; .* box="):
        read_text(text[:17] + ("." * 16 + "\n") * 15)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no puzzle"),
        (f"# {A}", "no puzzle"),
        (A[:80], "line 1: 80 cells; side 9 needs 81"),
        (A + ".", "line 1: 82 cells; side 9 needs 81"),
        (f"{A}\n{B[:80]}", "line 2: 80 cells"),
        (f"{A}\n{B[:9]}\n{A}", "line 2: the rows end here, after 1"),
        (f"{A}\nhard {B[:12]}", "line 2: .* cut short"),
        (f"{A}\n{B[:40]} {B[41:]}", "line 2"),
        (f"{A[:80]},{SOLVED}", "line 1: .* 80 cells; side 9 needs 81"),
        (f"{A} {B}", "neither is a solution"),
        (f"1,{A},hard\n2,,easy", "line 2: .* no puzzle"),
        (f"{A},{SOLVED}\n,{SOLVED}", "line 2: .* no puzzle"),
        (f"{A}\n{B.replace('8', 'B')}", "line 2: R2C2 holds 'B'"),
        (A.replace("3", "!"), "line 1: R2C3 holds '!'"),
        ("1235" + "." * 12, "R1C4 holds '5'"),
        ("17" + " ." * 255, "R1C1 holds '17'"),
        ("\n".join(ROWS[:8]), "after 8; side 9 needs 9"),
        ("\n".join([*ROWS[:4], "....45oo.", *ROWS[5:]]), "line 5"),
        ("\n".join([*ROWS[:8], "", *ROWS, ROWS[8]]), "gaps"),
        ("\n".join([*SHEET, "," * 8, *SHEET, *SHEET]), "line 10: .* a row, or a gap"),
        ("\n".join([*SHEET[:8], "," + SHEET[8]]), "line 9: 10 cells"),
        ("id,puzzle,level\n0,21040314 0023301,hard\n1," + "0" * 16, "line 2: .* cut short"),
        ("123456\n" * 3 + "\n" + "123456\n" * 3, "box="),
        ("1234567\n" * 7, "prime"),
        (HEX + "0" * 240, "R1C1 could be a blank or a digit"),
        (HEX + "G" + "." * 239, "could be a blank or a digit"),
        ("12|34|56\n12|34|56\n--\n" * 3, "boxes drawn"),
        (b"PK\3\4\0\0\0\0", r"\.xlsx .* save it as CSV"),
        (gzip.compress(A.encode(), mtime=0), r"\.gz archive; unpack it"),
        (json.dumps({A: SOLVED}), "JSON key .* could hold cells"),
        (json.dumps({"s": SOLVED, "given": (INKALA.cells > 0).tolist()}), "could hold cells"),
        (f'{{"puzzle": "{A}", "puzzle": "{B}"}}', "key 'puzzle' twice"),
        (json.dumps({"easy": A, "medium": None, "hard": B}), "medium.*no puzzle"),
        (json.dumps({"a": {"p": A}, "b": {"p": ""}, "c": {"p": B}}), "'b'.*no puzzle"),
        (json.dumps({"puzzle": [A, "N/A", B]}), r"\[1\]: no puzzle"),
        (json.dumps({"boxHeight": 3, "cells": [0] * 36}), "mentions boxes"),
        (f"## Easy {A}\nSolution: {SOLVED}", "line 2: .* no puzzle"),
        (f"1,N/A,{SOLVED}", "line 1: .* no puzzle"),
        (f"| 1 | {A} | easy |\n| 2 |  | easy |", "line 2: .* no puzzle"),
        (f"Mon,\nTue,{A}", "line 1: .* no puzzle"),
        (f"{A}\n#VALUE!", "line 2: a spreadsheet"),
        (f"Puzzle 1\nPuzzle 2\n{A}", "line 1: this title has no puzzle"),
        (f"Puzzle 1\n{A}\nPuzzle 2", "line 3: this title has no puzzle"),
        (f"{A}\nSolution\n.{SOLVED[1:]}", "line 3: this solution has a blank"),
        ("1.....2..3.....4\nOO3Ol3O4OO4OOOO2", "line 2: R1C1 holds 'O'"),
        ("\n".join(["123456789", "=" * 9, *ROWS[:8]]), "line 1: .* a header for only 8"),
        ("\n".join([*ROWS, "", *ROWS[:8], "", *ROWS]), "line 18: .* after 8"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "this is not text"),
        (f"2.9005E+77,{SOLVED}", "rounded to a number"),
        (f"{A}\n{SOLVED}\n{B}", "1 full grid for 2 puzzles"),
        (f"{B}\nSolution\n{SOLVED}", "full grid 1 does not solve puzzle 1"),
        (f"puzzle,solution\n80,{SOLVED}", "line 2: .* no puzzle"),
        (f"c2_9b5a1c6a7a2e7_6_8b4b3e7,{SOLVED}", "26 cells"),
        (
            "".join(f"Row {i}: {A[9 * i :][:9]}\n" for i in range(9)) + SOLVED,
            "line 1: .* cut short",
        ),
        (
            "".join(f"Row {name} has {i} and 5\n" for i, name in enumerate("ABCDEFGHI", 1))
            + SOLVED,
            "could hold cells",
        ),
        ("\n".join(ROWS).replace(".", "O"), "line 1: R1C2 holds 'O'.* as 0 or a dot"),
        (" ".join(A).replace(".", "-1"), "R1C2 holds '-1'"),
        (f"a1 {A}\na2 N/A\na3 {B}", "line 2: "),
        ("7 " + " ".join(ROWS)[:-1], "groups of unequal lengths"),
        (f"{A}\n{'-' * 81}\n{B}".replace(".", "-"), "line 2: .* a rule or blanks"),
        (json.dumps([A, B], indent=1)[:-2], "JSON is invalid"),
        (json.dumps([{"puzzle": A}, {"puzzle": ""}]), r"JSON\[1\]: no puzzle"),
        (json.dumps([A, None, B]), r"JSON\[1\]: no puzzle"),
        (json.dumps({"p": A, "s": "." + SOLVED[1:]}), "neither is a solution"),
        (f"{'.' * 36} box=3x2\n{'.' * 36}", "line 2: other puzzles have box=3x2"),
        (f"{'.' * 36} box=3x2\n{'.' * 36} box=2x3", "line 2: the boxes are 2 × 3 here"),
        (f"{A} {SOLVED}\n2 {SOLVED}", "line 2: .* no puzzle"),
        (f"1,null,{SOLVED}", "line 1: .* no puzzle"),
        (json.dumps({"puzzle": None, "solution": SOLVED}), r"JSON\['puzzle'\]: .* no puzzle"),
        (json.dumps([{"p": A, "s": SOLVED}, {"s": SOLVED}]), r"JSON\[1\]\['s'\]: .* no puzzle"),
        (json.dumps({"p": [*ROWS[:8], ROWS[8][1:]]}), r"JSON\['p'\]\[8\]: 8 cells"),
        ("\n".join(["," * 8, *SHEET[:8], "," * 8]), "at line 1 or at line 2"),
        pytest.param("." * 10**6, "line 1: .* 100,000", id="long line"),
    ],
)
def test_error_names_the_location_and_cause(text, message, read_text):
    with pytest.raises(sm.SudokuError, match=message):
        read_text(text)


@pytest.mark.parametrize(
    ("text", "options"),
    [(f"{A}\n{B}", {}), (A.encode(), {}), (A, {"box": (2, 3)}), (A, {"symbols": "112345678"})],
)
def test_parse_refuses(text, options):
    with pytest.raises(sm.SudokuError):
        sm.parse(text, **options)


P = sm.parse("...29..5.1...6.7.2.....768..4..3.....71.4..98.....9......1.......5....6.63....5.4")
Q = sm.parse(".6....4.8..7.5.......47..1....78.9...75..9..192.....3....8625...5.........3..4...")
EXPECTED = {  # the puzzles, or the refusal; by default, P alone
    "box-shape-header.txt": "line 1: 1 cell; side 6 needs 6",
    "candidate-grid.sdx": "candidates",
    "candidates-729.txt": "candidates",
    "cells-objects.json": r"JSON\['clues'\]: .* could hold cells",
    "collection.opensudoku": [P, Q, ANY],
    "dash-row-6x6.txt": [sm.parse("2..5.. .5...3 ...... ...2.1 ..5..6 4.6...", box=(2, 3))],
    "dash-short-with-solution.csv": "80 cells; side 9 needs 81",
    "folders.opensudoku": [ANY, ANY],
    "header-last-row-empty.csv": "line 1 could be a header for only 8 rows, or the puzzle's first",
    "id-and-81-columns.csv": [P, INKALA, SEVENTEEN],
    "jsonl-arrays.jsonl": [P, INKALA, SEVENTEEN],
    "jsonl-mixed.jsonl": [P, INKALA, SEVENTEEN],
    "letters-a-to-p.txt": "symbols=",
    "list-puzzle-str-solution.csv": "line 2: '0 0 0 2 9 .* could hold cells",
    "minus-one-no-header.txt": "R1C1 holds '-1'",
    "missing-puzzle.tsv": "line 3: there is a solution here, but no puzzle",
    "mixed-sides.txt": "the puzzles have sides 4 and 9",
    "no-comma-after-last-row.dzn": "line 2: .* start it with #",
    "numbered-blocks.txt": [P, INKALA, SEVENTEEN],
    "one-line-list.json": [P, Q],
    "pairs.json": [P, INKALA, SEVENTEEN],
    "pandas-default.json": [P, INKALA, SEVENTEEN],
    "pandas-split.json": [P, INKALA, SEVENTEEN],
    "placed-digit-marks.txt": r"line 1: '\+' is not a digit",
    "placed-digits.txt": r"line 1: '\+' is not a digit",
    "run-length-id.txt": "line 1: ':' is not a digit",
    "short-first-row.txt": "line 1: 8 cells; side 9 needs 9",
    "size-header-minus-one.txt": "line 1: 11 rows; side 9 needs 9",
    "slashed-puzzle-solution.csv": "line 2: '000290050 .* could hold cells",
    "solution-on-next-line.txt": [P, Q],
    "struck-candidate.txt": "'612' after the cells strikes out candidates",
    "two-float-arrays.txt": [P, P],
}


@pytest.mark.parametrize("path", sorted(DATA.glob("easily_misread/*")), ids=lambda path: path.name)
def test_files_that_are_easily_misread(path):
    expected = EXPECTED.get(path.name, [P])
    if isinstance(expected, list):
        assert expected == list(sm.read_puzzles(path))
    else:
        with pytest.raises(sm.SudokuError, match=expected) as refusal:
            sm.read_puzzles(path)
        assert len(re.findall(r"line \d", str(refusal.value))) <= 1


@settings(max_examples=500)
@given(
    box=st.sampled_from([(2, 2), (2, 3), (2, 4), (3, 3), (3, 4), (4, 4)]),
    seed=st.integers(0, 10**6),
    header=st.sampled_from([None, range(17), range(1, 18), "ABCDEFGHIJKLMNOP"]),
    index=st.sampled_from([None, range(17), range(1, 18), [f"R{i}" for i in range(1, 18)]]),
    margins=st.tuples(*[st.integers(0, 2)] * 4),
    blank=st.sampled_from(["", "0", ".", "-", "NaN"]),
    delimiter=st.sampled_from(",;\t|"),
)
def test_labels_and_margins_never_change_a_puzzle(
    box, seed, header, index, margins, blank, delimiter
):
    (h, w), side, (top, bottom, left, right) = box, box[0] * box[1], margins
    r, c = np.indices((side, side))
    grid = shuffled(sm.Grid(1 + (w * (r % h) + r // h + c) % side), seed)
    keep = (np.random.default_rng(seed).random((side, side)) < 0.3) | (grid.cells >= side - 1)
    puzzle = sm.Grid(grid.cells * keep)
    rows = [[str(digit or blank) for digit in row] for row in puzzle.cells]
    rows = [[str(index[i]), *row] for i, row in enumerate(rows)] if index else rows
    rows = [[""] * bool(index) + [*map(str, header[:side])], *rows] if header else rows
    empty = [[""] * len(rows[0])]
    rows = [[""] * left + row + [""] * right for row in empty * top + rows + empty * bottom]
    line = "| {} |" if delimiter == "|" else "{}"
    text = "\n".join(line.format(delimiter.replace("|", " | ").join(row)) for row in rows)
    try:
        outcome = sm.parse(text)
    except sm.SudokuError as error:
        outcome = str(error)
    # A small board may have a first row that counts up, or pass for a larger one.
    assert outcome == puzzle or (side < 9 and re.search("box=|could be", str(outcome)))


@pytest.mark.parametrize("write", [str, repr, lambda cells: json.dumps(cells.tolist(), indent=1)])
@pytest.mark.parametrize("kind", [int, np.uint8, float])
def test_arrays_as_python_prints_them(write, kind, read_text):
    assert read_text(write(INKALA.cells.astype(kind))) == [INKALA]


@pytest.mark.parametrize("options", [{}, {"delimiter": ","}, {"fmt": "%d"}])
def test_arrays_as_numpy_saves_them(options, tmp_path):
    np.savetxt(tmp_path / "file", INKALA.cells, **options)
    assert sm.read_puzzles(tmp_path / "file") == [INKALA]


@pytest.mark.parametrize(
    "value",
    [
        ROWS,
        INKALA.cells.ravel().tolist(),
        {"id": 7, "box": [3, 3], "title": "The hardest puzzle of them all", "grid": ROWS},
        {"solution": SOLVED, "author": None, "puzzle": INKALA.cells.tolist()},
        {"date": "2012-06-28T10:00:00Z", "puzzles": [{"clues": "\n".join(ROWS)}]},
    ],
)
def test_json(value):
    assert sm.parse(json.dumps(value)) == INKALA


def test_row_of_dashes_is_blanks_beside_longer_rules():
    rows = [B[i : i + 9].replace(".", "-") for i in range(0, 81, 9)]
    assert sm.parse("\n".join([*rows[:3], "-" * 11, *rows[3:6], "-" * 11, *rows[6:]])) == SEVENTEEN


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_a_byte_order_mark(encoding, read_text):
    assert read_text(f"Énigme\r\n{A}\r\n".encode(encoding)) == [INKALA]


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/fd")
def test_a_pipe():
    source, sink = os.pipe()
    with open(sink, "w") as pipe:
        pipe.write("\n".join(ROWS))
    with open(source):
        assert sm.read_puzzles(f"/dev/fd/{source}") == [INKALA]


@pytest.mark.parametrize("name", ["puzzles.txt", "../my puzzles/17.sdk", Path("puzzles")])
def test_file_name_passed_as_text_is_refused(name):
    with pytest.raises(sm.SudokuError, match="read_puzzles"):
        sm.solve(name)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1" + ",,,,,,,,\n" * 9, ["1" + "." * 80]),
        ("int g[9][9] = {\n" + str(INKALA.cells) + "\n};", [A]),
        (json.dumps({"hard": A, "sparse": B}), [A, B]),
        ("\n".join([*SHEET, "," * 8] * 9), [A] * 9),
        (f"Diabolical\n{A}\nGolden Medal\n{B}", [A, B]),
        (f"{B}\n{SOLVED}", [B, SOLVED]),
        (f"{SOLVED}\n{A}", [A]),
        (f"puzzle,solution\n{A},{SOLVED}\n{B},", [A, B]),
        ("1,2,3,4\n3,4,1,2\n2,1,4,3\n4,3,2,1", ["1234341221434321"]),
        ("1 2 3 4\n" + ". . . .\n" * 3, ["1234" + "." * 12]),
        (json.dumps({"box": [3, 2], "cells": [0] * 36}), ["." * 36 + " box=3x2"]),
        (f"#1 {A}\n#2,{B}\n# {B}", [A, B]),
        (f"1,{A},x\nHard,,\n2,{B},y", [A, B]),
        (f"Level 1...\n20240101T120000Z,`{A}`,0.0012340545654296875", [A]),
        ("7,1234.41221434321", ["1234.41221434321"]),
        (json.dumps({"_id": {"$oid": "507f1f77bcf86cd799439011"}, "puzzle": A}), [A]),
        (str(np.where(INKALA.cells, INKALA.cells, np.nan)), [A]),
        ("\n".join(["|---:|----:|" + "----:|" * 18, *ROWS]), [A]),
        ("".join(f"{r} | . . | . . | . .\n" for r in "ABCDEF"), ["." * 36 + " box=3x2"]),
        ("# Box: 3 × 2\n" + "." * 36, ["." * 36 + " box=3x2"]),
        ("123 456 " * 6, ["123456" * 6]),
    ],
)
def test_unambiguous_edge_cases_are_read(text, expected, read_text):
    assert [*map(str, read_text(text))] == expected


def test_symbols_reads_the_alphabet_that_its_refusal_suggests():
    path = DATA / "easily_misread" / "letters-a-to-p.txt"
    [puzzle] = sm.read_puzzles(path, symbols="ABCDEFGHIJKLMNOP")
    assert puzzle.cells[0, :5].tolist() == [0, 2, 0, 4, 5]
