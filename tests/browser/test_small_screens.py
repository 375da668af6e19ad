"""Every screen, measured on phones both ways up, on tablets and on a laptop."""

import json

import pytest
from scenes import WINDOWS, arranged_page, every_scene


@pytest.fixture(scope="module")
def page(chromium):
    page = chromium.new_page(reduced_motion="reduce")
    page.set_content(arranged_page())
    page.wait_for_function("'problemsOf' in window")
    yield page
    page.close()


def problems(page, width, height, scenes):
    page.set_viewport_size({"width": width, "height": height})
    found = page.evaluate(
        "views => JSON.parse(views).map(problemsOf)", json.dumps([*scenes.values()])
    )
    return {name: wrong for name, wrong in zip(scenes, found, strict=True) if wrong}


@pytest.mark.parametrize("window", WINDOWS)
def test_nothing_is_cut_broken_small_or_out_of_sight(page, window):
    width, height, language = WINDOWS[window]
    assert problems(page, width, height, every_scene(language)) == {}


@pytest.mark.parametrize(
    ("fault", "found"),
    [
        (".prompt h2 { width: 5em; overflow: hidden; white-space: nowrap }", "cut"),
        (".prompt h2 { height: 0.5em; overflow: hidden }", "cut"),
        (".prompt h2 { width: 2em }", "broken"),
        (".name > span { font-size: 11px !important }", "11 px text"),
        (".sk-tool { height: 40px; min-height: 0 !important }", "small target"),
        (".prompt { margin-top: 700px }", "out of sight"),
        (".hand { margin-top: -30px }", "overlap"),
        (".sk-tabs { width: 500px }", "the page scrolls sideways"),
    ],
)
def test_the_measuring_finds_each_kind_of_fault(page, fault, found):
    view = every_scene("en")["cards, usual: start"]
    spoiled = view | {"html": f"{view['html']}<style>{fault}</style>"}
    assert any(p.startswith(found) for p in problems(page, 390, 664, {"": spoiled})[""])


def test_a_big_hand_scrolls_to_its_last_card(page):
    problems(page, 360, 560, {"": every_scene("fr")["cards, five: big hand"]})
    last = page.locator(".hand .card").last
    assert last.bounding_box()["y"] > 560
    last.evaluate("card => card.scrollIntoView({ block: 'nearest' })")
    assert last.bounding_box()["y"] + last.bounding_box()["height"] <= 560
    assert page.evaluate("scrollY") == 0


def test_a_phone_offers_the_two_lengths_with_the_settings(page):
    for width, height in ((360, 560), (667, 325)):
        problems(page, width, height, {"": every_scene("en")["harvest, usual: settings"]})
        assert page.locator(".length:visible").count() == 2
