"""The step-by-step lessons on `seasonkit play`, done as a hurried child would do them."""

import pytest
from driving import after, serious_problems, tap
from launching import open_tab, serving
from playwright.sync_api import expect
from voices import ENGLISH, give_voices, heard

from seasonkit.lessons.lesson import all_lessons

CHROMEBOOK = {"width": 1366, "height": 657}  # what is left under the browser's own bars
PHONE = {"width": 390, "height": 844}
DOUBLE_TAP_GAP = 150  # ms
STEPPED = [lesson for lesson in all_lessons().values() if lesson.steps]
SPILL = """() => {
    const step = document.querySelector(".sk-step"), page = document.documentElement;
    const across = Math.max(step.scrollWidth - step.clientWidth, page.scrollWidth - innerWidth);
    return [across, page.scrollHeight - innerHeight, step.scrollHeight - step.clientHeight];
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("steps"), "play") as running:
        yield running


def begin(page, server, title):
    page.goto(server.url)
    room = open_tab(page, "Lessons")
    push(room, title)
    return room


def push(room, name, nth=0):
    """By keyboard, so that no pause is needed between two presses."""
    after(room, lambda: room.get_by_role("button", name=name).nth(nth).press("Enter"))


def go_on_to(room, prompt):
    while not room.locator("legend", has_text=prompt).count():
        push(room, "Next")


def replies(room, typed):
    for text, reply in typed.items():
        room.get_by_role("textbox").fill("")
        room.get_by_role("textbox").press_sequentially(text)
        room.page.keyboard.press("Enter")
        expect(room.locator(".sk-feedback")).to_contain_text(reply)
        expect(room.get_by_role("textbox")).to_have_value(text)


def test_oddly_typed_answers_get_a_hint_or_a_yes(new_page, server):
    room = begin(new_page(CHROMEBOOK), server, "What’s in season?")
    go_on_to(room, "in July")
    replies(room, {"": "answer first", "16": "for August", "idk": "one number", "Twelve ": "Yes!"})
    go_on_to(room, "How many more")
    replies(room, {"12+3=15": "You added", "12-3": "work it out", "12-3=9": "Yes!"})
    replies(room, {"6,000": "Not yet", "There are 09 more": "Yes!"})
    go_on_to(room, "a carrot, a pea")
    replies(room, {"fruit": "other kind", "Vegetable ": "Yes!"})


def test_a_double_tap_a_reload_and_going_back_lose_nothing(new_page, server):
    page = new_page(PHONE, has_touch=True)
    room = begin(page, server, "Likely or unlikely?")
    room.get_by_role("button", name="Next").dblclick()
    expect(room).to_contain_text("Step 2 of")
    go_on_to(room, "How many times will Winter")
    room.get_by_role("textbox").press_sequentially("five")
    tap(room, room.get_by_role("button", name="Next"))  # with no tap on Done
    room.get_by_role("textbox", name="Winter").fill("07")
    expect(room).to_contain_text("7 in all")
    page.reload()
    tap(room.first, room.get_by_role("button", name="One more: Winter"))
    push(room, "Next")
    expect(room.get_by_role("img", name="Winter 8")).to_be_visible()
    expect(room.locator(".sk-beside")).to_contain_text("five")

    go_on_to(room, "six faces make")
    for event, place in enumerate([1, 5, 0, 1, 3, 6]):
        tap(room, room.locator(".sk-track").nth(event).get_by_role("button").nth(place))
    push(room, "Check")
    expect(room.locator(".sk-feedback")).to_contain_text("What does the star let you pick?")
    push(room, "I may pick a carrot: 2/6")
    push(room, "Back")
    push(room, "Next")
    push(room, "Check")
    expect(room.locator(".sk-feedback")).to_contain_text("Yes!")


def tap_quickly(counter):
    """Eight taps on one spot, each sooner than a double tap's second."""
    box, page = counter.bounding_box(), counter.page
    for _ in range(8):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(DOUBLE_TAP_GAP)


def test_the_voice_begins_with_the_story_and_every_quick_tap_counts(new_page, server):
    page = new_page(CHROMEBOOK, has_touch=True)
    give_voices(page, ENGLISH)
    room = begin(page, server, "No peeking!")
    room.get_by_role("button", name="Read aloud").click()
    assert heard(page).startswith("No peeking! Fox wants a carrot.")
    go_on_to(room, "Try 10 times")
    tap_quickly(room.get_by_role("button", name="One more: carrot"))
    expect(room.get_by_role("textbox", name="carrot")).to_have_value("8")
    assert room.locator(".sk-way-through > span").bounding_box()["height"] > 4


def test_in_a_lessons_workshop_every_quick_tap_counts_and_the_corn_is_above_the_bar(
    new_page, server
):
    room = begin(new_page(CHROMEBOOK, has_touch=True), server, "The games fair")
    while not (nap := room.get_by_role("button", name="Nap Miss")).count():
        push(room, "Next")
    tap_quickly(nap)
    expect(room.get_by_role("heading", name="Your die has 14 faces.")).to_be_visible()
    push(room, "Play")
    corn, bar = (room.locator(part).last.bounding_box() for part in (".row", ".sk-lesson-bar"))
    assert corn["y"] + corn["height"] <= bar["y"]


def do_something(room, question):
    """Enough to fill the step: results, and a hint."""
    if question.is_run:
        for size in range(len(question.sizes)):
            after(room, lambda size=size: room.locator(".sk-runs button").nth(size).press("Enter"))
            expect(room.locator(".sk-runs [aria-disabled]")).to_have_count(0)
        return
    boxes = room.locator(".sk-asking").get_by_role("textbox")
    for box in boxes.all():
        after(room, lambda box=box: box.fill("12"))
    if not boxes.count():
        after(room, lambda: room.locator("fieldset button").first.press("Enter"))
    if (send := room.locator(".sk-answer-foot .sk-go")).count():
        after(room, lambda: send.press("Enter"))
    expect(room.locator(".sk-feedback[data-verdict]")).to_be_visible()


def test_a_picture_graph_leaves_its_pictures_their_colours(new_page, server):
    page, lesson = new_page(CHROMEBOOK), all_lessons()["11-soup-for-everyone"]
    room = begin(page, server, lesson.title)
    push(room, "Next")
    push(room, "Next")
    tap(room, room.locator("button", has_text="+").nth(1))
    pea = room.locator(".sk-plot .sk-picture circle").first
    red, green, blue = bytes.fromhex(
        pea.evaluate("one => one.closest('[fill]').getAttribute('fill')")[1:]
    )
    expect(pea).to_have_css("fill", f"rgb({red}, {green}, {blue})")


def test_every_step_fits_a_chromebook_and_each_kind_is_accessible(new_page, server):
    page, audited = new_page(CHROMEBOOK), set()
    for lesson in STEPPED:
        room = begin(page, server, lesson.title)
        for number, step in enumerate(lesson.steps):
            if number:
                push(room, "Next")
            question = step.question and lesson.question(step.question)
            if question:
                do_something(room, question)
            is_a_list = step.blocks[0].get("game") == "months"
            assert max(page.evaluate(SPILL)[: 2 if is_a_list else 3]) <= 1, (lesson.id, number + 1)
            if question and (kind := type(question)) not in audited:
                audited.add(kind)
                assert serious_problems(page) == []
                page.set_viewport_size(PHONE)
                assert max(page.evaluate(SPILL)[:2]) <= 1, (lesson.id, number + 1)
                page.set_viewport_size(CHROMEBOOK)
        push(room, "All lessons")
