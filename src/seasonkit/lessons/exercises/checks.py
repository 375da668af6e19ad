"""What `check` says, and its verdict on one of the course's named exercises."""

from collections.abc import Callable
from html import escape
from typing import NamedTuple

import IPython.display

from seasonkit.core.i18n import N_, _
from seasonkit.core.screens.html import Html
from seasonkit.core.student_code import name_of, still_running
from seasonkit.core.time_limit import AskedForInput, Exited, TimeUp, within
from seasonkit.lessons.exercises import EXERCISES, Exercise
from seasonkit.lessons.exercises.answers import Hint, Unanswered, is_blank
from seasonkit.lessons.exercises.running import trouble
from seasonkit.questions import marks
from seasonkit.questions.kinds.code import MOVED

display: Callable[..., None] = IPython.display.display

RIGHT, NOT_YET, WAITING = N_("✓ Yes!"), N_("✗ Not yet."), N_("Your turn.")
_COLOURS = {RIGHT: "#009E73", NOT_YET: "#E69F00", WAITING: "#56B4E9"}


class Feedback(NamedTuple):
    mark: str
    text: str

    @classmethod
    def of(cls, verdict: str, text: str) -> "Feedback":
        """All that she can see is right while hidden cases are still open."""
        signs = {marks.RIGHT: RIGHT, marks.OPEN: RIGHT, marks.WRONG: NOT_YET}
        return cls(signs.get(verdict, WAITING), text)

    @property
    def verdict(self) -> str:
        return {RIGHT: marks.RIGHT, NOT_YET: marks.WRONG}.get(self.mark, marks.UNCLEAR)

    def plain(self) -> str:
        return f"{_(self.mark)} {self.text}"

    def html(self, prompt: str = "", drawn: Html | None = None) -> str:
        look = f"border-left:8px solid {_COLOURS[self.mark]};padding:8px 12px;margin:4px 0"
        words = f"<b>{_(self.mark)}</b> {drawn or escape(self.text)}"
        look += ";font-size:1.2em;white-space:pre-wrap;overflow-wrap:anywhere"
        asked = prompt and f'<div style="margin-bottom:6px"><b>{escape(prompt)}</b></div>'
        # Without these classes, whatever lies between two $ signs is set as mathematics.
        return f'<div class="tex2jax_ignore mathjax_ignore" style="{look}">{asked}{words}</div>'


def prompt(exercise: str) -> str:
    """What the teacher's grid calls it."""
    return _(_find(exercise).prompt)


def judge(exercise: str, answer: object, *results: object) -> Feedback:
    found = _find(exercise)
    if is_blank(answer):
        return Feedback(WAITING, _("Put your answer in the cell, then run it again."))
    try:
        return Feedback(RIGHT, within(found.seconds, lambda: found.marker(answer, *results)))
    except Hint as hint:
        return Feedback(WAITING if isinstance(hint, Unanswered) else NOT_YET, str(hint))
    except KeyboardInterrupt as stop:
        raise still_running(stop) from None
    except (TimeUp, AskedForInput, Exited) as error:
        outcome = trouble(error, found.seconds)
        return Feedback(NOT_YET, f"{outcome.in_words(name_of(answer))} {outcome.advice()}")


def _find(name: str) -> Exercise:
    if not isinstance(name, str) or name not in EXERCISES:
        raise ValueError(
            f"There is no exercise {name!r}. Undo your change to the name in the cell's last line. "
            f"The names are: {', '.join([*EXERCISES, *MOVED])}."
        )
    return EXERCISES[name]
