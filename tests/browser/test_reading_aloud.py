"""Both games read aloud, by a stand-in for the device's voices."""

import re

import pytest
from driving import after, serious_problems, tap
from launching import hurry_the_computer, open_tab, play_to_the_end, serving, showing
from playwright.sync_api import expect
from voices import ENGLISH, FRENCH, JOKE, ONLINE, give_voices, heard, read_every_turn, said


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("aloud"), "play") as server:
        yield server


@pytest.fixture
def visit(server, new_page):
    def open_with(*voices):
        page = new_page()
        give_voices(page, *voices)
        hurry_the_computer(page)
        page.goto(server.url)
        return page, showing(page)

    return open_with


def test_a_tap_reads_the_prompt_in_a_local_voice_of_its_language(visit):
    page, board = visit(ONLINE, JOKE, ENGLISH, FRENCH)
    assert said(page) == []
    board.get_by_role("button", name="Read aloud").click()
    assert said(page) == [("Ava", "Fox’s turn. Tap the die!")]
    assert serious_problems(page) == []
    tap(board, board.get_by_role("button", name="Français"))
    assert said(page) == []
    board.get_by_role("button", name="Lire à voix haute").click()
    [(voice, line)] = said(page)
    assert voice == "Amélie"
    assert board.locator(".turn p").inner_text() in line


@pytest.mark.parametrize("voices", [(), (ONLINE,), (ONLINE, FRENCH)])
def test_with_no_local_voice_it_says_so_and_sends_nothing(visit, voices):
    page, board = visit(*voices)
    page.evaluate("localStorage.seasonkitAloud = true")
    play_to_the_end(board, most=2)
    expect(board.get_by_role("button", name="Read aloud")).to_have_count(0)
    board.get_by_role("button", name="No voice on this device").click()
    expect(board.get_by_role("alert")).to_contain_text("no English voice of its own")
    assert said(page) == []

    page.evaluate("voice => speechSynthesis.voices.push(voice)", ENGLISH)  # they often load late
    page.evaluate("speechSynthesis.dispatchEvent(new Event('voiceschanged'))")
    expect(board.get_by_role("button", name="Read aloud")).to_be_visible()


def test_every_turn_is_read_once_and_the_choice_outlives_a_reload(visit):
    page, board = visit(ENGLISH)
    read_every_turn(board)
    page.reload()
    board = showing(page)
    said(page)
    for _ in range(6):
        play_to_the_end(board, most=1)
        [(_, line)] = said(page)
        assert board.locator(".turn p").inner_text() in line
    tap(board, board.get_by_role("button", name="How to play"))
    assert board.locator(".sk-steps li p").first.inner_text() in heard(page)


def test_a_voice_that_fails_says_so(visit):
    page, board = visit(ENGLISH)
    page.evaluate("speechSynthesis.slow = true")
    board.get_by_role("button", name="Read aloud").click()
    page.evaluate("speechSynthesis.finish('audio-hardware')")
    expect(board.get_by_role("alert")).to_contain_text("The voice did not work")


def test_a_secret_card_is_shown_but_not_read_and_the_computer_waits_for_the_voice(visit):
    page, _ = visit(ENGLISH)
    table = open_tab(page, "Season cards")
    read_every_turn(table)
    words = table.locator(".prompt .words")
    while not (secret := re.search(r"a card: (.*)\.", words.inner_text())):
        play_to_the_end(table, most=1)
    assert secret[1] not in said(page)[-1][1]

    page.evaluate("speechSynthesis.slow = true")
    tap(table, table.locator("""[data-do='["keep"]']"""))
    if table.get_by_role("button", name="Next").count():
        tap(table, table.get_by_role("button", name="Next"))
    serial = table.get_attribute("data-serial")
    page.wait_for_timeout(1200)
    assert table.get_attribute("data-serial") == serial
    after(table, lambda: page.evaluate("speechSynthesis.finish()"))
