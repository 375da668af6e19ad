from collections import Counter

import pytest
from reading import pages, reader, text

from seasonkit.cards import is_right
from seasonkit.cards.deck import build_deck
from seasonkit.cards.paper import pieces
from seasonkit.cards.paper.hidden_list import season_list
from seasonkit.core import i18n
from seasonkit.core.paper.document import Box, Document
from seasonkit.harvest.paper import cutouts
from seasonkit.hosts.paper.contents import game_sheets
from seasonkit.produce.calendar import Calendar, Item
from seasonkit.produce.ontario import ontario
from seasonkit.produce.paper import month_grid

DECK = build_deck(ontario())


def calendar_of(names, **details):
    months = [frozenset({n % 12 + 1}) for n in range(len(names))]
    items = (Item(name, "fruit", m, m) for name, m in zip(names, months, strict=True))
    return Calendar(tuple(items), **details)


def marks_beside(drawn, name):
    """A row of the month grid, read by where its marks lie under the month headings."""
    heads = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"
    month_at = {round(box.x): what for _, what, box in drawn if what in heads.split()}
    page, row = next((page, box) for page, what, box in drawn if what == name)
    return {
        month_at[round(box.x)]: what
        for on, what, box in drawn
        if on == page and box.y <= row.y < box.bottom and what in month_grid.MARKS.values()
    }


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(("paper", "size"), [("letter", (612, 792)), ("a4", (595, 842))])
def test_every_sheet_fits_its_paper(paper, size, language, drawn):
    with i18n.speaking(language):
        sheets = dict(game_sheets(paper, ontario(), DECK))
        for name, sheet in sheets.items():
            for page in reader(sheet).pages:
                assert tuple(round(side) for side in page.mediabox[2:]) == size
            assert "…" not in text(sheet) and not sheet.unprintable, name
            if "rules" in name or "hidden-list" in name:
                assert sheet.pages_count == 1, name
    width, height = (points * 25.4 / 72 for points in size)
    for _, what, box in drawn:  # printers cannot reach the outer quarter inch
        assert min(box.x, box.y, width - box.right, height - box.bottom) > 6.35, what


def test_the_harvest_pieces_are_a_whole_game(drawn):
    cutouts.harvest_pieces("a4")
    on = {n: Counter(w for page, w, box in drawn if page == n and box.y > 30) for n in range(1, 6)}
    assert [on[3][crop] for crop in ("tomato", "pea", "carrot", "corn")] == [12] * 4
    assert on[1]["hole"] + on[2]["hole"] == 48
    assert on[4]["scene-fall"] == on[4]["scene-winter"] == 1
    *_, one, two, three, four, five, six = (w for _, w, _ in drawn if w.startswith("die-"))
    assert (one, two, three) == ("die-tomato", "die-pea", "die-carrot")
    assert (four, five, six) == ("die-corn", "die-any", "die-winter")
    assert {on[5][face] for face in (one, two, three, four, five, six)} == {2}  # die and key


def test_the_deck_has_every_card_once_and_no_months(drawn):
    sheet = pieces.card_deck("letter", ontario(), DECK)
    names = Counter(card.name for card in DECK)
    assert Counter(what for _, what, _ in drawn if what in names) == names
    assert not {"Jul", "July", "●"} & set(text(sheet).split())


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_page_of_ontarios_data_has_the_whole_attribution(language):
    with i18n.speaking(language):
        credit = ontario().source_label()
        documents = [
            pieces.card_deck("a4", ontario(), DECK),
            season_list("a4", ontario(), DECK),
            month_grid.calendar_poster("a4", ontario()),
        ]
    for page in (page for document in documents for page in pages(document)):
        assert credit in page and "…" not in page


def test_ontarios_poster_is_a_page_of_fruit_and_two_of_vegetables():
    assert month_grid.calendar_poster("letter", ontario()).pages_count == 3


def test_the_hidden_list_judges_pairs_as_the_game_does(drawn):
    season_list("letter", ontario(), DECK)
    marks = {card.name: marks_beside(drawn, card.name) for card in DECK}
    assert marks["Asparagus"] == {"May": "●", "Jun": "●"}
    assert set(marks["Mushrooms"].values()) == {"△"}
    assert marks["Apples"]["Feb"] == "□"
    for first in {card.name for card in DECK if card.kind != "season"}:
        for second in marks:
            shared = marks[first].keys() & marks[second].keys()
            fresh = any(marks[first][m] == marks[second][m] == "●" for m in shared)
            assert bool(shared) == is_right(first, second)
            assert fresh == is_right(first, second, field_only=True)


def test_southern_seasons_are_on_the_list(drawn):
    south = calendar_of([f"Berry {n}" for n in range(20)], hemisphere="south")
    season_list("a4", south, build_deck(south))
    assert set(marks_beside(drawn, "Summer")) == {"Dec", "Jan", "Feb"}


def test_a_long_calendar_is_split_over_pages_and_loses_nothing():
    names = [f"Berry{n:03}" for n in range(131)]
    poster = pages(month_grid.calendar_poster("letter", calendar_of(names, region="Yukon")))
    assert [word for page in poster for word in page.split() if "Berry" in word] == names
    assert {page.count("Berry") for page in poster} == {26, 27}
    assert all("Yukon" in page and "Jan" in page and "storage" not in page for page in poster)


@pytest.mark.parametrize(
    "name", ["<b>Zoë</b>", "**$5** --x-- {nb}", "[a](b) \\ (", "Kūmara", "Яблоки", "ᐊᖅᐱᒃ"]
)
def test_names_stay_text(name):
    poster = month_grid.calendar_poster("a4", calendar_of([name], region=name, source=name))
    assert text(poster).count(name) == 3


def test_hebrew_runs_from_the_right():
    poster = month_grid.calendar_poster("a4", calendar_of(["תפוח"]))
    # pypdf turns right-to-left letters back into reading order.
    assert "תפוח" in text(poster)


def test_letters_that_the_font_lacks_are_boxes_and_are_reported():
    poster = month_grid.calendar_poster("a4", calendar_of(["Bok choy 白菜"]))
    assert "Bok choy □□" in text(poster)
    assert poster.unprintable == {"Bok choy 白菜"}


def test_a_label_wraps_and_shrinks_before_it_is_cut_short():
    sheet = Document("a4", "Labels")
    sheet.start_page("sun")
    sheet.label("Amarante comestible (hinn choy)", Box(20, 50, 38, 15), 14, bold=True)
    sheet.label("word " * 200, Box(20, 80, 38, 15), 14)
    shown = text(sheet)
    assert "Amarante comestible (hinn choy)" in shown
    assert "…" in shown and shown.count("word") < 60


@pytest.mark.parametrize(("can_shape", "boxed"), [(True, set()), (False, {"שלום Zoé"})])
def test_hebrew_is_never_printed_backwards(monkeypatch, can_shape, boxed):
    monkeypatch.setattr("seasonkit.core.paper.document._can_shape", lambda: can_shape)
    document = Document("letter", "Names")
    document.label("שלום Zoé", document.start_page("owl", ""), 12)
    assert document.unprintable == boxed
