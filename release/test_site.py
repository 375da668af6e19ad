"""The static site, built by the installed wheel and served by the plainest of web servers.

`new_page` fails a test if the page, or the Python in its worker, asks anything of another computer.
"""

import json
import re
import zipfile

import pytest
from driving import LAPTOP, TABLET, TALL_TABLET, after, layout_problems, serious_problems, tap
from launching import hurry_the_computer, open_tab, play_to_the_end, showing
from playwright.sync_api import expect
from pypdf import PdfReader
from site_server import hosted, updated

from seasonkit.core.i18n import LANGUAGES, percent
from seasonkit.harvest.odds.forecast import forecast
from seasonkit.harvest.odds.survey import survey
from seasonkit.harvest.rules import STANDARD
from seasonkit.harvest.screens.workshop.screen import FIRST_GAME
from seasonkit.lessons.lesson import all_lessons
from seasonkit.questions.kinds.choice import Choice

PHONE = {"width": 390, "height": 844}
CALENDAR = "name,kind,months\nQuinces,fruit,Jan-Dec\nSwedes,vegetable,Oct-Mar\n"


@pytest.fixture
def server(site, tmp_path):
    with hosted(site, tmp_path) as server:
        yield server


def ready(page, url):
    page.goto(url)
    expect(page.locator(".sk[data-serial]")).to_be_visible(timeout=120_000)
    return showing(page)


def button(widget, name):
    return widget.get_by_role("button", name=name, exact=True)


def do(widget, *action):
    tap(widget, widget.locator(f"[data-do='{json.dumps(action)}']").first)


def saved(widget, control):
    with widget.page.expect_download() as saving:
        control.click()
    return saving.value


def choose_file(widget, control, file):
    with widget.page.expect_file_chooser() as choosing:
        control.click()
    choosing.value.set_files(file)


def board_of(widget):
    return widget.locator(".sk-harvest").text_content()


def has_a_copy(page):
    expect(page.locator("html")).to_have_attribute("data-offline", "ready", timeout=120_000)


def test_the_front_page_needs_no_python_and_a_failed_download_is_tried_again(server, new_page):
    for part, how in (("/page-", "missing"), (".mjs", "missing"), (".wasm", "cut short")):
        page, server.broken = new_page(), {part: how}
        page.goto(server.url)
        expect(page.get_by_role("heading", name="What needs the installed kit")).to_be_visible()
        expect(page.frame_locator("iframe:visible").locator(".sk-harvest")).to_be_visible()
        page.get_by_role("link", name="Season cards").click()
        again = page.locator(".if-failed:visible").get_by_role("button", name="Try again")
        expect(again).to_be_visible()
    server.broken = {"libraries": "missing"}
    again.click()
    expect(page.locator(".sk[data-serial] .room")).to_be_visible(timeout=120_000)

    # Without NumPy the games go on, and the odds come once it has.
    widget = showing(page)
    open_tab(page, "The odds")
    do(widget, "tab", "odds", "explorer")
    expect(page.locator(".if-missing:visible")).to_be_visible()
    server.broken = {}
    page.locator(".if-missing:visible button").click()
    for found in survey(STANDARD):
        expect(widget.locator(".sk-bars")).to_contain_text(
            percent(found.chance, 1), timeout=120_000
        )


def test_after_one_visit_both_games_play_to_the_end_with_no_server(server, new_page):
    page = new_page()
    hurry_the_computer(page)
    page.goto(server.url)
    has_a_copy(page)
    problems = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert problems["errors"] == [] and json.loads(problems["data"])["display"] == "standalone"
    server.stop()

    board = ready(page, f"{server.url}index.html#play")
    expect(board.locator(".sk-bar")).to_contain_text("may clear your work")
    for size in (TALL_TABLET, TABLET, PHONE, LAPTOP):
        page.set_viewport_size(size)
        assert layout_problems(board) == []
    assert serious_problems(page) == []
    assert play_to_the_end(board, most=9) == 9
    before = board_of(board)
    page.reload()
    expect(showing(page).locator(".sk-harvest")).to_be_visible()
    assert board_of(board) == before
    assert play_to_the_end(board) > 0
    assert play_to_the_end(open_tab(page, "Season cards")) > 10

    open_tab(page, "The odds")
    page.wait_for_function("document.querySelector('.sk-chart img')?.naturalWidth > 0")
    page.get_by_role("link", name="Front page").click()
    page.get_by_role("link", name="Print and play").click()
    pdf = saved(page.locator("body"), page.locator(".printouts a:visible").first)
    assert PdfReader(pdf.path()).pages


def test_an_update_arrives_whole_and_keeps_the_work(server, new_page):
    page = new_page()
    board = ready(page, f"{server.url}#harvest")
    play_to_the_end(board, most=5)
    before = board_of(board)
    has_a_copy(page)

    new_file = updated(server.folder, "Seasonkit 2")
    server.broken, server.asked = {new_file: "cut short"}, []
    page.reload()
    page.evaluate(
        """async () => {
            const registration = await navigator.serviceWorker.ready;
            await registration.update();
            while (registration.installing) await new Promise(done => setTimeout(done, 100));
        }"""
    )
    assert any(new_file in path for path in server.asked)
    page.reload()
    expect(page).to_have_title("Seasonkit")

    server.broken = {}
    page.evaluate("dispatchEvent(new Event('online'))")
    page.get_by_role("button", name="Update").click()
    expect(page).to_have_title("Seasonkit 2")
    expect(page.locator(".sk[data-serial]")).to_be_visible(timeout=120_000)
    assert board_of(board) == before
    assert not [path for path in server.asked if path.endswith((".wasm", ".zip", ".pdf"))]
    assert page.evaluate("caches.keys().then(names => names.length)") == 1


