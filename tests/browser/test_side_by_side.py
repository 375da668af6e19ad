"""In JupyterLab: widgets inside ipywidgets' boxes, the replay, and pictures that were saved."""

import nbformat
import pytest
from driving import serious_problems, tap
from playwright.sync_api import expect

import seasonkit as sk

IMPORTS = "import ipywidgets as w, seasonkit as sk\n"


@pytest.mark.slow
def test_two_boards_share_a_row_and_the_replay_slides(show, notebooks):
    page = show(
        "lab",
        IMPORTS + "w.HBox([sk.play_harvest(gardens=2), sk.play_harvest(gardens=2)])",
        "w.HBox([w.Label('Cards'), w.VBox([sk.play_cards()])])",
        "sk.replay(sk.harvest.play(seed=1, number=1))",
    )
    expect(page.locator(".sk[data-serial]")).to_have_count(4, timeout=60_000)
    left, right, cards, replay = page.locator(".sk[data-serial]").all()
    a, b, whole = left.bounding_box(), right.bounding_box(), replay.bounding_box()["width"]
    assert a["y"] == b["y"] and a["x"] + a["width"] <= b["x"]
    assert (
        min(a["width"], b["width"]) > 0.45 * whole and cards.bounding_box()["width"] > 0.8 * whole
    )
    tap(right, right.get_by_role("button", name="Roll"))
    replay.get_by_role("slider").fill("20")
    expect(replay.locator(".story")).to_contain_text("Turn 20 of")
    tap(replay, replay.get_by_role("button", name="Next"))
    expect(replay.get_by_role("slider")).to_have_value("21")
    assert serious_problems(page) == []

    # A notebook from another computer is not trusted, so its HTML is cleaned: the <script> goes.
    data = {"text/html": sk.harvest.Game.start()._repr_html_() + "<script>1</script>"}
    cell = nbformat.v4.new_code_cell("game", outputs=[nbformat.v4.new_output("display_data", data)])
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), notebooks.folder / "saved.ipynb")
    page.evaluate(
        "void jupyterapp.commands.execute('docmanager:open',"
        " {path: 'saved.ipynb', kernelPreference: {shouldStart: false, canStart: false}})"
    )
    picture = page.locator(".jp-RenderedHTML img[alt^='Fox’s turn']")
    expect(picture).to_have_js_property("naturalWidth", 476, timeout=60_000)
    expect(page.locator(".jp-RenderedHTML script")).to_have_count(0)
