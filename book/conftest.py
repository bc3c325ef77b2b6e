"""Settings for nbval, which also tries each exercise's checker on further answers."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

import pytest

ANSWERS = Path(__file__).parents[1] / "tests" / "book" / "answers"
TRIAL = """
from sudokumath.display.answers import judge_answer as _judge_answer
for _verdict, _sources in {answers!r}.items():
    for _source in _sources:
        _result = _judge_answer(eval(_source), {checker})
        assert _result[0].name.lower() == _verdict, (_source, _result)
"""


def pytest_collection_modifyitems(items: list) -> None:
    """Append to each attempt cell a silent trial of its `wrong` and `right` answers."""
    for item in items:
        if hasattr(item, "cell") and item.cell.source.startswith("# Your attempt"):
            [checker] = re.findall(r"(check_\w+),?\s*\)\Z", item.cell.source)
            table = tomllib.loads(
                (ANSWERS / f"{item.path.stem}.toml").read_text("utf-8")
            )
            item.cell.source += TRIAL.format(answers=table[checker], checker=checker)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup() -> Iterator[None]:
    """Start each kernel with TQDM_DISABLE, since a progress bar depends on timing.

    The unit tests need progress bars, and may run in the same process.
    """
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TQDM_DISABLE", "1")
        return (yield)
