"""Decoding of the cells' symbols as digits."""

from contextlib import suppress
from functools import lru_cache
from itertools import batched

import numpy as np

from ..errors import SudokuError
from ..grid import SYMBOLS, Array, cell_name
from .lines import BLANK_SYMBOLS, Block, LineError

INVALID_CODE = 254
BLANK_CODE = 255  # used while it is undecided whether the symbol 0, with code 0, is a blank
LINES_PER_BATCH = 5000


@lru_cache(maxsize=64)
def build_translation_table(symbols: str, blank_code: int) -> bytes:
    """A table for `bytes.translate`, from each character to its digit, in either case."""
    codes = dict.fromkeys(BLANK_SYMBOLS, blank_code) | {"0": 0}
    for spelling in symbols.swapcase(), symbols:
        codes |= {symbol: digit for digit, symbol in enumerate(spelling, start=1)}
    return bytes(codes.get(chr(i), INVALID_CODE) for i in range(256))


def decode_boards(lines: Block, side: int, symbols: str | None) -> Array:
    """The digits as an array of shape (board_count, side, side), with 0 for a blank."""
    if side <= 9 or symbols:
        digits = np.frombuffer(_translate_cells(lines, side, symbols, 0), np.uint8)
    else:
        digits = _resolve_zero(_translate_cells(lines, side, None, BLANK_CODE), lines, side)
    return digits.reshape(-1, side, side)


def _resolve_zero(codes: bytearray, lines: Block, side: int) -> Array:
    """Decide from all the boards together whether 0 is a blank or the first digit."""
    has_zero, has_blank, has_last_digit = (code in codes for code in (0, BLANK_CODE, side))
    if has_zero and has_blank and not has_last_digit:
        return np.frombuffer(codes, np.uint8) + 1  # BLANK_CODE wraps round to 0
    has_letters = (not "".join(cells).isdecimal() for cells in lines.values())
    if has_zero and (has_blank or (not has_last_digit and any(has_letters))):
        name = cell_name(divmod(codes.index(0) % side**2, side))
        raise SudokuError(f"the 0 in {name} could be a blank or a digit; pass symbols=")
    return np.frombuffer(codes.replace(bytes([BLANK_CODE]), b"\0"), np.uint8)


def _translate_cells(lines: Block, side: int, symbols: str | None, blank_code: int) -> bytearray:
    """The code of every cell: in batches if the cells are valid characters, else line by line."""
    table = build_translation_table(symbols or SYMBOLS[:side], blank_code)
    codes = bytearray()
    with suppress(TypeError, UnicodeError):  # a line is a list, or is not ASCII
        for batch in batched(lines.values(), LINES_PER_BATCH, strict=False):
            codes += "".join(batch).encode("ascii").translate(table)  # type: ignore[arg-type]
        if INVALID_CODE not in codes:
            return codes
    codes.clear()
    code_by_cell = {chr(i): table[i] for i in range(128)} | {"": blank_code}
    if not symbols:
        code_by_cell |= {f"{digit:02}": digit for digit in range(side + 1)}
    for line_number, cells in lines.items():
        if isinstance(cells, str) and cells.isascii():
            line_codes = cells.encode().translate(table)
        else:
            line_codes = bytes(code_by_cell.get(cell, INVALID_CODE) for cell in cells)
        if (index := line_codes.find(INVALID_CODE)) >= 0:
            name = cell_name(divmod((len(codes) + index) % side**2, side))
            cause = _describe_invalid_cell(cells[index], side, symbols)
            raise LineError(line_number, f"{name} holds {cause}")
        codes += line_codes
    return codes


def _describe_invalid_cell(cell: str, side: int, symbols: str | None) -> str:
    cause = f"{cell!r}, which is not a blank or a digit ({symbols or f'1 to {side}'})"
    if cell in ("O", "o", "-1"):
        cause += "; write a blank as 0 or a dot"
    if cell.isalpha() and not symbols and (side > 9 or cell not in "Oo"):
        cause += "; for another alphabet, list its digits in symbols="
    return cause
