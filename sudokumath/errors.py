"""The error that bad input raises."""


class SudokuError(ValueError):
    """Input that is malformed, ambiguous or past a stated limit. The message names the cause.

    Examples
    --------
    >>> import sudokumath as sm
    >>> sm.count_solutions("." * 16, limit=0)
    Traceback (most recent call last):
    sudokumath.errors.SudokuError: limit must be an integer of at least 1, got 0
    """


class SudokuIndexError(SudokuError, IndexError):
    """A bad index. It is also an `IndexError`, as in NumPy and in Python's sequences."""
