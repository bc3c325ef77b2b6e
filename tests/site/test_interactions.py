import pytest
from playwright.sync_api import expect

SHADED = "td:has([style*=background-color])"


def locate_picture(page, containing="table"):
    return page.locator(f"[data-scenes]:has({containing})").first


@pytest.mark.parametrize("means", ["mouse", "touch", "keyboard"])
def test_picking_a_cell_highlights_its_peers(means, visit):
    page = visit("book/graph-colouring", has_touch=means == "touch")
    board = locate_picture(page)
    cell = board.locator("td").nth(2 * 9 + 5)
    if means == "keyboard":
        board.locator("td[tabindex='0']").focus()
        page.keyboard.press("ArrowDown")
        page.keyboard.press("ArrowRight")
    else:
        cell.tap() if means == "touch" else cell.click()
    board.locator("td").nth(70).hover()  # on the way down to read the result
    expect(board).to_contain_text("R3C6")
    expect(board.locator(SHADED)).to_have_count(20)
    expect(board.locator("tr").nth(2).locator(SHADED)).to_have_count(8)


def test_picking_a_placement_highlights_its_constraints(visit):
    board = locate_picture(visit("book/exact-cover"))
    board.locator("td").last.click()
    expect(board).to_contain_text("R4C4 is filled")
    for unit in "Row", "Column", "Box":
        expect(board).to_contain_text(f"{unit} 4 has its 1")


@pytest.mark.parametrize(("name", "changed"), [("unique-rectangles", 4), ("eight-digits", 18)])
def test_a_button_swaps_and_swaps_back(name, changed, visit):
    board = locate_picture(visit(f"book/{name}", has_touch=True), "button")
    before = board.locator("td").all_inner_texts()
    board.locator("button").tap()
    after = board.locator("td").all_inner_texts()
    assert sum(a != b for a, b in zip(before, after, strict=True)) == changed
    board.locator("button").press("Enter")
    assert board.locator("td").all_inner_texts() == before


@pytest.mark.parametrize("name", ["solver", "seventeen-clues", "latin-completion", "pencil-marks"])
def test_steps_go_forwards_and_back(name, visit):
    page = visit(f"book/{name}")
    board = locate_picture(page, "input")
    scene, slider = board.locator(".sudoku"), board.locator("input")
    back, forwards = (board.get_by_role("button", name=word) for word in ("Back", "Next"))
    slider.press("Home")
    first, steps = scene.inner_html(), int(slider.get_attribute("max")) + 1
    expect(back).to_be_disabled()
    forwards.click()
    assert scene.inner_html() != first
    expect(board).to_contain_text(f"2 of {steps}")
    slider.press("End")
    expect(forwards).to_be_disabled()
    slider.press("Home")
    assert scene.inner_html() == first

    slider.press("End")
    page.goto(page.url.replace(name, "glossary"))
    page.go_back()
    expect(slider).to_have_value(board.get_attribute("data-scene"))


def test_a_solution_opens_wherever_its_bar_is_tapped(visit):
    solution = visit("book/solver", width=375, has_touch=True).locator("details.solution").nth(1)
    expect(solution.locator("p").first).to_be_hidden()
    solution.locator("summary").first.tap()
    expect(solution.locator("p").first).to_be_visible()


def test_the_front_page_opens_on_a_board_that_can_be_touched(visit):
    board = locate_picture(visit("book/intro", width=375, has_touch=True))
    expect(board.locator("table").first).to_be_in_viewport(ratio=1)
    before = board.inner_html()
    board.locator("td").nth(40).tap()
    assert board.inner_html() != before


def test_static_picture_is_shown_without_javascript(visit):
    board = locate_picture(visit("book/graph-colouring", java_script_enabled=False))
    expect(board.locator(SHADED)).to_have_count(20)
    expect(board.locator("button, em")).to_have_count(0)
