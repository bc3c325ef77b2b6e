"""Progress bars."""

import os
import sys
import threading
from functools import cache
from math import inf
from time import monotonic
from typing import Any, Self

DELAY_SECONDS = 1


class ProgressBar:
    """A context manager for a tqdm bar that appears after DELAY_SECONDS, if `enabled`.

    The bar is created only then, since creating it takes longer than many a whole call.
    """

    def __init__(
        self, unit: str, *, enabled: bool, total: int | None = None, bar_format: str | None = None
    ) -> None:
        self._options = unit, total, bar_format
        self._due_time = monotonic() + DELAY_SECONDS if enabled else inf
        self._finished_count = 0
        self._bar: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def update(self, increment: int) -> None:
        """Add `increment` to the amount of finished work."""
        self._finished_count += increment
        if self._bar is not None:
            self._bar.update(increment)
        elif monotonic() >= self._due_time:
            self._due_time = inf
            if _can_show_bar():
                self._bar = _create_bar(self._finished_count, *self._options)


def _can_show_bar() -> bool:
    """Whether TQDM_DISABLE is unset, and stderr is open."""
    is_disabled = os.environ.get("TQDM_DISABLE", "").lower() not in ("", "0", "false")
    return not (is_disabled or sys.stderr is None or getattr(sys.stderr, "closed", False))


def _create_bar(initial: int, unit: str, total: int | None, bar_format: str | None) -> Any:
    is_notebook = type(sys.stderr).__module__.startswith("ipykernel")
    return _create_bar_class()(
        initial=initial,
        total=total,
        unit=f" {unit}",
        unit_scale=True,
        bar_format=bar_format,
        miniters=0,
        leave=False,
        disable=False,
        file=sys.stdout if is_notebook else sys.stderr,  # there stderr leaves a pink strip
    )


@cache
def _create_bar_class() -> type[Any]:
    from tqdm import tqdm

    # By default tqdm starts a monitor thread, and its lock fixes multiprocessing's start method.
    return type("Bar", (tqdm,), {"monitor_interval": 0, "_lock": threading.RLock()})
