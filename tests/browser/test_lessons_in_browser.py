"""A lesson in real JupyterLab, as a student works it and as a teacher projects it."""

import pytest
from launching import open_lesson, serving
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("class"), "lab", "our lessons") as server:
        yield server


@pytest.fixture
def page(new_page):
    return new_page()


def in_own_workspace(page, lab, lesson):
    return open_lesson(page, lab.url.replace("/lab/", f"/lab/workspaces/{lesson}/"), lesson)


def menu(page, *path):
    for name in path:
        page.locator(".lm-MenuBar, .lm-Menu").get_by_text(name, exact=True).click()


def step_until(lesson, text):
    """Press Shift + Enter until the cell with this text is the next to run."""
    active = lesson.locator(".jp-Cell.jp-mod-active")
    for _ in range(60):
        if text in active.text_content():
            return
        number = active.get_attribute("data-windowed-list-index")
        lesson.page.keyboard.press("Shift+Enter")
        expect(active).not_to_have_attribute("data-windowed-list-index", number)
    raise AssertionError(f"no cell has {text!r}")


def test_a_student_gets_a_hint_and_then_a_yes(page, lab):
    lesson = in_own_workspace(page, lab, "05-eating-local")
    picture = lesson.get_by_role("img", name="The four seasons")
    expect(picture).not_to_have_js_property("naturalWidth", 0)
    expect(lesson.locator(".jp-OutputArea-output")).to_have_count(0)

    lesson.locator("h1").click()
    step_until(lesson, "storage-share")
    cell = lesson.locator(".jp-CodeCell", has_text="storage-share")
    for answer, reply in {"": "Your turn", "8/21": "grown indoors", "62%": "Yes!"}.items():
        cell.locator(".cm-line", has_text="answer =").click()
        page.keyboard.press("End")
        page.keyboard.press("Shift+Home")
        page.keyboard.insert_text(f'answer = "{answer}"')
        page.keyboard.press("Control+Enter")
        expect(cell.locator(".jp-OutputArea")).to_contain_text(reply)
    expect(lesson.get_by_text("This chart in words")).to_have_count(1)
    expect(lesson.locator("[data-mime-type$=error], [data-mime-type$=stderr]")).to_have_count(0)


def test_a_teacher_projects_a_lesson_with_its_code_hidden(page, lab):
    lesson = in_own_workspace(page, lab, "01-harvest-together")
    menu(page, "View", "Collapse All Code")
    menu(page, "View", "Appearance", "Presentation Mode")
    lesson.locator("h1").click()
    step_until(lesson, "Count each row")
    expect(lesson.locator(".sk-game")).to_be_visible()

    step_until(lesson, "How many more carrots")
    lesson.locator("summary", has_text="5").click()
    expect(lesson.locator("details[open]")).to_contain_text("Touch each carrot")
    lesson.locator("summary", has_text="6").click()
    expect(lesson.get_by_text("You counted every one")).to_be_visible()
    expect(lesson.locator(".jp-CodeCell .cm-content:visible")).to_have_count(0)
    expect(lesson.get_by_text("This chart in words")).to_have_count(0)


def test_a_student_who_skips_the_first_cell_is_helped_with_one_tap(page, lab):
    lesson = in_own_workspace(page, lab, "04-does-helping-help")
    cell = lesson.locator(".jp-CodeCell").nth(1)
    cell.locator(".cm-content").click()
    page.keyboard.press("Control+Enter")
    cell.get_by_role("button", name="Carry on").click()
    expect(cell.get_by_role("button", name="Roll", exact=True)).to_be_visible(timeout=90_000)
