"""A game invented, judged, played and printed, in JupyterLab."""

from driving import after, layout_problems, serious_problems, tap
from playwright.sync_api import expect


def test_a_child_invents_a_game_plays_it_and_prints_it(show):
    page = show("lab", "import seasonkit as sk\nsk.what_if(invent=True)")
    widget = page.locator(".sk")

    def choose(*names):
        for name in names:
            tap(widget, widget.get_by_role("button", name=name).first)
        assert serious_problems(page) == layout_problems(widget) == []

    storm = widget.get_by_role("button", name="Storm 2")
    place = storm.bounding_box()
    choose("Storm 2", "Storm 2", "Take off: Storm", "Basket Pick")
    assert storm.bounding_box() == place
    name = widget.get_by_role("textbox", name="Name")
    after(widget, lambda: name.press_sequentially("Dd mm"))  # JupyterLab's own shortcuts
    name.press("Enter")
    expect(widget.get_by_role("heading", name="Your die has 8 faces.")).to_be_visible()

    choose("Is it fair?")
    choose("Unlikely")
    expect(widget.get_by_text("Chance to beat Winter: 26%.", exact=True)).to_be_visible()
    choose("Play it", "Settings")
    after(widget, widget.get_by_role("checkbox", name="We roll a real die").check)
    choose("Done")
    choose("Basket", "Pick a pea pod")
    expect(widget.locator(".turn")).to_contain_text("Pick 1 more!")
    with page.expect_download() as download:
        widget.get_by_role("button", name="Print").click()
    assert download.value.suggested_filename == "dd-mm.pdf"
    assert download.value.path().read_bytes().startswith(b"%PDF")


def test_every_quick_tap_on_a_counter_counts(show):
    page = show("lab", "import seasonkit as sk\nsk.what_if(invent=True, winter_pieces=2)")
    counter = page.get_by_role("group", name="Winter pieces", exact=True)
    counter.get_by_role("button", name="more").click(click_count=8)
    expect(counter.locator("b")).to_have_text("10")
