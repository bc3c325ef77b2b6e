"""Known puzzles, written in many forms, are read exactly or refused. Undamaged forms are read."""

import json
import re
from functools import cache
from random import Random

import pytest

import sudokumath as sm

BOXES = [(2, 2), (2, 3), (2, 4), (3, 3), (3, 3), (3, 3), (3, 4)]
TITLES = [
    "Grid {}",
    "Puzzle #{} (hard)",
    "Diabolical {}",
    "== No. {} ==",
    "{}.",
    "{})",
    "Судоку {}",
]
METADATA = ["{}", "00{}", "hard", "7.{}", "2012-06-2{}", "ED=10.7/1.2/1.{}", "9f86d081884c7d6{}"]
CASE_COUNT = 250  # for each layout


@cache
def list_pairs(box):
    """Proper puzzles with their solutions. No row or column of a puzzle is full."""
    puzzles = sm.generate(12, box=box, seed=1)
    return [
        (puzzle, sm.solve(puzzle))
        for puzzle in puzzles
        if puzzle.cells.max() == puzzle.box.side
        and not (puzzle.cells.all(axis=0).any() or puzzle.cells.all(axis=1).any())
    ]


def format_rows(grid, blank, *, is_separated):
    """The cells of each row, as strings."""
    digits = [*map(str, range(1, 26))] if is_separated else "123456789ABCDEFG"
    return [[digits[d - 1] if d else blank for d in row] for row in grid.cells.tolist()]


def format_line(grid, blank):
    return "".join(map("".join, format_rows(grid, blank, is_separated=False)))


def arrange_boards(pairs, rng):
    """The puzzles, with their solutions left out, alternating, before them or after them."""
    puzzles, solutions = map(list, zip(*pairs, strict=True))
    alternating = [board for pair in pairs for board in pair]
    return rng.choice([puzzles, puzzles, alternating, puzzles + solutions, solutions + puzzles])


def write_lines(pairs, rng):
    blank, separator = rng.choice(".0_*x-?"), rng.choice(["", "", " ", ",", "\t"])
    boards = arrange_boards(pairs, rng)
    rows = (format_rows(board, blank, is_separated=bool(separator)) for board in boards)
    return [separator.join(cell for row in board for cell in row) for board in rows]


def write_records(pairs, rng):
    blank, separator = rng.choice("..00_*x-?"), rng.choice(" ,;\t:|")
    columns = ["puzzle", *rng.sample(["solution", *rng.sample(METADATA, 2)], rng.randrange(4))]
    rng.shuffle(columns)
    quote = rng.choice(["{}", "{}", '"{}"'])
    lines = [separator.join(c if c.isalpha() else "id" for c in columns)] * (rng.random() < 0.5)
    for number, (puzzle, solution) in enumerate(pairs, start=1):
        boards = {"puzzle": format_line(puzzle, blank), "solution": format_line(solution, blank)}
        lines.append(separator.join(quote.format(boards.get(c, c.format(number))) for c in columns))
    return lines


def write_blocks(pairs, rng):
    (height, width), side = pairs[0][0].box, pairs[0][0].box.side
    blank, separator = rng.choice(".0_*x-?"), rng.choice(["", " "])
    bar = rng.choice([separator, separator, "|", " | ", separator + " "])
    rule = rng.choice([None, None, "", "---+---", "=" * side, "-" * (side + 2)])
    title, gap = rng.choice([None, None, *TITLES]), [""] * rng.randrange(2)
    lines = []
    for number, board in enumerate(arrange_boards(pairs, rng), start=1):
        lines += [title.format(number)] if title else []
        for r, row in enumerate(format_rows(board, blank, is_separated=bool(separator))):
            lines += [rule] if rule is not None and r and r % height == 0 else []
            lines.append(
                bar.join(separator.join(row[c : c + width]) for c in range(0, side, width))
            )
        lines += gap
    return lines


def write_spreadsheet(pairs, rng):
    side, blank = pairs[0][0].box.side, rng.choice(["", "", "0", ".", "-", "NaN"])
    header = rng.choice([None, None, "ABCDEFGHIJKL", [f"C{i}" for i in range(1, 13)]])
    if blank == "":  # otherwise, without one row, this header is a valid first row
        header = rng.choice([header, [*map(str, range(1, 13))]])
    has_index, margin = header and rng.random() < 0.5, [""] * rng.randrange(2) * bool(blank)
    rows = [[*header[:side]]] if header else []
    for board in arrange_boards(pairs, rng):
        rows += format_rows(board, blank, is_separated=True)
        rows += [[""] * side] * len(margin)
    if has_index:
        numbers = iter(range(1, 1000))
        rows = [[f"R{next(numbers)}" if i and (any(r) or not blank) else "", *r]
                for i, r in enumerate(rows)]  # fmt: skip
    delimiter = rng.choice(",;\t")
    return [delimiter.join(margin + row + margin) for row in rows]


