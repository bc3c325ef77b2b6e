"""Checks that each number in the book's text is one that its code computes.

`python tools/check_numbers.py [NAME ...]` lists the faults, and exits with status 1 if there are
any. CONTRIBUTING.md has the rules.
"""

import ast
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import chapters
from chapters import MATHS, REFERENCE, STATEMENT, Statement, list_formulas, printed, tags
from nbformat import NotebookNode

MIN_PROSE_NUMBER = 10
NUMBER_WORDS = (  # noqa: SIM905
    "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
    " seventeen eighteen nineteen twenty"
).split()
NUMBER = re.compile(
    rf"(?i)(?<![\w.])\d+(?:,\d{{3}})*(?:\.\d+)?|\b(?:{'|'.join(NUMBER_WORDS)})\b(?!-)"
)
EXEMPT = re.compile(  # marked text, code, markup, citations, list markers and digits in names
    r'(?s:<span class="(?:cited|label)">.*?</span>|^```.*?^```)|`.*?`|<[a-z/][^>]*>|^:\w+:.*'
    r"|\[[^]]*\]\(references\.md.*?\)|\[\w+ “.*?”\]|(?<=\])\(.*?\)|^ *\d+\. |_\{[^}]*\}"
    r"|\d-(?:SAT|CNF)",
    re.M,
)
POWER_OF_TEN = re.compile(r"\b10(?=[\^⁰¹²³⁴-⁹])|(?<=\d)e[+-]")  # only the exponent is a number
SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
SENTENCE_END = re.compile(r"(?<=[.?])\**\s(?=[\[*A-Z])|\n\n|\n(?=[|-] )")
REMEDY = 'Compute it, reword, or mark it with <span class="cited"> or <span class="label">.'

type Number = int | float


@cache
def list_numbers(text: str) -> Sequence[Number]:
    """The numerals and number words of `text`, without their signs."""
    text = POWER_OF_TEN.sub(" ", EXEMPT.sub(" ", text).replace("{,}", ","))
    text = re.sub("[⁰¹²³⁴-⁹]+", lambda power: f"^{power[0].translate(SUPERSCRIPTS)}", text)
    tokens = [token.lower().replace(",", "") for token in NUMBER.findall(text)]
    return [
        NUMBER_WORDS.index(token) + 2
        if token.isalpha()
        else (float if "." in token else int)(token)
        for token in tokens
    ]


def list_numbers_outside_formulas(text: str) -> Sequence[Number]:
    return list_numbers(MATHS.sub(lambda tex: " " if list_formulas(tex[0]) else tex[0], text))


@cache
def parse_literals(source: str) -> frozenset[str]:
    """The string literals of the Python code `source` that contain a word."""
    constants = (n.value for n in ast.walk(ast.parse(source)) if isinstance(n, ast.Constant))
    return frozenset(c for c in constants if isinstance(c, str) and re.search("[A-Za-z]{2}", c))


def list_shown_literals(cell: NotebookNode) -> list[str]:
    """The string literals of a code cell that reach its output: captions and claims' wording."""
    literals, output = parse_literals(cell.source), printed(cell)
    return sorted((text for text in literals if text in output), key=len, reverse=True)


def list_computed_numbers(cell: NotebookNode, line_prefix: str = "") -> Sequence[Number]:
    """The numbers on the output lines that start with `line_prefix`, other than in literals."""
    text = "\n".join(line for line in printed(cell).split("\n") if line.startswith(line_prefix))
    for literal in filter(list_numbers, list_shown_literals(cell)):
        text = text.replace(literal, " ")
    return list_numbers(text)


def list_check_cells(statement: Statement, notebook: NotebookNode) -> list[NotebookNode]:
    return [
        c for c in notebook.cells if statement.label in tags(c, "checks:") and "✓" in printed(c)
    ]


def compare_numbers(statement: Statement, notebook: NotebookNode) -> tuple[list[Number], ...]:
    """The statement's numbers that no claim computes, and those within 1 of another that does."""
    cells = list_check_cells(statement, notebook)
    computed = {number for cell in cells for number in list_computed_numbers(cell, "✓")}
    numbers = sorted(list_numbers_outside_formulas(f"{statement.title}\n{statement.body}"))
    missing = [number for number in numbers if number not in computed]
    computed.add(1)  # the word "one" is not read as a number, so it could pass for "two"
    return missing, [number for number in numbers if computed & {number - 1, number + 1}]


def iter_chapter_faults(notebook: NotebookNode) -> Iterator[str]:
    for statement in chapters.statements_in(chapters.prose(notebook)):
        if not statement.is_cited and not list_check_cells(statement, notebook):
            yield f"no cell that calls claim is tagged checks:{statement.label}."
        elif not statement.is_cited and (missing := compare_numbers(statement, notebook)[0]):
            yield f"no claim in a cell tagged checks:{statement.label} computes {missing}."
    code_cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    computed = {number for cell in code_cells for number in list_computed_numbers(cell)}
    for index, cell in enumerate(notebook.cells):
        parts = list_shown_literals(cell) if cell.cell_type == "code" else [cell.source]
        numbers = list_numbers(STATEMENT.sub("", "\n".join(parts)))
        if missing := sorted({n for n in numbers if n >= MIN_PROSE_NUMBER} - computed):
            yield f"cell {index} ({cell.source[:30]!r}…): no output has {missing}. {REMEDY}"


def iter_summary_faults(notebook: NotebookNode, known: dict[str, Statement]) -> Iterator[str]:
    """Each sentence or table row takes its numbers from the statements it links to."""
    for sentence in SENTENCE_END.split(chapters.prose(notebook)):
        source = " ".join(known[label].body for label in REFERENCE.findall(sentence))
        numbers, available = (Counter(list_numbers_outside_formulas(t)) for t in (sentence, source))
        if missing := list(numbers - available):
            yield f"{sentence!r} links to no statement that has {missing}."
        elif adjacent := [n for n in available - numbers if numbers.keys() & {n - 1, n + 1}]:
            yield f"{sentence!r} omits {adjacent}, which is within 1 of a number that it quotes."


def list_faults(name: str, book: dict[str, NotebookNode]) -> list[str]:
    if name in chapters.SUMMARY_PAGES:
        return list(iter_summary_faults(book[name], chapters.statements(book)))
    return list(iter_chapter_faults(book[name]))


if __name__ == "__main__":
    notebooks = chapters.read_all()
    names = [Path(argument).stem for argument in sys.argv[1:]] or list(notebooks)
    notebooks |= {name: chapters.read(name) for name in names}
    faults = [f"{name}: {fault}" for name in names for fault in list_faults(name, notebooks)]
    sys.exit("\n".join(faults) or None)
