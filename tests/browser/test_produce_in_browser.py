import pytest
from driving import after, press, serious_problems, tap
from playwright.sync_api import expect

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
    expect(picker).to_contain_text("In June, 39 items are in season.")
    assert serious_problems(page) == []

    with page.expect_download() as download:
        tap(upload, upload.get_by_role("button", name="Download a template"))
    download.value.save_as(tmp_path / "mine.xlsx")
    after(upload, lambda: upload.get_by_label("Region’s name").fill("Otago"))
    after(upload, lambda: upload.get_by_label("Hemisphere").select_option("south"))
    choose(upload, tmp_path / "mine.xlsx")
    expect(picker).to_contain_text("What is in season: Otago")
    expect(picker.get_by_role("button", name="February (summer)")).to_be_visible()

    (tmp_path / "bad.csv").write_text("name,months\nKale,Nuv\n", encoding="utf-8")
    page.wait_for_timeout(600)  # or the same button again is a double tap
    choose(upload, tmp_path / "bad.csv")
    expect(upload.get_by_role("alert")).to_contain_text("Row 2, cell B2 (Kale)")
    expect(upload).to_contain_text("In use: Otago, 2 items")
    assert serious_problems(page) == []
