"""What a student types while her Wi-Fi is down reaches the teacher, whatever the class has done."""

import pytest
from devices import as_a_command
from driving import TABLET, after, free_port, tap
from launching import showing
from marking_examples import install
from playwright.sync_api import expect

import seasonkit as sk


def press(widget, *names):
    for name in names:
        tap(widget, widget.get_by_role("button", name=name).first)


@pytest.mark.slow
def test_typing_offline_outlasts_a_turned_page_a_pause_and_a_new_round(
    tmp_path, new_page, monkeypatch
):
    def stored():
        answers = sk.open_class(tmp_path / "class").answers.query("answer != ''")
        return dict(zip(answers.question, answers.answer, strict=True))

    def offline(keys, *meanwhile):
        page.context.set_offline(True)
        expect(page.locator(".sk-offline")).to_be_visible()
        page.keyboard.type(keys)
        press(desk, *meanwhile)
        page.context.set_offline(False)
        expect(page.locator(".sk-offline")).to_have_count(0)

    for name, value in install(tmp_path / "own").items():
        monkeypatch.setenv(name, value)
    teacher, page = new_page(reduced_motion="reduce"), new_page(TABLET, reduced_motion="reduce")
    with as_a_command(tmp_path / "class", free_port()) as server:
        teacher.goto(server.teacher)
        page.goto(server.students)
        desk, fox = showing(teacher), showing(page)
        press(fox, "Join")
        press(desk, "Lessons", "Rolling along", "Start, at my pace")
        box = fox.get_by_role("textbox")
        after(fox, lambda: box.press("3"))
        offline("6", "Next")
        expect(fox).to_contain_text("Which face helps us?")

        after(desk, lambda: desk.get_by_label("Everyone is on").select_option("4"))
        expect(fox).to_contain_text("What is the chance of Winter?")
        expect(box).to_have_value("")
        box.focus()
        offline("1/6", "Pause everyone")
        expect(fox).to_contain_text("Pause.")
        press(desk, "Resume")
        expect(box).to_have_value("1/6")

        after(desk, lambda: desk.get_by_label("Everyone is on").select_option("6"))
        expect(fox).to_contain_text("Why does helping help?")
        box.focus()
        offline("We share.", "Games", "Start this round")
        press(fox, "Roll")
        assert stored() == {"wins": "36", "chance": "1/6", "why": "We share."}
