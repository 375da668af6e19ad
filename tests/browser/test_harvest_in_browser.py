"""The harvest board, used in real pages as a class would use it."""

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

IMPORT = "import seasonkit as sk\n"


def named(widget, name):
    return widget.get_by_role("button", name=name, exact=True)


def over(board):
    return board.locator(".verdict").count() > 0


@pytest.mark.parametrize(
    ("host", "rules", "vegetables"),
    [
        ("lab", "gardens=2, per_crop=1, winter_pieces=12", 8),
        pytest.param("lab", "", 48, marks=pytest.mark.slow),
        pytest.param("voila", "", 48, marks=pytest.mark.slow),
    ],
)
def test_a_whole_game_by_pointer_then_by_keyboard(show, host, rules, vegetables):
    page = show(host, f"{IMPORT}sk.play_harvest(seed=3, {rules})", dark=host == "voila")
    board = page.locator(".sk")
    assert serious_problems(page) == []
    for _ in range(400):
        if not over(board):
            tap(board, board.locator("button.die, button.row").first)
    expect(board.get_by_role("heading")).to_have_text("Hooray! We beat Winter!")
    expect(board.locator("[aria-live]")).to_contain_text(f"all {vegetables} vegetables")
    assert serious_problems(page) == []

    expect(named(board, "Play again")).to_be_enabled()
    named(board, "Play again").focus()
    press(board)
    expect(named(board, "Roll")).to_be_focused()
    page.keyboard.type("xdd")  # in a notebook, these keys would cut and delete the cell
    for move in range(400):
        if not over(board):
            press(board, "Space" if move % 3 else "Enter")  # focus is always on the next move
    for _ in range(3):  # a child who goes on pressing, at any pace, still sees the result
        page.keyboard.press("Enter")
        page.wait_for_timeout(1000)
    assert over(board)
    page.keyboard.press("Tab")
    expect(named(board, "Play again")).to_be_focused()


@pytest.mark.parametrize(
    ("host", "size", "language"),
    [
        ("lab", LAPTOP, "fr"),
        pytest.param("lab", TABLET, "en", marks=pytest.mark.slow),
        pytest.param("lab", TALL_TABLET, "fr", marks=pytest.mark.slow),
    ],
)
def test_every_screen_fits_and_is_accessible(show, host, size, language):
    options = "real_die=True, teams=True, hints=True, meter=True, per_crop=1, winter_pieces=2"
    code = f"{IMPORT}sk.set_language('{language}'); sk.play_harvest({options})"
    page = show(host, code, size=size, dark=size is TABLET, reduced_motion="reduce")
    board = page.locator(".sk")
    for action in ("settings", "help", '"dialog", ""', "any", "hint", "pick", "winter", "winter"):
        assert layout_problems(board) == []
        tap(board, board.locator(f"button[data-do*='{action}']").first)
        assert serious_problems(page) == []
    assert (over(board), layout_problems(board)) == (True, [])
    assert (
        page.evaluate("document.getAnimations().filter(a => a.effect.target.closest('.sk'))") == []
    )


def test_taps_files_and_two_boards(show, tmp_path):
    page = show("lab", IMPORT + "sk.play_harvest(real_die=True)", "sk.play_harvest(gardens=2)")
    one, other = page.locator(".sk").nth(0), page.locator(".sk").nth(1)
    # The pause lets Python answer between the two halves of the double tap.
    after(one, lambda: named(one, "6: Winter snowflake").dblclick(delay=60))
    tap(one, named(one, "Settings"))
    one.get_by_label("Name of player 2").press_sequentially("<b>Zoë</b> dd")
    after(one, named(one, "Done").click)
    expect(one.get_by_role("heading")).to_have_text("<b>Zoë</b> dd’s turn")
    expect(one.get_by_role("img", name="Winter pieces: 1 of 6")).to_be_visible()
    expect(other.get_by_role("img", name="Winter pieces: 0 of 6")).to_be_attached()

    with page.expect_download() as download:
        named(one, "Save").click()
    (tmp_path / "bad.json").write_bytes(b"x" * 20_000_000)
    for path, outcome in ((tmp_path / "bad.json", "not a saved"), (download.value.path(), "Zoë")):
        with page.expect_file_chooser() as chooser:
            named(other, "Open").click(delay=400)
        chooser.value.set_files(path)
        expect(other).to_contain_text(outcome)

    named(other, "Full screen").click()
    page.wait_for_function("document.querySelector('.sk:fullscreen')?.offsetWidth === innerWidth")


def test_the_computer_plays_by_itself_and_hands_the_keyboard_back(show):
    page = show(
        "voila", IMPORT + "sk.play_harvest(gardens=2, real_die=True, computers={1: 'alone'})"
    )
    board = page.locator(".sk")
    named(board, "6: Winter snowflake").focus()
    press(board)
    expect(board.get_by_role("heading")).to_have_text("Fox’s turn")
    expect(named(board, "1: Tomato")).to_be_focused()
