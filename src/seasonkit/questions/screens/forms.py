"""Controls that several kinds of question share."""

from typing import Any

from seasonkit.core.i18n import _
from seasonkit.core.screens.html import Child, Html, button, tag
from seasonkit.questions.entries import LONGEST_BOX
from seasonkit.questions.question import Question


def text_box(name: str, text: str, label: str, **attributes: Any) -> Html:
    """One line, which the browser does not correct."""
    attributes |= {"name": name, "value": text, "maxlength": LONGEST_BOX, "aria_label": label}
    as_typed = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}
    return tag("input", type="text", **(attributes | as_typed))


def stepper(question: Question, tap: str, name: str, shown: Child, what: str) -> Html:
    """− and + on each side of what is `shown`."""

    def side(change: int, sign: str, spoken: str) -> Html:
        do = question.tap(tap, name, change)
        label = spoken.format(what=what)
        return button(do, sign, aria_label=label, data_always=True, data_counter=True)

    less, more = side(-1, "−", _("One less: {what}")), side(1, "+", _("One more: {what}"))
    return tag("div.sk-stepper", less, shown, more)
