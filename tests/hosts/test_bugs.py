"""A refusal is a friendly message. Anything else looks like the bug that it is."""

import re

import pytest

import seasonkit as sk
from seasonkit.core.errors import Refusal
from seasonkit.core.resources import PACKAGE


def tap_and_raise(error):
    def roll():
        raise error

    board = sk.play_harvest()
    board.session.screen.do_roll = roll
    board.tap("roll")
    return board.view["html"]


def test_a_refusal_is_shown_as_it_is_and_not_logged(caplog):
    page = tap_and_raise(Refusal("It is Owl’s turn."))
    assert "It is Owl’s turn." in page and "went wrong" not in page and "Traceback" not in page
    assert caplog.records == []


@pytest.mark.provokes_errors
@pytest.mark.parametrize("error", [ValueError("invalid literal"), KeyError("garden")])
def test_any_other_error_is_called_a_fault_and_logged_with_its_traceback(caplog, error):
    page = tap_and_raise(error)
    assert f"Something went wrong. {type(error).__name__}" in page
    assert "Traceback" in caplog.text and "in roll" in caplog.text


def test_an_error_that_is_translated_for_a_screen_is_a_refusal():
    sources = {path: path.read_text("utf-8") for path in PACKAGE.rglob("*.py")}
    assert any(re.search(r"Refusal\(\s*_\(", source) for source in sources.values())
    assert [p for p, source in sources.items() if re.search(r"ValueError\(\s*_\(", source)] == []
