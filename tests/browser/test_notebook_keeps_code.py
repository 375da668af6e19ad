"""Code, typing and taking turns, in a JupyterLab with only the installed kit, as on a hub."""

import json
import shutil
import time

import nbformat
import pytest
from driving import Notebooks
from playwright.sync_api import expect

from seasonkit.core import resources

pytestmark = pytest.mark.slow
LESSON_16 = "16-a-rule-of-your-own.ipynb"


@pytest.fixture
def hub(tmp_path):
    server = Notebooks(tmp_path)
    server.start()
    server._set("notification", {"fetchNews": "false"})
    yield server
    server.stop()


def hand_out(hub, name):
    return shutil.copy(resources.folder("notebooks") / "student" / name, hub.folder / name)


def write(hub, *cells):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, hub.folder / "mine.ipynb")
    return hub.folder / "mine.ipynb"


def open_notebook(page, hub, path, workspace="one"):
    page.goto(f"{hub.url}/lab/workspaces/{workspace}/tree/{path.name}?token={hub.token}")
    page.locator("#jupyterlab-splash").wait_for(state="detached")
    wait_for_kernel(page)
    return page


def wait_for_kernel(page):
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'"
    )


def run(page, number, code=None):
    """Type over a cell, and press Shift + Enter."""
    page.evaluate("n => { jupyterapp.shell.currentWidget.content.activeCellIndex = n }", number)
    if code:
        page.locator(".jp-Cell.jp-mod-active .cm-content").fill(code)
    page.keyboard.press("Shift+Enter")


def code_cells(path, last):
    """Their numbers, as far as the first that has these words."""
    cells = nbformat.read(path, 4).cells
    end = next(
        n for n, cell in enumerate(cells) if cell.cell_type == "code" and last in cell.source
    )
    return [n for n in range(end + 1) if cells[n].cell_type == "code"]


def has_run(page):
    counts = "[...jupyterapp.shell.currentWidget.model.cells].map(cell => cell.executionCount)"
    return [number for number, count in enumerate(page.evaluate(counts)) if count]


def soon(holds, page):
    """Far sooner than JupyterLab's own two minutes."""
    deadline = time.monotonic() + 30
    while not holds():
        assert time.monotonic() < deadline
        page.wait_for_timeout(100)


def text(path):
    return path.read_text("utf-8")


def carry_on(page):
    page.get_by_role("button", name="Carry on").first.click()
    expect(page.get_by_role("button", name="Carry on")).to_have_count(0, timeout=90_000)


