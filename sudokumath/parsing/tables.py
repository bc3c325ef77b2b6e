"""Grouping of a block's lines into boards, given the side.

Every line must end up in a board, or be identified as a rule, a number that counts the puzzles,
a label or a margin.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, product
from math import isqrt
from string import ascii_uppercase
from typing import NamedTuple

from .document import Document
from .lines import (
    BLANK_CELLS,
    BLANK_CLASS,
    COMPOSITE_SIDES,
    MIN_BOARD_LENGTH,
    MIN_SIDE,
    AmbiguityError,
    Block,
    Cells,
    LineError,
    describe_cell_count,
    format_count,
)

_EXPLICIT_BLANKS = BLANK_CELLS - {""}


class Axis(NamedTuple):
    """The rows or the columns of a table, for error messages."""

    noun: str  # "row" or "column"
    numbers: list[int]  # of each row's line, or of each column
    line_numbers: list[int]  # at which to report an error about each

    def describe_index(self, index: int) -> str:
        """Name the row or column at `index`."""
        return f"{'line' if self.noun == 'row' else 'column'} {self.numbers[index]}"


def extract_boards(document: Document, side: int) -> Block:
    """The lines of whole boards, each one line of `side`² cells or `side` lines of `side` cells."""
    boards: Block = {}
    for block in document.blocks:
        if not document.dash_lines or document.dash_lines.isdisjoint(block):
            boards |= _extract_block(block, document, side)
        else:
            boards |= _resolve_dashes(block, document, side)
    return boards


def _extract_block(block: Block, document: Document, side: int) -> Block:
    lengths = {*map(len, block.values())}
    has_separate_cells = list in map(type, block.values()) and not document.json_paths
    is_one_board = lengths == {side} and len(block) == side
    if not has_separate_cells and (is_one_board or lengths == {side**2}):
        return block
    boards: Block = {}
    for part in _split_at_numbers(block, side):
        is_table = has_separate_cells and list in map(type, part.values())
        boards |= _check_lengths(_strip_frame(part, side) if is_table else part, side)
    return boards


def _resolve_dashes(block: Block, document: Document, side: int) -> Block:
    """Read the lines of dashes as borders or as blanks, whichever alone gives whole boards."""
    cell_lines = {n: cells for n, cells in block.items() if n not in document.dash_lines}
    used_symbols = set[str]().union(*cell_lines.values())
    lengths = {*map(len, cell_lines.values())} or {side, side**2}
    may_be_blanks = "-" in used_symbols or used_symbols.isdisjoint(BLANK_CELLS)
    ambiguous_lines = [n for n in block if n in document.dash_lines and len(block[n]) in lengths]
    if not (ambiguous_lines and may_be_blanks):
        return _extract_block(cell_lines, document, side)
    with_dashes = {
        n: cells for n, cells in block.items() if n in cell_lines or n in ambiguous_lines
    }
    readings, errors = [], []
    for lines in with_dashes, cell_lines:
        try:
            boards = _extract_block(lines, document, side)
            if (
                lines is with_dashes
                or "-" not in used_symbols
                or _has_bands(boards, ambiguous_lines, side)
            ):
                readings += [boards] if boards else []
        except LineError as error:
            errors.append(error)
    if len(readings) > 1:
        raise AmbiguityError(
            ambiguous_lines[0], "these dashes could be a rule or blanks; write blanks as dots"
        )
    if not readings:
        raise errors[0]
    return readings[0]


def _has_bands(boards: Block, border_lines: list[int], side: int) -> bool:
    """Whether `border_lines` cut each board into equal bands."""
    rows = [number for number, cells in boards.items() if len(cells) == side]
    borders = set(border_lines)
    for start in range(0, len(rows), side):
        indices = find_separator_indices(rows[start : start + side], borders)
        if not indices or side % indices[0] or indices != [*range(indices[0], side, indices[0])]:
            return False
    return True


def find_separator_indices(row_lines: list[int], separator_lines: set[int]) -> list[int]:
    """The indices of one board's rows that have one of `separator_lines` above them."""
    if row_lines[-1] - row_lines[0] < len(row_lines):
        return []
    gaps = enumerate(pairwise(row_lines), start=1)
    return [i for i, (above, below) in gaps if not separator_lines.isdisjoint(range(above, below))]


def _split_at_numbers(block: Block, side: int) -> Iterator[Block]:
    """Split at the lines "1.", "2." and so on, if the block starts with one and they count up."""
    part: Block = {}
    expected = None
    for number, cells in block.items():
        is_one_field = len(cells) != side and (isinstance(cells, str) or len(cells) == 1)
        match = re.fullmatch(r"(\d{1,6})(\.?)", "".join(cells)) if is_one_field else None
        is_first = expected is None and not part and match and (match[2] or match[1] == "1")
        if match and (is_first or (part and int(match[1]) == expected)):
            yield part
            part, expected, numbered_line = {}, int(match[1]) + 1, number
        else:
            part[number] = cells
    if expected is not None and not part:
        raise LineError(numbered_line, describe_cell_count(len(block[numbered_line]), side))
    yield part


