"""No-code mode builds a page when it is asked for, and follows the teacher's calendar."""

import subprocess
import sys

import pytest

from seasonkit import i18n
from seasonkit.screens.playroom.room import Playroom, open_playroom


def calendar_file(items):
    rows = (f"Kiwi {n},fruit,{n % 12 + 1}" for n in range(items))
    return "\n".join(["name,kind,months", *rows]).encode()


def visit(tabs, name):
    tabs.tap("open", name)
    assert "sk-notice" not in tabs.view["html"]
    return tabs.shown(name)


def upload(room, items):
    visit(room.tabs, "seasons")
    page = visit(room.seasons, "upload")
    page.tap("type", {"region": "Otago", "hemisphere": "south"})
    page.tap("load", [("kiwis.csv", calendar_file(items))])
    assert len(room.calendar.items) == items
    return page


def test_the_games_load_no_charting_libraries():
    code = """if True:
        import sys
        from seasonkit.screens.playroom.room import Playroom
        tabs = Playroom().tabs
        assert tabs.shown("harvest") and not tabs.shown("cards")
        tabs.tap("open", "cards")
        assert tabs.shown("cards")
        assert not {"numpy", "pandas", "matplotlib"} & set(sys.modules)
    """
    subprocess.run([sys.executable, "-c", code], check=True)


def test_cards_and_charts_follow_an_uploaded_calendar():
    room = Playroom()
    visit(room.tabs, "seasons")
    assert "Load your own calendar first" in visit(room.seasons, "regions").view["html"]
    uploader = upload(room, 80)
    for name in ("months", "calendar", "counts"):
        html = visit(room.seasons, name).view["html"]
        assert "Otago" in html and "Ontario" not in html
    assert "does not tell the field" in visit(room.seasons, "sources").view["html"]
    compared = visit(room.seasons, "regions").view["html"]
    assert "Otago" in compared and "Ontario" in compared
    assert "Kiwi" in "".join(visit(room.tabs, "cards").sitting.match.game.cards)

    uploader.tap("ontario")
    assert "Ontario" in visit(room.seasons, "months").view["html"]


def test_a_long_calendar_has_pages_to_turn_and_save(monkeypatch):
    room = Playroom()
    upload(room, 80)
    chart, saved = visit(room.seasons, "calendar"), []
    first = chart.view["html"]
    chart.tap("turn", 1)
    assert chart.view["html"] != first
    monkeypatch.setattr(chart, "download", lambda name, data: saved.append((name, data[:4])))
    chart.tap("save")
    assert saved == [("chart.png", b"\x89PNG")]


def test_undo_brings_back_the_card_game_from_before_an_upload():
    room = Playroom()
    table = visit(room.tabs, "cards")
    table.tap("ask", 1, "season")
    begun = table.sitting.match
    assert begun.game.log
    upload(room, 40)
    table = visit(room.tabs, "cards")
    assert table.sitting.match != begun
    table.tap("undo")
    assert table.sitting.match == begun


def test_a_calendar_too_small_for_cards_says_so_and_leaves_the_page_as_it_is():
    room = Playroom()
    upload(room, 2)
    room.tabs.tap("open", "cards")
    assert "sk-notice" in room.tabs.view["html"] and "more" in room.tabs.view["html"]
    assert [slot.layout.display for slot in room.tabs.box.children[1:]].index("flex") == 2


def test_tabs_and_the_open_chart_follow_the_language():
    room = Playroom()
    odds = visit(room.tabs, "odds").children[0]
    left, chart = odds.shown("strategies"), visit(odds, "sizes")
    before = left.view, chart.view["html"]
    i18n.set_language("fr")
    assert "La récolte" in room.tabs.view["html"] and "Plus de jardins" in odds.view["html"]
    assert chart.view["html"] != before[1]
    assert left.view == before[0]


@pytest.mark.parametrize(("query", "language"), [("a=1&language=fr", "fr"), ("language=x", "en")])
def test_a_link_can_choose_the_language(monkeypatch, query, language):
    monkeypatch.setenv("QUERY_STRING", query)
    assert open_playroom().children[0].view["language"] == language