def choose(page, button):
    page.get_by_role("toolbar").get_by_role("button", name="Start fresh").click()
    page.get_by_role("dialog").get_by_role("button", name=button).click()
    expect(page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.parametrize(
    ("lesson", "last"), [(LESSON_16, "guess-beaver"), ("04-does-helping-help.ipynb", "class_tally")]
)
def test_after_a_kill_carry_on_runs_just_as_far_as_she_had_got(hub, new_page, lesson, last):
    path = hand_out(hub, lesson)
    ran = code_cells(path, last)
    page = open_notebook(new_page(), hub, path)
    for number in ran:
        run(page, number)
    soon(lambda: json.loads(text(path))["cells"][ran[-1]]["execution_count"], page)
    hub.process.kill()
    page.close()

    hub.start()
    page = open_notebook(new_page(), hub, path, "two")
    carry_on(page)
    soon(lambda: ran[-1] in has_run(page), page)
    wait_for_kernel(page)
    assert has_run(page) == ran


def test_the_next_student_starts_fresh_and_the_first_gets_her_work_back(hub, new_page):
    path = hand_out(hub, LESSON_16)
    handed_out = text(path)
    first, *_, question, _prediction, die = code_cells(path, "my_die =")
    page = open_notebook(new_page(), hub, path)
    run(page, first)
    run(page, first + 1)
    run(page, first + 4, "1 / 0")  # which she leaves, and goes on
    expect(page.get_by_text("division by zero")).to_be_visible(timeout=90_000)
    run(page, die, "my_die = (star, star, star, snowflake)")
    run(page, question)
    page.locator(".sk[data-serial]").get_by_role("textbox").fill("Three stars")
    page.get_by_role("button", name="Done").click()
    expect(page.locator("b", has_text="Saved.")).to_be_visible()
    soon(lambda: "(star, star, star, snowflake)" in text(path), page)

    choose(page, "Start fresh")
    assert (text(path), has_run(page)) == (handed_out, [])
    wait_for_kernel(page)
    run(page, first)
    run(page, question)
    expect(page.locator(".sk[data-serial]").get_by_role("textbox")).to_have_value("")

    page.get_by_role("toolbar").get_by_role("button", name="Start fresh").click()
    expect(page.get_by_role("dialog")).to_contain_text("1 answer · 5 cells run")
    page.keyboard.press("Escape")
    choose(page, "Bring it back")
    assert "(star, star, star, snowflake)" in text(path)
    wait_for_kernel(page)
    carry_on(page)
    expect(page.locator(".sk[data-serial] textarea", has_text="Three stars")).to_have_count(1)


def test_code_that_was_run_outlasts_a_normal_stop(hub, new_page):
    path = hand_out(hub, next(resources.folder("notebooks").glob("student/08-*")).name)
    first, *_, strategy = code_cells(path, "def mine")
    page = open_notebook(new_page(), hub, path)
    run(page, first)
    run(page, strategy, "mine = 'my own strategy'")
    soon(lambda: "my own strategy" in text(path), page)
    hub.stop()
    page.close()

    hub.start()
    page = open_notebook(new_page(), hub, path, "two")
    assert "my own strategy" in page.evaluate("jupyterapp.shell.currentWidget.model.toString()")


def test_hand_in_has_the_words_typed_while_a_cell_was_stuck(hub, new_page):
    ask = "from seasonkit.lessons import ask_words\nask_words('why', 'Why?')"
    stuck = "print('go', flush=True)\nwhile True: pass"
    give = "from seasonkit.lessons import hand_in\nhand_in()"
    page = open_notebook(new_page(), hub, write(hub, ask, stuck, give, ""))
    run(page, 0)
    box = page.locator(".sk[data-serial] textarea")
    box.fill("Before.")
    page.get_by_role("button", name="Done").click()
    expect(page.locator("b", has_text="Saved.")).to_be_visible()
    run(page, 1)
    expect(page.locator(".jp-OutputArea").nth(1)).to_have_text("go")
    box.fill("During.")

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    wait_for_kernel(page)
    run(page, 2)
    page.get_by_label("Name or number").fill("7")
    with page.expect_download() as given:
        page.get_by_role("button", name="Hand in").click()
    assert "During." in text(given.value.path())


def test_two_tabs_lose_no_code_and_ask_nothing(hub, new_page):
    path = write(hub, "import seasonkit", "a = 0", "b = 0", "")
    first, second = (open_notebook(new_page(), hub, path, name) for name in ("one", "two"))
    run(first, 1, "a = 'first'")
    soon(lambda: "'first'" in text(path), first)
    second.evaluate("dispatchEvent(new Event('focus'))")
    expect(second.locator(".jp-Notebook")).to_contain_text("'first'")

    run(second, 2, "b = 'second'")
    soon(lambda: "'second'" in text(path), second)
    run(first, 2, "b = 'unaware'")  # in a window that has been given no focus
    soon(lambda: "'unaware'" in text(path), first)
    [other] = hub.folder.glob(".seasonkit/set-aside/*/mine.ipynb")
    assert "'second'" in text(other)
    assert [page.locator(".jp-Dialog").count() for page in (first, second)] == [0, 0]


def test_words_typed_while_a_cell_is_stuck_outlive_a_restart(hub, new_page):
    ask = "from seasonkit.lessons import ask_words\nask_words('why', 'Why?')"
    stuck = "print('go', flush=True)\nwhile True: pass"
    page = open_notebook(new_page(), hub, write(hub, ask, stuck, ""))
    run(page, 0)
    box, saved = page.locator(".sk[data-serial] textarea"), page.locator("b", has_text="Saved.")
    box.fill("Before.")
    page.get_by_role("button", name="Done").click()
    expect(saved).to_be_visible()
    run(page, 1)
    expect(page.locator(".jp-OutputArea").nth(1)).to_have_text("go")
    box.press_sequentially(" During.")
    words = box.input_value()
    expect(saved).to_be_hidden()

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    wait_for_kernel(page)
    box.evaluate("box => box.closest('.sk').removeAttribute('data-serial')")  # the dead one
    run(page, 0)
    expect(box).to_have_text(words)  # as Python draws it
    assert "During" in words
