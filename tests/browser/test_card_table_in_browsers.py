"""The card table in Chromium: played to the end, and checked on every kind of screen."""

import json
import re
from random import Random

import pytest
from driving import (
    LAPTOP,
    TABLET,
    TALL_TABLET,
    after,
    layout_problems,
    press,
    serious_problems,
    tap,
)
from playwright.sync_api import expect

# Twelve items make the smallest deck, so that a whole game is quick.
SHORT_GAME = """
import seasonkit as sk
from seasonkit.produce.calendar import Calendar
from seasonkit.produce.ontario import ontario
calendar = Calendar(ontario().items[:12])
table = sk.play_cards(calendar, seed=SEED, OPTIONS)
table.beat = 20
table
"""
# The fullest table there can be: one player holds most of the deck, and the rest is laid.
CROWDED = """
import seasonkit as sk
from seasonkit.cards.moves import Pair
sk.set_language("fr")
table = sk.play_cards(players=["", "W" * 40, "", "", "", ""], market_month=True, seed=1)
match = table.session.screen.table.match
names = [card.name for card in match.game.deal]
pairs = tuple(Pair(1 + n % 5, names[n], names[n + 12], 9) for n in range(12))
hands = (tuple(names[24:51]), (), (), (), (), tuple(names[51:53]))
match.game = match.game._replace(hands=hands, pairs=pairs, pile=(names[53],))
table.session.update(table.session.screen._arrive)
table
"""
MOVES = ".room button:enabled:not([data-key=back])"


def short_game(options, seed=1):
    return SHORT_GAME.replace("OPTIONS", options).replace("SEED", str(seed))


def control(widget, action):
    return widget.locator(f"button[data-do^='[\"{action}\"']:enabled").first


def by_keyboard(widget, button):
    """Focus must have stayed in the widget, so that a few Tabs reach the button."""
    keyboard = widget.page.keyboard
    expect(button).to_be_enabled()
    for _ in range(30):
        where = button.evaluate(
            "b => b.closest('.sk').contains(document.activeElement)"
            " && b.compareDocumentPosition(document.activeElement)"
        )
        assert where is not False, "the keyboard lost its place"
        if where == 0:
            return press(widget)
        keyboard.press("Shift+Tab" if where & 4 else "Tab")
    pytest.fail("Tab does not reach the button")


def play_to_the_end(widget, use, check):
    """Lay and call out whenever possible. Returns the kinds of action that were taken."""
    rng, taken = Random(1), set()
    while True:
        widget.locator(MOVES).first.wait_for()
        if widget.locator(".ending").count():
            return taken
        buttons = widget.locator(f"{MOVES}:not([aria-pressed=true])")
        actions = buttons.evaluate_all("all => all.map(b => JSON.parse(b.dataset.do)[0])")
        wanted = ["lay", "pick", *(["call_out"] if "correct" not in taken else []), "ask"]
        action = next((name for name in wanted if name in actions), actions[0])
        if action not in taken:
            check()
        taken.add(action)
        use(widget, buttons.nth(rng.choice([n for n, a in enumerate(actions) if a == action])))


@pytest.mark.parametrize(
    ("host", "use", "options"),
    [
        ("lab", tap, "market_month=True"),
        pytest.param("lab", by_keyboard, "players=2", marks=pytest.mark.slow),
        pytest.param("voila", tap, "players=['<b>Zoë</b>', '']", marks=pytest.mark.slow),
        ("voila", by_keyboard, "whole_class=True"),
    ],
    ids=["lab-pointer", "lab-keyboard", "voila-pointer", "voila-keyboard"],
)
def test_a_whole_game(show, host, use, options):
    page = show(host, short_game(options), dark=use is by_keyboard)
    widget = page.locator(".sk")
    widget.locator(MOVES).first.focus()

    def check():
        assert layout_problems(widget) == []
        assert use is tap or serious_problems(page) == []

    taken = play_to_the_end(widget, use, check)
    assert taken >= {"ask", "give", "pick", "lay", "keep", "call_out", "correct", "go_on"}
    expect(widget.locator("[aria-live]")).to_contain_text(re.compile("wins!|share the win!"))
    assert ("<b>Zoë</b>" in widget.inner_text()) == ("Zoë" in options)
    for name in ("Every pair", "The list", "Play again"):
        check()
        use(widget, widget.get_by_role("button", name=name))
    expect(widget.get_by_text("No pairs yet")).to_have_count(2)


@pytest.mark.slow
def test_the_fullest_table_fits_every_screen_in_french(show):
    page = show("lab", CROWDED)
    widget = page.locator(".sk")

    def check():
        for size in (TABLET, TALL_TABLET, LAPTOP):
            page.set_viewport_size(size)
            page.evaluate(f"jupyterapp.shell.{'expand' if size is LAPTOP else 'collapse'}Left()")
            page.wait_for_timeout(100)
            # So many cards and pairs scroll, rather than shrink until they cannot be read.
            scrolled = ('scrolls <div class="fit"', 'outside <button class="card')
            assert [p for p in layout_problems(widget) if not p.startswith(scrolled)] == [], size
            assert widget.evaluate(
                "root => [...root.querySelectorAll('.fit-row, .checked, .room')]"
                ".every(box => box.scrollHeight < box.clientHeight + 8)"
            ), size

    for name in ("Réglages", "Comment jouer"):
        tap(widget, widget.get_by_role("button", name=name, exact=True))
        check()
        assert serious_problems(page) == []
    tap(widget, widget.get_by_role("button", name="Retour au jeu"))
    steps = "lift_curtain call_out pair undo undo opponent ask pick lay go_on page"
    for action in steps.split():
        tap(widget, control(widget, action))
        if action == "pick":
            tap(widget, widget.locator(".hand [aria-pressed=false]").first)
        check()


def test_settings_saving_double_taps_and_two_tables(show, tmp_path):
    page = show("voila", "import seasonkit as sk; sk.play_cards(seed=1)", "sk.play_cards(seed=2)")
    first, second = page.locator(".sk").nth(0), page.locator(".sk").nth(1)
    tap(first, first.get_by_role("button", name="Settings"))
    after(first, lambda: first.get_by_label("People or teams").select_option("2"))
    after(first, lambda: first.get_by_label("Another name for Owl").fill("Zoë"))
    tap(first, first.get_by_role("button", name="New game"))
    after(first, lambda: control(first, "lift_curtain").dblclick(delay=60))
    expect(first.get_by_role("heading")).to_have_text("Ask Zoë for a card.")
    expect(second.get_by_role("heading")).to_have_text("Ask Robot for a card.")

    with page.expect_download() as download:
        first.get_by_role("button", name="Save").click()
    download.value.save_as(saved := tmp_path / "game.json")
    assert json.loads(saved.read_bytes())["moves"] == []
    with page.expect_file_chooser() as chooser:
        second.get_by_role("button", name="Open").click()
    chooser.value.set_files(saved)
    expect(second.get_by_role("heading")).to_have_text("Pass the device to Fox.")
    tap(second, control(second, "lift_curtain"))
    assert second.locator(".hand").inner_text() == first.locator(".hand").inner_text()
