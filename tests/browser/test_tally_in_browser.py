"""The class tally, used in real pages as a hurried teacher would use it."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from driving import LAPTOP, layout_problems, serious_problems
from launching import serving
from playwright.sync_api import expect

from seasonkit.harvest import Rules
from seasonkit.harvest.match.result import Result

SAMPLES = Path(__file__).parents[1] / "samples"
RESULT = Result("7KQ2M", Rules(), True, 31, 48)
PHONE, WIDE_PHONE = {"width": 390, "height": 750}, {"width": 844, "height": 390}
# Words that spill from their box, or that are broken over two lines.
CUT_WORDS = """root => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), cut = [];
    for (let node; (node = walker.nextNode()); ) {
        const box = node.parentElement.closest("button, p, label > span")?.getBoundingClientRect();
        for (const word of box ? node.data.matchAll(/\\p{L}+/gu) : []) {
            const range = new Range();
            range.setStart(node, word.index), range.setEnd(node, word.index + word[0].length);
            const parts = [...range.getClientRects()];
            if (parts.length > 1 || parts.some(p => p.right > box.right + 1)) cut.push(word[0]);
        }
    }
    return cut;
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tally")
    with serving(folder, "play", f"--keep-in={folder}") as running:
        yield running


@pytest.fixture
def visit(server, new_page):
    def open_tally(size=LAPTOP):
        page = new_page(size)
        page.goto(server.url)
        page.get_by_role("button", name="Class tally").click()
        expect(page.locator(".sk-tally")).to_be_visible()
        return page, page.locator(".sk-tally")

    return open_tally


def field(tally, name):
    return tally.locator(f"[name={name}]")


def type_code(tally, code):
    field(tally, "code").fill(code)
    field(tally, "code").press("Enter")


def open_files(tally, *names):
    with tally.page.expect_file_chooser() as chooser:
        tally.locator("[data-accept]").press("Enter")
    chooser.value.set_files([SAMPLES / name for name in names])


@pytest.mark.slow
def test_in_jupyterlab(show):
    page = show("lab", "import seasonkit as sk\nsk.class_tally()")
    tally = page.locator(".sk")
    expect(tally).to_have_attribute("data-serial", re.compile("."))
    field(tally, "way").select_option("together")
    field(tally, "team").fill("=1+1")
    tally.get_by_role("button", name="We beat Winter").dblclick()
    expect(tally.locator(".note")).to_contain_text("Added 1 game. =1+1")
    field(tally, "team").press_sequentially("Owls")
    expect(tally.get_by_role("img", name="Our class, Together: 1 of 1")).to_be_visible()
    type_code(tally, "7KQ2-M001")
    expect(tally.get_by_role("alert")).to_contain_text("has a slip")
    expect(tally.get_by_role("alert")).to_be_in_viewport(ratio=1)
    expect(tally.locator(".note")).to_have_count(0)
    expect(field(tally, "team")).to_have_value("Owls")
    expect(field(tally, "code")).to_have_value("7KQ2-M001")
    assert serious_problems(page) == []


def test_typing_a_question_and_a_correction_outlive_a_reload(visit):
    page, tally = visit()
    open_files(tally, "tally-v1.csv")
    expect(tally.locator(".note")).to_have_text("Added 4 games.")
    type_code(tally, replace(RESULT, id="0735A").code())
    expect(tally.locator(".question")).to_be_in_viewport(ratio=1)
    field(tally, "way").select_option("alone")
    field(tally, "team").fill("Half typ")
    tally.get_by_role("button", name="=1+1").click()
    field(tally, "fix_team").fill("Bears")
    expect(field(tally, "fix_team")).to_have_attribute("value", "Bears")  # Python has it
    page.reload()
    for name, value in {"way": "alone", "team": "Half typ", "fix_team": "Bears"}.items():
        expect(field(tally, name)).to_have_value(value)
    tally.get_by_role("button", name="Count both").click()
    expect(tally.locator(".note")).to_have_text("5 games count now.")
    field(tally, "fix_team").press("Enter")
    expect(tally.get_by_role("button", name="Bears")).to_contain_text("Winter came · Alone · 27")
    expect(field(tally, "team")).to_have_value("Half typ")


def test_by_keyboard_a_repeated_enter_does_no_harm(visit):
    page, tally = visit()
    tally.get_by_role("button", name="Winter came").press("Enter")
    tally.get_by_role("button", name="Game 1").press("Enter")
    expect(tally.locator(".fixing > p")).to_be_focused()
    for key in "Enter", *["Tab"] * 6, "Enter":
        page.keyboard.press(key)
    expect(tally.locator(".note")).to_have_text("Corrected.")
    for key in "Enter", "Enter", "Tab":
        page.keyboard.press(key)
    expect(tally.locator(".entries button")).to_be_focused()
    expect(tally.locator(".entries button")).to_contain_text("We beat Winter")


@pytest.mark.parametrize("french", [False, True], ids=["en", "fr"])
@pytest.mark.parametrize("size", [LAPTOP, PHONE, WIDE_PHONE], ids=["laptop", "phone", "sideways"])
def test_it_fits(visit, size, french):
    def check():
        # On a phone the page scrolls down, and a long list scrolls within it.
        scrolling = re.compile(r'too big|scrolls <div class="entries"|outside .*;fix&')
        assert [p for p in layout_problems(tally) if not scrolling.match(p)] == []
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert tally.evaluate(CUT_WORDS) == []
        assert serious_problems(page) == []

    page, tally = visit(size)
    if french:
        tally.get_by_role("button", name="Français").press("Enter")
        expect(tally).to_contain_text("Façon de jouer")
    field(tally, "planting").check()
    type_code(tally, RESULT.code())
    for part in ".outcomes", ".note":
        expect(tally.locator(part)).to_be_in_viewport(ratio=1)
    open_files(tally, "tally-v1.csv", "tally-v2.csv", "cards-v1.json")
    expect(tally.locator(".problems")).to_be_in_viewport(ratio=1)
    expect(tally.locator(".question button").first).to_be_enabled()
    expect(tally.locator(".sk-standings .sk-bars")).to_have_count(2)
    check()
    tally.locator(".entries button").nth(1).click()
    expect(field(tally, "fix_planted")).to_be_visible()
    expect(tally.locator(".fixing > p").first).to_be_in_viewport(ratio=1)
    expect(field(tally, "fix_team")).to_be_in_viewport(ratio=1)
    check()


def test_results_tapped_before_python_has_answered_all_count(visit):
    _page, tally = visit()
    tally.locator(".outcomes button").evaluate_all("all => all.forEach(button => button.click())")
    expect(tally.locator(".entries button")).to_have_count(2)