def test_a_lesson_is_handed_in_in_french_and_marked_on_the_teachers_page(server, new_page):
    page = new_page()
    step, name = min(
        (at, lesson.id)
        for lesson in all_lessons().values()
        for at, step in enumerate(lesson.steps)
        if step.question and isinstance(lesson.question(step.question), Choice)
    )
    widget = ready(page, f"{server.url}?language=fr#lesson/{name}")
    expect(widget).to_have_attribute("lang", "fr")
    for _ in range(step):
        tap(widget, button(widget, "Suivant"))
    widget.locator(".sk-option").first.click()
    tap(widget, button(widget, "Remettre").first)
    widget.locator("input[type=text]").fill("Renard")
    file = saved(widget, widget.locator("""button[data-do='["hand_in"]']"""))

    page.goto(f"{server.url}teachers.html?language=en")
    assert page.locator("details:visible").count() == len(all_lessons())
    page.get_by_role("link", name="Open students’ files").click()
    grid = page.locator(".sk[data-serial]")
    expect(grid).to_be_visible(timeout=120_000)
    for box in grid.get_by_role("textbox").all():
        box.fill("246810")
    tap(grid, button(grid, "Go in"))
    tap(grid, button(grid, "I have written it down"))
    named = {"name": file.suggested_filename, "mimeType": "application/json"}
    choose_file(grid, button(grid, "Open"), named | {"buffer": file.path().read_bytes()})
    expect(grid.locator("table")).to_contain_text("Renard")
    assert zipfile.is_zipfile(saved(grid, button(grid, "Spreadsheet")).path())
    pages = PdfReader(saved(grid, button(grid, "Pages to hand back")).path()).pages
    assert "Renard" in pages[0].extract_text()


def test_a_safari_before_16_4_is_told_that_it_is_too_old(server, new_page):
    """It stands in for one by refusing the patterns that those refuse."""
    page = new_page()
    page.add_init_script(
        "RegExp = new Proxy(RegExp, {apply: (make, _, [text, flags]) =>"
        " make(String(text).replace('(?<=', '(?'), flags)});"
    )
    page.goto(f"{server.url}#play")
    expect(page.get_by_text("Use Safari 16.4 or later").first).to_be_visible()


def test_hints_the_tally_a_calendar_and_the_workshop(server, new_page):
    page = new_page()
    widget = ready(page, f"{server.url}#invent")
    do(widget, "workshop_step", "predict")
    do(widget, "predict", "likely")
    chance = percent(forecast("together", FIRST_GAME).chance)
    expect(widget.locator(".sk-workshop")).to_contain_text(chance, timeout=120_000)
    pdf = saved(widget, widget.locator("""[data-do='["print_game"]']"""))
    assert PdfReader(pdf.path()).pages

    open_tab(page, "Harvest game")
    do(widget, "dialog", "settings")
    after(widget, lambda: widget.locator("[name=per_crop]").select_option("1"))
    after(widget, widget.locator("[name=hints]").check)
    tap(widget, widget.locator("[type=submit]"))
    hint = widget.locator("""[data-do='["hint"]']:enabled""")
    while not hint.count():
        if not play_to_the_end(widget, most=1):
            do(widget, "again")
    tap(widget, hint)
    expect(widget.locator(".hint-star").first).to_be_visible(timeout=120_000)
    play_to_the_end(widget)
    game = saved(widget, button(widget, "Save")).path().read_bytes()
    open_tab(page, "Class tally")
    file = {"name": "game.json", "mimeType": "application/json", "buffer": game}
    choose_file(widget, widget.locator("[data-accept]").first, file)
    expect(widget.locator(".sk-bars").first).to_contain_text(
        re.compile(r"[01] of 1"), timeout=120_000
    )

    open_tab(page, "What’s in season")
    do(widget, "tab", "seasons", "upload")
    file = {"name": "ours.csv", "mimeType": "text/csv", "buffer": CALENDAR.encode()}
    choose_file(widget, widget.locator("[data-accept]").first, file)
    do(widget, "use")
    do(widget, "tab", "seasons", "months")
    expect(widget).to_contain_text("Quinces")
    do(widget, "tab", "seasons", "month_counts")
    expect(widget).to_contain_text("This chart is Ontario’s")


def test_two_tabs_share_one_game(server, new_page):
    one = new_page()
    first = ready(one, f"{server.url}#harvest")
    play_to_the_end(first, most=1)
    second = ready(one.context.new_page(), f"{server.url}#play")
    play_to_the_end(second, most=6)
    tap(
        first, first.locator("""[data-do^='["pick"']:enabled, [data-do='["roll"]']:enabled""").first
    )
    assert board_of(first) == board_of(second)


def test_every_pdf_is_offered_and_answers_are_out_of_the_students_way(site):
    pages = {name: (site / f"{name}.html").read_text("utf-8") for name in ("print", "teachers")}
    offered = {name: set(re.findall(r'href="(print/.*?)"', page)) for name, page in pages.items()}
    made = {path.relative_to(site).as_posix() for path in site.rglob("*.pdf")}
    assert offered["print"] | offered["teachers"] == made
    assert not [path for path in offered["print"] if "teacher" in path]
    assert not [path for path in made if "sample" in path]
    assert all(PdfReader(site / path).pages for path in sorted(made)[::10])

    [kit] = site.glob("files/kit-*.zip")
    with zipfile.ZipFile(kit) as archive:
        names = archive.namelist()
        lessons = [json.loads(archive.read(name)) for name in names if "/steps/" in name]
    assert not [name for name in names if "/exercises/" in name or name.endswith((".ipynb", ".md"))]
    assert len(lessons) == len(all_lessons()) * len(LANGUAGES)
    assert not any(one["plan"] or any(step["notes"] for step in one["steps"]) for one in lessons)
