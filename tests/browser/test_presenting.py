"""Present: a teacher's notebook on the big screen."""

import shutil

import nbformat
import pytest
from big_screen import PROJECTOR, BigScreen
from bs4 import BeautifulSoup
from driving import tap
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from seasonkit.core import resources
from seasonkit.core.markdown import as_html
from seasonkit.lessons.builder import copies
from seasonkit.lessons.builder.cell_outputs import tags
from seasonkit.lessons.units import COURSE

COINS = (
    new_markdown_cell("# Coins\n\nA head has chance $\\frac{1}{2}$."),
    new_markdown_cell("Hand out the pennies.", metadata={"tags": ["teacher", "plan"]}),
    new_code_cell("from seasonkit.lessons import ask_number"),
    new_code_cell('ways = ask_number("ways", "How many ways can five coins land?", answer=32)'),
    new_markdown_cell("Expect to hear ten: $2 \\times 5$.", metadata={"tags": ["teacher"]}),
    new_code_cell('print("We said", ways.value)'),
)


@pytest.fixture
def open_hers(notebooks, new_page, request):
    """Opens a notebook of these cells, or a copy of this file, in a folder of its own."""
    if not notebooks.process:
        notebooks.start()
        notebooks._set("notification", {"fetchNews": "false"})
    name = "".join(filter(str.isalnum, request.node.name))
    folder = notebooks.folder / name
    folder.mkdir()

    def opened(*cells, file=None):
        path = shutil.copy(file, folder / file.name) if file else folder / "coins.ipynb"
        if cells:
            kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
            nbformat.write(new_notebook(cells=list(cells), metadata=kernel), path)
        page = new_page(PROJECTOR)
        place = f"workspaces/{name}/tree/{name}/{path.name}"
        page.goto(f"{notebooks.url}/lab/{place}?token={notebooks.token}")
        return page, path

    yield opened
    notebooks.stop_kernels()


def give(screen, answer):
    screen.widget.get_by_role("textbox").fill(answer)
    tap(screen.widget, screen.widget.get_by_role("button", name="Check"))


def test_she_presents_her_own_lesson_with_notes_in_another_window(open_hers):
    page, path = open_hers(*COINS)
    before, screen = path.read_bytes(), BigScreen(page)
    expect(screen.slide.locator("mjx-mfrac")).to_be_visible()
    expect(page.locator(".jp-Notebook")).to_be_hidden()
    with page.expect_popup() as popup:
        screen.tap("Notes")
    notes = popup.value.locator("body")
    for secret in ("Answer key: 32", "Expect to hear ten", "Hand out the pennies"):
        expect(notes).to_contain_text(secret)
    screen.tap("Code")
    expect(screen.slide).to_contain_text("ask_number(")
    for secret in ("32", "Expect to hear", "pennies", "We said"):
        assert secret not in screen.slide.inner_text()
    give(screen, "10")
    expect(screen.widget).to_contain_text("Not yet")

    screen.press("PageDown")
    expect(screen.slide).to_contain_text("We said 10")
    expect(notes).to_contain_text("Step 2 of 2")
    screen.press("ArrowLeft")
    give(screen, "32")
    popup.value.keyboard.press("ArrowRight")
    expect(screen.slide).to_contain_text("We said 32")
    screen.tap("Code")
    screen.slide.locator(".cm-content:visible").click()
    screen.press("Control+End", "Enter")
    page.keyboard.type("ways.value + 9")
    screen.press("ArrowLeft", "Shift+Enter", "Escape", "Escape")
    expect(screen.slide.locator(".sk-slide-outputs")).to_contain_text("41")
    assert screen.out_of_view() == []

    screen.button("Close").click()
    expect(page.locator(".jp-Notebook")).to_be_visible()
    assert path.read_bytes() == before
    assert not list(path.parent.glob(".seasonkit/*.sqlite"))