def write_json(pairs, rng):
    def choose_encoder():
        blank, null = rng.choice(".0-"), rng.choice([0, None, ""])
        return rng.choice([
            lambda grid: format_line(grid, blank),
            lambda grid: [*map("".join, format_rows(grid, blank, is_separated=False))],
            lambda grid: [[d or null for d in row] for row in grid.cells.tolist()],
            lambda grid: [d or null for d in grid.cells.ravel().tolist()],
        ])  # fmt: skip

    encode = choose_encoder()
    encode_solution = choose_encoder() if pairs[0][0].box.side <= 9 else encode
    keys = rng.choice([("puzzle", "solution"), ("start", "end"), ("grid",)])
    rows = [[encode(puzzle), encode_solution(solution)][: len(keys)] for puzzle, solution in pairs]
    records = [{"id": i, **dict(zip(keys, row, strict=True))} for i, row in enumerate(rows)]
    columns = dict(zip(keys, zip(*rows, strict=True), strict=True))
    if rng.random() < 0.25:
        return [*map(json.dumps, records)]
    value = rng.choice([
        records,
        {"title": "Some puzzles of 2012", "count": len(rows), "puzzles": records},
        rows,
        columns,
        {key: dict(enumerate(column)) for key, column in columns.items()},
        {"columns": keys, "index": [*range(len(rows))], "data": rows},
    ])  # fmt: skip
    return json.dumps(value, indent=rng.choice([None, None, 1])).splitlines()


def damage_lines(lines, rng, *, can_change_rows):
    """Change one line in a way that leaves a trace: no puzzle becomes another valid one."""
    indices = [i for i, line in enumerate(lines) if re.search(r"[\d.]", line)]
    index = rng.choice(indices)
    line = lines[index]
    position = rng.choice([match.start() for match in re.finditer(r"[\d.]", line)])
    before, character, after = line[:position], line[position], line[position + 1 :]
    changes = [[before + symbol + after] for symbol in ["!", "+" + character, "Z", "é"]]
    if not re.search(r"[,;\t\[]", line) or len(line) > 60:  # else it is another valid table
        changes += [[before + "!" + character + after]]
    if re.fullmatch(r"[\w.*?-]{4}", line[max(0, position - 2) :][:4]):
        changes += [[before + after], [before + character * 2 + after]]
    if can_change_rows:
        changes += [[], [line, line], [line[: len(line) // 2]]]
    return [*lines[:index], *rng.choice(changes), *lines[index + 1 :]]


def can_change_rows(write, puzzles):
    """Whether a lost or repeated line leaves a trace. An empty row could become a margin."""
    has_empty_row = not all(puzzle.cells.any(axis=1).all() for puzzle in puzzles)
    return write is write_blocks or (write is write_spreadsheet and not has_empty_row)


def is_ambiguous_layout(lines, message):
    """Whether a refusal names two readings that these undamaged lines do have."""
    has_empty_row = any(not line.strip(",;\t") for line in lines if line)
    has_dash_row = any(set(line) - set("| ,\t") == {"-"} for line in lines)
    return (
        ("could start at" in message and has_empty_row)
        or ("rule or blanks" in message and has_dash_row)
        or ("could be 16 of side 4" in message and len(lines) == 16)
    )


LAYOUTS = [write_lines, write_records, write_blocks, write_spreadsheet, write_json]
each_layout = pytest.mark.parametrize("write", LAYOUTS, ids=lambda write: write.__name__)


def iter_cases(write):
    for seed in range(CASE_COUNT):
        rng = Random(seed)
        pairs = rng.sample(list_pairs(rng.choice(BOXES)), rng.randint(1, 3))
        yield rng, write(pairs, rng), [puzzle for puzzle, _ in pairs]


def read_lines(lines, rng, path):
    """The puzzles, or the message of the refusal."""
    text = rng.choice(["\n", "\r\n"]).join([*lines, *[""] * rng.randrange(2)])
    path.write_bytes(text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"])))
    try:
        return list(sm.read_puzzles(path))
    except sm.SudokuError as error:
        return str(error)


@each_layout
def test_undamaged_text_is_read(write, tmp_path):
    for rng, lines, expected in iter_cases(write):
        result = read_lines(lines, rng, tmp_path / "file")
        if not (isinstance(result, str) and is_ambiguous_layout(lines, result)):
            assert result == expected, "\n".join(lines)


@each_layout
def test_damaged_text_is_read_exactly_or_refused(write, tmp_path):
    refusal_count = 0
    for rng, lines, expected in iter_cases(write):
        lines = damage_lines(lines, rng, can_change_rows=can_change_rows(write, expected))
        result = read_lines(lines, rng, tmp_path / "file")
        refusal_count += isinstance(result, str)
        assert isinstance(result, str) or result == expected, "\n".join(lines)
    assert refusal_count > CASE_COUNT // 2


@each_layout
def test_unsolved_puzzle_is_never_replaced_by_its_solution(write, tmp_path):
    """Give one of several puzzles another grid. No full grid may come back as a puzzle."""
    for seed in range(CASE_COUNT // 2):
        rng = Random(seed)
        *pairs, (_, other_grid) = rng.sample(list_pairs(rng.choice(BOXES[1:])), 4)
        pairs[1] = pairs[1][0], other_grid
        lines = write(pairs, rng)
        result = read_lines(lines, rng, tmp_path / "file")
        assert isinstance(result, str) or result == [p for p, _ in pairs], "\n".join(lines)
