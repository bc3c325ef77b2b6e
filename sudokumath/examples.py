"""The few named puzzles and grids that the book returns to."""

from .parsing.reader import parse

__all__ = ["INKALA", "SEVENTEEN", "STRANGELY_FAMILIAR"]

#: Arto Inkala's puzzle of 2012, publicised as the world's hardest.
INKALA = parse("8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..")

#: A proper puzzle with 17 clues, none of them a 6.
SEVENTEEN = parse(
    "....4.7...8........1.....2....8..9.57........4.....2..3.2.7..................5.18"
)

#: A grid with 29 puzzles of 17 clues. It is the solution of `SEVENTEEN`, with 5 and 6 swapped.
STRANGELY_FAMILIAR = parse(
    "639241785284765193517983624123857946796432851458619237342178569861594372975326418"
)