@pytest.mark.slow
def test_each_class_starts_fresh_and_any_can_carry_on(open_hers):
    page, _path = open_hers(*COINS)
    expect(page.locator("#jp-main-statusbar").get_by_text("| Idle")).to_be_visible()
    page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    hers = page.locator(".jp-Notebook .sk[data-serial]").get_by_role("textbox")
    hers.fill("77")
    for answer in ("10", "25"):
        screen = BigScreen(page)
        expect(screen.widget.get_by_role("textbox")).to_have_value("")
        give(screen, answer)
        screen.press("PageDown")
        screen.tap("Code")
        screen.slide.locator(".cm-content:visible").fill(f'print("Class {answer}:", ways.value)')
        screen.button("Close").click()
        expect(hers).to_have_value("77")

    page.reload()
    screen = BigScreen(page)
    screen.whole.get_by_role("combobox").select_option(index=2)
    expect(screen.slide).to_contain_text("Class 10: 10")

    screen.tap("Code")
    screen.slide.locator(".cm-content:visible").fill("while True: pass")
    screen.button("Run").click()
    screen.tap("Stop")
    expect(screen.slide).to_contain_text("KeyboardInterrupt")
    once = "import os\nif not os.path.isdir('once'): os.mkdir('once'); os._exit(1)\nways.value + 1"
    screen.slide.locator(".cm-content:visible").fill(once)
    screen.button("Run").click()
    expect(screen.slide).to_contain_text("Python has stopped")
    screen.whole.get_by_role("combobox").select_option(index=1)
    expect(screen.slide.locator(".sk-slide-outputs")).to_contain_text("11")


@pytest.mark.slow
def test_a_lesson_that_cannot_run_says_which_cell_in_its_own_language(open_hers):
    french = new_code_cell('import seasonkit\nseasonkit.set_language("fr")')
    page, _path = open_hers(french, *COINS, new_code_cell("coins / 2"))
    screen = BigScreen(page, "Présenter")
    expect(screen.slide).to_contain_text("ne peut pas encore être présentée")
    expect(screen.slide).to_contain_text("coins / 2")
    screen.button("Fermer").click()
    expect(page.locator(".jp-Notebook")).to_be_visible()


def lines_of(cells):
    """As a page would show them."""
    for cell in cells:
        is_code = cell.cell_type == "code"
        text = cell.source if is_code else BeautifulSoup(as_html(cell.source), "html.parser").text
        yield from (line.partition("# ANSWER")[0].strip() for line in text.split("\n"))


@pytest.mark.slow
@pytest.mark.parametrize("lesson", COURSE)
def test_every_step_is_wholly_in_view_and_gives_nothing_away(open_hers, lesson):
    page, path = open_hers(file=resources.folder("notebooks") / "teacher" / f"{lesson}.ipynb")
    hers = copies.read(path)
    shown = [cell for cell in hers.cells if "projector" in tags(cell)]
    public = "\n".join(lines_of([*copies.student_copy(hers, lesson).cells, *shown]))
    secrets = {line for line in lines_of(hers.cells) if len(line) > 30 and line not in public}
    secrets |= {"answer=", "hints=", "Answer key"}
    screen, problems = BigScreen(page), []
    behind = page.locator(".jp-Notebook").text_content()
    assert sum(secret in behind for secret in secrets) > 5, "so they would be found on a slide too"

    for step in screen.steps():
        seen = screen.slide.inner_text()
        faults = screen.slide.locator("[data-mime-type$=error], [data-mime-type$=stderr]")
        marked = screen.slide.locator(".sk-slide-outputs .sk-feedback[data-verdict]")
        found = faults.or_(marked).filter(visible=True).all_inner_texts() + screen.out_of_view()
        screen.answer_somehow()
        found += screen.out_of_view()
        if screen.enlargement() < 0.75:
            found.append(f"its type is {screen.enlargement():.0%} of a notebook's")
        if screen.button("Code").is_visible() and not screen.button("Run").is_visible():
            screen.tap("Code")
            seen += screen.slide.inner_text()
            screen.tap("Code")
        found += [secret for secret in secrets if secret in seen]
        problems += [f"step {step}: {one}" for one in found]
    assert step > 5
    assert problems == []
