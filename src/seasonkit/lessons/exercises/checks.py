"""The course's named exercises. Their answers are here in the kit, so no notebook shows them."""

from collections.abc import Callable
from html import escape
from typing import NamedTuple

import IPython.display

from seasonkit.core.i18n import N_, _
from seasonkit.lessons.exercises import EXERCISES, Exercise
from seasonkit.lessons.exercises.answers import Hint, Unanswered, is_blank

display: Callable[..., None] = IPython.display.display

RIGHT, NOT_YET, WAITING = N_("✓ Yes!"), N_("✗ Not yet."), N_("Your turn.")
_COLOURS = {RIGHT: "#009E73", NOT_YET: "#E69F00", WAITING: "#56B4E9"}


class Feedback(NamedTuple):
    mark: str
    text: str

    def html(self) -> str:
        look = f"border-left:8px solid {_COLOURS[self.mark]};padding:8px 12px;margin:4px 0"
        words = f"<b>{_(self.mark)}</b> {escape(self.text)}"
        return f'<div style="{look};font-size:1.2em;white-space:pre-wrap">{words}</div>'


def prompt(exercise: str) -> str:
    """What the teacher's grid calls it."""
    return _(_find(exercise).prompt)


def judge(exercise: str, answer: object, *results: object) -> Feedback:
    marker = _find(exercise).marker
    if is_blank(answer):
        return Feedback(WAITING, _("Put your answer in the cell, then run it again."))
    try:
        return Feedback(RIGHT, marker(answer, *results))
    except Hint as hint:
        return Feedback(WAITING if isinstance(hint, Unanswered) else NOT_YET, str(hint))


def _find(name: str) -> Exercise:
    if not isinstance(name, str) or name not in EXERCISES:
        raise ValueError(
            f"There is no exercise {name!r}. Undo your change to the name in the cell's last line. "
            f"The names are: {', '.join(EXERCISES)}."
        )
    return EXERCISES[name]
