"""In JupyterLab, a still has a button that brings it to life."""

import shutil
from pathlib import Path

from launching import serving, wait_for_kernel
from playwright.sync_api import expect

SAMPLE = Path(__file__).parents[1] / "samples" / "copy-v2.ipynb"


def test_a_downloaded_copy_marks_after_one_tap_and_carries_on_only_as_far_as_she_got(
    new_page, tmp_path
):
    (tmp_path / "class").mkdir()
    shutil.copy(SAMPLE, tmp_path / "class" / "mine.ipynb")
    with serving(tmp_path, "lab", "class") as lab:
        page = new_page()
        page.goto(lab.url.replace("00-start", "mine"))
        wait_for_kernel(page)
        run, live = (
            page.locator(".sk-still-button", has_text="Run"),
            page.locator(".sk[data-serial]"),
        )
        expect(run).to_have_count(4)
        run.first.press("Enter")
        live.get_by_role("textbox").fill("1/2")
        page.keyboard.press("Enter")
        expect(live).to_contain_text("One coin?")

        with page.expect_response(lambda r: r.request.method == "PUT" and "contents/" in r.url):
            page.keyboard.press("Control+s")
        page.reload()
        wait_for_kernel(page)
        page.get_by_role("button", name="Carry on").click()
        expect(live).to_contain_text("One coin?")
        expect(run).to_have_count(3)
    assert "<button" not in (tmp_path / "class" / "mine.ipynb").read_text("utf-8")