def _check_lengths(block: Block, side: int) -> Block:
    """Return `block` if its lines make whole boards."""
    row_count = 0
    for number, cells in block.items():
        if len(cells) not in (side, side**2):
            raise LineError(number, _describe_length(cells, side))
        if len(cells) == side:
            row_count += 1
            last_row = number
        elif row_count % side:
            break
    if row_count % side:
        # If gaps separate the puzzles, name the first one that is wrong.
        runs = [[*run] for _, run in groupby(enumerate(block), lambda pair: pair[1] - pair[0])]
        if any(len(run) == side for run in runs):
            run = next(run for run in runs if len(run) % side or run is runs[-1])
            if len(run) % side and len(block[run[-1][1]]) == side:
                raise LineError(run[-1][1], _describe_row_count(len(run), side))
        raise LineError(last_row, _describe_row_count(row_count, side))
    return block


def _describe_length(cells: Cells, side: int) -> str:
    """Explain a wrong number of cells, by a symbol that is no cell if there is one."""
    for cell in cells:
        if re.search(rf"[^\w{BLANK_CLASS}]", cell) or cell == "-1":
            return f"{cell!r} is not a digit or a blank"
    if len(cells) < MIN_SIDE:
        return f"{describe_cell_count(len(cells), side)}. If it is a title, start it with #"
    other_side = isqrt(len(cells))
    if other_side**2 == len(cells) and other_side in COMPOSITE_SIDES:
        sides = " and ".join(map(str, sorted([side, other_side])))
        return f"{len(cells)} cells where others have {side**2}: the puzzles have sides {sides}"
    return describe_cell_count(len(cells), side)


def _describe_row_count(row_count: int, side: int) -> str:
    each = " for each puzzle" if row_count > side + 1 else ""
    return f"the rows end here, after {row_count}; side {side} needs {side}{each}"


def _strip_frame(block: Block, side: int) -> Block:
    """Remove a spreadsheet's labels, margins and gaps: first the rows, then the columns."""
    lengths = Counter(len(cells) for cells in block.values() if any(cells) or len(block) == side)
    width = max(lengths, key=lengths.__getitem__, default=side**2)
    if width >= max(side**2 - side, MIN_BOARD_LENGTH - 1) or width == side**2:
        return _strip_record_frame(block, side)
    has_explicit_blanks = _has_explicit_blanks(list(block.values()))
    if has_explicit_blanks:  # so an empty row or column is no part of a board
        block = {number: cells for number, cells in block.items() if any(cells)}
    numbers = list(block)
    row_indices = _locate_boards(list(block.values()), Axis("row", numbers, numbers), side)
    rows = {numbers[i]: block[numbers[i]] for i in row_indices}
    _check_equal_lengths(rows, side if width < side else width, side)
    columns = dict(enumerate(zip(*rows.values(), strict=True)))
    if has_explicit_blanks:
        used = [i for i, column in columns.items() if any(column)]
        columns = {i: columns[i] for i in range(used[0], used[-1] + 1)}
    axis = Axis("column", [i + 1 for i in columns], [min(rows)] * len(columns))
    indices = _locate_boards(list(columns.values()), axis, side)
    kept_columns = [list(columns)[i] for i in indices]
    return {number: [cells[i] for i in kept_columns] for number, cells in rows.items()}


def _strip_record_frame(block: Block, side: int) -> Block:
    """Remove the header and the other columns of a table that has a whole board in each row."""
    rows = {number: cells for number, cells in block.items() if any(cells)}
    size = side**2
    header = rows[min(rows)] if rows else []
    starts = range(min(len(header) - size + 1, side))
    start = next((i for i in starts if _is_label_sequence(header[i : i + size], size)), None)
    if start is not None and len(header) < size + side:
        del rows[min(rows)]
        _check_equal_lengths(rows, len(header), side)
        return {number: cells[start : start + size] for number, cells in rows.items()}
    if len(set(map(len, rows.values()))) != 1 or len(header) == size:
        return rows
    columns = list(zip(*rows.values(), strict=True))
    used = [i for i, column in enumerate(columns) if any(column)]
    start = used[0] + _is_label_sequence(columns[used[0]], side)
    return {n: cells[start : start + size] if used[-1] == start + size - 1 else cells
            for n, cells in rows.items()}  # fmt: skip


def _has_explicit_blanks(rows: list[Cells]) -> bool:
    """Whether a blank symbol occurs outside the first row and column, which may be labels."""
    rows = [cells for cells in rows if any(cells)][1:]
    first_column = min((next(i for i, c in enumerate(cells) if c) for cells in rows), default=0)
    return any(not _EXPLICIT_BLANKS.isdisjoint(cells[first_column + 1 :]) for cells in rows)


