"""What a child sees as she types a number or a table of counts."""

import pytest
from screens import Page, fill, press

from seasonkit.lessons import ask_counts, ask_number

pytestmark = pytest.mark.usefixtures("kernel")


def test_she_sees_what_was_read_before_she_sends_it():
    asked = ask_number("q", "What is the chance?", share=True, answer="1/36")
    fill(asked, answer="one thirty-sixth")
    assert "Read as 1/36" in Page(asked).text
    fill(asked, answer="1/36")
    assert "Read as" not in Page(asked).text


def test_a_number_past_the_most_is_asked_for_again_and_is_no_value():
    asked = ask_number("q", "How many did we pick?", most=48)
    fill(asked, answer="480")
    press(asked, "Done")
    assert "It must be from 0 to 48." in Page(asked).text and asked.value is None


def test_a_broken_line_draws_neither_a_blank_nor_an_impossible_count():
    asked = ask_counts("q", "Pieces?", range(1, 7), shape="line", most=6)
    fill(asked, **{"row 0": "0", "row 1": "2", "row 3": "3", "row 4": "33"})
    press(asked, "Done")
    html = asked.view["html"]
    assert asked.value == {"1": 0, "2": 2, "4": 3}
    assert "A broken-line graph: 1 0, 2 2, 4 3." in html and html.count("sk-join") == 1
    assert "It must be from 0 to 6." in Page(asked).text


def test_a_blank_in_a_tally_is_none_but_what_cannot_be_read_is_not_drawn():
    asked = ask_counts("q", "Count.", ["a", "b", "c"])
    fill(asked, **{"row 0": "4", "row 1": "lots"})
    assert "A bar graph: a 4, c 0." in asked.view["html"]
