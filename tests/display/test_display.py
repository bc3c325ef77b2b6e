import inspect
import re
from urllib.parse import unquote

import numpy as np
import pytest

import sudokumath as sm
from sudokumath.display import (
    Board,
    Drawing,
    Scene,
    claim,
    plot,
    set_output_handler,
    show,
    show_source,
    show_steps,
    show_table,
)
from sudokumath.display.scenes import merge_scenes

MARKUP = '<img src=x onerror="alert(1)"></script>'


def test_a_true_claim_prints_the_computed_value(capsys):
    claim("Count", np.int64(-1234), -1234)
    claim("Truth", np.True_)
    assert capsys.readouterr().out == "✓ Count: −1,234\n✓ Truth\n"


@pytest.mark.parametrize(
    "arguments", [(1, 2), (False,), (1,), ([False],), ((x for x in [False]),), (np.ones(2), [1])]
)
def test_a_false_claim_raises_and_so_does_a_merely_truthy_one(arguments, capsys):
    with pytest.raises(AssertionError, match="Wrong"):
        claim("Wrong", *arguments)
    assert capsys.readouterr().out == ""


def test_a_clash_is_struck_through():
    assert sm.parse("11" + "." * 13 + "1")._repr_html_().count("<s>1</s>") == 2


@pytest.fixture
def bundles():
    bundles = []
    set_output_handler(bundles.append)
    yield bundles
    set_output_handler(None)


def test_markup_in_text_is_escaped(bundles):
    board = Board(sm.Grid.empty((2, 2)), title=MARKUP, notes={(0, 0): MARKUP})
    drawing = Drawing(50, 50, MARKUP)
    drawing.node((9, 9), MARKUP)
    show(board, drawing, caption=MARKUP, alt=MARKUP)
    show_steps([Scene([board]), Scene([board], MARKUP)], button=MARKUP, caption="", alt="")
    show_table(["Heading"], [[MARKUP]])
    assert len(bundles) == 5
    for bundle in bundles:
        assert "<img src=x" not in unquote(bundle.get("text/html", ""))
        assert "<img" not in bundle.get("text/markdown", "").replace("\\<", "")


def test_script_output_is_plain_text(capsys):
    show("1" + "." * 15, caption="One clue.", alt="A board.")
    assert capsys.readouterr().out == "A board.\nOne clue.\n"


def test_merged_scenes_are_lettered():
    both = merge_scenes(
        [Scene([Board("." * 16, title="Before")], "One."), Scene([Drawing(9, 9)], "Two.")]
    )
    assert [board.title for board in both.boards] == ["(a) Before", "(b) "]
    assert both.text == "(a) One. (b) Two."


@pytest.mark.parametrize(
    "marks",
    [
        {"ringed": (0, 0)},
        {"ringed": ["R1C1"]},
        {"shaded": [(4, 4)]},
        {"notes": {(0, 0): [1, 2]}},
        {"clues": sm.Grid.empty((2, 2))},
    ],
    ids=str,
)
def test_a_mark_that_could_not_be_drawn_is_refused(marks):
    with pytest.raises(sm.SudokuError):
        Board("." * 16, **marks)


def test_scene_accepts_puzzles_as_panels(capsys):
    show_steps([Scene([sm.Grid.empty((2, 2)), "1" + "." * 15])], caption="Two.", alt="Boards.")
    assert capsys.readouterr().out == "Boards.\nTwo.\n"
    with pytest.raises(sm.SudokuError, match="Scene"):
        show_steps([Scene(Board("." * 16))], caption="", alt="")


def test_dollar_signs_in_html_cannot_pair_as_mathematics(bundles):
    text = r"win $5 or $10 \(x\)"
    show(Board("." * 16, title=text), caption=text, alt="")
    for bundle in bundles:
        text_nodes = re.split("<[^>]*>", bundle["text/html"])
        assert text in "".join(text_nodes)
        assert not any(re.search(r"\$.*\$|\\\(", node) for node in text_nodes)


@pytest.mark.parametrize("name", ["clues", "shaded", "ringed", "framed"])
def test_marks_may_come_from_an_iterator(name):
    grid = sm.parse("1234 3412 2143 4321")
    from_zip = Board(grid, **{name: zip(*np.nonzero(grid.cells == 1), strict=True)})
    expected = Board(grid, **{name: [(0, 0), (1, 2), (2, 1), (3, 3)]}).render_html()
    assert from_zip.render_html() == from_zip.render_html() == expected != Board(grid).render_html()


@pytest.mark.parametrize("box", [(2, 3), (3, 2)])
def test_html_and_print_have_the_same_thick_lines(box):
    board = Board(sm.Grid.empty(box))
    thick_count = sum(mark.size > 1 for mark in board.to_drawing().marks)
    assert thick_count == (6 // box[0] + 1) + (6 // box[1] + 1)
    assert board.render_html().count("border-top:2px") == 6 * 6 // box[0]


@pytest.mark.parametrize(
    "draw",
    [
        lambda axes, y: axes.plot([0, 1], [1, y]),
        lambda axes, y: axes.bar(["a", "b"], [1, y]),
        lambda axes, y: axes.bar(["a", f"b{y:.3f}"], [1, 2]),
        lambda axes, y: axes.hist([0, 0.5, y], bins=2),
        lambda axes, y: axes.scatter([0, 1], [1, y]),
        lambda axes, y: axes.fill_between([0, 1], [1, y]),
        lambda axes, y: axes.imshow([[1, y]]),
        lambda axes, y: axes.axhline(y),
        lambda axes, y: axes.annotate("a", (0, y)),
    ],
)
def test_plot_output_changes_with_its_data_but_not_with_rounding(draw, bundles):
    for y in 2, 2 + 1e-13, 2.01:
        figure, axes = plot()
        draw(axes, y)
        show(figure, caption="", alt="")
    first, rounded, changed = bundles[::2]
    assert first == rounded != changed


def test_source_listing_omits_reference_sections_and_keeps_the_code(bundles):
    show_source(sm.is_minimal)
    listing = bundles[0]["text/markdown"]
    assert "Parameters" not in listing
    assert ">>> is_minimal" in listing
    assert listing.removesuffix("```").endswith(inspect.getsource(sm.is_minimal).split('"""')[2])


def test_clashes_follow_the_drawn_boxes():
    grid = sm.parse("123456456123231564564231312645645312")
    assert Board(grid, box=(3, 2)).clashes == Board(str(grid), box=(3, 2)).clashes != set()


def test_claim_compares_arrays_and_distinguishes_a_list_from_a_tuple(capsys):
    claim("Pair", np.array([1, 2]), np.array([1, 2]))
    assert capsys.readouterr().out == "✓ Pair: (1, 2)\n"
    with pytest.raises(AssertionError, match=r"computed \[1, 2\], not \(1, 2\)"):
        claim("Pair", np.array([1, 2]), (1, 2))
