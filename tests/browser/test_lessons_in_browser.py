"""A lesson in real JupyterLab, as a student works it and as a teacher projects it."""

import pytest
from driving import tap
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


def asked(lesson, prompt):
    return lesson.locator(".sk[data-serial]", has=lesson.page.locator("legend", has_text=prompt))


def test_a_hurried_child_answers_in_a_notebook_and_finds_it_all_tomorrow(page, lab):
    lesson = in_own_workspace(page, lab, "03-likely-or-unlikely")
    picture = lesson.get_by_role("img", name="six faces").first
    expect(picture).not_to_have_js_property("naturalWidth", 0)
    cells = lesson.locator(".jp-Cell").count()
    menu(page, "Run", "Run All Cells")
    expect(lesson.get_by_role("button", name="Hand in")).to_be_visible(timeout=120_000)
    errors = lesson.locator("[data-mime-type$=error], [data-mime-type$=stderr]")
    expect(errors).to_have_count(0)
    expect(lesson.locator(".cm-content:visible", has_text="sealed")).to_have_count(0)

    # Outside a box, these keys would add, cut and delete cells.
    why = asked(lesson, "What happens to the bars")
    why.get_by_role("textbox").click()
    page.keyboard.type("a bad box, dd x\nmm 00")
    expect(why.get_by_role("textbox")).to_have_value("a bad box, dd x\nmm 00")
    counts = asked(lesson, "Roll your real die")
    for face, typed in {"tomato": "07", "pea": "twenty-one", "Winter": " 2 "}.items():
        counts.get_by_role("textbox", name=face).fill(typed)
    page.keyboard.press("Enter")
    expect(counts).to_contain_text("30 in all")
    expect(why.get_by_role("img", name="tomato 7, pea 21")).to_be_visible()
    expect(lesson.locator(".jp-Cell")).to_have_count(cells)
    everyone = asked(lesson, "Add up everyone")  # the chart waits for all three sets of rolls
    everyone.get_by_role("textbox", name="pea").fill("60")
    page.keyboard.press("Enter")
    expect(why.get_by_role("img", name="pea 60")).to_be_visible()
    computer = asked(lesson, "The computer has a die")
    tap(computer, computer.locator("[data-do*=answer_run]").first)

    with page.expect_response(lambda reply: reply.request.method == "PUT" and "03-" in reply.url):
        page.keyboard.press("Control+s")
    page.request.delete(f"{lab.home}/api/sessions/{session_of(page, lab, '03-')}", headers=key(lab))
    page.reload()
    lesson = page.locator(".jp-NotebookPanel:visible")
    saved = lesson.locator(".jp-OutputArea-output", has_text="a bad box")
    expect(page.locator("#jp-main-statusbar").get_by_text("| Idle")).to_be_visible()
    saved.get_by_role("button", name="Carry on").click()
    box = asked(lesson, "What happens to the bars").get_by_role("textbox")
    expect(box).to_have_value("a bad box, dd x\nmm 00", timeout=120_000)
    expect(lesson.locator("details", has_text="Our pair: tomato 0.23, pea 0.7,")).to_have_count(1)
    expect(lesson.locator("[data-mime-type$=error]")).to_have_count(0)


def key(lab):
    return {"Authorization": f"token {lab.url.partition('token=')[2]}"}


def session_of(page, lab, name):
    sessions = page.request.get(f"{lab.home}/api/sessions", headers=key(lab)).json()
    return next(session["id"] for session in sessions if name in session["path"])


@pytest.mark.slow
def test_the_teachers_tab_and_the_students_say_which_they_are(page, tmp_path):
    with serving(tmp_path, "lab", "--teacher") as lab:
        page.goto(lab.url)
        page.locator("#jp-main-statusbar").get_by_text("| Idle").wait_for()
        page.goto(lab.url.replace("/teacher/", "/student/"))
        page.locator("#jp-main-statusbar").get_by_text("| Idle").wait_for()
        page.locator(".jp-BreadCrumbs-home").click()
        for name in ("teacher", "00-start"):
            page.locator(".jp-DirListing-item", has_text=name).dblclick()
        tabs = page.locator("#jp-main-dock-panel .lm-TabBar-tabLabel", has_text="00-start")
        expect(tabs).to_have_count(2)
        marks = tabs.evaluate_all("all => all.map(t => getComputedStyle(t, '::before').content)")
        assert sorted(marks) == ['"Student"', '"Teacher"']


@pytest.mark.slow
def test_a_teacher_projects_a_lesson_with_its_code_hidden(page, lab):
    lesson = in_own_workspace(page, lab, "01-harvest-together")
    menu(page, "View", "Collapse All Code")
    menu(page, "View", "Appearance", "Presentation Mode")
    lesson.locator("h1").click()
    step_until(lesson, "How did Fox’s way go?")
    expect(lesson.locator(".sk-game")).to_be_visible()

    step_until(lesson, "Help Fox choose")
    carrots = asked(lesson, "How many carrots?")
    for option, reply in {"5": "Touch each carrot", "6": "You counted every one"}.items():
        carrots.get_by_role("button", name=option).click()
        expect(carrots).to_contain_text(reply)
    expect(lesson.locator(".jp-CodeCell .cm-content:visible")).to_have_count(0)
    expect(lesson.get_by_text("five harvests")).to_have_count(0)


@pytest.mark.slow
def test_a_student_who_skips_the_first_cell_is_helped_with_one_tap(page, lab):
    lesson = in_own_workspace(page, lab, "04-does-helping-help")
    cell = lesson.locator(".jp-CodeCell").nth(3)
    cell.locator(".cm-content").click()
    page.keyboard.press("Control+Enter")
    expect(cell).to_contain_text("This cell needs the cells above it")
    cell.get_by_role("button", name="Run", exact=True).click()
    expect(cell.get_by_role("button", name="Roll", exact=True)).to_be_visible(timeout=90_000)
