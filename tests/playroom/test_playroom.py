"""No-code mode makes a page when it is asked for, and follows the teacher's calendar."""

import subprocess
import sys

import pytest
from screens import Page, downloaded, notice, press

import seasonkit as sk
from seasonkit.hosts.notebook.widgets.playroom import open_playroom
from seasonkit.produce.calendar import Calendar, Item
from seasonkit.produce.screens.stored_calendar import dump_calendar


def kiwis(count):
    months = [frozenset({n % 12 + 1}) for n in range(count)]
    items = tuple(Item(f"Kiwi {n}", "fruit", m, m) for n, m in enumerate(months))
    return Calendar(items, "Otago", "our club", "south")


def visit(room, *tabs):
    for name in tabs:
        press(room, name)
    assert not notice(room)
    return room.view["html"]


def load(room, calendar):
    """As if it had been uploaded."""
    visit(room, "What’s in season", "Your own calendar")
    room.session.update(
        lambda: room.session.screen.page.restore({"calendar": dump_calendar(calendar)})
    )


def card_game(room):
    visit(room, "Season cards")
    return room.session.screen.page.table.match.game


def test_the_games_load_no_charting_libraries():
    code = """if True:
        import sys
        from seasonkit.hosts.notebook.widgets.playroom import open_playroom
        room = open_playroom()
        room.tap("tab", "cards")
        assert "sk-cards" in room.view["html"]
        assert not {"numpy", "pandas", "matplotlib"} & set(sys.modules)
    """
    subprocess.run([sys.executable, "-c", code], check=True)


def test_cards_and_charts_follow_an_uploaded_calendar():
    room = open_playroom()
    assert "Load your own calendar first" in visit(room, "What’s in season", "Two regions")
    load(room, kiwis(80))
    for name in ("Pick a month", "The whole year", "How many?"):
        html = visit(room, name)
        assert "Otago" in html and "Ontario" not in html
    assert "does not tell the field" in visit(room, "From where?")
    compared = visit(room, "Two regions")
    assert "Otago" in compared and "Ontario" in compared
    assert "Kiwi" in "".join(card_game(room).cards)

    visit(room, "What’s in season", "Your own calendar", "Go back to the kit’s calendar")
    assert "Ontario" in visit(room, "Pick a month")


def test_a_long_calendar_has_pages_to_turn_and_save():
    room, saved = open_playroom(), []
    load(room, kiwis(100))
    assert visit(room, "The whole year") != visit(room, "Next page")
    room.send = lambda message, buffers: saved.append((message["download"], buffers[0][:4]))
    press(room, "Save the picture")
    assert saved == [("chart.png", b"\x89PNG")]


def test_no_number_of_uploads_replaces_the_card_game_in_play():
    room = open_playroom()
    visit(room, "Season cards", "Ask Robot for a season card")
    begun = card_game(room)
    for count in (40, 30):
        load(room, kiwis(count))
        assert card_game(room) == begun
    assert "The calendar is now: Otago" in Page(room).text
    visit(room, "New game")
    assert "Kiwi" in "".join(card_game(room).cards)
    visit(room, "Undo")
    assert card_game(room) == begun


def test_a_calendar_too_small_for_cards_says_so_and_the_table_still_opens_games():
    room, other = open_playroom(), sk.play_cards(seed=1)
    load(room, kiwis(2))
    assert "more items" in visit(room, "Season cards")
    press(room, "Open", [("game.json", downloaded(other))])
    assert card_game(room) == other.session.screen.table.match.game


def test_a_computer_waits_while_its_tab_is_shut():
    room = open_playroom()
    visit(room, "Season cards", "Ask Robot for a season card", "Keep my cards")
    assert room.view["later"]
    visit(room, "Harvest game")
    assert room.view["later"] is None


def test_tabs_and_the_open_chart_follow_the_language():
    room = open_playroom()
    before = [has for tag, has in Page(visit(room, "The odds") and room).tags if tag == "img"]
    sk.set_language("fr")
    assert {"La récolte", "Plus de jardins"} <= set(Page(room).buttons)
    assert [has for tag, has in Page(room).tags if tag == "img"] not in ([], before)


@pytest.mark.parametrize(("query", "language"), [("a=1&language=fr", "fr"), ("language=x", "en")])
def test_a_link_can_choose_the_language(monkeypatch, query, language):
    monkeypatch.setenv("QUERY_STRING", query)
    assert open_playroom().view["language"] == language
