"""How Present cuts a notebook into slides, and where it keeps their work."""

import os
from contextlib import closing

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from screens import Page, press

from seasonkit.core import resources
from seasonkit.hosts.keeper import Keeper
from seasonkit.hosts.notebook import places, presenting
from seasonkit.hosts.store import Store
from seasonkit.lessons import stored_work
from seasonkit.lessons.builder import copies
from seasonkit.lessons.builder.slides import HAD_OUTPUT, make_deck


def text(source, *tags):
    return new_markdown_cell(source, metadata={"tags": list(tags)})


def code(source, *tags, **metadata):
    return new_code_cell(source, metadata={"tags": list(tags), **metadata})


def deck_of(*cells):
    return make_deck(new_notebook(cells=list(cells)), "coins", None)[0]


def test_words_come_a_slide_before_their_result_and_silent_cells_have_none():
    deck = deck_of(
        code("import matplotlib.pyplot as plt\nplt.style.use('ggplot')"),
        text("# Coins\n\n**Grades 5–6 · 50 minutes** · You need: coins.\n\nWhat will it be?"),
        code("tosses = 10"),
        code("tosses / 2"),
        text("Now change `tosses`."),
        code("axes = plt.bar('heads', tosses)", **{HAD_OUTPUT: True}),
    )
    assert [(s.words, s.cells, s.beside, s.is_about_code) for s in deck.slides] == [
        ("What will it be?", [], "", False),
        ("What will it be?", ["0", "2", "3"], "", False),
        ("Now change `tosses`.", [], "3", False),
        ("Now change `tosses`.", ["5"], "", True),
    ]
    assert deck.slides[0].notes == ["**Grades 5–6 · 50 minutes** · You need: coins."]


def test_what_is_hers_is_only_in_the_notes():
    deck = deck_of(
        text("# Coins"),
        text("Ten minutes.", "teacher", "plan"),
        code("def half(n):\n    return n / 2  # ANSWER"),
        text("Some will double it.", "teacher"),
        code("print('my marks')", "teacher"),
        code("print('the leaders')", "teacher", "projector"),
        text("1. Draw it. `[box]`", "teacher", "worksheet"),
    )
    assert [(cell.source, cell.model) for cell in deck.cells] == [
        ("def half(n):\n    return ...", "def half(n):\n    return n / 2"),
        ("print('the leaders')", ""),
    ]
    assert [slide.words for slide in deck.slides] == ["", ""]
    assert deck.slides[0].notes == ["Some will double it.", "````python\nprint('my marks')\n````"]
    assert deck.plan == "Ten minutes."


@pytest.mark.parametrize(
    ("start", "end"),
    [("So:\n\n$$", "$$"), ("<details><summary>Hint</summary>", "</details>")],
)
def test_long_text_is_cut_but_not_inside_a_formula_or_a_folded_hint(start, end):
    long = "word " * 80 + "end."
    whole = f"{start}\n\n{long}\n\n{long}\n\n{end}"
    parts = [long, whole, long, f"### Method\n\n{long}"]
    assert [slide.words for slide in deck_of(text("\n\n".join(parts))).slides] == parts


def test_a_picture_comes_back_where_it_is_tagged():
    slides = deck_of(
        text("# Coins\n\n![A coin](attachment:image.png)", "in-sight:coin"),
        text("## Dice\n\nNo coin here."),
        text("## Again\n\nLook at it.", "in-sight:coin"),
    ).slides
    coin = "![A coin](attachment:0-image.png)"
    assert [slide.picture for slide in slides] == [coin, "", coin]


def test_a_key_is_in_the_notes_and_not_in_the_code_even_if_it_follows_the_data():
    hers = copies.read(resources.folder("notebooks") / "teacher" / "05-eating-local.ipynb")
    deck, _students = make_deck(hers, "05-eating-local", None)
    assert ["Answer key: 20"] in [slide.key for slide in deck.slides]
    assert any("answer=" in cell.runs for cell in deck.cells)
    assert [cell.source for cell in deck.cells if "answer=" in cell.source] == []
    assert [cell.source for cell in deck.cells if "hand_in(" in cell.source] == []


def test_only_the_latest_presentations_are_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", "")
    monkeypatch.setattr(presenting, "KEPT", 3)
    hers = nbformat.writes(new_notebook(cells=[text("# Coins")]))
    for day, work in enumerate(["Monday", "Tuesday", "Wednesday", "Monday", "Friday"]):
        assert presenting.prepare(hers, tmp_path / "coins [2].ipynb", work)["work"] == work
        os.utime(os.environ["JPY_SESSION_NAME"], (day, day))
    kept = {path.name for path in (tmp_path / places.PRESENTED).glob("*/*")}
    assert kept == {"Wednesday", "Monday", "Friday"}


def present(notebook, work, *, played):
    presenting.prepare(nbformat.writes(new_notebook(cells=[text("# Coins")])), notebook, work)
    if played:
        with closing(Store(places.store_path(places.this_notebook()))) as store:
            Keeper(store, "tally").keep({"team": "The Zoës"}, {"summary": "1 game"})
            Keeper(store, "presentation").set(place={"at": 1})


def test_a_look_at_the_first_step_pushes_out_no_class(tmp_path, monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", "")
    monkeypatch.setattr(presenting, "KEPT", 3)
    for day, work in enumerate(["class", "look 1", "look 2", "look 3"]):
        present(tmp_path / "coins.ipynb", work, played=work == "class")
        os.utime(places.this_notebook(), (day, day))
    kept = {path.name for path in (tmp_path / places.PRESENTED).glob("*/*")}
    assert kept == {"class", "look 2", "look 3"}


def test_stored_work_lists_a_presentation_and_deletes_only_that(kernel, tmp_path, monkeypatch):
    hers = tmp_path / "coins.ipynb"
    hers.write_text(saved := nbformat.writes(new_notebook()), "utf-8")
    present(hers, "class", played=True)
    present(hers, "look", played=False)
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "desk.ipynb"))
    listing = stored_work(tmp_path)
    assert all(words in Page(listing).text for words in ("1 piece", "coins.ipynb (presented)"))
    press(listing, "Delete: 0 answers · 0 cells run")
    press(listing, "Delete for good")
    assert [path.name for path in (tmp_path / places.PRESENTED).glob("*/*")] == ["look"]
    assert hers.read_text("utf-8") == saved