def _check_equal_lengths(rows: Block, width: int, side: int) -> None:
    for number, cells in rows.items():
        if len(cells) != width:
            if width in (side, side**2):
                raise LineError(number, _describe_length(cells, side))
            raise LineError(
                number, f"{format_count(len(cells), 'cell')}; the other lines have {width}"
            )


def _locate_boards(lines: Sequence[Sequence[str]], axis: Axis, side: int) -> list[int]:
    """The indices of the rows (or columns) that belong to boards. The rest are empty or labels.

    The boards are the fewest runs of `side` lines that cover all the others. They are placed as
    late as possible and as early as possible, and the two placements must agree.
    """
    noun = axis.noun
    is_label = [_is_label_sequence(line, side) for line in lines]
    is_required = [any(line) and not label for line, label in zip(lines, is_label, strict=True)]
    first = next((i for i, line in enumerate(lines) if any(line)), 0)
    # No board includes labels that cannot be digits, such as R1.
    first = first + 1 if is_label[first] and _has_letter_labels(lines[first], side) else 0
    if len(lines) - first == side:
        starts = [first]
    else:
        starts = [first + i for i in _compute_run_starts(is_required[first:], side)]
        reflected = _compute_run_starts(is_required[first:][::-1], side)
        earliest = sorted(len(lines) - side - i for i in reflected)
        if not starts or (noun == "column" and len(starts) > 1):
            found = format_count(len(lines) - is_label[0], noun)
            cause = f"{found}{' after the labels' * is_label[0]}; side {side} needs {side}"
            if len(lines) == side + 1 and not is_label[0]:
                cause += f". If {axis.describe_index(0)} is labels, they must count up"
            raise LineError(axis.line_numbers[0], cause)
        for early, late in zip(earliest, starts, strict=True):
            if early != late:
                raise AmbiguityError(
                    axis.line_numbers[early],
                    f"the board could start at {axis.describe_index(early)} or at "
                    f"{axis.describe_index(late)}: an empty {noun} could be blanks or a margin; "
                    "write blanks as dots",
                )
    gaps = [later - earlier - side for earlier, later in pairwise(starts)]
    if len(set(gaps)) > 1:
        line_number = axis.line_numbers[starts[1 + gaps.index(max(gaps))] - 1]
        cause = "this could be a row, or a gap or header that other puzzles lack"
        raise AmbiguityError(line_number, cause)
    for start in starts:
        if is_label[start] and _could_be_header(lines[start], lines[start + 1 : start + side]):
            raise AmbiguityError(
                axis.line_numbers[start],
                f"{axis.describe_index(start)} could be a header for only {side - 1} {noun}s, "
                f"or the puzzle's first {noun}; write each row's cells together, blanks as dots",
            )
    return [i for start in starts for i in range(start, start + side)]


def _compute_run_starts(is_required: list[bool], length: int) -> list[int]:
    """The latest starts of the fewest disjoint runs that cover the required lines, or []."""
    starts: list[int] = []
    for i, required in enumerate(is_required):
        if required and (not starts or i >= starts[-1] + length):
            starts.append(i)
    limit = len(is_required)
    for i in reversed(range(len(starts))):
        limit = starts[i] = min(starts[i], limit - length)
    return starts if limit >= 0 else []


def _has_letter_labels(labels: Sequence[str], side: int) -> bool:
    return any(name[:1].isalpha() and (side <= 9 or len(name) > 1) for name in labels)


def is_header_candidate(cells: Cells) -> bool:
    """Whether a line is empty or counts up, as a header may."""
    return not any(cells) or _is_label_sequence(list(cells), len(cells))


def _could_be_header(labels: Sequence[str], lines: Sequence[Sequence[str]]) -> bool:
    """Whether a line that counts up may be labels, with one of the board's lines missing.

    A spreadsheet drops an empty last line. Otherwise the evidence is a repeated digit.
    """
    pairs = [pair for line in lines for pair in zip(labels, line, strict=False) if pair[0]]
    return any(not cell or (cell == label != "0") for label, cell in pairs)


def _is_label_sequence(line: Sequence[str], minimum_length: int) -> bool:
    """Whether `line` counts up from 0, 1 or A, as in "R1 R2 R3" or "R1C1 R1C2"."""
    if isinstance(line, str) or not next(filter(None, line), "").endswith(("0", "1", "A", "a")):
        return False
    names = [name.upper() for name in line if name]
    if len(names) < minimum_length:
        return False
    if names == list(ascii_uppercase[: len(names)]):
        return True
    numbers = [tuple(map(int, re.findall(r"[0-9]{1,9}", name))) for name in names]
    return any(
        numbers == list(product(range(start, start + length), repeat=dimensions))
        for start in (0, 1)
        for length, dimensions in [(len(names), 1), (isqrt(len(names)), 2)]
    )
