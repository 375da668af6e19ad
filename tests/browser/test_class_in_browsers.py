"""A table of each game, played to its end on separate devices, through a reload and a kill."""

import json
import random

import pytest
from devices import MOVES, as_a_command
from driving import TABLET, after, free_port, serious_problems, tap
from launching import showing
from playwright.sync_api import expect

import seasonkit as sk

PHONE = {"width": 390, "height": 664}
_OFFERED = ",".join(
    f"""[data-do^='["{name}"']:is(:enabled, [data-guard])""" for name in (*MOVES, "again")
)


def named(widget, name):
    return widget.get_by_role("button", name=name).first


def play(widgets, most=None):
    """Whoever has a move makes one, by keyboard, until all can play again or `most` are made."""
    made, rng = 0, random.Random(1)
    for _look in range(20_000):
        ended = 0
        for widget in widgets:
            offered = widget.locator(_OFFERED).evaluate_all("all => all.map(b => b.dataset.do)")
            names = [json.loads(do)[0] for do in offered]
            ended += "again" in names
            if name := next((name for name in MOVES if name in names), None):
                do = rng.choice([do for do in offered if json.loads(do)[0] == name])
                button = widget.locator(f"[data-do='{do}']:enabled")
                after(widget, lambda button=button: button.press("Enter"))
                assert not widget.locator(".sk-notice").count(), widget.inner_text()
                made += 1
            if made == most:
                return made
        if ended == len(widgets):
            return made
    raise AssertionError("the game does not end")


@pytest.mark.parametrize(
    ("game", "public", "most"), [("Short game", ".gardens", 3), ("Season cards", ".mats", 12)]
)
def test_a_table_plays_to_the_end_on_its_own_devices(tmp_path, new_page, game, public, most):
    folder, port = tmp_path / "class", free_port()
    teacher = new_page(reduced_motion="reduce")
    pages = [new_page(size, reduced_motion="reduce") for size in (TABLET, PHONE)]
    with as_a_command(folder, port) as server:
        teacher.goto(server.teacher)
        desk = showing(teacher)
        assert "key" not in teacher.url
        for page in pages:
            page.goto(server.students)
            named(showing(page), "Join").dblclick()
            expect(named(showing(page), "Roll")).to_be_visible()
        expect(desk).to_contain_text("2 of 2 here")
        for name in ("Games", "Tables", game, *["More rules"] * (game == "Short game")):
            tap(desk, named(desk, name))
        after(desk, lambda: desk.get_by_label("Players or teams").select_option("2"))
        named(desk, "Start this round").dblclick()
        devices = [showing(page) for page in pages]
        for device in devices:
            expect(device).to_contain_text("Table 1")
        assert serious_problems(teacher) == serious_problems(pages[1]) == []

        play(devices, most)
        before = devices[0].locator(public).inner_text()
        pages[0].reload()
        assert showing(pages[0]).locator(public).inner_text() == before
    expect(pages[1].get_by_text("Offline. Keep this page open.")).to_be_visible()

    with as_a_command(folder, port):
        for page in (teacher, *pages):
            expect(page.get_by_text("Offline. Keep this page open.")).to_be_hidden()
        assert devices[0].locator(public).inner_text() == before
        assert play(devices) > 0
        expect(desk).to_contain_text("Round 2:")
        expect(desk).to_contain_text("1 game finished.")
        assert sk.open_class(folder).games.students.tolist() == ["Fox and Owl"]
