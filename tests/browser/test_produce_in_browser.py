import pytest
from driving import LAPTOP, after, layout_problems, press, serious_problems, tap
from playwright.sync_api import expect

PHONE = {"width": 390, "height": 844}
PAGE = """
import ipywidgets, seasonkit as sk
below = ipywidgets.VBox([sk.month_picker(month=2)])
def follow(table):
    below.children = [sk.month_picker(table, month=2)]
ipywidgets.VBox([sk.upload_calendar(follow), below])
"""


def choose(widget, path):
    with widget.page.expect_file_chooser() as chooser:
        widget.get_by_role("button", name="Choose a calendar file").click()
    after(widget, lambda: chooser.value.set_files(path))


@pytest.mark.parametrize("host", ["lab", "voila"])
def test_a_teacher_downloads_the_template_uploads_it_and_picks_a_month(show, host, tmp_path):
    page = show(host, PAGE, dark=host == "lab")
    upload, picker = page.locator(".sk").first, page.locator(".sk").nth(1)
    tap(picker, picker.get_by_role("button", name="May (spring)"))
    expect(picker).to_contain_text("Asparagus")
    page.keyboard.press("Tab")
    press(picker)
    expect(picker).to_contain_text("In June, 38 items are in season.")
    assert serious_problems(page) == []

    with page.expect_download() as download:
        tap(upload, upload.get_by_role("button", name="Download a template"))
    download.value.save_as(tmp_path / "mine.xlsx")
    choose(upload, tmp_path / "mine.xlsx")
    after(upload, lambda: upload.get_by_label("Region’s name").fill("Otago"))
    after(upload, lambda: upload.get_by_label("Hemisphere").select_option("south"))
    expect(picker).to_contain_text("What is in season: Ontario")
    assert serious_problems(page) == []
    tap(upload, upload.get_by_role("button", name="Use this calendar"))
    expect(picker).to_contain_text("What is in season: Otago")
    expect(picker.get_by_role("button", name="February (summer)")).to_be_visible()

    (tmp_path / "bad.csv").write_text("name,months\nKale,13\n", encoding="utf-8")
    page.wait_for_timeout(600)  # or a tap near the last one is a double tap
    choose(upload, tmp_path / "bad.csv")
    expect(upload.get_by_role("alert").first).to_contain_text("Row 2, cell B2 (Kale)")
    expect(upload).to_contain_text("In use: Otago, 2 items")
    assert serious_problems(page) == []


BROKEN_WORDS = r"""root => {
    const broken = [], texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) for (const word of texts.currentNode.data.matchAll(/\p{L}+/gu)) {
        const range = new Range();
        range.setStart(texts.currentNode, word.index);
        range.setEnd(texts.currentNode, word.index + word[0].length);
        if (range.getClientRects().length > 1) broken.push(word[0]);
    }
    return broken;
}"""


@pytest.mark.parametrize(("language", "size"), [("en", LAPTOP), ("fr", PHONE)])
def test_a_pasted_list_is_checked_by_keyboard_and_every_page_fits(show, language, size):
    cell = f"import seasonkit as sk\nsk.set_language('{language}')\nsk.upload_calendar()"
    page = show("lab", cell, size=size)
    upload = page.locator(".sk[data-serial]")

    def assert_it_fits():
        assert set(layout_problems(upload)) <= {"too big"}  # a long list scrolls with the page
        assert (upload.evaluate(BROKEN_WORDS), serious_problems(page)) == ([], [])

    def keys(*names):
        for name in names:
            page.keyboard.press(name)
        press(upload)

    pasted = "Topinambours: Oct-Nuv\nBlackcurrants: July"
    after(upload, lambda: upload.locator("textarea").fill(pasted))
    assert_it_fits()
    keys("Tab")
    expect(upload.locator("h4")).to_be_focused()
    assert_it_fits()
    keys("Tab")  # November
    expect(upload.locator("h3")).to_be_focused()
    assert_it_fits()
    keys(*["Tab"] * 9)  # past the buttons and the forms, to the first name
    expect(upload.locator("[name=name]")).to_be_focused()
    after(upload, lambda: upload.locator("[name=name]").fill("Navets"))
    assert_it_fits()
    keys()
    expect(upload.locator("button.sk-food").first).to_be_focused()
    expect(upload.locator("button.sk-food").first).to_have_text("Navets")
    keys("Tab", "Tab")  # January
    expect(upload.locator(".sk-year").first.get_by_role("button", pressed=True)).to_have_count(3)
    keys(*["Shift+Tab"] * 10)
    expect(upload.locator(".sk-in-use h3")).to_contain_text("2")
